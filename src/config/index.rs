//! Finds the few patterns that could match a name, without trying them all.
//!
//! A hash map of literals would not do: real names hold dots, which saved configs leave unescaped.
//! This is a radix tree over each pattern's fixed prefix, in which `.` is one more kind of edge.

use std::collections::BTreeMap;

use super::pattern::{Pattern, Unit};

#[derive(Default)]
struct Branch<'a> {
    label: &'a [Unit],
    /// By the first unit of their labels.
    children: BTreeMap<Unit, usize>,
    /// Patterns that consist of just the labels from the root to here.
    whole: Vec<usize>,
    /// Patterns that start with those labels, and go on with more than literal text.
    open: Vec<usize>,
}

pub(super) struct NameIndex<'a> {
    branches: Vec<Branch<'a>>,
}

impl<'a> NameIndex<'a> {
    /// `None` stands for a pattern that matches every name.
    pub(super) fn new(patterns: impl Iterator<Item = Option<&'a Pattern>>) -> Self {
        let mut index = Self { branches: vec![Branch::default()] };
        for (id, pattern) in patterns.enumerate() {
            let branch = index.branch_for(pattern.map_or(&[], Pattern::prefix));
            if pattern.is_some_and(Pattern::is_only_prefix) {
                branch.whole.push(id);
            } else {
                branch.open.push(id);
            }
        }
        index
    }

    fn branch_for(&mut self, mut key: &'a [Unit]) -> &mut Branch<'a> {
        let mut at = 0;
        loop {
            let label = self.branches[at].label;
            let shared = label.iter().zip(key).take_while(|(a, b)| a == b).count();
            if shared < label.len() {
                let upper = Branch {
                    label: &label[..shared],
                    children: [(label[shared], self.branches.len())].into(),
                    ..Branch::default()
                };
                let lower = std::mem::replace(&mut self.branches[at], upper);
                self.branches.push(Branch { label: &label[shared..], ..lower });
            }
            key = &key[shared..];
            let Some(&next) = key.first() else {
                return &mut self.branches[at];
            };
            let fresh = self.branches.len();
            at = *self.branches[at].children.entry(next).or_insert(fresh);
            if at == fresh {
                self.branches.push(Branch { label: key, ..Branch::default() });
            }
        }
    }

    /// In rising order, the patterns whose prefix fits `name`. It includes all that match.
    pub(super) fn candidates(&self, name: &str) -> impl Iterator<Item = usize> {
        let mut lists: Vec<&[usize]> = Vec::new();
        let mut pending = vec![(0, name)];
        while let Some((at, rest)) = pending.pop() {
            let branch = &self.branches[at];
            let Some(rest) = Unit::strip_all(branch.label, rest) else {
                continue;
            };
            let whole = rest.is_empty().then_some(&branch.whole);
            let found = whole.into_iter().chain([&branch.open]);
            lists.extend(found.filter(|list| !list.is_empty()).map(Vec::as_slice));
            if let Some(next) = rest.chars().next() {
                let edges = [Unit::Char(next), Unit::Dot];
                let children = edges.iter().filter_map(|unit| branch.children.get(unit));
                pending.extend(children.map(|&child| (child, rest)));
            }
        }
        itertools::kmerge(lists).copied()
    }
}
