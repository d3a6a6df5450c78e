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
struct File<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compile_options: Vec<&'a str>,
    nnpa_ops_config: Rules<'a>,
}

/// Builds each rule only while it is written.
struct Rules<'a> {
    decisions: &'a [Decision<'a>],
    ambiguous_names: BTreeSet<&'a str>,
}

#[derive(Serialize)]
struct SavedRule<'a> {
    #[serde(rename = "_comment", skip_serializing_if = "Option::is_none")]
    comment: Option<&'a str>,
    pattern: SavedPattern<'a>,
}

#[derive(Serialize)]
struct SavedPattern<'a> {
    r#match: SavedMatch<'a>,
    rewrite: SavedRewrite<'a>,
}

#[derive(Serialize)]
struct SavedMatch<'a> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    inputs: BTreeMap<String, SavedTensor<'a>>,
    node_type: String,
    onnx_node_name: String,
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
    // Without the flag, a file that names a further device would not load.
    let named = decisions.iter().filter_map(|decision| match decision.rewrite.device {
        Some(Device::Own(name)) => Some(name),
        _ => None,
    });
    let declared =
        DeviceName::parse_list(config.flag_value("devices").unwrap_or_default()).unwrap_or_default();
    let missing = named.filter(|name| !declared.contains(name)).unique().collect_vec();
    let flag =
        (!missing.is_empty()).then(|| format!("--devices={}", declared.iter().chain(&missing).join(",")));
    let file = File {
        compile_options: config
            .options
            .iter()
            .map(|option| option.text.as_str())
            .chain(config.saved_flags.iter().map(String::as_str))
            .chain(flag.as_deref())
            .collect(),
        nnpa_ops_config: Rules { decisions, ambiguous_names: ambiguous_names(&names) },
    };
    let mut text = serde_json::to_string_pretty(&file)
        .map_err(|error| Diagnostic::about_file(NAME_IN_ERRORS, &error.to_string()))?;
    text.push('\n');
    if names.len() < decisions.len() {
        check_reproduces(&text, decisions)?;
    }
    Ok(text)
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
fn check_reproduces(text: &str, decisions: &[Decision]) -> Result<(), Diagnostic> {
    let nodes: Vec<NodeView> = decisions.iter().map(|d| d.node.clone()).collect();
    let config = super::parse::config(Source { name: NAME_IN_ERRORS.to_owned(), text: text.to_owned() })?;
    let matches = config.match_nodes(&nodes)?;
    match (0..nodes.len()).find(|&id| matches.rewrite(id) != decisions[id].rewrite) {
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
        let Decision { node, rewrite, comment } = decision;
        let name = node.name_or_empty();
        let r#match = SavedMatch {
            inputs: tensors(&node.inputs),
            node_type: pattern::escape_except_dots(&node.op),
            onnx_node_name: if self.ambiguous_names.contains(name) {
                pattern::escape(name)
            } else {
                pattern::escape_except_dots(name)
            },
            outputs: tensors(&node.outputs),
        };
        let rewrite =
            SavedRewrite { device: rewrite.device.as_ref().map(Device::as_str), quantize: rewrite.quantize };
        SavedRule { comment: comment.as_deref(), pattern: SavedPattern { r#match, rewrite } }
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
