//! The standard ops that import substitutes for each quantized op.

use crate::error::Result;
use crate::ir::Element;
use crate::ops::StepAttribute::{AllBut, Int, Ints, Renamed};
use crate::ops::{Expansion, StepInput};

pub(super) fn unary(steps: &mut Expansion, op_type: &'static str) -> Result<()> {
    in_floats(steps, op_type, &[], [0], 3)
}

pub(super) fn binary(steps: &mut Expansion, op_type: &'static str) -> Result<()> {
    in_floats(steps, op_type, &[], [0, 3], 6)
}

pub(super) fn concat(steps: &mut Expansion) -> Result<()> {
    in_floats(steps, "Concat", &[], (2..steps.node.inputs.len()).step_by(3), 0)
}

pub(super) fn choose(steps: &mut Expansion) -> Result<()> {
    in_floats(steps, "Where", &[steps.input(0)?], [1, 4], 7)
}

/// Dequantizes, applies `op_type`, and quantizes. Each of `operands` is the position of a quantized input,
/// which its scale and zero point follow. `result_scale` is the position of the result's scale.
fn in_floats(
    steps: &mut Expansion,
    op_type: &'static str,
    unquantized: &[StepInput],
    operands: impl IntoIterator<Item = usize>,
    result_scale: usize,
) -> Result<()> {
    steps.node.refuse_flags(&["channels_last"])?;
    let mut inputs = unquantized.to_vec();
    for first in operands {
        let triple = [steps.input(first)?, steps.input(first + 1)?, steps.optional(first + 2)];
        inputs.push(steps.add("DequantizeLinear", &triple, &[]));
    }
    let floats = steps.add(op_type, &inputs, &[AllBut(&["channels_last", "opset"])]);
    quantize(steps, floats, result_scale)
}

/// The zero point must be given, since it is all that tells QuantizeLinear the result's element type.
fn quantize(steps: &mut Expansion, floats: StepInput, scale: usize) -> Result<()> {
    steps.add("QuantizeLinear", &[floats, steps.input(scale)?, steps.input(scale + 1)?], &[]);
    Ok(())
}

fn to_float(steps: &mut Expansion, integers: StepInput) -> StepInput {
    steps.add("Cast", &[integers], &[Int("to", Element::F32.onnx_number())])
}

/// The result stays a float unless the node gives it a scale.
pub(super) fn gemm(steps: &mut Expansion) -> Result<()> {
    let mut matrix = |position, flag| -> Result<_> {
        let given = steps.input(position)?;
        Ok(if steps.node.is_set(flag)? { steps.add("Transpose", &[given], &[]) } else { given })
    };
    let (left, right) = (matrix(0, "transA")?, matrix(3, "transB")?);
    let sums = steps.add("MatMulInteger", &[left, right, steps.input(2)?, steps.input(5)?], &[]);
    let sums = steps.plus_input(sums, 6);
    let mut scale = steps.add("Mul", &[steps.input(1)?, steps.input(4)?], &[]);
    if steps.node.attributes.contains_key("alpha") {
        let alpha = steps.add("Constant", &[], &[Renamed { from: "alpha", to: "value_float" }]);
        scale = steps.add("Mul", &[scale, alpha], &[]);
    }
    let sums = to_float(steps, sums);
    let floats = steps.add("Mul", &[sums, scale], &[]);
    if steps.given(7).is_some() { quantize(steps, floats, 7) } else { Ok(()) }
}

/// An LSTM on the dequantized weights. Activations stay in floats.
pub(super) fn lstm(steps: &mut Expansion) -> Result<()> {
    let mut inputs: Vec<_> = (0..8).map(|position| steps.optional(position)).collect();
    (inputs[1], inputs[2]) = (lstm_weights(steps, 1, 8)?, lstm_weights(steps, 2, 10)?);
    steps.add_several::<3>("LSTM", &inputs, &[AllBut(&[])]);
    Ok(())
}

/// The weights come transposed, with a scale and zero point for each direction or for each of its columns.
fn lstm_weights(steps: &mut Expansion, weights: usize, scale: usize) -> Result<StepInput> {
    let by_row = steps.ints(&[0, -1, 1]);
    let zero = steps.add("Reshape", &[steps.input(scale + 1)?, by_row], &[]);
    let scale = steps.add("Reshape", &[steps.input(scale)?, by_row], &[]);
    let weights = steps.add("Transpose", &[steps.input(weights)?], &[Ints("perm", &[0, 2, 1])]);
    let operands = [to_float(steps, weights), to_float(steps, zero)];
    let centred = steps.add("Sub", &operands, &[]);
    Ok(steps.add("Mul", &[centred, scale], &[]))
}
