//! GatherBlockQuantized, which dequantizes only the rows that it reads.

use crate::error::{Result, ensure, unsupported};
use crate::ir::{Element, Opcode, Scalar};
use crate::ops::index::from_front;
use crate::ops::{Node, Point, Tensor, TensorBuilder, normalize_axis, replaced};

/// The table's bytes hold codes of `bits` bits along the last axis, which are signed if the bytes are. The
/// zero points are packed in the same way, or take a byte each.
pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (table, chosen, scales, zeros) = (node.input(0)?, node.input(1)?, node.input(2)?, node.optional(3));
    let (bits, block) = (node.int_or("bits", 4)?, node.positive("block_size", Some(128))?);
    if !matches!(bits, 2 | 4 | 8) || !matches!(table.element, Element::I8 | Element::U8) {
        return Err(unsupported!("codes of {bits} bits in {} are not supported", table.element));
    }
    ensure!(
        chosen.element.is_integer(),
        "the indices have element type {}, expected an integer",
        chosen.element
    );
    let axis = |name, default| normalize_axis(node.int_or(name, default)?, table.rank());
    let (gathered, blocked) = (axis("gather_axis", 0)?, axis("quantize_axis", 1)?);
    let (last, per_byte) = (table.rank() - 1, 8 / bits);
    let codes = replaced(&table.shape, last, &table.shape[last] * per_byte);
    let blocks = replaced(&codes, blocked, codes[blocked].ceil_div(block));
    b.require_shape("scales", scales, &blocks)?;
    let zeros_per_byte = if zeros.is_some_and(|zeros| zeros.shape == blocks) { 1 } else { per_byte };
    let zeros_shape = replaced(&blocks, last, blocks[last].ceil_div(zeros_per_byte));
    zeros.map(|zeros| b.require_shape("zero_points", zeros, &zeros_shape)).transpose()?;
    let default_zero = node.int_or("default_zero_point", 1 << (bits - 1))?;

    let (rows, after) = (&codes[gathered], gathered + chosen.rank());
    let shape = [&codes[..gathered], &chosen.shape, &codes[gathered + 1..]].concat();
    let output = b.compute(&shape, scales.element, |at| {
        let indices = at.indices();
        let row = from_front(at.load(chosen, &indices[gathered..after]), rows);
        // An index that is out of range gives zeros.
        let exists = row.is_within(rows);
        let place = [&indices[..gathered], &[row], &indices[after..]].concat();
        let block_place = replaced(&place, blocked, place[blocked] / block);
        let code = |tensor, place, per_byte| load_code(at, exists, tensor, place, bits, per_byte);
        let zero = zeros
            .map_or(at.number(Element::I32, default_zero), |zeros| code(zeros, &block_place, zeros_per_byte));
        let scale = at.load_if(exists, scales, &block_place);
        (code(table, &place, per_byte) - zero).cast(scale.element) * scale
    })?;
    Ok(vec![output])
}

/// As an i32. The first code of a byte is in its low bits.
fn load_code<'t>(
    at: Point<'t>,
    exists: Scalar<'t>,
    bytes: &Tensor,
    place: &[Scalar<'t>],
    bits: i64,
    per_byte: i64,
) -> Scalar<'t> {
    let last = place.len() - 1;
    let byte = at.load_if(exists, bytes, &replaced(place, last, place[last] / per_byte)).cast(Element::I32);
    let lowest_bit = (place[last] % per_byte * bits).cast(Element::I32);
    let code = byte.shift(Opcode::ShiftRightU, lowest_bit) & ((1 << bits) - 1);
    let sign_bit: i64 = if bytes.element.is_signed_integer() { 1 << (bits - 1) } else { 0 };
    (code ^ sign_bit) - sign_bit
}
