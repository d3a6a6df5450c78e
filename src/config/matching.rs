//! Gives each node the first rule that matches it.

use super::diagnostic::{Diagnostic, quoted};
use super::index::NameIndex;
use super::pattern::{Engine, Pattern, Runaway};
use super::rule::{self, Located};
use super::{Config, NodeView};

/// Rules that the index cannot tell apart are tried one by one; this bounds rules times nodes.
pub(super) const MAX_TRIES: usize = 100_000_000;

/// Leaves out the rules for which `is_skipped` holds.
pub(super) fn first_rules(
    config: &Config,
    nodes: &[NodeView],
    is_skipped: impl Fn(usize) -> bool,
    max_tries: usize,
) -> Result<Vec<Option<usize>>, Diagnostic> {
    let tried: Vec<usize> = (0..config.rules.len()).filter(|&rule| !is_skipped(rule)).collect();
    let names = tried.iter().map(|&rule| config.rules[rule].name.as_ref());
    let index = NameIndex::new(names.map(|name| name.map(|name| &name.value)));
    let mut engine = Engine::default();
    let mut tries = 0;
    let mut first_rule = |node: &NodeView| {
        for rule in index.candidates(node.name_or_empty()).map(|position| tried[position]) {
            tries += 1;
            if tries > max_tries {
                return Err(too_many_tries(config, max_tries));
            }
            if matches(config, rule, node, &mut engine)? {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    };
    nodes.iter().map(&mut first_rule).collect()
}

fn matches(config: &Config, index: usize, node: &NodeView, engine: &mut Engine) -> Result<bool, Diagnostic> {
    let rule = &config.rules[index];
    let runaway = |field: &str, pattern: &Located<Pattern>, text: &str| {
        let message = format!(
            "regex {} backtracks too much on {}; simplify its nested repeats or backreferences",
            quoted(pattern.value.source()),
            quoted(text),
        );
        config.source.diagnostic(pattern.position, rule::match_path(index, field), &message)
    };
    let type_matches = rule.matches_type(node, engine);
    if !type_matches.map_err(|Runaway| runaway("node_type", &rule.node_type, &node.op))?
        || rule.failed_test(node).is_some()
    {
        return Ok(false);
    }
    let Some(pattern) = &rule.name else {
        return Ok(true);
    };
    let name = node.name_or_empty();
    let name_matches = pattern.value.matches(name, engine);
    name_matches.map_err(|Runaway| runaway("onnx_node_name", pattern, name))
}

pub(super) fn too_many_tries(config: &Config, max_tries: usize) -> Diagnostic {
    let message = format!(
        "matching needs more than the limit of {max_tries} tries of a rule on a node; \
         merge rules, or start each \"onnx_node_name\" with literal text"
    );
    Diagnostic::about_file(&config.source.name, &message)
}
