//! The end of a support vector classifier, in which each pair of classes has a decision of its own.

use itertools::Itertools;

use super::coupling::couple;
use super::scores::{Labels, Transform};
use crate::error::{Result, ensure};
use crate::ir::{Constant, Element, Scalar};
use crate::ops::elementwise::sigmoid;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// As in LIBSVM.
const LEAST_PROBABILITY: f64 = 1e-7;

/// Support vectors lie in the order of their classes, and each has a coefficient against each other class.
pub(super) struct Pairs {
    /// Where each class's vectors start, and then where the last ones end.
    starts: Vec<usize>,
}

impl Pairs {
    /// Checks the numbers of vectors in each class against how many `coefficients` and `rhos` there are.
    pub fn new(counts: &[i64], coefficients: usize, rhos: usize) -> Result<Self> {
        let classes = counts.len();
        ensure!(
            classes > 1 && counts.iter().all(|count| (0..1 << 31).contains(count)),
            "attribute 'vectors_per_class' is {counts:?}, expected counts for two classes or more"
        );
        let starts = counts.iter().fold(vec![0], |mut starts, &count| {
            starts.push(starts[starts.len() - 1] + count as usize);
            starts
        });
        let (rows, vectors, pairs) = (classes - 1, starts[classes], classes * (classes - 1) / 2);
        ensure!(
            Some(coefficients) == vectors.checked_mul(rows),
            "attribute 'coefficients' has {coefficients} entries, expected {rows} rows of {vectors}"
        );
        ensure!(rhos == pairs, "attribute 'rho' has {rhos} entries, expected {pairs}");
        Ok(Self { starts })
    }

    pub fn vectors(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn all(&self) -> Vec<[usize; 2]> {
        (0..self.starts.len() - 1).array_combinations().collect()
    }

    /// The vectors of the class `own`, each with the position of its coefficient against `rival`.
    pub fn terms(&self, own: usize, rival: usize) -> impl Iterator<Item = (usize, usize)> {
        let row = row_against(own, rival) * self.vectors();
        (self.starts[own]..self.starts[own + 1]).map(move |vector| (vector, row + vector))
    }
}

fn row_against(own: usize, rival: usize) -> usize {
    rival - usize::from(rival > own)
}

/// The decisions, from the kernel function of each sample with each vector. The two classes' sums nearly cancel, so
/// they are taken in f64, and are not a product that an accelerator could take.
pub(super) fn decide(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (kernels, counts) = (node.input(0)?, node.ints("vectors_per_class")?.unwrap_or_default());
    let (coefficients, rho) =
        (node.floats("coefficients")?.unwrap_or_default(), node.floats("rho")?.unwrap_or_default());
    let pairs = Pairs::new(&counts, coefficients.len(), rho.len())?;
    let (rows, rivals, vectors) =
        (kernels.dims::<2>("the input")?[0], counts.len() - 1, pairs.vectors() as i64);
    b.require_shape("the input", kernels, &[rows.clone(), vectors.into()])?;
    let coefficients: Tensor = Constant::new(Element::F64, &[rivals as i64, vectors], coefficients).into();
    let sums_of_class = |(&start, &count): (&usize, &i64)| {
        b.reduce(&[rows.clone(), (rivals as i64).into()], &[count.into()], Reduction::Sum, |at| {
            let vector = at.reduced()[0] + start as i64;
            at.load(kernels, &[at.index(0), vector]).cast(Element::F64)
                * at.load(&coefficients, &[at.index(1), vector])
        })
    };
    let sums =
        b.concat(&pairs.starts.iter().zip(&counts).map(sums_of_class).collect::<Result<Vec<_>>>()?, 1)?;

    let place = |own, rival| (own * rivals + row_against(own, rival)) as i64;
    let places =
        pairs.all().into_iter().flat_map(|[first, second]| [place(first, second), place(second, first)]);
    let count = rho.len() as i64;
    let places: Tensor = Constant::new(Element::I64, &[count, 2], places).into();
    let rho: Tensor = Constant::new(Element::F64, &[count], rho).into();
    let decisions = b.compute(&[rows.clone(), count.into()], Element::F32, |at| {
        let side = |side| at.load(&sums, &[at.index(0), at.load(&places, &[at.index(1), at.size(side)])]);
        side(0) + side(1) + at.broadcast(&rho)
    })?;
    Ok(vec![decisions])
}

/// A positive decision is a vote for the first class of its pair.
pub(super) fn vote(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (labels, transform) = (Labels::of(node, b, "classlabels_ints")?, Transform::of(node)?);
    let (decisions, classes) = (node.input(0)?, labels.count as i64);
    ensure!(classes > 1, "it has one label, expected two or more");
    let (rows, pairs) = (decisions.dims::<2>("the input")?[0], classes * (classes - 1) / 2);
    b.require_shape("the input", decisions, &[rows.clone(), pairs.into()])?;
    let by_pair = |name| -> Result<Tensor> {
        let numbers = node.floats(name)?.unwrap_or_default();
        ensure!(
            numbers.len() as i64 == pairs,
            "attribute '{name}' has {} entries, expected {pairs}",
            numbers.len()
        );
        Ok(Constant::new(Element::F32, &[pairs], numbers).into())
    };
    let votes = b.reduce(&[rows.clone(), classes.into()], &[(classes - 1).into()], Reduction::Sum, |at| {
        let (own, rival) = (at.index(1), at.reduced()[0]);
        let rival = rival + rival.ge(own).cast(Element::I64);
        let first_wins = at.load(decisions, &[at.index(0), pair(own, rival, classes)]).gt(0);
        first_wins.eq(own.lt(rival)).cast(Element::I32)
    })?;
    let scores = if node.floats("prob_a")?.is_some_and(|slopes| !slopes.is_empty()) {
        let operands = [decisions, &by_pair("prob_a")?, &by_pair("prob_b")?];
        let chances = b.map(operands, Element::F32, |[decision, slope, offset]| {
            sigmoid(-(decision * slope + offset)).clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY)
        })?;
        transform.apply(b, &couple(b, &chances, classes)?)?
    } else if classes == 2 {
        transform.apply_to_both(b, decisions, transform != Transform::None)?
    } else {
        transform.apply(b, decisions)?
    };
    Ok(vec![labels.of_greatest(b, &votes)?, scores])
}

/// The number of the pair of two classes, in either order. It is 0 if they are the same.
pub(super) fn pair<'t>(one: Scalar<'t>, other: Scalar<'t>, classes: i64) -> Scalar<'t> {
    let (first, second) = (one.min(other), one.max(other));
    one.ne(other).select(first * (-first + (2 * classes - 1)) / 2 + second - first - 1, 0)
}
