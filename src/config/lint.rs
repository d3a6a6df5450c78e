//! Explains why a rule took no node.

use std::collections::BTreeSet;

use index_vec::IndexSlice;

use super::diagnostic::{Diagnostic, Position, quoted};
use super::onnx_mlir::Reach;
use super::pattern::{self, MatchError, Matcher, Pattern, PatternReader};
use super::rule::{self, Demand, Located, Rule, TensorTest};
use super::{EVERY_OP, Matches, NodeView, Rewrite, RuleId, TensorView};
use crate::suggest;

/// Explaining a rule scans every node, so a large model gets fewer explanations.
const NODE_VISITS: usize = 1_000_000;
const MIN_EXPLAINED: usize = 10;
const MAX_EXPLAINED: usize = 100;
const MAX_LISTED_RULES: usize = 3;

pub(super) fn warnings(matches: &Matches, folded: &[String]) -> Vec<Diagnostic> {
    let counts = matches.counts();
    let is_idle = |&rule: &RuleId| {
        counts[rule] == 0 && !is_closing_rule(&matches.config.rules, rule) && !is_repeat(matches, rule)
    };
    let idle: Vec<RuleId> = counts.indices().filter(is_idle).collect();
    let affordable = NODE_VISITS / (matches.nodes.len() + folded.len()).max(1);
    let explained = affordable.clamp(MIN_EXPLAINED, MAX_EXPLAINED).min(idle.len());
    let (explained, rest) = idle.split_at(explained);

    let config = matches.config;
    let mut linter = Linter { matches, folded, matcher: Matcher::default() };
    let explain = |&rule: &RuleId| {
        linter.explain(rule).unwrap_or_else(|_| {
            let message = "rule takes no node, and its regex is too costly to tell why";
            config.diagnostic_at_rule(rule, message)
        })
    };
    let mut warnings: Vec<Diagnostic> = explained.iter().map(explain).collect();
    if let [first, later @ ..] = rest {
        let message = match later.len() {
            0 => "this rule also takes no node".to_owned(),
            count => format!("this rule and {count} after it also take no node"),
        };
        warnings.push(config.diagnostic_at_rule(*first, &message));
    }
    warnings
}

/// Whether this is a final catch-all with `"quantize": false`, as `tune` writes for onnx-mlir's sake.
/// It is no mistake if no nodes are left for it.
fn is_closing_rule(rules: &IndexSlice<RuleId, [Rule]>, index: RuleId) -> bool {
    let rule = &rules[index];
    index == rules.last_idx()
        && rule.node_type.value.source() == EVERY_OP
        && rule.name.is_none()
        && rule.tests.is_empty()
        && rule.rewrite == Rewrite { device: None, quantize: Some(false) }
}

/// onnx-mlir splits some nodes into several ops, and saves a rule for each. The first takes the node,
/// and a later one that sets the same is no mistake.
fn is_repeat(matches: &Matches, index: RuleId) -> bool {
    let (rules, reaches) = (&matches.config.rules, &matches.outcome.reaches);
    let name = |rule: RuleId| rules[rule].name.as_ref().map(|name| name.value.source());
    let agrees = |taker: RuleId| {
        reaches.contains_key(&taker)
            && rules[taker].rewrite == rules[index].rewrite
            && name(taker) != name(index)
    };
    matches!(reaches.get(&index), Some(Reach::Nodes(nodes))
        if nodes.iter().all(|&node| matches.rule(node).is_some_and(agrees)))
}

struct Linter<'a> {
    matches: &'a Matches<'a>,
    folded: &'a [String],
    matcher: Matcher,
}

impl<'a> Linter<'a> {
    /// Narrows the nodes by name, type and tensors, and blames the step that leaves none.
    fn explain(&mut self, index: RuleId) -> Result<Diagnostic, MatchError> {
        let (config, nodes) = (self.matches.config, self.matches.nodes);
        let rule = &config.rules[index];
        let warn = |position: Position, field: &str, cause: String| {
            let message = format!("rule matches no node: {cause}");
            Ok(config.source.diagnostic(position, rule::match_path(index, field), &message))
        };
        let reach = self.matches.outcome.reaches.get(&index);
        if let Some(name) = rule.name.as_ref().filter(|_| !matches!(reach, Some(Reach::Nodes(_))))
            && let Some(cause) = self.scopes_cause(rule, &name.value)?
        {
            return warn(name.position, "onnx_node_name", cause);
        }
        match (reach, &rule.name) {
            (Some(Reach::Nodes(reached)), _) => {
                let takers = reached.iter().filter_map(|&id| self.matches.rule(id));
                let message = self.hidden_message(rule, reached.len(), &takers.collect());
                return Ok(config.diagnostic_at_rule(index, &message));
            }
            (Some(Reach::Missed(cause)), Some(name)) => {
                let cause = self.folded_cause(&name.value)?.unwrap_or_else(|| cause.to_string());
                return warn(name.position, "onnx_node_name", cause);
            }
            _ => {}
        }
        let (mut named, mut typed, mut both) = (Vec::new(), Vec::new(), Vec::new());
        for (id, node) in nodes.iter().enumerate() {
            let has_name = rule.matches_name(node, &mut self.matcher)?;
            let has_type = rule.matches_type(node, &mut self.matcher)?;
            named.extend(has_name.then_some(node));
            typed.extend(has_type.then_some(node));
            both.extend((has_name && has_type).then_some(id));
        }

        if both.is_empty() {
            if let Some(Located { value, position }) = &rule.name
                && named.is_empty()
            {
                if let Some(cause) = self.folded_cause(value)? {
                    return warn(*position, "onnx_node_name", cause);
                }
                if !typed.is_empty() {
                    return warn(*position, "onnx_node_name", self.name_cause(value, &typed)?);
                }
            }
            let cause = self.type_cause(rule, &named, typed.is_empty())?;
            return warn(rule.node_type.position, "node_type", cause);
        }

        let failures = both.iter().map(|&id| (rule.failed_test(&nodes[id]), id));
        let (failed, hidden): (Vec<_>, Vec<_>) = failures.partition(|(test, _)| test.is_some());
        // The node that passed the most tests is the likeliest to have been meant.
        match failed.iter().rev().max_by_key(|(test, _)| *test) {
            Some(&(Some(test), id)) if hidden.is_empty() => {
                let test = &rule.tests[test];
                warn(test.position, &test.field(), tensor_cause(test, &nodes[id]))
            }
            _ => {
                let takers = hidden.iter().filter_map(|&(_, id)| self.matches.rule(id));
                let message = self.hidden_message(rule, hidden.len(), &takers.collect());
                Ok(config.diagnostic_at_rule(index, &message))
            }
        }
    }

    fn hidden_message(&self, rule: &Rule, nodes: usize, takers: &BTreeSet<RuleId>) -> String {
        let config = self.matches.config;
        let located = |&taker: &RuleId| format!("{} (line {})", rule::path(taker), config.rule_line(taker));
        let mut listed: Vec<String> = takers.iter().take(MAX_LISTED_RULES).map(located).collect();
        if takers.len() > MAX_LISTED_RULES {
            listed.push(format!("{} more", takers.len() - MAX_LISTED_RULES));
        }
        let sets_other_keys = takers.iter().all(|&taker| {
            let (earlier, own) = (config.rules[taker].rewrite, rule.rewrite);
            earlier.device.and(own.device).is_none() && earlier.quantize.and(own.quantize).is_none()
        });
        let advice = if sets_other_keys {
            r#"set "device" and "quantize" in one rule"#
        } else {
            "move this rule up or remove it"
        };
        let what = match nodes {
            1 => "the one node that it matches goes".to_owned(),
            _ => format!("all {nodes} nodes that it matches go"),
        };
        format!(
            "rule is hidden: {what} to {}; only the first matching rule applies, so {advice}",
            listed.join(", ")
        )
    }

    /// `None` unless the whole rule matches no node as it is named, and some node as its scopes would name it.
    fn scopes_cause(&mut self, rule: &Rule, pattern: &Pattern) -> Result<Option<String>, MatchError> {
        let mut example = None;
        for node in self.matches.nodes {
            let Some(scope_name) = &node.scope_name else { continue };
            if !rule.matches_type(node, &mut self.matcher)? || rule.failed_test(node).is_some() {
                continue;
            }
            if rule.matches_name(node, &mut self.matcher)? {
                return Ok(None);
            }
            if example.is_none() && pattern.matches(scope_name, &mut self.matcher)? {
                example = Some((quoted(node.name_or_empty()), quoted(scope_name)));
            }
        }
        Ok(example.map(|(name, scope_name)| {
            format!("it would with --node-names=scopes, which renames {name} to {scope_name}")
        }))
    }

    fn folded_cause(&mut self, pattern: &Pattern) -> Result<Option<String>, MatchError> {
        let folded = self.folded.iter().map(String::as_str);
        let spelt_out = folded.clone().find(|name| *name == pattern.source());
        let found = self.first_match(pattern, folded)?.or(spelt_out);
        Ok(found.map(|name| format!("node {} was folded away before placement", quoted(name))))
    }

    fn name_cause(&mut self, pattern: &Pattern, typed: &[&'a NodeView]) -> Result<String, MatchError> {
        let source = pattern.source();
        // Nodes of the rule's type come first, being the likelier targets.
        let nodes = typed.iter().copied().chain(self.matches.nodes);
        let names = nodes.map(NodeView::name_or_empty);
        if names.clone().any(|name| name == source) {
            return Ok(format!(
                "a node is named {}, but that text holds regex operators; write {}",
                quoted(source),
                quoted(&pattern::escape(source)),
            ));
        }
        if let Some(cause) = self.loosened_cause(source, names.clone())? {
            return Ok(cause);
        }
        Ok(match suggest::nearest(&source.replace('\\', ""), names) {
            Some(name) => {
                let meant = pattern::escape_except_dots(name);
                format!("no node is named {}; did you mean {}?", quoted(source), quoted(&meant))
            }
            None => format!(
                "no node is named {}; names of this type look like {}",
                quoted(source),
                quoted(typed[0].name_or_empty()),
            ),
        })
    }

    fn type_cause(
        &mut self,
        rule: &Rule,
        named: &[&NodeView],
        type_is_absent: bool,
    ) -> Result<String, MatchError> {
        let source = rule.node_type.value.source();
        let ops: BTreeSet<&str> = self.matches.nodes.iter().flat_map(NodeView::op_names).collect();
        let ops = ops.iter().copied();
        if type_is_absent {
            let bare = ops.clone().filter_map(|op| op.strip_prefix("onnx."));
            if self.first_match(&rule.node_type.value, bare)?.is_some() {
                let meant = format!("onnx.{}", grouped(source.trim_start_matches('^')));
                return Ok(format!(r#"op types start with "onnx."; did you mean {}?"#, quoted(&meant)));
            }
            // Without the prefix, short names such as Add and Abs do not pass for typos of each other.
            let bare = |op: &'a str| op.strip_prefix("onnx.").unwrap_or(op);
            let wanted = source.replace('\\', "").to_lowercase();
            if let Some(near) = suggest::nearest(wanted.trim_start_matches("onnx."), ops.clone().map(bare))
                && let Some(op) = ops.clone().find(|op| bare(op) == near)
            {
                return Ok(format!("no node has type {}; did you mean {}?", quoted(source), quoted(op)));
            }
        }
        if let (Some(_), [node, ..]) = (&rule.name, named)
            && (!type_is_absent || named.len() == 1)
        {
            let (name, op) = (quoted(node.name_or_empty()), quoted(&node.op));
            return Ok(format!("node {name} has type {op}, not {}", quoted(source)));
        }
        let cause = self.loosened_cause(source, ops)?;
        Ok(cause.unwrap_or_else(|| format!("the model has no node of type {}", quoted(source))))
    }

    /// Tries the regex as its author may have meant it: as a glob, or as a search.
    fn loosened_cause(
        &mut self,
        source: &str,
        texts: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Option<String>, MatchError> {
        let unanchored = grouped(source.trim_start_matches('^').trim_end_matches('$'));
        let glob = r#""*" repeats the character before it and is no wildcard"#;
        let partial = "a regex must match the whole text";
        let readings = [
            (source.trim().to_owned(), "spaces around a regex count"),
            (source.replace(".*", "*").replace('*', ".*"), glob),
            (format!("{unanchored}.*"), partial),
            (format!(".*{unanchored}"), partial),
            (format!(".*{unanchored}.*"), partial),
        ];
        for (reading, cause) in readings {
            if reading != source
                && let Ok(pattern) = PatternReader::default().read(&reading)
                && let Some(text) = self.first_match(&pattern, texts.clone())?
            {
                return Ok(Some(format!("{cause}; {} would match {}", quoted(&reading), quoted(text))));
            }
        }
        Ok(None)
    }

    fn first_match(
        &mut self,
        pattern: &Pattern,
        texts: impl Iterator<Item = &'a str>,
    ) -> Result<Option<&'a str>, MatchError> {
        for text in texts {
            if pattern.matches(text, &mut self.matcher)? {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }
}

/// The regex in a form that can be joined to another.
fn grouped(source: &str) -> String {
    if source.contains('|') { format!("(?:{source})") } else { source.to_owned() }
}

/// Why `node` fails `test`.
pub(super) fn tensor_cause(test: &TensorTest, node: &NodeView) -> String {
    let (noun, index) = (test.side.noun(), test.index);
    let name = format!("{} node {}", node.op, quoted(node.name_or_empty()));
    let tensors = test.side.of(node);
    let fact = match rule::from_either_end(tensors, index) {
        None => return format!("{name} has no {noun} {index}; it has {}", tensors.len()),
        Some(None) => "is omitted".to_owned(),
        Some(Some(tensor)) => match (&test.demand, &tensor.dims) {
            (Demand::ElementType(wanted), _) => {
                format!("has type {}, not {}", quoted(&tensor.element_type), quoted(wanted))
            }
            (Demand::Rank(wanted), Some(dims)) => {
                format!("has rank {}, not \"{wanted}\"", dims.len())
            }
            (Demand::Dim { axis, size }, Some(dims)) => match rule::from_either_end(dims, *axis) {
                None => format!("has rank {}, so no dim {axis}", dims.len()),
                Some(&TensorView::DYNAMIC) => {
                    format!("has a dynamic dim {axis}, which counts as -1, not \"{size}\"")
                }
                Some(dim) => format!("has {dim} in dim {axis}, not \"{size}\""),
            },
            _ => "has unknown rank".to_owned(),
        },
    };
    format!("{noun} {index} of {name} {fact}")
}
