//! The three tree ensembles. `read` makes a `Forest` of their attributes, `table` lays that out, and `walk` runs it.

mod forest;
mod read;
mod table;
mod walk;

use itertools::Itertools;

use self::forest::Forest;
use self::walk::Ensemble;
use super::features::{samples, working_type};
use super::scores::{Labels, Transform, named_or_numbered};
use crate::error::{Result, ensure};
use crate::ir::{Constant, Element};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

#[derive(Clone, Copy)]
enum Aggregate {
    Average,
    By(Reduction),
}

const SUM: Aggregate = Aggregate::By(Reduction::Sum);

impl Aggregate {
    fn of(node: &Node) -> Result<Self> {
        let [min, max] = [Reduction::Min, Reduction::Max].map(Self::By);
        let choices = [("AVERAGE", Self::Average), ("SUM", SUM), ("MIN", min), ("MAX", max)];
        named_or_numbered(node, "aggregate_function", choices, SUM)
    }
}

/// The scores before their transform. A target that lacks a base value has one of 0.
fn scores(
    node: &Node,
    b: &TensorBuilder,
    forest: Forest,
    targets: i64,
    aggregate: Aggregate,
    bases: &[f64],
) -> Result<Tensor> {
    let input = samples(b, node.input(0)?)?;
    let (floats, trees) = (working_type(input.element), forest.roots.len() as f64);
    let how = if let Aggregate::By(how) = aggregate { how } else { Reduction::Sum };
    let combined = Ensemble::new(forest, targets, how, floats)?.scores(b, &input)?;
    let bases = bases.iter().copied().pad_using(targets as usize, |_| 0.0).take(targets as usize);
    b.map([&combined, &Constant::new(floats, &[targets], bases).into()], floats, |[score, base]| {
        match aggregate {
            Aggregate::Average => score / trees + base,
            Aggregate::By(Reduction::Sum) => score + base,
            Aggregate::By(how) => score.eq(how.identity(floats)).select(base, score + base),
        }
    })
}

fn base_values(node: &Node, targets: i64) -> Result<Vec<f64>> {
    let bases = read::floats(node, "base_values")?;
    let count = bases.len() as i64;
    ensure!(count <= targets, "attribute 'base_values' has {count} entries, expected at most {targets}");
    Ok(bases)
}

pub(super) fn ensemble(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let targets = node.positive("n_targets", None)?;
    let scores = scores(node, b, read::by_positions(node, targets)?, targets, Aggregate::of(node)?, &[])?;
    Ok(vec![b.cast(&Transform::of(node)?.apply(b, &scores)?, node.input(0)?.element)?])
}

pub(super) fn regressor(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let targets = node.positive("n_targets", None)?;
    let forest = read::by_ids(node, "target", targets)?;
    let scores = scores(node, b, forest, targets, Aggregate::of(node)?, &base_values(node, targets)?)?;
    Ok(vec![b.cast(&Transform::of(node)?.apply(b, &scores)?, Element::F32)?])
}

/// With two classes, converters give weights to one alone, usually the first, and mean the score of the second. That
/// is a probability if no weight is negative, and otherwise a margin.
pub(super) fn classifier(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (labels, transform) = (Labels::of(node, b, "classlabels_int64s")?, Transform::of(node)?);
    let classes = labels.count as i64;
    let (forest, bases) = (read::by_ids(node, "class", classes)?, base_values(node, classes)?);
    let sole_class =
        forest.leaves.iter().flatten().map(|vote| vote.0).all_equal_value().ok().filter(|_| classes == 2);
    let is_probability = forest.has_no_negative_weight();
    let scores = scores(node, b, forest, if sole_class == Some(0) { 1 } else { classes }, SUM, &bases)?;
    let chosen = match sole_class {
        Some(class) => labels.by_threshold(b, &scores, class, if is_probability { 0.5 } else { 0.0 })?,
        None => labels.of_greatest(b, &scores)?,
    };
    let scores = match sole_class {
        Some(0) => transform.apply_to_both(b, &scores, is_probability)?,
        _ => transform.apply(b, &scores)?,
    };
    Ok(vec![chosen, b.cast(&scores, Element::F32)?])
}
