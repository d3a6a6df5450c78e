//! The ops of onnx-mlir's graph that a rule could be about, and the reason where there is none.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::names::{NumberedName, stem_key};
use super::{Counterpart, CounterpartId, CounterpartName, Counterparts, NodesByName, Reach, fits};
use crate::config::constraint::Constraint;
use crate::config::diagnostic::{Diagnostic, quoted};
use crate::config::lint::tensor_cause;
use crate::config::matching::{MAX_TRIES, too_many_tries};
use crate::config::pattern::{self, Matcher};
use crate::config::rule::{Demand, Rule, Side};
use crate::config::{Config, NodeView, RuleId};

/// An index of onnx-mlir's ops by name and by stem.
pub(super) struct Candidates<'a> {
    pub config: &'a Config,
    pub nodes_by_name: &'a NodesByName<'a>,
    pub counterparts: &'a Counterparts,
    nodes: &'a [NodeView],
    rule_names: HashSet<&'a str>,
    by_kept_name: HashMap<&'a str, CounterpartId>,
    by_stem: HashMap<String, Namesakes<'a>>,
    matcher: Matcher,
    tries: usize,
}

/// The ops that share a stem.
#[derive(Default)]
struct Namesakes<'a> {
    all: Vec<CounterpartId>,
    /// Keeps the search short in a large model with no names.
    by_output_dims: HashMap<&'a [i64], Vec<CounterpartId>>,
}

impl<'a> Candidates<'a> {
    pub fn new(
        config: &'a Config,
        nodes: &'a [NodeView],
        nodes_by_name: &'a NodesByName<'a>,
        counterparts: &'a Counterparts,
        named_rules: &'a [(RuleId, Cow<str>)],
    ) -> Self {
        let numbered = named_rules.iter().filter_map(|(_, text)| NumberedName::parse(text));
        let used_stems: HashSet<String> = numbered.map(|name| stem_key(name.stem)).collect();
        let (mut by_kept_name, mut by_stem) = (HashMap::new(), HashMap::<_, Namesakes>::new());
        for (id, counterpart) in counterparts.ops.iter_enumerated() {
            match &counterpart.name {
                CounterpartName::Kept(name) => drop(by_kept_name.insert(name.as_str(), id)),
                CounterpartName::Numbered(stems) => {
                    let mut keys = stems.iter().map(|stem| stem_key(stem));
                    let Some(key) = keys.find(|key| used_stems.contains(key)) else { continue };
                    let namesakes = by_stem.entry(key).or_default();
                    namesakes.all.push(id);
                    let output = counterpart.op.outputs.first().and_then(Option::as_ref);
                    if let Some(dims) = output.and_then(|output| output.dims.as_deref()) {
                        namesakes.by_output_dims.entry(dims).or_default().push(id);
                    }
                }
            }
        }
        let rule_names = named_rules.iter().map(|(_, text)| &**text).collect();
        let matcher = Matcher::default();
        Self {
            config,
            nodes_by_name,
            counterparts,
            nodes,
            rule_names,
            by_kept_name,
            by_stem,
            matcher,
            tries: 0,
        }
    }

    /// The op whose original name is `text`, where Stickler renamed the node, as when inlining a function.
    pub fn with_kept_name(&mut self, rule: &Rule, text: &str) -> Option<&'a Counterpart> {
        let counterpart = &self.counterparts.ops[*self.by_kept_name.get(text)?];
        (rule.looks_saved() && fits(rule, &counterpart.op, true, &mut self.matcher)).then_some(counterpart)
    }

    /// In graph order, the ops with this stem that meet the rest of the rule.
    pub fn with_stem(&mut self, rule: &Rule, name: NumberedName) -> Result<Vec<CounterpartId>, Diagnostic> {
        let Some(namesakes) = self.by_stem.get(&stem_key(name.stem)) else { return Ok(Vec::new()) };
        let mut found = match output_dims(rule) {
            Some(dims) => namesakes.by_output_dims.get(dims.as_slice()).cloned().unwrap_or_default(),
            None => namesakes.all.clone(),
        };
        self.tries += found.len();
        if self.tries > MAX_TRIES {
            return Err(too_many_tries(self.config, MAX_TRIES));
        }
        let ops = &self.counterparts.ops;
        found.retain(|&id| {
            fits(rule, &ops[id].op, ops[id].has_known_inputs, &mut self.matcher)
                && !self.may_be_stale(rule, name, &ops[id])
        });
        Ok(found)
    }

    /// Whether a name such as `add_7` may be a typo, or left over from another model, and not onnx-mlir's
    /// name for a rewrite of the node `add`. It is suspect if the op type did not change, and either the
    /// rule does not look saved or `add` has a rule of its own.
    fn may_be_stale(&self, rule: &Rule, name: NumberedName, counterpart: &Counterpart) -> bool {
        let Some(&Some(node)) = self.nodes_by_name.get(name.stem) else { return false };
        let is_same_op = self.nodes[node].op == counterpart.op.op;
        let has_own_rule = counterpart.nodes.contains(&node) && self.rule_names.contains(name.stem);
        is_same_op && (!rule.looks_saved() || has_own_rule)
    }

    /// For a rule with no candidates. `None` if its name does not seem to be onnx-mlir's.
    pub fn last_resort(&mut self, rule: &Rule, name: NumberedName) -> Option<Reach> {
        let missed = |cause: String| Some(Reach::Missed(cause.into()));
        if let Some(namesakes) = self.by_stem.get(&stem_key(name.stem)) {
            let ops =
                namesakes.all.iter().take(MOST_COMPARED).map(|&id| &self.counterparts.ops[id]).collect_vec();
            return missed(self.mismatch(rule, &ops)?);
        }
        if let Some((producer, op)) = name.nameless_op() {
            let place =
                if producer.is_empty() { String::new() } else { format!(" after {}", quoted(producer)) };
            return missed(format!(
                "this is onnx-mlir's name for a nameless {op}{place}, and the model has none that it would \
                 call so; the op may come from a rewrite that only onnx-mlir makes. {ADVICE}"
            ));
        }

        // Even for a rewrite that Stickler does not model, the stem lists the nodes that went into it.
        let sources = name.named_nodes(self.nodes_by_name)?;
        let has_type =
            |&node: &usize| matches!(rule.matches_type(&self.nodes[node], &mut self.matcher), Ok(true));
        let of_type = sources.iter().copied().filter(has_type).collect_vec();
        match (sources.len(), of_type.len()) {
            (2.., 1..) => Some(Reach::Nodes(of_type)),
            (1, _) if !rule.looks_saved() => None,
            _ => missed(format!(
                "no node has this name; onnx-mlir would give it to an op that it made from {}, by a rewrite \
                 that Stickler does not follow. {ADVICE}",
                sources.iter().map(|&node| quoted(self.nodes[node].name_or_empty())).join(" and ")
            )),
        }
    }

    /// Why none of `ops`, which have the rule's stem, meets the rule.
    fn mismatch(&mut self, rule: &Rule, ops: &[&Counterpart]) -> Option<String> {
        let has_type = |op: &&&Counterpart| matches!(rule.matches_type(&op.op, &mut self.matcher), Ok(true));
        let Some(counterpart) = ops.iter().find(has_type) else {
            let (op, wanted) = (&ops.first()?.op, rule.node_type.value.source());
            return Some(format!(
                "onnx-mlir gives such a name to the {} that it makes from {}, and the rule asks for {}",
                op.op,
                quoted(op.name_or_empty()),
                quoted(wanted)
            ));
        };
        let mut tests =
            rule.tests.iter().filter(|test| counterpart.has_known_inputs || test.side == Side::Output);
        let failed = tests.find(|test| !test.accepts(&counterpart.op))?;
        Some(format!("as onnx-mlir sees the model, {}", tensor_cause(failed, &counterpart.op)))
    }

    /// A quoted regex that matches the nodes that `op` was made from.
    pub fn regex_for(&self, op: CounterpartId) -> String {
        let names = self.counterparts.ops[op].nodes.iter().map(|&node| self.nodes[node].name_or_empty());
        quoted(&names.map(pattern::escape_except_dots).join("|")).to_string()
    }
}

/// To explain a miss, no more ops than this are looked at.
const MOST_COMPARED: usize = 16;

pub(super) const ADVICE: &str = "Use the names that --save-config-file writes";

/// The dims of the first output, if the rule gives them all.
fn output_dims(rule: &Rule) -> Option<Vec<i64>> {
    let demands = || rule.tests.iter().filter(|test| test.is_on_first_output()).map(|test| &test.demand);
    let rank = demands().find_map(|demand| match demand {
        Demand::Rank(Constraint::Equal(rank)) => Some(*rank),
        _ => None,
    })?;
    let dim = |wanted| {
        demands().find_map(|demand| match demand {
            Demand::Dim { axis, size: Constraint::Equal(size) } if *axis == wanted => Some(*size),
            _ => None,
        })
    };
    (0..rank).map(dim).collect()
}
