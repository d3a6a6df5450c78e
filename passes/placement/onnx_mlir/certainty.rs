//! Whether a sketch is sure to equal onnx-mlir's graph, op for op. onnx-mlir ends made-up names with a running
//! number, which we can reproduce only then.

use itertools::Itertools;

use super::sketch::{Sketch, SketchedOp, is_constant};
use super::spelled_out::splat;
use crate::ffi::{Op, Value};

/// For these ops, `rewrites` repeats all of onnx-mlir's rewrites except those that [`is_certain`] tests for.
const FOLLOWED: [&str; 28] = [
    "Abs",
    "Add",
    "AveragePool",
    "BatchNormalizationInferenceMode",
    "Conv",
    "Div",
    "Erf",
    "Exp",
    "Flatten",
    "Gelu",
    "Gemm",
    "GlobalAveragePool",
    "GlobalMaxPool",
    "LeakyRelu",
    "Log",
    "MatMul",
    "Max",
    "MaxPoolSingleOut",
    "Min",
    "Mul",
    "Neg",
    "ReduceMeanV13",
    "Relu",
    "Sigmoid",
    "Softmax",
    "Sqrt",
    "Sub",
    "Tanh",
];

pub(super) fn is_certain(nodes: &[Op], sketch: &Sketch) -> bool {
    nodes.iter().map(|node| node.block()).all_equal()
        && nodes.iter().all(|&node| is_followed(node))
        && nodes.iter().map(|node| (node.name(), data_operands(*node))).all_unique()
        && sketch.live_ops().all(|(_, op)| op.has_known_inputs && !may_move_constant(op, sketch))
}

/// The operands that are neither constant nor omitted. onnx-mlir may merge nodes of one kind that share them.
fn data_operands(node: Op) -> Vec<Value> {
    let is_data =
        |&value: &Value| !is_constant(value) && value.producer().is_none_or(|op| op.name() != "onnx.NoValue");
    node.operands().into_iter().filter(is_data).collect()
}

fn is_followed(node: Op) -> bool {
    let kind = node.name().trim_start_matches("onnx.");
    let neutral = match kind {
        "Add" | "Sub" => Some(0.0),
        "Mul" | "Div" => Some(1.0),
        _ => None,
    };
    let is_removed = neutral.is_some() && node.operands().into_iter().any(|value| splat(value) == neutral);
    FOLLOWED.contains(&kind) && node.is_used() && !data_operands(node).is_empty() && !is_removed
}

/// onnx-mlir regroups arithmetic to bring constants together, and moves scales into weights.
fn may_move_constant(op: &SketchedOp, sketch: &Sketch) -> bool {
    let has_constant = |op: &SketchedOp| op.inputs.iter().any(|input| input.is_constant);
    let mut producers = op.inputs.iter().filter_map(|input| Some(&sketch.ops[input.producer?]));
    match op.kind.as_str() {
        "Add" => op
            .inputs
            .iter()
            .all(|input| input.is_constant || sketch.producer(input, "Add").is_some_and(has_constant)),
        "Mul" | "Div" => producers.any(|producer| match producer.kind.as_str() {
            "Mul" => has_constant(producer),
            "MatMul" | "Conv" => has_constant(op),
            _ => false,
        }),
        _ => false,
    }
}
