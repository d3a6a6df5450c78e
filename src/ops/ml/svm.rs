//! Support vector machines, as the products and other steps that import substitutes for them.

use itertools::Itertools;

use super::linear::{
    CLASSIFIER_ATTRIBUTES, kept, label_count, matrix, product, row_length, samples, transformed, weighted,
};
use super::pairs::Pairs;
use crate::error::{Result, ensure, invalid};
use crate::ir::show_shape;
use crate::ops::{Expansion, Node, Reduction, StepInput, Tensor, TensorBuilder};

/// The kernel function, which is not linear, of each sample with each of `count` support vectors.
fn kernels(steps: &mut Expansion, count: usize) -> Result<StepInput> {
    let input = samples(steps)?;
    let vectors = matrix(steps, "support_vectors", &steps.node.floats("support_vectors")?, count)?;
    let [gamma, offset, degree] = match steps.node.floats("kernel_params")?[..] {
        [] => [0.0; 3],
        [gamma, offset, degree] => [gamma, offset, degree],
        ref other => {
            return Err(invalid!("attribute 'kernel_params' has {} entries, expected 3", other.len()));
        }
    };
    let shifted_products = |steps: &mut Expansion| {
        let products = product(steps, input, vectors, &[]);
        let operands = [steps.scaled(products, gamma), steps.float(offset)];
        steps.add("Add", &operands, &[])
    };
    Ok(match steps.node.text("kernel_type")?.unwrap_or_default() {
        "POLY" => {
            let operands = [shifted_products(steps), steps.float(degree)];
            steps.add("Pow", &operands, &[])
        }
        "SIGMOID" => {
            let shifted = shifted_products(steps);
            steps.add("Tanh", &[shifted], &[])
        }
        "RBF" => {
            let distances = steps.add("stickler.SquaredDistances", &[input, vectors], &[]);
            let exponents = steps.scaled(distances, -gamma);
            steps.add("Exp", &[exponents], &[])
        }
        other => {
            return Err(invalid!(
                "attribute 'kernel_type' is {other:?}, expected LINEAR, POLY, RBF or SIGMOID"
            ));
        }
    })
}

/// Not by a product, whose terms would cancel for features that are large beside their differences.
pub(super) fn squared_distances(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, vectors) = (node.input(0)?, node.input(1)?);
    let ([rows, features], [count, length]) = (input.dims("the input")?, vectors.dims("the vectors")?);
    b.require_equal(features, length, || {
        format!("the input has shape {}, expected {length} features", show_shape(&input.shape))
    })?;
    let shape = [rows.clone(), count.clone()];
    let distances = b.reduce(&shape, std::slice::from_ref(length), Reduction::Sum, |at| {
        let feature = at.reduced()[0];
        let difference = at.load(input, &[at.index(0), feature]) - at.load(vectors, &[at.index(1), feature]);
        difference * difference
    })?;
    Ok(vec![b.cast(&distances, input.element)?])
}

fn first_rho(steps: &Expansion) -> Result<[f32; 1]> {
    steps.node.floats("rho")?.first().map(|&rho| [rho]).ok_or_else(|| invalid!("attribute 'rho' is missing"))
}

fn is_linear(steps: &Expansion) -> Result<bool> {
    Ok(steps.node.text("kernel_type")?.is_none_or(|kernel| kernel == "LINEAR"))
}

/// With a linear kernel, each decision's support vectors add up to one row of weights. `terms` gives, for each
/// decision, the numbers of its vectors with their coefficients.
fn collapsed(
    steps: &mut Expansion,
    count: usize,
    terms: impl ExactSizeIterator<Item = impl Iterator<Item = (usize, f32)>>,
    rho: &[f32],
) -> Result<StepInput> {
    let (vectors, rows) = (steps.node.floats("support_vectors")?, terms.len());
    let features = row_length("support_vectors", &vectors, count)?;
    let weights = terms.flat_map(|terms| {
        let mut sums = vec![0.0; features];
        for (vector, coefficient) in terms {
            let addends = vectors[vector * features..].iter().map(|&x| f64::from(x) * f64::from(coefficient));
            sums.iter_mut().zip(addends).for_each(|(sum, addend)| *sum += addend);
        }
        sums.into_iter().map(|sum| sum as f32)
    });
    let (input, weights) = (samples(steps)?, matrix(steps, "support_vectors", &weights.collect_vec(), rows)?);
    Ok(product(steps, input, weights, rho))
}

pub(super) fn regressor(steps: &mut Expansion) -> Result<()> {
    let rho = first_rho(steps)?;
    let mut scores = if steps.node.is_set("n_supports")? {
        let (count, coefficients) =
            (steps.node.positive("n_supports")? as usize, steps.node.floats("coefficients")?);
        let found = coefficients.len();
        ensure!(found == count, "attribute 'coefficients' has {found} entries, expected {count}");
        if is_linear(steps)? {
            collapsed(steps, count, [coefficients.into_iter().enumerate()].into_iter(), &rho)?
        } else {
            let kernels = kernels(steps, count)?;
            weighted(steps, kernels, 1, &rho)?
        }
    } else {
        let input = samples(steps)?;
        weighted(steps, input, 1, &rho)?
    };
    if steps.node.is_set("one_class")? {
        let [zero, inside, outside] = [0.0, 1.0, -1.0].map(|number| steps.float(number));
        let is_inside = steps.add("Greater", &[scores, zero], &[]);
        scores = steps.add("Where", &[is_inside, inside, outside], &[]);
    }
    transformed(steps, scores)
}

pub(super) fn classifier(steps: &mut Expansion) -> Result<()> {
    let (classes, counts) = (label_count(steps)?, steps.node.ints("vectors_per_class")?);
    if counts.iter().all(|&count| count == 0) {
        let input = samples(steps)?;
        let scores = weighted(steps, input, classes, &vec![first_rho(steps)?[0]; classes])?;
        steps.add_several::<2>("stickler.ChooseClass", &[scores], &CLASSIFIER_ATTRIBUTES);
        return Ok(());
    }
    let found = counts.len();
    ensure!(found == classes, "attribute 'vectors_per_class' has {found} entries, expected {classes}");
    let (coefficients, rho) = (steps.node.floats("coefficients")?, steps.node.floats("rho")?);
    let pairs = Pairs::new(&counts, coefficients.len(), rho.len())?;
    let decisions = if is_linear(steps)? {
        let terms = pairs.all().into_iter().map(|[first, second]| {
            let sides = pairs.terms(first, second).chain(pairs.terms(second, first));
            sides.map(|(vector, place)| (vector, coefficients[place]))
        });
        collapsed(steps, pairs.vectors(), terms, &rho)?
    } else {
        let kernels = kernels(steps, pairs.vectors())?;
        steps.add(
            "stickler.DecideByPairs",
            &[kernels],
            &["coefficients", "rho", "vectors_per_class"].map(kept),
        )
    };
    let attributes = [&CLASSIFIER_ATTRIBUTES[..], &["prob_a", "prob_b"].map(kept)].concat();
    steps.add_several::<2>("stickler.VoteByPairs", &[decisions], &attributes);
    Ok(())
}
