//! Lays trees out so that every step down one is the same few instructions, with no branch:
//!
//! ```text
//! entry = table[place];  place = entry.next + (keys[entry.column] > entry.threshold)
//! ```
//!
//! `keys` has a sample's features as [keys](super::super::keys). A missing value is the least or the greatest key, and
//! a feature has a column for each of the two that some split wants. So it costs nothing in the trees. A test that is
//! not one threshold, such as for a set, takes several entries, which search it by halves.
//!
//! A leaf's entry leads to itself, so a walk may take more steps than its tree is deep. It reads column 0, whose key
//! exceeds nothing, which leaves its threshold free to hold the leaf's number.

use indexmap::IndexSet;
use itertools::Itertools;

use super::forest::{Child, Forest, Split, Test};
use crate::error::{Result, unsupported};
use crate::ir::{Comparison, Constant, Element, Number};
use crate::ops::ml::keys::{key_at_most, key_below, key_type};

/// The limit on the entries of any table that an ensemble is compiled to.
pub(super) const MOST_ENTRIES: usize = 1 << 28;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Column {
    pub feature: i64,
    /// Whether a missing value is the greatest key, and not the least.
    pub missing_is_high: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Root {
    pub place: i64,
    /// The steps after which every walk from here is at a leaf.
    pub depth: i64,
}

pub(super) struct Table {
    /// `[places, 2]`: a threshold, and `next << column_bits | column`.
    pub entries: Constant,
    pub column_bits: i64,
    /// From column 1 on.
    pub columns: Vec<Column>,
    pub roots: Vec<Root>,
}

#[derive(Clone, Copy)]
enum Entry {
    Leaf(usize),
    Step { threshold: i64, column: usize, next: usize, depth: i64 },
}

impl Entry {
    fn depth(self) -> i64 {
        if let Self::Step { depth, .. } = self { depth } else { 0 }
    }
}

impl Table {
    /// `floats` is the type in which features are compared.
    pub fn new(forest: &Forest, floats: Element) -> Result<Self> {
        let (mut entries, mut columns) = (Vec::new(), IndexSet::new());
        let mut of_splits: Vec<Entry> = Vec::with_capacity(forest.splits.len());
        let entry_of = |of_splits: &[Entry], child| match child {
            Child::Leaf(leaf) => Entry::Leaf(leaf),
            Child::Split(split) => of_splits[split],
        };
        for (split, is_reached) in forest.splits.iter().zip(forest.reachable()) {
            let children = split.children.map(|child| entry_of(&of_splits, child));
            of_splits.push(if is_reached {
                let Runs { ends, first_passes, missing_is_high } = Runs::of(split, floats);
                let column = 1 + columns.insert_full(Column { feature: split.feature, missing_is_high }).0;
                search(&mut entries, column, &ends, &|run| children[(run % 2) ^ usize::from(first_passes)], 0)
            } else {
                children[0]
            });
        }
        let place_root = |&root: &Child| {
            let entry = entry_of(&of_splits, root);
            entries.push(entry);
            Root { place: entries.len() as i64 - 1, depth: entry.depth() }
        };
        let roots = forest.roots.iter().map(place_root).collect();
        if entries.len() > MOST_ENTRIES {
            return Err(unsupported!("the trees have more than {MOST_ENTRIES} nodes"));
        }

        let column_bits = i64::from((columns.len() + 1).next_power_of_two().ilog2());
        let fits_32_bits = (entries.len() as i64) << column_bits <= i32::MAX.into();
        let words = entries.iter().enumerate().flat_map(|(place, entry)| match *entry {
            Entry::Leaf(leaf) => [leaf as i64, (place as i64) << column_bits],
            Entry::Step { threshold, column, next, .. } => {
                [threshold, (next as i64) << column_bits | column as i64]
            }
        });
        let word = if fits_32_bits { key_type(floats) } else { Element::I64 };
        let entries = Constant::new(word, &[entries.len() as i64, 2], words);
        Ok(Self { entries, column_bits, columns: Vec::from_iter(columns), roots })
    }
}

/// The entry that leads a key to `outcome` of its run. `ends` are those of the runs from number `first` on.
fn search(
    entries: &mut Vec<Entry>,
    column: usize,
    ends: &[i64],
    outcome: &impl Fn(usize) -> Entry,
    first: usize,
) -> Entry {
    if ends.is_empty() {
        return outcome(first);
    }
    let middle = ends.len() / 2;
    let low = search(entries, column, &ends[..middle], outcome, first);
    let high = search(entries, column, &ends[middle + 1..], outcome, first + middle + 1);
    entries.extend([low, high]);
    let depth = 1 + low.depth().max(high.depth());
    Entry::Step { threshold: ends[middle], column, next: entries.len() - 2, depth }
}

/// A test, as runs of keys that pass and fail in turn.
struct Runs {
    /// The last key of each run but the last, in order.
    ends: Vec<i64>,
    first_passes: bool,
    missing_is_high: bool,
}

impl Runs {
    fn of(split: &Split, floats: Element) -> Self {
        let around = |value: f64| [key_below(value, floats), key_at_most(value, floats)];
        let (mut ends, first_passes) = match &split.test {
            Test::Compare(how, value) if value.as_f64().is_nan() => (vec![], *how == Comparison::NotEqual),
            Test::Compare(how, value) => {
                let [below, at] = around(value.as_f64());
                match how {
                    Comparison::Less => (vec![below], true),
                    Comparison::LessOrEqual => (vec![at], true),
                    Comparison::Greater => (vec![at], false),
                    Comparison::GreaterOrEqual => (vec![below], false),
                    Comparison::Equal | Comparison::NotEqual => {
                        (vec![below, at], *how == Comparison::NotEqual)
                    }
                }
            }
            Test::Member(values) => {
                let numbers = values.iter().copied().map(Number::as_f64).filter(|value| !value.is_nan());
                (numbers.map(around).sorted().dedup().flatten().collect(), false)
            }
        };
        let last_passes = first_passes ^ (ends.len() % 2 == 1);
        let missing_is_high = split.missing_passes != first_passes;
        if missing_is_high && split.missing_passes != last_passes {
            ends.push(key_at_most(f64::INFINITY, floats));
        }
        Self { ends, first_passes, missing_is_high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_equalities_is_searched_by_halves() {
        // Each link has its own copy of the leaf that a member reaches.
        let link = |n: usize| Split {
            feature: 0,
            test: Test::Member(vec![(3.0 * n as f64).into()]),
            missing_passes: false,
            children: [if n < 99 { Child::Split(n + 1) } else { Child::Leaf(100) }, Child::Leaf(n)],
        };
        let leaves = (0..=100).map(|n| vec![(0, f64::from(u8::from(n < 100)).into())]).collect();
        let forest = Forest { splits: (0..100).map(link).collect(), leaves, roots: vec![Child::Split(0)] };
        let table = Table::new(&forest.shared().unwrap(), Element::F32).unwrap();
        assert_eq!(table.roots[0].depth, 201f64.log2().ceil() as i64);
    }
}
