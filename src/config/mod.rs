//! The JSON config: rules that place and quantize nodes, and compile options. It needs no MLIR.
//!
//! A pass describes its ops as [`NodeView`]s, in graph order and without constants, and then:
//!
//! ```text
//! let config = Config::load(path, &[])?;
//! let matches = config.match_nodes(&nodes)?;
//! for node in 0..nodes.len() {
//!     let Rewrite { device, quantize } = matches.rewrite(node);
//!     let deciding_rule: Option<RuleId> = matches.rule(node);
//! }
//! for warning in matches.warnings(&folded_names) {
//!     eprintln!("warning: {warning}");
//! }
//! let text = config.to_saved_json(&[Decision { node: &nodes[0], rewrite }])?;
//! ```
//!
//! Errors and warnings are both [`Diagnostic`]s. One prints as `file:line:column: path: message`,
//! then the source line and a caret; the caller adds `error: ` or `warning: `.
//! `docs/config.md` describes the format and its limits.

mod brief;
mod constraint;
mod device;
mod diagnostic;
mod file;
mod filter;
mod index;
mod json;
mod lint;
mod matching;
mod onnx_mlir;
mod parse;
mod pattern;
mod rule;
mod save;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use index_vec::{IndexVec, define_index_type, index_vec};

pub(crate) use brief::{Brief, Group};
pub(crate) use device::{Device, DeviceName, expected_devices};
pub(crate) use diagnostic::Diagnostic;
use diagnostic::Source;
pub(crate) use filter::NodeFilter;
use onnx_mlir::Reach;
pub(crate) use onnx_mlir::{Counterpart, CounterpartName, Counterparts};
use parse::CompileOption;
pub(crate) use parse::as_one_word;
use rule::Rule;

/// The `node_type` that matches any op.
pub(crate) const EVERY_OP: &str = "onnx.*";

define_index_type! {
    /// The position of a rule in `nnpa_ops_config`.
    pub(crate) struct RuleId = usize;
    DISPLAY_FORMAT = "{}";
}

/// What a rule sets. `None` is a key that the rule lacks: leave that attribute alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rewrite {
    pub device: Option<Device>,
    pub quantize: Option<bool>,
}

/// What rules can see of a node: its op type, name and tensor types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeView {
    /// onnx-mlir's name for the op, such as `onnx.MaxPoolSingleOut`. Saved rules use it.
    pub op: String,
    /// The standard name where it differs, such as `onnx.MaxPool`. A rule may match either.
    pub standard_op: Option<String>,
    /// `onnx_node_name`. Rules see a nameless node as one named "".
    pub name: Option<String>,
    /// What `--node-names=scopes` would call it. Only warnings use this.
    pub scope_name: Option<String>,
    /// `None` is an omitted operand: it keeps its index, and meets only an entry with no constraints.
    pub inputs: Vec<Option<TensorView>>,
    pub outputs: Vec<Option<TensorView>>,
}

impl NodeView {
    fn name_or_empty(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn op_names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.op.as_str()).chain(self.standard_op.as_deref())
    }
}

/// The type of an input or output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TensorView {
    /// As MLIR prints it: `f32`, `i64`, `ui8`.
    pub element_type: String,
    /// `None` if the rank is unknown. A dynamic dim is [`TensorView::DYNAMIC`].
    pub dims: Option<Vec<i64>>,
}

impl TensorView {
    pub const DYNAMIC: i64 = -1;
}

/// One rule to save.
#[derive(Clone, Debug)]
pub(crate) struct Decision<'a> {
    /// The rule names its op, its name and the type of each input and output that it lists.
    pub node: &'a NodeView,
    pub rewrite: Rewrite,
}

/// A checked config file. The default has no rules and no options.
#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    source: Source,
    options: Vec<CompileOption>,
    rules: IndexVec<RuleId, Rule>,
    /// The further devices that the rules may name.
    devices: Vec<DeviceName>,
    /// See [`Self::saving_flag`].
    saved_flags: Vec<String>,
}

impl Config {
    /// Reads and checks a file. Its rules may name `devices`, and those that its `compile_options` declare.
    pub fn load(path: impl AsRef<Path>, devices: &[DeviceName]) -> Result<Self, Diagnostic> {
        let name = path.as_ref().display().to_string();
        let bytes = file::read(&name, path.as_ref())?;
        Self::parse_for(&name, bytes, devices)
    }

    /// Checks the bytes of a file, which diagnostics will call `name`.
    pub fn parse(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        Self::parse_for(name, bytes, &[])
    }

    pub fn parse_for(
        name: &str,
        bytes: impl Into<Vec<u8>>,
        devices: &[DeviceName],
    ) -> Result<Self, Diagnostic> {
        parse::with_devices(parse::config(file::decode(name, bytes.into())?)?, devices)
    }

    pub fn devices(&self) -> &[DeviceName] {
        &self.devices
    }

    /// A copy that adds `flag` to the `compile_options` of the configs that are saved from it.
    pub fn saving_flag(&self, flag: String) -> Self {
        let mut copy = self.clone();
        copy.saved_flags.push(flag);
        copy
    }

    /// `compile_options` as command-line words: the entry `"-j 8"` gives two.
    pub fn compile_options(&self) -> impl Iterator<Item = &str> {
        let words = self.options.iter().flat_map(|option| &option.words);
        words.map(String::as_str)
    }

    /// The last value that `compile_options` give the flag `name`.
    pub fn flag_value(&self, name: &str) -> Option<&str> {
        let following = self.compile_options().skip(1).map(Some).chain([None]);
        let values = self.compile_options().zip(following).filter_map(|(word, next)| {
            match word.strip_prefix('-')?.trim_start_matches('-').strip_prefix(name)? {
                "" => next,
                rest => rest.strip_prefix('='),
            }
        });
        values.last()
    }

    /// The length of `nnpa_ops_config`.
    pub fn rule_count(&self) -> usize {
        self.rules.len()
    }

    /// The line, from 1, on which a rule starts. Panics if there is no such rule.
    pub fn rule_line(&self, rule: RuleId) -> usize {
        self.rules[rule].position.line()
    }

    /// A rule's match and rewrite, in one line. Panics if there is no such rule.
    pub fn rule_summary(&self, rule: RuleId) -> String {
        self.rules[rule].to_string()
    }

    /// A rule's `_comment`. Panics if there is no such rule.
    pub fn rule_comment(&self, rule: RuleId) -> Option<&str> {
        self.rules[rule].comment.as_deref()
    }

    /// A diagnostic that points at a rule. Panics if there is no such rule.
    pub fn diagnostic_at_rule(&self, rule: RuleId, message: &str) -> Diagnostic {
        let position = self.rules[rule].position;
        self.source.diagnostic(position, rule::path(rule), message)
    }

    /// A diagnostic that points at the entry that gave word number `word` of
    /// [`Self::compile_options`], or at the file if there is no such word.
    pub fn diagnostic_at_option(&self, word: usize, message: &str) -> Diagnostic {
        let entries = self.options.iter().enumerate();
        let mut entry_of_words = entries.flat_map(|e| std::iter::repeat_n(e, e.1.words.len()));
        match entry_of_words.nth(word) {
            Some((index, option)) => {
                let path = format!("compile_options[{index}]");
                self.source.diagnostic(option.position, path, message)
            }
            None => Diagnostic::about_file(&self.source.name, message),
        }
    }

    /// Finds the first rule that matches each node. Pass all the nodes in one call.
    ///
    /// Fails only if the rules take too much work, as a runaway backreference can.
    pub fn match_nodes<'a>(&'a self, nodes: &'a [NodeView]) -> Result<Matches<'a>, Diagnostic> {
        self.match_model(nodes, |_| Counterparts::default())
    }

    /// As [`Self::match_nodes`], but also applies rules that onnx-mlir saved under names of its own.
    ///
    /// `counterparts` describes the model as onnx-mlir would see it. That is costly, so it is called only
    /// if some rule's name is no node's. Its argument tells whether any rule has a name such as
    /// `onnx.Relu_0`, which onnx-mlir gives to nameless nodes.
    pub fn match_model<'a>(
        &'a self,
        nodes: &'a [NodeView],
        counterparts: impl FnOnce(bool) -> Counterparts,
    ) -> Result<Matches<'a>, Diagnostic> {
        let reaches = onnx_mlir::reaches(self, nodes, counterparts)?;
        let is_resolved = |rule| matches!(reaches.get(&rule), Some(Reach::Nodes(_)));
        let mut rule_of_node = matching::first_rules(self, nodes, is_resolved, matching::MAX_TRIES)?;
        for (&rule, reach) in &reaches {
            for &node in reach.nodes() {
                rule_of_node[node] = Some(rule_of_node[node].map_or(rule, |other| other.min(rule)));
            }
        }
        Ok(Matches { config: self, nodes, outcome: Cow::Owned(Outcome { rule_of_node, reaches }) })
    }

    /// The text of a config that has this one's `compile_options` and one rule per decision that sets
    /// something, in onnx-mlir's layout. Matched against the same nodes, it gives the same rewrites.
    ///
    /// Fails only if nodes that share a name have different rewrites and no rule could tell them
    /// apart. Each rule matches just its own node among those listed, so list them all.
    pub fn to_saved_json(&self, decisions: &[Decision]) -> Result<String, Diagnostic> {
        save::to_json(self, decisions)
    }

    /// As [`Self::to_saved_json`], but with few rules, which match op types and names alone.
    pub fn to_brief_json(&self, brief: &Brief<'_>) -> Result<String, Diagnostic> {
        brief.to_json(self)
    }
}

/// The owned part of [`Matches`], for callers that cannot keep its borrows.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    rule_of_node: Vec<Option<RuleId>>,
    /// Only for the rules that use onnx-mlir's names.
    reaches: HashMap<RuleId, Reach>,
}

/// The outcome of [`Config::match_nodes`]. Nodes are known by their index in the slice given to it.
#[derive(Debug)]
pub(crate) struct Matches<'a> {
    config: &'a Config,
    nodes: &'a [NodeView],
    outcome: Cow<'a, Outcome>,
}

impl<'a> Matches<'a> {
    /// Rebuilds an earlier outcome from [`Self::into_outcome`].
    pub fn new(config: &'a Config, nodes: &'a [NodeView], outcome: &'a Outcome) -> Self {
        Self { config, nodes, outcome: Cow::Borrowed(outcome) }
    }

    pub fn into_outcome(self) -> Outcome {
        self.outcome.into_owned()
    }

    /// The rule that took a node. It hides later rules, even for a key that it does not set.
    pub fn rule(&self, node: usize) -> Option<RuleId> {
        self.outcome.rule_of_node[node]
    }

    /// What that rule sets; nothing if no rule matched.
    pub fn rewrite(&self, node: usize) -> Rewrite {
        let Some(rule) = self.rule(node) else { return Rewrite::default() };
        let mut rewrite = self.config.rules[rule].rewrite;
        // To quantize a fused op is to quantize its product, and not the Add after it.
        if let Some(Reach::Nodes(fused)) = self.outcome.reaches.get(&rule)
            && fused.len() > 1
            && !matches!(self.nodes[node].op.as_str(), "onnx.MatMul" | "onnx.Gemm" | "onnx.Conv")
        {
            rewrite.quantize.take_if(|quantize| *quantize);
        }
        rewrite
    }

    /// How many nodes each rule took.
    pub fn counts(&self) -> IndexVec<RuleId, usize> {
        let mut counts = index_vec![0; self.config.rules.len()];
        for &rule in self.outcome.rule_of_node.iter().flatten() {
            counts[rule] += 1;
        }
        counts
    }

    /// A warning, with the likely cause, for each rule that took no node; when there are very many,
    /// the last one counts the rest. `folded` names the nodes that were removed before matching.
    pub fn warnings(&self, folded: &[String]) -> Vec<Diagnostic> {
        lint::warnings(self, folded)
    }
}
