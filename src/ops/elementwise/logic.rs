//! Comparisons, and ops on bools and bits.

use super::{binary, binary_to, unary};
use crate::error::Result;
use crate::ir::{Comparison, Element, Opcode};
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder};

const LOGICAL: &str = "A: bool, B: A -> C: bool";
const BITWISE: &str = "A: integer, B: A -> C: A";
const ORDERING: &str = "A: number, B: A -> C: bool";

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("And", LOGICAL, |node, b| binary(node, b, |x, y| x & y)),
    OpRecord::new("BitShift", "X: integer, Y: X -> Z: X", shift).attributes("direction!: string"),
    OpRecord::new("BitwiseAnd", BITWISE, |node, b| binary(node, b, |x, y| x & y)),
    OpRecord::new("BitwiseNot", "X: integer -> Y: X", |node, b| unary(node, b, |x| !x)),
    OpRecord::new("BitwiseOr", BITWISE, |node, b| binary(node, b, |x, y| x | y)),
    OpRecord::new("BitwiseXor", BITWISE, |node, b| binary(node, b, |x, y| x ^ y)),
    OpRecord::new("Equal", "A: any, B: A -> C: bool", |node, b| compare(node, b, Comparison::Equal)),
    OpRecord::new("Greater", ORDERING, |node, b| compare(node, b, Comparison::Greater)),
    OpRecord::new("GreaterOrEqual", ORDERING, |node, b| compare(node, b, Comparison::GreaterOrEqual)),
    OpRecord::new("IsInf", "X: float or narrow -> Y: bool", is_infinite)
        .attributes("detect_negative: int, detect_positive: int"),
    OpRecord::new("IsNaN", "X: float or narrow -> Y: bool", |node, b| {
        Ok(vec![b.map([node.input(0)?], Element::Bool, |[x]| x.decoded().ne(x.decoded()))?])
    }),
    OpRecord::new("Less", ORDERING, |node, b| compare(node, b, Comparison::Less)),
    OpRecord::new("LessOrEqual", ORDERING, |node, b| compare(node, b, Comparison::LessOrEqual)),
    OpRecord::new("Not", "X: bool -> Y: X", |node, b| unary(node, b, |x| !x)),
    OpRecord::new("Or", LOGICAL, |node, b| binary(node, b, |x, y| x | y)),
    OpRecord::new("Where", "condition: bool, X: any, Y: X -> output: X", |node, b| {
        let inputs = [node.input(0)?, node.input(1)?, node.input(2)?];
        Ok(vec![b.map(inputs, inputs[1].element, |[condition, x, y]| condition.select(x, y))?])
    }),
    OpRecord::new("Xor", LOGICAL, |node, b| binary(node, b, |x, y| x ^ y)),
];

fn compare(node: &Node, b: &TensorBuilder, how: Comparison) -> Result<Vec<Tensor>> {
    binary_to(Element::Bool, node, b, |x, y| x.compare(how, y))
}

fn is_infinite(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (negative, positive) = (node.flag("detect_negative", true)?, node.flag("detect_positive", true)?);
    let output = b.map([node.input(0)?], Element::Bool, |[x]| {
        let x = x.decoded();
        (x.eq(f64::NEG_INFINITY) & i64::from(negative)) | (x.eq(f64::INFINITY) & i64::from(positive))
    })?;
    Ok(vec![output])
}

fn shift(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let opcode = match node.choice("direction", &["LEFT", "RIGHT"])? {
        "LEFT" => Opcode::ShiftLeft,
        _ if node.input(0)?.element.is_signed_integer() => Opcode::ShiftRightS,
        _ => Opcode::ShiftRightU,
    };
    binary(node, b, |x, distance| x.shift(opcode, distance))
}
