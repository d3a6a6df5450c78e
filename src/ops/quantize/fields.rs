//! Packs codes into bytes and takes them out again. Weights can be huge, so constants are not left to the
//! general folder.

use itertools::{Itertools, MinMaxResult};

use crate::error::{Result, ensure};
use crate::ir::{Constant, Dim, Element};
use crate::ops::{Tensor, TensorBuilder};

/// How a matrix of bytes becomes the codes of `BlockedWeights`.
pub(super) struct Packing {
    pub bits: i64,
    block: usize,
    /// What is taken off each code and zero point, to bring the codes into range.
    shift: i64,
}

impl Packing {
    /// Codes that span no more than 16 values, as those imported from int4 do, get four bits.
    pub fn of(codes: &Constant, block: i64) -> Self {
        let flip = sign_flip(codes);
        let (low, high) = match codes.bytes().iter().map(|byte| byte ^ flip).minmax() {
            MinMaxResult::MinMax(low, high) => (low, high),
            _ => (0, u8::MAX),
        };
        // Whole bytes are made signed, so that their sums stay small and lose little to rounding.
        let (bits, shift) = if high - low < 16 && block % 2 == 0 { (4, low) } else { (8, 128) };
        Self { bits, block: block as usize, shift: i64::from(shift) - i64::from(flip) }
    }

    pub fn element(&self) -> Element {
        if self.bits == 8 { Element::I8 } else { Element::U8 }
    }

    pub fn apply(&self, codes: &Constant, depth_axis: usize) -> Constant {
        let (width, per_byte) = (codes.shape[1] as usize, 8 / self.bits as usize);
        let (depth, columns) = (codes.shape[depth_axis] as usize, codes.shape[1 - depth_axis] as usize);
        let blocks = depth.div_ceil(self.block);
        let column_bytes = blocks * self.block / per_byte;
        let mut packed = vec![0_u8; columns * column_bytes];
        for (outer, line) in codes.bytes().chunks_exact(width).enumerate() {
            for (inner, code) in line.iter().enumerate() {
                let (step, column) = if depth_axis == 0 { (outer, inner) } else { (inner, outer) };
                let (byte, field) = if per_byte == 2 { (step / 2, step % 2) } else { (step, 0) };
                packed[column * column_bytes + byte] |= code.wrapping_sub(self.shift as u8) << (4 * field);
            }
        }
        let shape = [columns, blocks, self.block / per_byte].map(|size| size as i64);
        Constant::from_bytes(self.element(), &shape, packed.into()).expect("every byte has been written")
    }

    /// The zero points that go with the packed codes.
    pub fn zeros(&self, zeros: &Constant) -> Constant {
        let is_shared = zeros.bytes().iter().all_equal();
        let shifted = zeros.numbers().map(|zero| zero.as_i64() - self.shift);
        let shifted = shifted.take(if is_shared { 1 } else { usize::MAX }).collect_vec();
        let fits_bytes = shifted.iter().all(|&zero| i8::try_from(zero).is_ok());
        Constant::new(if fits_bytes { Element::I8 } else { Element::I16 }, &zeros.shape, shifted)
    }
}

/// What turns a code's byte into an unsigned one of the same order.
fn sign_flip(codes: &Constant) -> u8 {
    if codes.element == Element::I8 { 128 } else { 0 }
}

/// A table of `shape`, by column and block, of scales or zero points that are given for the whole matrix,
/// for each column, or for each block in the order of the matrix's own axes.
pub(super) fn by_column(given: &Constant, depth_axis: usize, shape: [i64; 2]) -> Constant {
    let (read, [columns, blocks]) = (given.reader(), shape.map(|size| size as usize));
    if given.is_splat() {
        return Constant::new(given.element, &shape, [read(0)]);
    }
    let position =
        |(column, block)| if depth_axis == 0 { block * columns + column } else { column * blocks + block };
    Constant::new(given.element, &shape, (0..columns).cartesian_product(0..blocks).map(position).map(read))
}

/// The matrix of `shape` whose rows are packed into bytes, with `bits` bits for each element.
pub(crate) fn unpacked(b: &TensorBuilder, packed: &Tensor, bits: i64, shape: &[Dim; 2]) -> Result<Tensor> {
    ensure!(
        packed.element == Element::U8,
        "the zero points have type {}, expected ui8 or a float",
        packed.element
    );
    let per_byte = 8 / bits;
    let packed = b.reshape(packed, &[shape[0].clone(), shape[1].ceil_div(per_byte)])?;
    let (Some(constant), Some(fixed)) =
        (packed.constant().filter(|all| !all.is_splat()), Dim::all_fixed(shape))
    else {
        return b.compute(shape, Element::U8, |at| {
            at.load(&packed, &[at.index(0), at.index(1) / per_byte]).field(at.index(1) % per_byte, bits)
        });
    };
    let field =
        |row: &[u8], n: i64| row[(n / per_byte) as usize] >> (n % per_byte * bits) & u8::MAX >> (8 - bits);
    let rows = constant.bytes().chunks_exact(constant.shape[1] as usize);
    let bytes = rows.flat_map(|row| (0..fixed[1]).map(move |n| field(row, n))).collect_vec();
    Ok(Constant::from_bytes(Element::U8, &fixed, bytes.into()).expect("every field has been read").into())
}
