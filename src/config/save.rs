//! Writes decisions as a config in onnx-mlir's layout: sorted keys, two-space indent.
//!
//! Fields are declared in sorted order, which is the order in which they are written.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Source;
use super::diagnostic::{Diagnostic, quoted};
use super::index::NameIndex;
use super::pattern::{self, Pattern};
use super::{Config, Decision, Device, DeviceName, NodeView, Rewrite, TensorView};

const NAME_IN_ERRORS: &str = "saved config";

#[derive(Serialize)]
struct File<Rules> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compile_options: Vec<String>,
    nnpa_ops_config: Rules,
}

/// Builds each rule only while it is written.
struct Rules<'a> {
    decisions: &'a [Decision<'a>],
    ambiguous_names: BTreeSet<&'a str>,
}

#[derive(Serialize)]
pub(super) struct SavedRule<'a> {
    #[serde(rename = "_comment", skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    pattern: SavedPattern<'a>,
}

#[derive(Serialize)]
struct SavedPattern<'a> {
    r#match: SavedMatch<'a>,
    rewrite: SavedRewrite<'a>,
}

#[derive(Default, Serialize)]
struct SavedMatch<'a> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    inputs: BTreeMap<String, SavedTensor<'a>>,
    node_type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    onnx_node_name: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    outputs: BTreeMap<String, SavedTensor<'a>>,
}

#[derive(Serialize)]
struct SavedTensor<'a> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    dims: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<String>,
    r#type: &'a str,
}

#[derive(Serialize)]
struct SavedRewrite<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quantize: Option<bool>,
}

pub(super) fn to_json(config: &Config, decisions: &[Decision]) -> Result<String, Diagnostic> {
    let mut names: Vec<&str> = decisions.iter().map(|d| d.node.name_or_empty()).collect();
    names.sort_unstable();
    names.dedup();
    let rewrites = decisions.iter().map(|decision| decision.rewrite);
    let rules = Rules { decisions, ambiguous_names: ambiguous_names(&names) };
    let text = file_text(compile_options(config, rewrites.clone(), &[]), rules)?;
    if names.len() < decisions.len() {
        let nodes = decisions.iter().map(|decision| decision.node.clone()).collect_vec();
        check_reproduces(&text, &nodes, &rewrites.collect_vec())?;
    }
    Ok(text)
}

/// The config's own, then `flags`, then what declares the devices of `rewrites`.
pub(super) fn compile_options(
    config: &Config,
    rewrites: impl Iterator<Item = Rewrite>,
    flags: &[String],
) -> Vec<String> {
    // Without the flag, a file that names a further device would not load.
    let named = rewrites.filter_map(|rewrite| match rewrite.device {
        Some(Device::Own(name)) => Some(name),
        _ => None,
    });
    let declared =
        DeviceName::parse_list(config.flag_value("devices").unwrap_or_default()).unwrap_or_default();
    let missing = named.filter(|name| !declared.contains(name)).unique().collect_vec();
    let devices =
        (!missing.is_empty()).then(|| format!("--devices={}", declared.iter().chain(&missing).join(",")));
    let own =
        config.options.iter().map(|option| option.text.clone()).chain(config.saved_flags.iter().cloned());
    own.filter(|option| !flags.contains(option)).chain(flags.iter().cloned()).chain(devices).collect()
}

pub(super) fn file_text(compile_options: Vec<String>, rules: impl Serialize) -> Result<String, Diagnostic> {
    let text = serde_json::to_string_pretty(&File { compile_options, nnpa_ops_config: rules });
    Ok(text.map_err(|error| Diagnostic::about_file(NAME_IN_ERRORS, &error.to_string()))? + "\n")
}

/// The names whose dots, read as wildcards, would match another name too.
fn ambiguous_names<'a>(names: &[&'a str]) -> BTreeSet<&'a str> {
    let dotted: Vec<&str> = names.iter().copied().filter(|name| name.contains('.')).collect();
    let patterns: Vec<Pattern> = dotted.iter().map(|name| Pattern::with_wild_dots(name)).collect();
    let index = NameIndex::new(patterns.iter().map(Some));
    let mut ambiguous = BTreeSet::new();
    for name in names {
        let matching = index.candidates(name).map(|id| dotted[id]);
        ambiguous.extend(matching.filter(|other| other != name));
    }
    ambiguous
}

/// Where nodes share a name, the rule for one may take another.
pub(super) fn check_reproduces(text: &str, nodes: &[NodeView], wanted: &[Rewrite]) -> Result<(), Diagnostic> {
    let config = super::parse::config(Source { name: NAME_IN_ERRORS.to_owned(), text: text.to_owned() })?;
    let matches = config.match_nodes(nodes)?;
    match (0..nodes.len()).find(|&id| matches.rewrite(id) != wanted[id]) {
        None => Ok(()),
        Some(id) => {
            let message = format!(
                "{} nodes that share the name {} need different rules; give them distinct names, \
                 as the pass set-onnx-node-name does",
                nodes[id].op,
                quoted(nodes[id].name_or_empty()),
            );
            Err(Diagnostic::about_file(NAME_IN_ERRORS, &message))
        }
    }
}

impl Serialize for Rules<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let setting = self.decisions.iter().filter(|decision| decision.rewrite != Rewrite::default());
        serializer.collect_seq(setting.map(|decision| self.rule(decision)))
    }
}

impl Rules<'_> {
    fn rule<'a>(&self, decision: &'a Decision) -> SavedRule<'a> {
        let Decision { node, rewrite } = decision;
        let name = node.name_or_empty();
        let r#match = SavedMatch {
            inputs: tensors(&node.inputs),
            node_type: pattern::escape_except_dots(&node.op),
            onnx_node_name: Some(if self.ambiguous_names.contains(name) {
                pattern::escape(name)
            } else {
                pattern::escape_except_dots(name)
            }),
            outputs: tensors(&node.outputs),
        };
        SavedRule::new(None, r#match, rewrite)
    }
}

impl<'a> SavedRule<'a> {
    fn new(comment: Option<String>, r#match: SavedMatch<'a>, rewrite: &'a Rewrite) -> Self {
        let rewrite =
            SavedRewrite { device: rewrite.device.as_ref().map(Device::as_str), quantize: rewrite.quantize };
        Self { comment, pattern: SavedPattern { r#match, rewrite } }
    }

    /// It names no tensors, so it holds at any size.
    pub fn commented(comment: String, node_type: String, name: Option<String>, rewrite: &'a Rewrite) -> Self {
        Self::new(
            Some(comment),
            SavedMatch { node_type, onnx_node_name: name, ..SavedMatch::default() },
            rewrite,
        )
    }
}

fn tensors(tensors: &[Option<TensorView>]) -> BTreeMap<String, SavedTensor<'_>> {
    let indexed = tensors.iter().enumerate();
    indexed.filter_map(|(index, slot)| Some((index.to_string(), tensor(slot.as_ref()?)))).collect()
}

fn tensor(tensor: &TensorView) -> SavedTensor<'_> {
    let dims = tensor.dims.iter().flatten().enumerate();
    SavedTensor {
        dims: dims.map(|(axis, dim)| (axis.to_string(), dim.to_string())).collect(),
        rank: tensor.dims.as_ref().map(|dims| dims.len().to_string()),
        r#type: &tensor.element_type,
    }
}
