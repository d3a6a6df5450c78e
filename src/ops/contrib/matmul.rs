//! Products with quantized weights.

use crate::error::{Result, unsupported};
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::linear::{matmul, transposed_if};
use crate::ops::quantize::{quantize_dynamically, requantize, shifted_product};
use crate::ops::recurrent::{self, Cell};
use crate::ops::{Node, Point, Tensor, TensorBuilder};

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
    let (depth, columns) = (Dim::from(node.positive("K", None)?), Dim::from(node.positive("N", None)?));
    let (blocks, per_byte) = (depth.ceil_div(block), 8 / bits);
    let by_column = |tensor: &Tensor, entries: Dim| b.reshape(tensor, &[columns.clone(), entries]);
    let codes = by_column(node.input(1)?, (&blocks * block).ceil_div(per_byte))?;
    let scales = by_column(node.input(2)?, blocks.clone())?;
    let zeros = match node.optional(3) {
        Some(zeros) if zeros.element.is_float() => by_column(zeros, blocks)?,
        Some(zeros) => by_column(zeros, blocks.ceil_div(per_byte))?,
        None => b.fill(&scales.shape, input.element, 1_i64 << (bits - 1))?,
    };
    let weights = b.compute(&[depth, columns], input.element, |at| {
        let (row, scale) = (at.index(0), at.load(&scales, &[at.index(1), at.index(0) / block]));
        (field(at, &codes, row, bits).cast(scale.element)
            - field(at, &zeros, row / block, bits).cast(scale.element))
            * scale
    })?;
    let product = b.cast(&matmul(b, input, &weights, |x, w| x * w)?, input.element)?;
    Ok(vec![plus(b, product, node.optional(5))?])
}

/// Entry `n` in the table's row for the point's column. Integers of `bits` bits are packed into bytes, from
/// the low bits up.
fn field<'t>(at: Point<'t>, table: &Tensor, n: Scalar<'t>, bits: i64) -> Scalar<'t> {
    if table.element.is_float() {
        return at.load(table, &[at.index(1), n]);
    }
    let byte = at.load(table, &[at.index(1), n * bits / 8]).cast(Element::I64);
    byte.shift(Opcode::ShiftRightU, n * bits % 8) & ((1 << bits) - 1)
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
