//! The standard ops that import substitutes for each quantized op.

use crate::ir::Element;
use crate::ops::StepAttribute::{AllBut, Int, Ints, Renamed};
use crate::ops::{Expansion, StepInput};

pub(super) fn unary(steps: &mut Expansion<'_>, op_type: &'static str) -> Option<()> {
    in_floats(steps, op_type, &[], [0], 3)
}

pub(super) fn binary(steps: &mut Expansion<'_>, op_type: &'static str) -> Option<()> {
    in_floats(steps, op_type, &[], [0, 3], 6)
}

pub(super) fn concat(steps: &mut Expansion<'_>) -> Option<()> {
    in_floats(steps, "Concat", &[], (2..steps.node.input_count()).step_by(3), 0)
}

pub(super) fn choose(steps: &mut Expansion<'_>) -> Option<()> {
    in_floats(steps, "Where", &[steps.input(0)?], [1, 4], 7)
}

/// Dequantizes, applies `op_type`, and quantizes. Each of `operands` is the position of a quantized input,
/// which its scale and zero point follow. `result_scale` is the position of the result's scale.
fn in_floats(
    steps: &mut Expansion<'_>,
    op_type: &'static str,
    unquantized: &[StepInput],
    operands: impl IntoIterator<Item = usize>,
    result_scale: usize,
) -> Option<()> {
    if steps.node.is_set("channels_last") {
        return None;
    }
    let mut inputs = unquantized.to_vec();
    for first in operands {
        let triple = [steps.input(first)?, steps.input(first + 1)?, steps.optional(first + 2)];
        inputs.push(steps.add("DequantizeLinear", &triple, &[]));
    }
    let floats = steps.add(op_type, &inputs, &[AllBut(&["channels_last", "opset"])]);
    quantize(steps, floats, result_scale)
}

/// The zero point must be given, since it is all that tells QuantizeLinear the result's element type.
fn quantize(steps: &mut Expansion<'_>, floats: StepInput, scale: usize) -> Option<()> {
    steps.add("QuantizeLinear", &[floats, steps.input(scale)?, steps.input(scale + 1)?], &[]);
    Some(())
}

fn to_float(steps: &mut Expansion<'_>, integers: StepInput) -> StepInput {
    steps.add("Cast", &[integers], &[Int("to", Element::F32.onnx_number())])
}

/// The result stays a float unless the node gives it a scale.
pub(super) fn gemm(steps: &mut Expansion<'_>) -> Option<()> {
    let mut matrix = |position, flag| {
        let given = steps.input(position)?;
        Some(if steps.node.is_set(flag) { steps.add("Transpose", &[given], &[]) } else { given })
    };
    let (left, right) = (matrix(0, "transA")?, matrix(3, "transB")?);
    let mut sums = steps.add("MatMulInteger", &[left, right, steps.input(2)?, steps.input(5)?], &[]);
    if let Some(bias) = steps.input(6) {
        sums = steps.add("Add", &[sums, bias], &[]);
    }
    let mut scale = steps.add("Mul", &[steps.input(1)?, steps.input(4)?], &[]);
    if steps.node.has_attribute("alpha") {
        let alpha = steps.add("Constant", &[], &[Renamed { from: "alpha", to: "value_float" }]);
        scale = steps.add("Mul", &[scale, alpha], &[]);
    }
    let sums = to_float(steps, sums);
    let floats = steps.add("Mul", &[sums, scale], &[]);
    if steps.node.has_input(7) { quantize(steps, floats, 7) } else { Some(()) }
}

/// An LSTM on the dequantized weights. Activations stay in floats.
pub(super) fn lstm(steps: &mut Expansion<'_>) -> Option<()> {
    let mut inputs: Vec<_> = (0..8).map(|position| steps.optional(position)).collect();
    (inputs[1], inputs[2]) = (lstm_weights(steps, 1, 8)?, lstm_weights(steps, 2, 10)?);
    steps.add("LSTM", &inputs, &[AllBut(&[])]);
    steps.keeps_all_outputs = true;
    Some(())
}

/// The weights come transposed, with a scale and zero point for each direction or for each of its columns.
fn lstm_weights(steps: &mut Expansion<'_>, weights: usize, scale: usize) -> Option<StepInput> {
    let by_row = steps.add("Constant", &[], &[Ints("value_ints", &[0, -1, 1])]);
    let zero = steps.add("Reshape", &[steps.input(scale + 1)?, by_row], &[]);
    let scale = steps.add("Reshape", &[steps.input(scale)?, by_row], &[]);
    let weights = steps.add("Transpose", &[steps.input(weights)?], &[Ints("perm", &[0, 2, 1])]);
    let operands = [to_float(steps, weights), to_float(steps, zero)];
    let centred = steps.add("Sub", &operands, &[]);
    Some(steps.add("Mul", &[centred, scale], &[]))
}
