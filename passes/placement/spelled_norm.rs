//! Finds a LayerNorm or RMSNorm that an exporter wrote as several nodes.
//!
//! It decides only where nodes run, and not what they compute, so it goes by their kinds and checks no numbers.

use itertools::Itertools;

use crate::ffi::{Op, Value};
use crate::nnpa::is_identity;
use crate::ops::{Shapes, standard_name};

/// From the mean of squares to the normalized tensor, as in `+ ε`, `Sqrt`, `Reciprocal` and `Mul`.
const MOST_STEPS: usize = 5;

pub(super) struct SpelledNorm {
    pub kind: &'static str,
    /// The ReduceMean of the squares.
    pub mean: Op,
    pub nodes: Vec<Op>,
}

fn is(op: Op, names: &[&str]) -> bool {
    names.contains(&standard_name(op.name()))
}

fn only_user(op: Op) -> Option<Op> {
    op.results().first()?.only_user()
}

impl SpelledNorm {
    /// The norm whose squares `mean` averages, if there is one.
    pub fn around(mean: Op, shapes: &Shapes) -> Option<Self> {
        let is_constant = |value: &Value| shapes.tensor(*value).is_some_and(|tensor| tensor.is_constant());
        let data =
            |op: Op| op.operands().into_iter().filter(|value| !is_constant(value)).unique().collect_vec();
        let square = is(mean, &["ReduceMean"]).then(|| mean.operands().first()?.producer())??;
        let [deviation] = data(square)[..] else { return None };
        let is_square = is(square, &["Pow"]) || is(square, &["Mul"]) && square.operands() == [deviation; 2];

        let (mut nodes, mut has_root) = (vec![square, mean], false);
        let steps = std::iter::successors(only_user(mean), |&op| only_user(op)).take(MOST_STEPS);
        for op in steps.take_while_inclusive(|&op| data(op).len() == 1) {
            has_root |= is(op, &["Sqrt", "Pow"]);
            (is(op, &["Add", "Div", "Mul", "Pow", "Reciprocal", "Sqrt"]) || is_identity(op))
                .then(|| nodes.push(op))?;
        }
        let quotient = nodes[nodes.len() - 1];
        let without_cast = |value: Value| {
            value.producer().filter(|&op| is_identity(op)).map_or(value, |cast| cast.operands()[0])
        };
        if !is_square
            || !has_root
            || !data(quotient).into_iter().map(without_cast).contains(&without_cast(deviation))
        {
            return None;
        }

        let mut last = quotient;
        for kind in ["Mul", "Add"] {
            let mut next = std::iter::successors(only_user(last), |&op| only_user(op))
                .take_while_inclusive(|&op| is_identity(op))
                .collect_vec();
            let Some(&affine) = next.last().filter(|&&op| is(op, &[kind]) && data(op).len() == 1) else {
                continue;
            };
            last = affine;
            nodes.append(&mut next);
        }
        let centering = without_cast(deviation).producer().filter(|&op| is(op, &["Sub"]));
        let centering = centering.and_then(|sub| {
            Some([sub, sub.operands().get(1)?.producer().filter(|&op| is(op, &["ReduceMean"]))?])
        });
        nodes.extend(centering.into_iter().flatten());
        Some(Self { kind: if centering.is_some() { "LayerNorm" } else { "RMSNorm" }, mean, nodes })
    }
}
