//! Ops that change at most the element type.

use crate::error::{Result, ensure, invalid};
use crate::ffi::Op;
use crate::ir::{Element, PowerRounding, Rounding};
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder, checked_element, text};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("BitCast", "input: any -> output: any", bit_cast).attributes("to!: element"),
    OpRecord::new("Cast", "input: any -> output: any", |node, b| cast(node, b, target(node)?))
        .attributes("round_mode: string, saturate: int, to!: element")
        .verified_by(verify_cast),
    OpRecord::new("CastLike", "input: any, target_type: any -> output: target_type", |node, b| {
        cast(node, b, node.input(1)?.element)
    })
    .attributes("round_mode: string, saturate: int"),
    OpRecord::new("Identity", "input: any -> output: input", identity),
];

fn identity(node: &Node, _: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![node.input(0)?.clone()])
}

fn target(node: &Node) -> Result<Element> {
    node.element("to")?.ok_or_else(|| invalid!("attribute 'to' is missing"))
}

fn cast(node: &Node, b: &TensorBuilder, to: Element) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let input = &match (input.element == Element::String, to == Element::String) {
        (true, false) => text::parse(node, b, input, to)?,
        (false, true) => text::print(node, b, input)?,
        _ => input.clone(),
    };
    if !to.is_narrow_float() || input.element == to {
        return Ok(vec![b.cast(input, to)?]);
    }
    let to_power = match node.choice("round_mode", &["up", "down", "nearest"])? {
        "up" => PowerRounding::Up,
        "down" => PowerRounding::Down,
        _ => PowerRounding::Nearest,
    };
    let rounding = Rounding { saturates: node.flag("saturate", true)?, to_power };
    Ok(vec![b.map([input], to, |[x]| x.narrowed(to, rounding))?])
}

fn verify_cast(op: Op) -> Result<()> {
    let to = target(&Node { op, inputs: Vec::new() });
    if let (Ok(to), Some(found)) = (to, checked_element(op.result().ty())) {
        ensure!(found == to, "the result has element type {found}, but attribute 'to' is {to}");
    }
    Ok(())
}

fn bit_cast(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, to) = (node.input(0)?, target(node)?);
    let from = input.element;
    ensure!(from != Element::String && to != Element::String, "a string has no bits to cast");
    // A bool is a byte in memory.
    let width = |element: Element| if element == Element::Bool { 8 } else { element.bits() };
    ensure!(width(from) == width(to), "element types {from} and {to} differ in width");
    let output = b.map([input], to, |[x]| match to.bytes() {
        1 => x.code().as_code_of(to),
        _ => x.cast(from).bitcast(to),
    })?;
    Ok(vec![output])
}
