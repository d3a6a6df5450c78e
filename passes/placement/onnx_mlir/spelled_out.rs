//! Groups of nodes that onnx-mlir replaces by one op, such as a GELU written as Div, Erf, Add and Mul.
//! The op is named after the group's last node.

use super::sketch::is_constant;
use crate::ffi::{Op, Value};
use crate::ir::Constant;

pub(super) struct Whole {
    pub kind: &'static str,
    pub inputs: Vec<Value>,
    pub has_known_inputs: bool,
    /// The counts of inputs and outputs, with those that are omitted.
    pub arity: (usize, usize),
    /// The nodes before the last.
    pub parts: Vec<Op>,
}

const MEAN: &str = "ReduceMeanV13";
/// The paths from the factor `1 + …` of a GELU back to its input.
const GELU_PATHS: [&[&str]; 2] = [&["Add", "Erf", "Div"], &["Add", "Tanh", "Mul", "Add", "Mul", "Pow"]];

pub(super) fn ending_at(last: Op) -> Option<Whole> {
    match (last.name(), last.operands().as_slice()) {
        ("onnx.Mul", &[a, b]) => {
            gelu(a, b).or_else(|| gelu(b, a)).or_else(|| norm(a, b)).or_else(|| norm(b, a))
        }
        ("onnx.QuantizeLinear", &[product, scale, zero]) => quantized_product(product, [scale, zero]),
        _ => None,
    }
}

/// The one value of a constant whose elements are all alike.
pub(super) fn splat(value: Value) -> Option<f64> {
    let constant = Constant::read(value.producer().filter(|_| is_constant(value))?.attribute("value")?)?;
    (constant.count() > 0 && constant.is_splat()).then(|| constant.reader()(0).as_f64())
}

fn producer(value: Value, kind: &str) -> Option<Op> {
    value.producer().filter(|op| op.name().strip_prefix("onnx.") == Some(kind))
}

fn both_orders(op: Op) -> Vec<[Value; 2]> {
    if let [a, b] = op.operands()[..] { vec![[a, b], [b, a]] } else { Vec::new() }
}

/// The nodes of these kinds that lead back from `end` to `start`, and read only constants besides.
fn path(end: Value, kinds: &[&str], start: Value) -> Option<Vec<Op>> {
    let (mut nodes, mut value) = (Vec::new(), end);
    for kind in kinds {
        let node = producer(value, kind)?;
        let mut data = node.operands();
        data.retain(|&operand| !is_constant(operand));
        value = match data[..] {
            [only] => only,
            [other, known] | [known, other] if known == start => other,
            _ => return None,
        };
        nodes.push(node);
    }
    (value == start).then_some(nodes)
}

/// `0.5 · x · (1 + erf(x / √2))` or its form with tanh, with the factors in any order.
fn gelu(product: Value, third: Value) -> Option<Whole> {
    let inner = producer(product, "Mul")?;
    let mut factors = [inner.operands(), vec![third]].concat();
    factors.remove(factors.iter().position(|&factor| splat(factor) == Some(0.5))?);
    let [a, b] = factors[..] else { return None };
    let orders = [[a, b], [b, a]].into_iter();
    let mut readings = orders.flat_map(|[x, sum]| GELU_PATHS.map(|kinds| Some((x, path(sum, kinds, x)?))));
    let (x, mut parts) = readings.find_map(|reading| reading)?;
    parts.push(inner);
    Some(Whole { kind: "Gelu", inputs: vec![x], has_known_inputs: true, arity: (1, 1), parts })
}

/// `scale · d / sqrt(mean(d²) + ε)`, where `d` is `x - mean(x)` or, for an RMS norm, `x`.
fn norm(normalized: Value, scale: Value) -> Option<Whole> {
    let quotient = normalized.producer()?;
    let to_root: &[&[&str]] = match quotient.name() {
        "onnx.Div" => &[&[]],
        "onnx.Mul" => &[&["Reciprocal"], &["Div"]],
        _ => return None,
    };
    let (d, mut parts) = both_orders(quotient).into_iter().find_map(|[d, factor]| {
        let paths = itertools::iproduct!(to_root, ["Pow", "Mul"]);
        paths.into_iter().find_map(|(first, square)| {
            Some((d, path(factor, &[first, &["Sqrt", "Add", MEAN, square][..]].concat(), d)?))
        })
    })?;
    parts.push(quotient);
    if !parts.iter().all(|&part| has_one_use(part)) {
        return None;
    }
    let x = producer(d, "Sub").and_then(|difference| difference.operands().first().copied());
    let (kind, x, outputs) = match x.and_then(|x| Some((x, path(d, &["Sub", MEAN], x)?))) {
        Some((x, centering)) => {
            // If `d` has another user, onnx-mlir keeps the centering too.
            let is_private = d.users().iter().all(|user| parts.contains(user));
            parts.extend(centering.into_iter().filter(|_| is_private));
            ("LayerNormalization", x, 3)
        }
        None => ("RMSLayerNormalization", d, 2),
    };
    Some(Whole { kind, inputs: vec![x, scale], has_known_inputs: true, arity: (3, outputs), parts })
}

/// A MatMul between DequantizeLinear and QuantizeLinear.
fn quantized_product(product: Value, output_parameters: [Value; 2]) -> Option<Whole> {
    let matmul = producer(product, "MatMul").filter(|&matmul| has_one_use(matmul))?;
    let [a, b] = matmul.operands()[..] else { return None };
    // We may have folded the weight's DequantizeLinear.
    let second = producer(b, "DequantizeLinear");
    if second.is_none() && !is_constant(b) {
        return None;
    }
    let dequantizers: Vec<Op> = [producer(a, "DequantizeLinear")?].into_iter().chain(second).collect();
    Some(Whole {
        kind: "QLinearMatMul",
        inputs: dequantizers.iter().flat_map(|op| op.operands()).chain(output_parameters).collect(),
        has_known_inputs: second.is_some(),
        arity: (8, 1),
        parts: dequantizers.into_iter().filter(|&op| has_one_use(op)).chain([matmul]).collect(),
    })
}

fn has_one_use(op: Op) -> bool {
    op.results().iter().map(|result| result.users().len()).sum::<usize>() == 1
}
