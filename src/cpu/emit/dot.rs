//! Sums of products of small integers, several to a lane.

use crate::cpu::target::{Dot, DotKind};
use crate::ffi::Value;
use crate::ir::{Builder, Element, Opcode};

/// Prepares lanes of 32 bits for `multiply_add`.
pub(super) fn unpack(b: &Builder, dot: Dot, words: Value, extension: Opcode) -> Vec<Value> {
    let lanes = words.ty().lanes().unwrap_or(1);
    let view = |element: Element| {
        b.value("llvm.bitcast", &[words], b.ty(element).vector(lanes * 4 / element.bytes() as i64), &[])
    };
    match dot.kind {
        DotKind::Fused => vec![view(Element::I8)],
        DotKind::Pairs => vec![view(Element::I16)],
        DotKind::Widened => {
            let (halves, eight) = (view(Element::I16), b.spread(b.number(Element::I16, 8), Some(2 * lanes)));
            let shift = if extension == Opcode::ExtendS { Opcode::ShiftRightS } else { Opcode::ShiftRightU };
            [b.binary(Opcode::ShiftLeft, halves, eight), halves]
                .map(|high| b.binary(shift, high, eight))
                .into()
        }
    }
}

pub(super) fn multiply_add(b: &Builder, dot: Dot, left: &[Value], right: &[Value], sum: Value) -> Value {
    left.iter().zip(right).fold(sum, |sum, (&left, &right)| match dot.kind {
        DotKind::Fused => b.intrinsic(dot.intrinsic, &[sum, left, right], sum.ty()),
        DotKind::Pairs | DotKind::Widened => b.add(sum, b.intrinsic(dot.intrinsic, &[left, right], sum.ty())),
    })
}
