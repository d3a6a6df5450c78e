//! The trees of an ensemble, checked, with equal parts shared.

use indexmap::IndexSet;

use crate::error::{Result, ensure};
use crate::ir::{Comparison, Number};

/// A chain of tests for equality becomes sets of no more values than this, since each link copies its set.
const LARGEST_MERGED_SET: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Child {
    Split(usize),
    Leaf(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Test {
    /// Never `Equal`, which is a set of one.
    Compare(Comparison, Number),
    Member(Vec<Number>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Split {
    pub feature: i64,
    pub test: Test,
    /// Whether a missing value, which is a NaN, passes the test.
    pub missing_passes: bool,
    /// For a value that fails, and one that passes.
    pub children: [Child; 2],
}

/// Targets, and what the leaf gives to each.
pub(super) type Leaf = Vec<(i64, Number)>;

#[derive(Default)]
pub(super) struct Forest {
    pub splits: Vec<Split>,
    pub leaves: Vec<Leaf>,
    pub roots: Vec<Child>,
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Open,
    Became(Child),
}

impl Forest {
    /// The same trees with no leaf or subtree twice, and each split after its children. LightGBM's converter writes a
    /// test for a set of categories as a chain, with a copy of the subtree for each; that becomes one split again.
    pub fn shared(self) -> Result<Self> {
        let (mut leaves, mut splits) = (IndexSet::new(), IndexSet::new());
        let leaf_ids: Vec<_> = self.leaves.into_iter().map(|leaf| leaves.insert_full(leaf).0).collect();
        let mut visits = vec![Visit::NotYet; self.splits.len()];
        let became = |visits: &[Visit], child| match child {
            Child::Leaf(leaf) => Visit::Became(Child::Leaf(leaf_ids[leaf])),
            Child::Split(split) => visits[split],
        };
        let mut roots = Vec::new();
        for (tree, &root) in self.roots.iter().enumerate() {
            // A tree may be too deep for recursion.
            let mut path = vec![root];
            while let Some(&child) = path.last() {
                match (became(&visits, child), child) {
                    (Visit::Became(result), _) => {
                        path.pop();
                        roots.extend(path.is_empty().then_some(result));
                    }
                    (_, Child::Leaf(_)) => unreachable!("a leaf needs no visit"),
                    (_, Child::Split(split)) => {
                        let given = &self.splits[split];
                        visits[split] = Visit::Open;
                        match given.children.map(|child| became(&visits, child)) {
                            [Visit::Became(fails), Visit::Became(passes)] => {
                                let split_now = Split { children: [fails, passes], ..given.clone() };
                                visits[split] = Visit::Became(add_split(&mut splits, split_now));
                            }
                            states => {
                                let is_open = |state: &Visit| matches!(state, Visit::Open);
                                ensure!(!states.iter().any(is_open), "the nodes of tree {tree} form a cycle");
                                path.push(given.children[usize::from(!matches!(states[0], Visit::NotYet))]);
                            }
                        }
                    }
                }
            }
        }
        Ok(Self { splits: Vec::from_iter(splits), leaves: Vec::from_iter(leaves), roots })
    }

    /// Marks the splits that some tree has. Only for a forest from `shared`.
    pub fn reachable(&self) -> Vec<bool> {
        let mut is_reached = vec![false; self.splits.len()];
        let reach = |is_reached: &mut [bool], children: &[Child]| {
            for child in children {
                if let &Child::Split(split) = child {
                    is_reached[split] = true;
                }
            }
        };
        reach(&mut is_reached, &self.roots);
        for (position, split) in self.splits.iter().enumerate().rev() {
            if is_reached[position] {
                reach(&mut is_reached, &split.children);
            }
        }
        is_reached
    }

    /// Whether the weights are votes or probabilities, as opposed to margins.
    pub fn has_no_negative_weight(&self) -> bool {
        self.leaves.iter().flatten().all(|vote| vote.1.as_f64() >= 0.0)
    }

    /// The target of each tree, if none has several. Only for a forest from `shared`.
    pub fn sole_targets(&self) -> Option<Vec<i64>> {
        let merge = |known: Option<i64>, other: Option<i64>| match (known, other) {
            (Some(one), Some(other)) if one != other => None,
            _ => Some(known.or(other)),
        };
        let mut of_splits: Vec<Option<i64>> = Vec::new();
        let of_child = |of_splits: &[Option<i64>], child| match child {
            Child::Split(split) => Some(of_splits[split]),
            Child::Leaf(leaf) => {
                self.leaves[leaf].iter().try_fold(None, |known, vote| merge(known, Some(vote.0)))
            }
        };
        for Split { children: [fails, passes], .. } in &self.splits {
            of_splits.push(merge(of_child(&of_splits, *fails)?, of_child(&of_splits, *passes)?)?);
        }
        self.roots.iter().map(|&root| Some(of_child(&of_splits, root)?.unwrap_or(0))).collect()
    }
}

fn add_split(splits: &mut IndexSet<Split>, mut split: Split) -> Child {
    let [fails, passes] = split.children;
    if fails == passes {
        return passes;
    }
    if let (Test::Member(values), Child::Split(next)) = (&mut split.test, fails)
        && let next @ Split { test: Test::Member(more), .. } = &splits[next]
        && (next.feature, next.children[1]) == (split.feature, passes)
        && more.len() < LARGEST_MERGED_SET
    {
        values.extend(more);
        split.missing_passes |= next.missing_passes;
        split.children = next.children;
    }
    Child::Split(splits.insert_full(split).0)
}
