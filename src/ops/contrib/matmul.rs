//! Products with quantized weights.

use crate::error::{Result, ensure, unsupported};
use crate::ir::{Dim, Element};
use crate::ops::linear::transposed_if;
use crate::ops::quantize::blocks::{self, Arithmetic, BlockedWeights};
use crate::ops::quantize::{quantize_dynamically, requantize, shifted_product, unpacked};
use crate::ops::recurrent::{self, Cell};
use crate::ops::{Node, Tensor, TensorBuilder};

/// The `accuracy_level` that allows MatMulNBits to round its input to int8.
const INT8_ACCURACY_LEVEL: i64 = 4;

pub(super) fn gemm(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let matrix = |position, role, flag| {
        transposed_if(b, node.input(position)?.expect_rank(role, 2..=2)?, node.flag(flag, false)?)
    };
    let (left, right) = (matrix(0, "A", "transA")?, matrix(3, "B", "transB")?);
    let sums = plus(
        b,
        shifted_product(b, (&left, node.optional(2)), (&right, node.optional(5)))?,
        node.optional(6),
    )?;
    let alpha = node.float_or("alpha", 1.0)?;
    let left_scale = b.map([&b.scalar("a_scale", node.input(1)?)?], Element::F32, |[scale]| alpha * scale)?;
    let output = match node.optional(7) {
        Some(scale) => requantize(b, &sums, [&left_scale, node.input(4)?, scale], node.input(8)?)?,
        None => scaled(b, &sums, &left_scale, node.input(4)?)?,
    };
    Ok(vec![output])
}

pub(super) fn to_float(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let sums = shifted_product(b, (node.input(0)?, node.optional(4)), (node.input(1)?, node.optional(5)))?;
    Ok(vec![plus(b, scaled(b, &sums, node.input(2)?, node.input(3)?)?, node.optional(6))?])
}

pub(super) fn quantizing(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let parts = quantize_dynamically(node, b)?;
    let (bytes, scale, zero) = (&parts[0], &parts[1], &parts[2]);
    let sums = shifted_product(b, (bytes, Some(zero)), (node.input(1)?, node.optional(3)))?;
    Ok(vec![plus(b, scaled(b, &sums, scale, node.input(2)?)?, node.optional(4))?])
}

fn scaled(b: &TensorBuilder, sums: &Tensor, left_scale: &Tensor, right_scale: &Tensor) -> Result<Tensor> {
    b.map([sums, left_scale, right_scale], left_scale.element, |[sum, left, right]| {
        sum.cast(left.element) * (left * right)
    })
}

fn plus(b: &TensorBuilder, product: Tensor, bias: Option<&Tensor>) -> Result<Tensor> {
    let Some(bias) = bias else { return Ok(product) };
    b.require_broadcasts_to("the bias", bias, &product.shape)?;
    b.map([&product, bias], product.element, |[y, bias]| y + bias)
}

/// MatMulNBits: each column's weights are packed into bytes, with a scale and a zero point per block.
pub(super) fn packed(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, bits, block) = (node.input(0)?, node.int_or("bits", 4)?, node.positive("block_size", None)?);
    if !matches!(bits, 2 | 4 | 8) || node.optional(4).is_some() {
        return Err(unsupported!("only 2, 4 or 8 bits without g_idx are supported"));
    }
    let (depth, columns, per_byte) = (node.positive("K", None)?, node.positive("N", None)?, 8 / bits);
    ensure!(block % per_byte == 0, "block_size is {block}, expected a multiple of {per_byte}");
    let shape = [Dim::from(columns), Dim::from(depth).ceil_div(block)];
    let zeros = match node.optional(3) {
        Some(zeros) if zeros.element.is_float() => b.reshape(zeros, &shape)?,
        Some(zeros) => unpacked(b, zeros, bits, &shape)?,
        None => b.fill(&shape, Element::U8, 1_i64 << (bits - 1))?,
    };
    let codes = b.reshape(node.input(1)?, &[&shape[..], &[(block / per_byte).into()]].concat())?;
    ensure!(codes.element == Element::U8, "B has element type {}, expected ui8", codes.element);
    let weights =
        BlockedWeights { codes, bits, block, depth, scales: b.reshape(node.input(2)?, &shape)?, zeros };
    let allows_int8 = node.int_or("accuracy_level", 0)? == INT8_ACCURACY_LEVEL;
    let arithmetic = if allows_int8 { Arithmetic::Integer } else { Arithmetic::Float };
    let product = b.cast(&blocks::product(b, input, &weights, arithmetic)?, input.element)?;
    Ok(vec![plus(b, product, node.optional(5))?])
}

/// An LSTM whose W and R are quantized and transposed, with their scales and zero points as further inputs.
pub(super) fn lstm(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    const LSTM_INPUTS: usize = 8;
    let mut inputs: Vec<_> = node.inputs.iter().take(LSTM_INPUTS).cloned().collect();
    for (position, scale) in [(1, LSTM_INPUTS), (2, LSTM_INPUTS + 2)] {
        let bytes = transposed_if(b, node.input(position)?.expect_rank("a weight", 3..=3)?, true)?;
        let per_row = |given: &Tensor| {
            let rows = given.shape.get(1).cloned().unwrap_or(Dim::ONE);
            b.reshape(given, &[bytes.shape[0].clone(), rows, Dim::ONE])
        };
        let (scale, zero) = (per_row(node.input(scale)?)?, per_row(node.input(scale + 1)?)?);
        let weights = b.map([&bytes, &zero, &scale], scale.element, |[x, zero, scale]| {
            (x.cast(scale.element) - zero.cast(scale.element)) * scale
        })?;
        inputs[position] = Some(weights);
    }
    recurrent::lower(&Node { op: node.op, inputs }, b, Cell::Lstm)
}
