//! Asks `runtime/random.c` for a node's key.
//!
//! That is a plain call of a function that the module declares. Upstream's passes neither merge nor hoist it, and
//! another toolchain can supply the function.

use crate::error::{Result, bug};
use crate::ffi::{AttributeKind, Op};
use crate::ir::{Builder, Element, Globals, is_module};
use crate::ops::{NODE_NAME, Node, Tensor, TensorBuilder};

/// `stickler_random_key` of `runtime/model.h`.
pub(crate) const KEY_FUNCTION: &str = "stickler_random_key";

/// A u64 of rank 0, which is new each time that the node runs. It is never constant, so no draw is folded.
pub(super) fn next_key(node: &Node, b: &TensorBuilder) -> Result<Tensor> {
    let Some(ir) = b.ir() else { return Ok(Tensor::from_value(Element::U64, &[], None)) };
    let seed = node.op.attribute("seed").and_then(|seed| match seed.kind() {
        AttributeKind::Float(seed) => Some(seed.to_bits() as i64),
        _ => seed.as_integer(),
    });
    let name = node.op.text(NODE_NAME).unwrap_or_default();
    let operands = [fnv1a(&name) as i64, seed.is_some().into(), seed.unwrap_or(0)].map(|word| ir.i64(word));
    let word = ir.ty(Element::I64);
    let module = node.op.ancestors().find(|&op| is_module(op)).and_then(Op::body);
    let end = Builder::at_end(module.ok_or_else(|| bug!("it is in no module"))?, ir.location);
    let key = Globals::new(end, "").call_for(&ir, KEY_FUNCTION, &operands, word);
    let tensor = ir.value("tensor.from_elements", &[key], word.tensor([]), &[]);
    Ok(Tensor::from_value(Element::U64, &[], Some(tensor)))
}

/// A hash that, unlike the standard library's, is the same in every build and on every machine.
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
