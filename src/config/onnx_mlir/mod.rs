//! Finds the nodes that a rule saved by onnx-mlir is about.
//!
//! onnx-mlir saves a rule for each op of its graph after its rewrites. An op that it left alone has
//! the model's name, unescaped. Any other is called `stem_N`, where N counts such ops, and the stem
//! says where the op came from:
//!
//! | Stem | Op |
//! | --- | --- |
//! | `pool`, `add-matmul` | Made from those nodes, or a later node that repeats the name `pool` |
//! | `conv1_onnx.Relu` | A nameless Relu whose first input is from `conv1` |
//! | `onnx.Relu` | Any other nameless Relu |
//!
//! The caller describes that graph as [`Counterpart`]s. A rule's stem, type and tensors select
//! candidates among them, and `pairing` tells apart those that look alike.
//!
//! For example, onnx-mlir fuses a MatMul `mm` and an Add `add` into a Gemm, and saves a rule for
//! `add-mm_2`. The stem `add-mm` selects the counterpart that was made from those two nodes, and the
//! rule's [`Reach`] is both of them.

mod candidates;
mod names;
mod pairing;

use std::collections::HashMap;
use std::rc::Rc;

use candidates::Candidates;
use index_vec::{IndexVec, define_index_type};
use names::NumberedName;

use super::diagnostic::Diagnostic;
use super::pattern::{self, Matcher};
use super::rule::{Rule, Side};
use super::{Config, NodeView, RuleId};

define_index_type! {
    /// The position of an op in [`Counterparts`].
    pub(crate) struct CounterpartId = usize;
}

/// An op of onnx-mlir's graph.
pub(crate) struct Counterpart {
    /// Its type and tensors. For messages, it has the name of the last of `nodes`.
    pub op: NodeView,
    /// If false, `op.inputs` is a guess, and a rule's constraints on inputs are ignored.
    pub has_known_inputs: bool,
    pub name: CounterpartName,
    /// The nodes that it was made from. Several ops may share one.
    pub nodes: Vec<usize>,
}

pub(crate) enum CounterpartName {
    /// onnx-mlir leaves the op's name as it is in the model.
    Kept(String),
    /// onnx-mlir names it `stem_N`. Of these possible stems, the first that any rule uses is assumed.
    Numbered(Vec<String>),
}

/// The ops of onnx-mlir's graph, in graph order.
#[derive(Default)]
pub(crate) struct Counterparts {
    pub ops: IndexVec<CounterpartId, Counterpart>,
    /// Whether `ops` is sure to be exactly onnx-mlir's graph.
    pub is_certain: bool,
}

/// The nodes that a rule with one of onnx-mlir's names applies to.
#[derive(Clone, Debug)]
pub(super) enum Reach {
    /// It matches these nodes, and its name is not read as a regex.
    Nodes(Vec<usize>),
    /// The nodes are unknown, for this reason. The rule's name is still tried as a regex.
    Missed(Rc<str>),
}

impl Reach {
    pub(super) fn nodes(&self) -> &[usize] {
        match self {
            Self::Nodes(nodes) => nodes,
            Self::Missed(_) => &[],
        }
    }
}

/// The node of each name, or `None` where several share it.
type NodesByName<'a> = HashMap<&'a str, Option<usize>>;

/// Resolves the rules that use onnx-mlir's names. Other rules get no entry, and are matched as regexes.
pub(super) fn reaches(
    config: &Config,
    nodes: &[NodeView],
    counterparts: impl FnOnce(bool) -> Counterparts,
) -> Result<HashMap<RuleId, Reach>, Diagnostic> {
    let mut by_name = NodesByName::new();
    for (id, node) in nodes.iter().enumerate() {
        by_name.entry(node.name_or_empty()).and_modify(|only| *only = None).or_insert(Some(id));
    }
    let named_rules = config.rules.iter_enumerated();
    let named_rules: Vec<_> =
        named_rules.filter_map(|(id, rule)| Some((id, names::text(rule, &by_name)?))).collect();

    let (mut reaches, mut matcher) = (HashMap::new(), Matcher::default());
    for (id, text) in &named_rules {
        let rule = &config.rules[*id];
        if let Some(&Some(node)) = by_name.get(&**text)
            && is_unescaped_name(rule, text)
            && fits(rule, &nodes[node], true, &mut matcher)
        {
            reaches.insert(*id, Reach::Nodes(vec![node]));
        }
    }

    if named_rules.iter().any(|(_, text)| !by_name.contains_key(&**text)) {
        let is_for_nameless =
            |text: &str| NumberedName::parse(text).is_some_and(|name| name.is_for_nameless());
        let counterparts = counterparts(named_rules.iter().any(|(_, text)| is_for_nameless(text)));
        let candidates = Candidates::new(config, nodes, &by_name, &counterparts, &named_rules);
        pairing::pair(candidates, &named_rules, &mut reaches)?;
    }

    for (id, text) in &named_rules {
        if let Some(error) = &config.rules[*id].name_error
            && !reaches.contains_key(id)
            && !by_name.contains_key(&**text)
        {
            return Err((**error).clone());
        }
    }
    Ok(reaches)
}

/// Whether `text`, which is a node's name, would mean something else as the rule's regex. We escape
/// the names that we save, so a backslash marks a regex.
fn is_unescaped_name(rule: &Rule, text: &str) -> bool {
    let source = rule.name.as_ref().map_or("", |name| name.value.source());
    rule.looks_saved() && !source.contains('\\') && pattern::escape(text) != text
}

/// Whether `op` meets all of a rule but its name.
fn fits(rule: &Rule, op: &NodeView, has_known_inputs: bool, matcher: &mut Matcher) -> bool {
    let mut tests = rule.tests.iter().filter(|test| has_known_inputs || test.side == Side::Output);
    matches!(rule.matches_type(op, matcher), Ok(true)) && tests.all(|test| test.accepts(op))
}

/// Whether `index` is an optional input or output that the node may leave off the end of its list.
/// onnx-mlir pads such a list with `none` and saves an empty entry for each, which must still match.
pub(super) fn has_optional(node: &NodeView, side: Side, index: i64) -> bool {
    let op = node.op.strip_prefix("onnx.").unwrap_or_default();
    let optional = match (side, op) {
        (Side::Input, "Split" | "SplitV13" | "Squeeze" | "Trilu") => 1..2,
        (Side::Input, _) if op.starts_with("Reduce") && !op.ends_with("V13") && !op.ends_with("V11") => 1..2,
        (Side::Input, "DFTV17") => 1..2,
        (Side::Input, "DFT" | "Dropout") => 1..3,
        (Side::Input, "STFT") => 2..4,
        (Side::Input, "NonMaxSuppression") => 2..5,
        (Side::Input, "NegativeLogLikelihoodLoss" | "SoftmaxCrossEntropyLoss") => 2..3,
        (Side::Input, "Attention") => 3..7,
        (Side::Input, "RotaryEmbedding") => 3..4,
        (Side::Output, "Dropout" | "SoftmaxCrossEntropyLoss") => 1..2,
        (Side::Output, "Attention" | "Unique") => 1..4,
        _ => return false,
    };
    optional.contains(&index)
}
