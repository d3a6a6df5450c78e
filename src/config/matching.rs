//! Gives each node the first rule that matches it.

use super::diagnostic::Diagnostic;
use super::index::NameIndex;
use super::pattern::{Matcher, Pattern};
use super::rule::{self, Located};
use super::{Config, NodeView, RuleId};

/// Rules that the index cannot tell apart are tried one by one; this bounds rules times nodes.
pub(super) const MAX_TRIES: usize = 100_000_000;

/// For each node, the first rule that matches it and is not skipped.
pub(super) fn first_rules(
    config: &Config,
    nodes: &[NodeView],
    is_skipped: impl Fn(RuleId) -> bool,
    max_tries: usize,
) -> Result<Vec<Option<RuleId>>, Diagnostic> {
    let tried: Vec<RuleId> = config.rules.indices().filter(|&rule| !is_skipped(rule)).collect();
    let names = tried.iter().map(|&rule| config.rules[rule].name.as_ref());
    let index = NameIndex::new(names.map(|name| name.map(|name| &name.value)));
    let mut candidates: Vec<_> = nodes.iter().map(|node| index.candidates(node.name_or_empty())).collect();

    // Each node waits at its next candidate rule. Going rule by rule, and not node by node, means that a
    // regex is compiled once and need not be kept.
    let mut waiting = vec![Vec::new(); tried.len()];
    let mut advance = |node: usize, waiting: &mut [Vec<usize>]| {
        if let Some(next) = candidates[node].next() {
            waiting[next].push(node);
        }
    };
    (0..nodes.len()).for_each(|node| advance(node, &mut waiting));
    let (mut rule_of_node, mut matcher, mut tries) = (vec![None; nodes.len()], Matcher::default(), 0);
    for (position, &rule) in tried.iter().enumerate() {
        tries += waiting[position].len();
        if tries > max_tries {
            return Err(too_many_tries(config, max_tries));
        }
        for node in std::mem::take(&mut waiting[position]) {
            if matches(config, rule, &nodes[node], &mut matcher)? {
                rule_of_node[node] = Some(rule);
            } else {
                advance(node, &mut waiting);
            }
        }
    }
    Ok(rule_of_node)
}

fn matches(
    config: &Config,
    index: RuleId,
    node: &NodeView,
    matcher: &mut Matcher,
) -> Result<bool, Diagnostic> {
    let rule = &config.rules[index];
    let failed = |field: &str, pattern: &Located<Pattern>, text: &str, error| {
        let message = pattern.value.complaint(error, text);
        config.source.diagnostic(pattern.position, rule::match_path(index, field), &message)
    };
    let type_matches = rule.matches_type(node, matcher);
    if !type_matches.map_err(|error| failed("node_type", &rule.node_type, &node.op, error))?
        || rule.failed_test(node).is_some()
    {
        return Ok(false);
    }
    let Some(pattern) = &rule.name else {
        return Ok(true);
    };
    let name = node.name_or_empty();
    pattern.value.matches(name, matcher).map_err(|error| failed("onnx_node_name", pattern, name, error))
}

pub(super) fn too_many_tries(config: &Config, max_tries: usize) -> Diagnostic {
    let message = format!(
        "matching needs more than the limit of {max_tries} tries of a rule on a node; \
         merge rules, or start each \"onnx_node_name\" with literal text"
    );
    Diagnostic::about_file(&config.source.name, &message)
}
