//! Sums of products of small integers, several to a lane.

use crate::cpu::dot::{Dot, DotInstructions, DotKind};
use crate::ffi::Value;
use crate::ir::{Builder, Element, Opcode};

/// The bits of a vector, as lanes of another type.
pub(super) fn view(b: &Builder, words: Value, element: Element) -> Value {
    let lanes = words.ty().lanes().unwrap_or(1) * 4 / element.bytes() as i64;
    b.value("llvm.bitcast", &[words], b.ty(element).vector(lanes), &[])
}

/// The parts of a factor that `multiply_add` takes. `codes` are of type `element`, and are yet to be
/// widened by `extension`.
pub(super) fn unpack(b: &Builder, dot: Dot, codes: Value, element: Element, extension: Opcode) -> Vec<Value> {
    match dot.kind {
        DotKind::Pairs if element == Element::I8 => vec![b.apply(extension, &[codes], Element::I16)],
        DotKind::Fused | DotKind::Narrow | DotKind::Pairs => vec![codes],
        DotKind::Widened => {
            let lanes = lanes_of(codes) / 2;
            let halves = b.value("llvm.bitcast", &[codes], b.ty(Element::I16).vector(lanes), &[]);
            let eight = b.spread(b.number(Element::I16, 8), Some(lanes));
            let shift = if extension == Opcode::ExtendS { Opcode::ShiftRightS } else { Opcode::ShiftRightU };
            [b.binary(Opcode::ShiftLeft, halves, eight), halves]
                .map(|high| b.binary(shift, high, eight))
                .into()
        }
    }
}

/// If `Dot::has_narrow_sums`, the sum has lanes of 16 bits.
pub(super) fn multiply_add(b: &Builder, dot: Dot, left: &[Value], right: &[Value], sum: Value) -> Value {
    left.iter().zip(right).fold(sum, |sum, (&left, &right)| match dot.kind {
        DotKind::Fused => add_fours(b, dot, left, right, sum),
        DotKind::Narrow if dot.has_narrow_sums() => add_byte_pairs(b, dot, left, right, sum),
        DotKind::Narrow => {
            add_narrow_sum(b, dot, add_byte_pairs(b, dot, left, right, narrow_zero(b, sum)), sum)
        }
        DotKind::Pairs | DotKind::Widened => add_pairs(b, dot, left, right, sum),
    })
}

/// What a sum of `DotKind::Narrow` starts from, that will be added to `sum`.
pub(super) fn narrow_zero(b: &Builder, sum: Value) -> Value {
    b.spread(b.number(Element::I16, 0), Some(2 * lanes_of(sum)))
}

/// Adds a sum of `DotKind::Narrow` to one of 32 bits.
pub(super) fn add_narrow_sum(b: &Builder, dot: Dot, narrow: Value, sum: Value) -> Value {
    add_pairs(b, dot, narrow, b.spread(b.number(Element::I16, 1), narrow.ty().lanes()), sum)
}

fn add_fours(b: &Builder, dot: Dot, left: Value, right: Value, sum: Value) -> Value {
    let [first, second] = unsigned_first(dot, left, right);
    let (name, first) = match (dot.instructions, dot.is_signed) {
        (DotInstructions::X86 { .. }, _) => {
            (format!("llvm.x86.avx512.vpdpbusd.{}", 32 * lanes_of(sum)), first)
        }
        _ if dot.shifts_left() => {
            let sign = b.spread(b.number(Element::I8, -128), left.ty().lanes());
            ("llvm.aarch64.neon.sdot".into(), b.binary(Opcode::Xor, left, sign))
        }
        (_, [true, true]) => ("llvm.aarch64.neon.sdot".into(), first),
        (_, [false, false]) => ("llvm.aarch64.neon.udot".into(), first),
        _ => ("llvm.aarch64.neon.usdot".into(), first),
    };
    b.intrinsic(&name, &[sum, first, second], sum.ty())
}

fn add_byte_pairs(b: &Builder, dot: Dot, left: Value, right: Value, sum: Value) -> Value {
    let name = match (dot.instructions, lanes_of(left)) {
        (DotInstructions::Z, _) => return add_even_and_odd(b, "b", left, right, sum),
        (_, 64) => "llvm.x86.avx512.pmaddubs.w.512",
        (_, 32) => "llvm.x86.avx2.pmadd.ub.sw",
        _ => "llvm.x86.ssse3.pmadd.ub.sw.128",
    };
    b.add(sum, b.intrinsic(name, &unsigned_first(dot, left, right), sum.ty()))
}

fn add_pairs(b: &Builder, dot: Dot, left: Value, right: Value, sum: Value) -> Value {
    let name = match (dot.instructions, lanes_of(left)) {
        (DotInstructions::Z, _) => return add_even_and_odd(b, "h", left, right, sum),
        (DotInstructions::Arm { .. }, _) => {
            return b.add(sum, b.intrinsic("llvm.aarch64.neon.saddlp", &[b.mul(left, right)], sum.ty()));
        }
        (_, 32) => "llvm.x86.avx512.pmaddw.d.512",
        (_, 16) => "llvm.x86.avx2.pmadd.wd",
        _ => "llvm.x86.sse2.pmadd.wd",
    };
    b.add(sum, b.intrinsic(name, &[left, right], sum.ty()))
}

/// `width` is IBM Z's letter for the factors' type.
fn add_even_and_odd(b: &Builder, width: &str, left: Value, right: Value, sum: Value) -> Value {
    let add =
        |sum: Value, half| b.intrinsic(&format!("llvm.s390.vma{half}{width}"), &[left, right, sum], sum.ty());
    add(add(sum, "e"), "o")
}

fn unsigned_first(dot: Dot, left: Value, right: Value) -> [Value; 2] {
    if dot.is_signed[0] { [right, left] } else { [left, right] }
}

fn lanes_of(vector: Value) -> i64 {
    vector.ty().lanes().unwrap_or(1)
}
