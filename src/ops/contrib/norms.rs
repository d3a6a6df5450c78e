//! The expansions of ops that normalize a sum.

use crate::error::Result;
use crate::ir::Element;
use crate::ops::StepAttribute::{Float, Int};
use crate::ops::{Expansion, StepAttribute, StepInput};

/// The default is not that of the standard ops.
fn epsilon(steps: &Expansion) -> Result<StepAttribute<'static>> {
    Ok(Float("epsilon", steps.node.float_or("epsilon", 1e-12)?))
}

/// The bias is added first, so that it directly follows the product that it belongs to.
fn residual_sum(steps: &mut Expansion, bias: usize) -> Result<StepInput> {
    let biased = steps.plus_input(steps.input(0)?, bias);
    Ok(steps.add("Add", &[biased, steps.input(1)?], &[]))
}

pub(super) fn skip_layer(steps: &mut Expansion) -> Result<()> {
    let sum = residual_sum(steps, 4)?;
    let (operands, attributes) = ([sum, steps.input(2)?, steps.optional(3)], [epsilon(steps)?]);
    let [output, mean, inverse] = match steps.node.wants(1) || steps.node.wants(2) {
        true => steps.add_several("LayerNormalization", &operands, &attributes),
        false => {
            [steps.add("LayerNormalization", &operands, &attributes), StepInput::Omitted, StepInput::Omitted]
        }
    };
    steps.results = vec![output, mean, inverse, sum];
    Ok(())
}

pub(super) fn skip_root_mean_square(steps: &mut Expansion) -> Result<()> {
    let sum = residual_sum(steps, 3)?;
    let (operands, attributes) = ([sum, steps.input(2)?], [epsilon(steps)?]);
    let [output, mean, inverse] = if steps.node.wants(1) || steps.node.wants(2) {
        let [output, inverse] = steps.add_several("RMSNormalization", &operands, &attributes);
        // Nothing is subtracted, so the mean is given as 0.
        let shape = steps.add("Shape", &[inverse], &[]);
        [output, steps.add("ConstantOfShape", &[shape], &[]), inverse]
    } else {
        [steps.add("RMSNormalization", &operands, &attributes), StepInput::Omitted, StepInput::Omitted]
    };
    steps.results = vec![output, mean, inverse, sum];
    Ok(())
}

pub(super) fn embed(steps: &mut Expansion) -> Result<()> {
    let ids = steps.input(0)?;
    let positions = steps.given(8).unwrap_or_else(|| {
        let bounds = [steps.ints(&[0]), steps.size_of(ids, 1), steps.ints(&[1])];
        steps.add("Range", &bounds, &[])
    });
    let mut sum = steps.add("Gather", &[steps.input(2)?, ids], &[]);
    let mut lookups = vec![[steps.input(3)?, positions]];
    if let Some(segments) = steps.given(1) {
        lookups.push([steps.input(4)?, segments]);
    }
    for lookup in lookups {
        let rows = steps.add("Gather", &lookup, &[]);
        sum = steps.add("Add", &[sum, rows], &[]);
    }
    let output =
        steps.add("LayerNormalization", &[sum, steps.input(5)?, steps.input(6)?], &[epsilon(steps)?]);
    let lengths = if steps.node.wants(1) { count_ones(steps, ids) } else { StepInput::Omitted };
    steps.results = vec![output, lengths, sum];
    Ok(())
}

/// How many entries of each row of the mask are 1. Without a mask, none are.
fn count_ones(steps: &mut Expansion, ids: StepInput) -> StepInput {
    let to_i32 = [Int("to", Element::I32.onnx_number())];
    let Some(mask) = steps.given(7) else {
        let batch = steps.size_of(ids, 0);
        let zeros = steps.add("ConstantOfShape", &[batch], &[]);
        return steps.add("Cast", &[zeros], &to_i32);
    };
    let one = steps.number_like(1.0, mask);
    let is_one = steps.add("Equal", &[mask, one], &[]);
    let operands = [steps.add("Cast", &[is_one], &to_i32), steps.ints(&[1])];
    steps.add("ReduceSum", &operands, &[Int("keepdims", 0)])
}
