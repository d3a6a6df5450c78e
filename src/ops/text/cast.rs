//! Cast between strings and numbers.

use super::runtime::{Argument, replace_each};
use crate::error::Result;
use crate::ir::Element;
use crate::ops::{Node, Tensor, TensorBuilder};

fn sign_of(element: Element) -> [Argument<'static>; 1] {
    [Argument::Integer(i64::from(element == Element::U64).into())]
}

pub(crate) fn print(node: &Node, b: &TensorBuilder, numbers: &Tensor) -> Result<Tensor> {
    if numbers.element.decoded().is_float() {
        let bits = b.map([numbers], Element::I64, |[x]| x.cast(Element::F64).bitcast(Element::I64))?;
        return replace_each(node, b, "stickler_print_floats", &bits, &[], Element::String);
    }
    let words = b.cast(numbers, Element::I64)?;
    replace_each(node, b, "stickler_print_integers", &words, &sign_of(numbers.element), Element::String)
}

/// The numbers as f64 or as 64-bit integers, whichever converts to `to`.
pub(crate) fn parse(node: &Node, b: &TensorBuilder, strings: &Tensor, to: Element) -> Result<Tensor> {
    if to.decoded().is_float() {
        let bits = replace_each(node, b, "stickler_parse_floats", strings, &[], Element::I64)?;
        return b.map([&bits], Element::F64, |[bits]| bits.bitcast(Element::F64));
    }
    replace_each(node, b, "stickler_parse_integers", strings, &sign_of(to), Element::I64)
}
