//! Pack and Unpack, which store small integers (codes) densely.
//!
//! A group of codes is read as the digits of one number: five codes of radix 3 make a number below 243,
//! which takes 8 bits. The groups form a bit stream, from the low bits up, that is cut into words.

use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Dim, Element, Opcode};
use crate::ops::index::require_below;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder, replaced};

struct Packing {
    axis: usize,
    radix: i64,
    /// The codes in a group.
    digits: i64,
    group_bits: i64,
    /// What each digit of a group is worth.
    place_values: Tensor,
}

impl Packing {
    fn parse(node: &Node) -> Result<Self> {
        let (radix, digits) = match (node.int("bits")?, node.int("radix")?, node.int("group_size")?) {
            (Some(bits @ 1..=8), None, None) => (1 << bits, 1),
            (None, Some(radix @ 2..=256), Some(digits @ 1..64)) => (radix, digits),
            _ => {
                return Err(invalid!(
                    "expected either bits from 1 to 8, or a radix from 2 to 256 and a group_size"
                ));
            }
        };
        let groups = radix
            .checked_pow(digits as u32)
            .ok_or_else(|| invalid!("a group of {digits} codes exceeds 63 bits"))?;
        Ok(Self {
            axis: node.axis(-1, node.input(0)?.rank())?,
            radix,
            digits,
            group_bits: i64::from((groups - 1).ilog2() + 1),
            place_values: Constant::new(Element::I64, &[digits], (0..digits as u32).map(|n| radix.pow(n)))
                .into(),
        })
    }

    fn words_for(&self, codes: &Dim, word_bits: i64) -> Dim {
        (codes.ceil_div(self.digits) * self.group_bits).ceil_div(word_bits)
    }

    /// Reads fields of `from` bits along the axis as `count` fields of `to` bits, in i64.
    fn regroup(&self, b: &TensorBuilder, fields: &Tensor, from: i64, to: i64, count: Dim) -> Result<Tensor> {
        b.reduce(&replaced(&fields.shape, self.axis, count), &[to.into()], Reduction::Sum, |at| {
            let bit = at.reduced()[0];
            let position = at.index(self.axis) * to + bit;
            let exists = (position / from).lt(&fields.shape[self.axis]);
            let field =
                at.load_if(exists, fields, &at.indices_with(self.axis, position / from)).cast(Element::I64);
            (field.shift(Opcode::ShiftRightU, position % from) & 1).shift(Opcode::ShiftLeft, bit)
        })
    }
}

fn word_bits(word: Element) -> Result<i64> {
    ensure!(matches!(word, Element::U8 | Element::U32), "the words have type {word}, expected ui8 or ui32");
    Ok(word.bits().into())
}

pub(super) fn pack(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (codes, packing) = (node.input(0)?, Packing::parse(node)?);
    let (axis, word) = (packing.axis, node.element("output_type")?.unwrap_or(Element::U8));
    let (length, word_bits) = (&codes.shape[axis], word_bits(word)?);
    require_below(b, "a code", codes, &packing.radix.into())?;
    let shape = replaced(&codes.shape, axis, length.ceil_div(packing.digits));
    let groups = b.reduce(&shape, &[packing.digits.into()], Reduction::Sum, |at| {
        let position = at.index(axis) * packing.digits + at.reduced()[0];
        let code = at.load_if(position.lt(length), codes, &at.indices_with(axis, position));
        code.cast(Element::I64) * at.load(&packing.place_values, &at.reduced())
    })?;
    let words =
        packing.regroup(b, &groups, packing.group_bits, word_bits, packing.words_for(length, word_bits))?;
    Ok(vec![b.cast(&words, word)?])
}

pub(super) fn unpack(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (words, packing) = (node.input(0)?, Packing::parse(node)?);
    let (axis, word_bits) = (packing.axis, word_bits(words.element)?);
    let length = b.extent("the count", &b.integer("the count", node.input(1)?)?)?;
    b.require_shape(
        "the input",
        words,
        &replaced(&words.shape, axis, packing.words_for(&length, word_bits)),
    )?;
    let groups = packing.regroup(b, words, word_bits, packing.group_bits, length.ceil_div(packing.digits))?;
    let codes = b.compute(&replaced(&words.shape, axis, length), Element::U8, |at| {
        let group = at.load(&groups, &at.indices_with(axis, at.index(axis) / packing.digits));
        group / at.load(&packing.place_values, &[at.index(axis) % packing.digits]) % packing.radix
    })?;
    Ok(vec![codes])
}
