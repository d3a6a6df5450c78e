//! A BatchNormalization that is folded into the weights and the bias of the Conv before it.

use itertools::Itertools;

use super::graph::{Lookup, is};
use crate::ffi::Op;
use crate::ir::{Constant, Element};
use crate::nnpa::weights::float_reader;
use crate::ops::{Node, Tensor};

pub(crate) struct FoldedNorm {
    pub norm: Op,
    weights: Constant,
    /// For each filter.
    factors: Vec<f64>,
    biases: Vec<f64>,
}

impl FoldedNorm {
    /// `None` unless only such a node uses the result of `conv`, and the parameters of both are constant.
    pub fn after(conv: Op, tensor: Lookup<'_>) -> Option<Self> {
        let result = *is(conv, "Conv").then(|| conv.results())?.first()?;
        let norm = result.only_user().filter(|&user| is(user, "BatchNormalization"))?;
        let node = Node { op: norm, inputs: norm.operands().into_iter().map(tensor).collect() };
        let weights =
            tensor(*conv.operands().get(1)?)?.constant().filter(|weights| !weights.is_splat())?.clone();
        let filters = *weights.shape.first()?;
        let list = |given: &Tensor| {
            let constant = given.constant().filter(|constant| constant.shape == [filters])?;
            Some(constant.numbers().map(|number| number.as_f64()).collect_vec())
        };
        if norm.block() != conv.block() || node.flag("training_mode", false).ok()? || node.wants(1) {
            return None;
        }
        let [scale, shift, mean, variance] = [1, 2, 3, 4].map(|position| list(node.optional(position)?));
        let given_bias = conv.operands().get(2).and_then(|&bias| tensor(bias));
        let bias = given_bias.map_or(Some(vec![0.0; filters as usize]), |bias| list(&bias))?;
        let epsilon = node.float_or("epsilon", 1e-5).ok()?;
        let factors = scale?
            .iter()
            .zip(variance?)
            .map(|(scale, variance)| scale / (variance + epsilon).sqrt())
            .collect_vec();
        let biases = itertools::izip!(bias, mean?, &factors, shift?);
        let biases = biases.map(|(bias, mean, factor, shift)| (bias - mean) * factor + shift).collect();
        Some(Self { norm, weights, factors, biases })
    }

    pub(super) fn weights(&self) -> Tensor {
        let (float, per_filter) =
            (float_reader(&self.weights), self.weights.count() / self.factors.len().max(1));
        let scaled = (0..self.weights.count()).map(|at| f64::from(float(at)) * self.factors[at / per_filter]);
        Constant::new(Element::F32, &self.weights.shape, scaled).into()
    }

    pub(super) fn bias(&self) -> Tensor {
        Constant::new(Element::F32, &self.weights.shape[..1], self.biases.iter().copied()).into()
    }
}
