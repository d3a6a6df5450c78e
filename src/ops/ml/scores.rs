//! What the models share at their end: transforms of the scores, and the choice of a label.

use std::f64::consts::{PI, SQRT_2};

use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Element, Scalar};
use crate::ops::elementwise::sigmoid;
use crate::ops::index::take;
use crate::ops::normalize::softmax;
use crate::ops::reduce::{mask_of, position_of_extreme, reduce_axes};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transform {
    None,
    Softmax,
    Logistic,
    SoftmaxZero,
    Probit,
}

/// In the order of TreeEnsemble's numbers.
const TRANSFORMS: [(&str, Transform); 5] = [
    ("NONE", Transform::None),
    ("SOFTMAX", Transform::Softmax),
    ("LOGISTIC", Transform::Logistic),
    ("SOFTMAX_ZERO", Transform::SoftmaxZero),
    ("PROBIT", Transform::Probit),
];

/// SOFTMAX_ZERO takes a smaller score for 0.
const LEAST_SCORE: f64 = 1e-7;

/// The value of an attribute that gives one of `choices` by its name or by its position.
pub(super) fn named_or_numbered<T: Copy, const N: usize>(
    node: &Node,
    name: &str,
    choices: [(&'static str, T); N],
    default: T,
) -> Result<T> {
    let Some(given) = node.op.attribute(name) else { return Ok(default) };
    let found = match given.as_integer() {
        Some(number) => choices.get(number as usize),
        None => {
            let chosen = node.choice(name, &choices.map(|choice| choice.0))?;
            choices.iter().find(|choice| choice.0 == chosen)
        }
    };
    found
        .map(|choice| choice.1)
        .ok_or_else(|| invalid!("attribute '{name}' is {given}, expected 0 to {}", N - 1))
}

impl Transform {
    pub fn of(node: &Node) -> Result<Self> {
        named_or_numbered(node, "post_transform", TRANSFORMS, Self::None)
    }

    /// `scores` has a row for each sample. As in ONNX Runtime, only PROBIT changes a row of one score.
    pub fn apply(self, b: &TensorBuilder, scores: &Tensor) -> Result<Tensor> {
        match self {
            Self::Probit => b.map([scores], scores.element, |[score]| probit(score)),
            _ if scores.shape[1].is(1) => Ok(scores.clone()),
            Self::None => Ok(scores.clone()),
            Self::Logistic => b.map([scores], scores.element, |[score]| sigmoid(score)),
            Self::Softmax => softmax(b, scores, 1..2),
            Self::SoftmaxZero => softmax_of_nonzero(b, scores),
        }
    }

    /// The scores of two classes, from that of the second alone, which is a probability or else a margin.
    pub fn apply_to_both(self, b: &TensorBuilder, second: &Tensor, is_probability: bool) -> Result<Tensor> {
        let total = if is_probability && self != Self::Logistic { 1.0 } else { 0.0 };
        let both = b.compute(&[second.shape[0].clone(), 2.into()], second.element, |at| {
            let score = at.broadcast(second);
            at.index(1).eq(0).select(total - score, score)
        })?;
        if matches!(self, Self::Softmax | Self::SoftmaxZero) { Ok(both) } else { self.apply(b, &both) }
    }
}

/// By Winitzki's approximation of the inverse of erf, which ONNX's reference and ONNX Runtime also use.
fn probit(probability: Scalar<'_>) -> Scalar<'_> {
    const A: f64 = 0.147;
    let x = probability * 2.0 - 1.0;
    let logarithm = ((1.0 - x) * (1.0 + x)).log();
    let middle = 2.0 / (PI * A) + logarithm * 0.5;
    let magnitude = ((middle * middle - logarithm / A).sqrt() - middle).sqrt() * SQRT_2;
    x.lt(0).select(-magnitude, magnitude)
}

fn softmax_of_nonzero(b: &TensorBuilder, scores: &Tensor) -> Result<Tensor> {
    let mask = mask_of(1..2, 2);
    let peak = reduce_axes(b, scores, &mask, Reduction::Max, |score| score)?;
    let powers = b.map([scores, &peak], scores.element, |[score, peak]| {
        score.abs().le(LEAST_SCORE).select(score.like(0), (score - peak).exp())
    })?;
    let total = reduce_axes(b, &powers, &mask, Reduction::Sum, |power| power)?;
    b.map([&powers, &total], scores.element, |[power, total]| power / total)
}

/// A classifier's strings or integers, one for each class.
pub(super) struct Labels {
    list: Tensor,
    pub count: usize,
}

impl Labels {
    /// `integers` names the attribute that holds them if they are not strings.
    pub fn of(node: &Node, b: &TensorBuilder, integers: &str) -> Result<Self> {
        let texts = node.texts("classlabels_strings")?.unwrap_or_default();
        if !texts.is_empty() {
            return Ok(Self { list: b.string_list(&texts)?, count: texts.len() });
        }
        let numbers = node.ints(integers)?.unwrap_or_default();
        let count = numbers.len();
        ensure!(count > 0, "it has no labels, expected 'classlabels_strings' or '{integers}'");
        Ok(Self { list: Constant::new(Element::I64, &[count as i64], numbers).into(), count })
    }

    /// For each row of `scores`, the label of the first of its greatest.
    pub fn of_greatest(&self, b: &TensorBuilder, scores: &Tensor) -> Result<Tensor> {
        b.require_shape("the scores", scores, &[scores.shape[0].clone(), (self.count as i64).into()])?;
        let best = position_of_extreme(b, scores, 1, Reduction::Max, Reduction::Min)?;
        take(b, &self.list, &b.reshape(&best, &scores.shape[..1])?, 0)
    }

    /// The second of two labels where `column` of `scores` exceeds `threshold`, and else the first.
    pub fn by_threshold(
        &self,
        b: &TensorBuilder,
        scores: &Tensor,
        column: i64,
        threshold: f64,
    ) -> Result<Tensor> {
        let classes = b.compute(&scores.shape[..1], Element::I64, |at| {
            at.load(scores, &[at.index(0), at.size(column)]).gt(threshold)
        })?;
        take(b, &self.list, &classes, 0)
    }
}
