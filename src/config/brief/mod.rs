//! Writes decisions as a few rules that a person can review.
//!
//! Nodes come in *groups*, which share a rewrite and a reason. A group gets one rule for the op types that it has
//! all of, and rules over [`names`] for the rest. The first matching rule takes a node, so a group's regexes are
//! free to match the nodes of earlier groups.

mod names;

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::diagnostic::Diagnostic;
use super::save::{self, SavedRule};
use super::{Config, EVERY_OP, NodeView, Rewrite, pattern};
use crate::quantity::counted;
use names::{Escape, Pieces};

/// Clauses share a rule while its regex is no longer than the first of these. The others serve if that gives
/// more than [`MOST_RULES`].
const WIDTHS: [usize; 6] = [80, 160, 320, 640, 1280, 2560];
const MOST_RULES: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub rewrite: Rewrite,
    /// Positions in [`Brief::nodes`]. No node is in two groups.
    pub nodes: Vec<usize>,
    pub reason: String,
}

pub(crate) struct Brief<'a> {
    /// All the nodes of the model.
    pub nodes: &'a [NodeView],
    /// Exceptions should come first.
    pub groups: Vec<Group>,
    /// A last rule for every other node, and its reason.
    pub closing: Option<(Rewrite, String)>,
    /// Are added to the config's own `compile_options`.
    pub flags: Vec<String>,
}

/// Some of a group's nodes, which one rule matches.
#[derive(Clone, Default)]
struct Clause<'a> {
    /// Empty for every op.
    ops: BTreeSet<&'a str>,
    /// Empty for every name.
    names: Vec<Pieces>,
    count: usize,
}

impl<'a> Brief<'a> {
    pub(super) fn to_json(&self, config: &Config) -> Result<String, Diagnostic> {
        let mut wanted =
            vec![self.closing.as_ref().map(|closing| closing.0).unwrap_or_default(); self.nodes.len()];
        for group in &self.groups {
            group.nodes.iter().for_each(|&node| wanted[node] = group.rewrite);
        }
        let write = |escape| {
            let options = save::compile_options(config, wanted.iter().copied(), &self.flags);
            let text = save::file_text(options, self.rules(escape))?;
            save::check_reproduces(&text, self.nodes, &wanted).map(|()| text)
        };
        // A bare dot is easier to read, and seldom matches anything else.
        write(pattern::escape_except_dots).or_else(|_| write(pattern::escape))
    }

    fn rules(&self, escape: Escape) -> Vec<SavedRule<'_>> {
        let mut left: BTreeSet<usize> = (0..self.nodes.len()).collect();
        let clauses_of = |group: &Group| {
            group.nodes.iter().for_each(|node| _ = left.remove(node));
            self.clauses(&group.nodes, &left, escape)
        };
        let mut clauses = self.groups.iter().map(clauses_of).collect_vec();
        for (round, width) in WIDTHS.into_iter().enumerate() {
            if round == 0 || clauses.iter().flatten().count() > MOST_RULES {
                clauses = clauses.into_iter().map(|clauses| joined(clauses, width)).collect();
            }
        }
        let rules = self.groups.iter().zip(clauses).flat_map(|(group, clauses)| {
            clauses.into_iter().map(|Clause { ops, names, count }| {
                let ops = ops.into_iter().map(|op| names::pieces(op, escape)).collect_vec();
                let node_type = if ops.is_empty() { EVERY_OP.to_owned() } else { names::any_of(&ops) };
                let name = (!names.is_empty()).then(|| names::any_of(&names));
                let comment = format!("{}: {}", counted(count, "node"), group.reason);
                SavedRule::commented(comment, node_type, name, &group.rewrite)
            })
        });
        let closing = (self.closing.iter()).map(|(rewrite, reason)| {
            SavedRule::commented(reason.clone(), EVERY_OP.to_owned(), None, rewrite)
        });
        rules.chain(closing).collect()
    }

    /// They match all of `members`, and none of `others`.
    fn clauses(&self, members: &[usize], others: &BTreeSet<usize>, escape: Escape) -> Vec<Clause<'a>> {
        let nodes = self.nodes;
        let ops_of = |members: &[&'a NodeView]| members.iter().map(|node| node.op.as_str()).collect();
        let others = others.iter().map(|&node| &nodes[node]).collect_vec();
        let contested: HashSet<&str> = others.iter().flat_map(|node| node.op_names()).collect();
        let (named, whole): (Vec<_>, Vec<_>) =
            members.iter().map(|&node| &nodes[node]).partition(|node| contested.contains(node.op.as_str()));

        let is_all_that_is_left = others.is_empty() && self.closing.is_none();
        let by_type = (!whole.is_empty()).then(|| Clause {
            ops: if is_all_that_is_left { BTreeSet::new() } else { ops_of(&whole) },
            names: Vec::new(),
            count: whole.len(),
        });
        let named_ops: BTreeSet<&str> = ops_of(&named);
        let rivals = others.iter().filter(|node| node.op_names().any(|op| named_ops.contains(op)));
        let wanted = named.iter().map(|node| node.name_or_empty()).collect_vec();
        let unwanted = rivals.map(|node| node.name_or_empty()).collect_vec();
        let by_name = names::clauses(&wanted, &unwanted, escape).into_iter().map(|(names, matched)| Clause {
            ops: ops_of(&matched.iter().map(|&position| named[position]).collect_vec()),
            names,
            count: matched.len(),
        });
        by_type.into_iter().chain(by_name).collect()
    }
}

/// Joins neighbors whose names fit in one regex of `width` characters.
fn joined(clauses: Vec<Clause<'_>>, width: usize) -> Vec<Clause<'_>> {
    let clauses = clauses.into_iter().coalesce(|mut first, second| {
        let names = [&first.names[..], &second.names].concat();
        if first.names.is_empty() || names::any_of(&names).len() > width {
            return Err((first, second));
        }
        first.ops.extend(second.ops);
        Ok(Clause { ops: first.ops, names, count: first.count + second.count })
    });
    clauses.collect()
}
