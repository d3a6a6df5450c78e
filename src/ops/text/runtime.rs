//! Calls of `runtime/string_ops.c`, which alone sees the text of a string.

use crate::error::{Result, bug};
use crate::ffi::Op;
use crate::ir::{Builder, Dim, Element, Globals, is_module};
use crate::ops::{Carried, Node, Tensor, TensorBuilder, describe};

pub(super) enum Argument<'a> {
    Integer(Dim),
    /// With as many elements as the tensor that is worked on.
    Tensor(&'a Tensor),
}

/// Has the runtime's `function` replace each element of `words`, which are strings or i64, with an `element`.
pub(super) fn replace_each(
    node: &Node,
    b: &TensorBuilder,
    function: &str,
    words: &Tensor,
    arguments: &[Argument<'_>],
    element: Element,
) -> Result<Tensor> {
    let Some(ir) = b.ir() else { return Ok(Tensor::from_value(element, &words.shape, None)) };
    let list_type = ir.ty(Element::I64).tensor([None]);
    let list = |tensor: &Tensor| -> Result<_> {
        Ok(ir.cast_tensor(b.value(&ir, &b.reshape(tensor, &[tensor.count()])?), list_type))
    };
    let mut operands = vec![list(words)?, ir.i64(b.strings.code(&describe(node.op))?)];
    for argument in arguments {
        operands.push(match argument {
            Argument::Integer(integer) => b.size(&ir, integer),
            Argument::Tensor(tensor) => list(tensor)?,
        });
    }
    let module = node.op.ancestors().find(|&op| is_module(op)).and_then(Op::body);
    let end = Builder::at_end(module.ok_or_else(|| bug!("it is in no module"))?, ir.location);
    let result = Globals::new(end, "").call_for(&ir, function, &operands, list_type);
    b.reshape(&b.receive(&Carried { element, shape: vec![None] }, Some(result)), &words.shape)
}
