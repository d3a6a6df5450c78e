//! Takes samples down the trees, and combines the leaves that they reach.
//!
//! Each step waits for two loads, so one walk after another would leave a CPU idle. Instead all walks of a block of
//! samples advance together, a few steps in each pass, and their places are kept in a tensor `[samples, trees]`.

use itertools::Itertools;

use super::forest::{Child, Forest};
use super::table::{Column, MOST_ENTRIES, Root, Table};
use crate::error::{Result, ensure, unsupported};
use crate::ir::{Constant, Dim, Element, Number, Opcode, Scalar, show_shape};
use crate::ops::ml::keys::{key_at_run_time, key_type};
use crate::ops::{Point, Reduction, Store, Tensor, TensorBuilder};

const STEPS_PER_PASS: i64 = 2;
/// So many walks make a block. Their places stay in the cache, and a pass is long enough to share among threads.
const WALKS_PER_BLOCK: i64 = 1 << 16;
/// What a further group of trees must save for each sample, in steps, to repay its kernels.
const LEAST_SAVING: i64 = 128;

/// Trees that all take as many passes as the deepest.
struct Group {
    passes: i64,
    roots: Tensor,
    /// If each tree has one target: `[targets, n]`, the trees of each, padded with one that gives nothing.
    trees_by_target: Option<Tensor>,
}

pub(super) struct Ensemble {
    entries: Tensor,
    column_bits: i64,
    columns: Vec<Column>,
    groups: Vec<Group>,
    /// `[leaves, targets]`, or `[leaves, 1]` if each tree has one target.
    weights: Tensor,
    targets: i64,
    how: Reduction,
}

impl Ensemble {
    /// `floats` is the type of the features and the scores.
    pub fn new(mut forest: Forest, targets: i64, how: Reduction, floats: Element) -> Result<Self> {
        ensure!(!forest.roots.is_empty(), "it has no trees");
        let sole_targets = forest.sole_targets().filter(|_| targets > 1);
        let are_votes = forest.has_no_negative_weight();
        let trees = (0..forest.roots.len()).collect();
        forest.roots.push(Child::Leaf(forest.leaves.len()));
        forest.leaves.push(Vec::new());
        let weights = weights(&forest, if sole_targets.is_some() { 1 } else { targets }, how, floats)?;
        let Table { entries, column_bits, columns, roots } = Table::new(&forest, floats)?;
        let group = |trees: Vec<usize>| Group::new(&roots, &trees, sole_targets.as_deref(), targets);
        let groups = by_depth(&roots, trees, are_votes).into_iter().map(group).try_collect()?;
        Ok(Self { entries: entries.into(), column_bits, columns, groups, weights, targets, how })
    }

    /// The combined weights `[samples, targets]` for an input `[samples, features]`.
    pub fn scores(&self, b: &TensorBuilder, input: &Tensor) -> Result<Tensor> {
        let needed = self.columns.iter().map(|column| column.feature + 1).max().unwrap_or(0);
        b.require_at_most(&needed.into(), &input.shape[1], || {
            format!("the input has shape {}, expected at least {needed} features", show_shape(&input.shape))
        })?;
        let widest = self.groups.iter().filter_map(|group| group.roots.shape[0].fixed()).max().unwrap_or(1);
        let (rows, block) = (&input.shape[0], (WALKS_PER_BLOCK / widest).max(1));
        if rows.is_at_most(&block.into()) {
            return self.scores_of_block(b, input);
        }
        let zeros = b.fill(&[rows.clone(), self.targets.into()], self.weights.element, 0)?;
        let mut all = b.repeat(&rows.ceil_div(block), vec![zeros], |number, so_far| {
            let first = number * block;
            let scores =
                self.scores_of_block(b, &b.narrow(input, 0, &first, &(rows - &first).clamped(0, block))?)?;
            let stored = b.update(&so_far[0], &scores.shape, |at| Store {
                indices: vec![at.index(0) + &first, at.index(1)],
                value: at.broadcast(&scores),
                guard: None,
            })?;
            Ok(vec![stored])
        })?;
        Ok(all.remove(0))
    }

    fn scores_of_block(&self, b: &TensorBuilder, input: &Tensor) -> Result<Tensor> {
        let keys = self.keys(b, input)?;
        let parts: Vec<_> =
            self.groups.iter().map(|group| self.scores_of_group(b, &keys, group)).try_collect()?;
        b.compute(&parts[0].shape, self.weights.element, |at| {
            parts[1..].iter().fold(at.broadcast(&parts[0]), |so_far, part| match self.how {
                Reduction::Min => so_far.min(at.broadcast(part)),
                Reduction::Max => so_far.max(at.broadcast(part)),
                _ => so_far + at.broadcast(part),
            })
        })
    }

    fn keys(&self, b: &TensorBuilder, input: &Tensor) -> Result<Tensor> {
        let (floats, count) = (self.weights.element, self.columns.len() as i64 + 1);
        let (lowest, highest) = key_type(floats).range();
        // The leaves' column reads some feature, and ignores it.
        let for_leaves = Column { feature: 0, missing_is_high: false };
        let columns = || [&for_leaves].into_iter().chain(&self.columns);
        let features: Tensor =
            Constant::new(Element::I32, &[count], columns().map(|column| column.feature)).into();
        let missing = columns().map(|column| if column.missing_is_high { highest } else { lowest });
        let missing: Tensor = Constant::new(key_type(floats), &[count], missing).into();
        b.compute(&[input.shape[0].clone(), count.into()], self.entries.element, |at| {
            if self.columns.is_empty() {
                return at.broadcast(&missing);
            }
            let value = at.load(input, &[at.index(0), at.broadcast(&features)]).cast(floats);
            (value.eq(value) & at.index(1).gt(0)).select(key_at_run_time(value), at.broadcast(&missing))
        })
    }

    fn scores_of_group(&self, b: &TensorBuilder, keys: &Tensor, group: &Group) -> Result<Tensor> {
        let shape = [keys.shape[0].clone(), group.roots.shape[0].clone()];
        let pass = |from: &Tensor| {
            b.compute(&shape, Element::U32, |at| {
                (0..STEPS_PER_PASS).fold(at.broadcast(from), |place, _| self.step(at, keys, place))
            })
        };
        let passes_left = Dim::from(group.passes - 1);
        let places =
            b.repeat(&passes_left, vec![pass(&group.roots)?], |_, places| Ok(vec![pass(&places[0])?]))?;
        let terms = group.trees_by_target.as_ref().map_or(&shape[1..], |trees| &trees.shape[1..]);
        b.reduce(&[shape[0].clone(), self.targets.into()], terms, self.how, |at| {
            let (target, term) = (at.index(1), at.reduced()[0]);
            let (tree, column) = match &group.trees_by_target {
                Some(trees) => (at.load(trees, &[target, term]), at.size(0)),
                None => (term, target),
            };
            let leaf = at.load(&self.entries, &[at.load(&places[0], &[at.index(0), tree]), at.size(0)]);
            at.load(&self.weights, &[leaf, column])
        })
    }

    fn step<'t>(&self, at: Point<'t>, keys: &Tensor, place: Scalar<'t>) -> Scalar<'t> {
        let [threshold, link] = [0, 1].map(|word| at.load(&self.entries, &[place, at.size(word)]));
        let link = link.cast(if link.element == Element::I32 { Element::U32 } else { Element::U64 });
        let key = at.load(keys, &[at.index(0), link & ((1 << self.column_bits) - 1)]);
        let next = link.shift(Opcode::ShiftRightU, self.column_bits);
        (next + key.gt(threshold).cast(next.element)).cast(Element::U32)
    }
}

fn passes(root: &Root) -> i64 {
    ((root.depth + STEPS_PER_PASS - 1) / STEPS_PER_PASS).max(1)
}

impl Group {
    /// The last of `roots` is a tree that gives nothing.
    fn new(roots: &[Root], trees: &[usize], sole_targets: Option<&[i64]>, targets: i64) -> Result<Self> {
        let padding = sole_targets.and(roots.last());
        let members = trees.iter().map(|&tree| &roots[tree]).chain(padding).collect_vec();
        let by_target = |sole_targets: &[i64]| -> Result<Tensor> {
            let lists =
                (0..trees.len() as i64).into_group_map_by(|&member| sole_targets[trees[member as usize]]);
            let longest = lists.values().map(Vec::len).max().unwrap_or(0);
            require_small(targets as usize, longest)?;
            let padded = |target| {
                let own = lists.get(&target).into_iter().flatten().copied();
                own.pad_using(longest, |_| trees.len() as i64)
            };
            Ok(Constant::new(Element::U32, &[targets, longest as i64], (0..targets).flat_map(padded)).into())
        };
        Ok(Self {
            passes: members.iter().copied().map(passes).max().unwrap_or(1),
            roots: Constant::new(
                Element::U32,
                &[members.len() as i64],
                members.iter().map(|root| root.place),
            )
            .into(),
            trees_by_target: sole_targets.map(by_target).transpose()?,
        })
    }
}

/// Sets shallow trees apart from deep ones while that saves enough. Within a group, trees keep their order.
///
/// Votes can tie, and then the order of their sum decides the label. So those are regrouped only for a large gain.
fn by_depth(roots: &[Root], trees: Vec<usize>, are_votes: bool) -> Vec<Vec<usize>> {
    let sorted = trees.iter().map(|&tree| passes(&roots[tree])).sorted().collect_vec();
    let deepest = sorted.last().copied().unwrap_or(1);
    let savings = sorted.iter().zip(1..).map(|(&bound, count)| (count * (deepest - bound), bound));
    let (saving, bound) = savings.max().unwrap_or_default();
    let share = if are_votes { 2 } else { 12 };
    if saving * STEPS_PER_PASS < LEAST_SAVING || saving * share < deepest * trees.len() as i64 {
        return vec![trees];
    }
    let (shallow, deep) = trees.into_iter().partition(|&tree| passes(&roots[tree]) <= bound);
    [by_depth(roots, shallow, are_votes), by_depth(roots, deep, are_votes)].concat()
}

fn weights(forest: &Forest, width: i64, how: Reduction, floats: Element) -> Result<Tensor> {
    require_small(forest.leaves.len(), width as usize)?;
    let rows = forest.leaves.iter().flat_map(|leaf| {
        let mut row = vec![how.identity(floats).as_f64(); width as usize];
        for &(target, weight) in leaf {
            let (slot, weight) = (&mut row[target.min(width - 1) as usize], Number::as_f64(weight));
            *slot = match how {
                Reduction::Min => slot.min(weight),
                Reduction::Max => slot.max(weight),
                _ => *slot + weight,
            };
        }
        row
    });
    Ok(Constant::new(floats, &[forest.leaves.len() as i64, width], rows).into())
}

fn require_small(rows: usize, columns: usize) -> Result<()> {
    match rows.saturating_mul(columns) <= MOST_ENTRIES {
        true => Ok(()),
        false => Err(unsupported!(
            "the leaves need a table of {rows} by {columns}, past the limit of 2^28 entries"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_tree_does_not_slow_the_shallow_ones() {
        let groups = |depths: &[i64], are_votes| {
            let roots = depths.iter().map(|&depth| Root { place: 0, depth }).collect_vec();
            by_depth(&roots, (0..roots.len()).collect(), are_votes).iter().map(Vec::len).collect_vec()
        };
        assert_eq!(groups(&[&[4; 99][..], &[60]].concat(), true), [99, 1]);
        let uneven = [[20; 50], [30; 50]].concat();
        assert_eq!(groups(&uneven, false), [50, 50]);
        assert_eq!(groups(&uneven, true), [100]);
    }
}
