//! The rewrites that onnx-mlir makes before it places ops, as far as they bear on ops for NNPA.

use std::collections::{HashMap, HashSet};

use super::sketch::{Sketch, SketchedOp, SketchedOperand};
use super::spelled_out::{self, splat};
use crate::config::{self, TensorView};
use crate::ffi::Op;
use crate::ops::standard_name;
use crate::passes::placement::marks::tensor_view;

/// Higher powers stay a Pow.
const HIGHEST_EXPANDED_POWER: f64 = 64.0;

/// Old forms that onnx-mlir replaces by the newest.
const UPGRADED: [&str; 8] =
    ["ClipV6", "DFTV17", "ResizeV10", "SoftmaxV11", "SplitV11", "SplitV13", "SqueezeV11", "UnsqueezeV11"];

/// `given_names` holds what the model calls each node.
pub(super) fn follow(ops: &[Op], views: &[config::NodeView], given_names: &[String]) -> Sketch {
    let index_of: HashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
    let wholes: HashMap<Op, _> =
        ops.iter().filter_map(|&op| Some((op, spelled_out::ending_at(op)?))).collect();
    let inner_parts: HashSet<Op> = wholes.values().flat_map(|whole| whole.parts.iter().copied()).collect();

    let mut sketch = Sketch::default();
    for (index, &node) in ops.iter().enumerate().filter(|(_, node)| !inner_parts.contains(node)) {
        let mut op = SketchedOp {
            kind: node.name().trim_start_matches("onnx.").to_owned(),
            inputs: node.operands().into_iter().map(|value| sketch.operand(value)).collect(),
            has_known_inputs: true,
            outputs: views[index].outputs.clone(),
            sources: Some(&given_names[index]).filter(|name| !name.is_empty()).into_iter().cloned().collect(),
            nodes: vec![index],
            ..SketchedOp::default()
        };
        if let Some(whole) = wholes.get(&node) {
            (op.kind, op.is_rewritten) = (whole.kind.to_owned(), true);
            op.inputs = whole.inputs.iter().map(|&value| sketch.operand(value)).collect();
            op.inputs.resize(whole.arity.0, SketchedOperand::default());
            op.outputs.resize(whole.arity.1, None);
            op.has_known_inputs = whole.has_known_inputs;
            op.nodes.extend(whole.parts.iter().filter_map(|part| index_of.get(part)));
        }
        let result = match op.inputs.first() {
            Some(input) if computes_nothing(node) => input.clone(),
            _ => add(&mut sketch, op, node),
        };
        node.results().into_iter().for_each(|value| sketch.define(value, &result));
    }
    sketch
}

fn computes_nothing(node: Op) -> bool {
    let types = [node.operands(), node.results()].map(|values| tensor_view(*values.first()?));
    match (node.name(), types) {
        ("onnx.Identity" | "onnx.Dropout", _) => true,
        ("onnx.Cast", [Some(input), Some(output)]) => input.element_type == output.element_type,
        ("onnx.Reshape", [Some(input), Some(output)]) => input == output && is_static(&input),
        _ => false,
    }
}

fn is_static(tensor: &TensorView) -> bool {
    tensor.dims.as_ref().is_some_and(|dims| !dims.contains(&TensorView::DYNAMIC))
}

/// Adds `op`, or what onnx-mlir makes of it, and returns the result.
fn add(sketch: &mut Sketch, mut op: SketchedOp, node: Op) -> SketchedOperand {
    let from_conv = |op: &SketchedOp| sketch.producer(&op.inputs[0], "Conv").is_some();
    match (op.kind.as_str(), op.inputs.as_slice()) {
        ("Add" | "Sub" | "Mul" | "Div", [_, _]) => fuse_arithmetic(sketch, &mut op),
        ("BatchNormalizationInferenceMode", [_, scale, ..]) if from_conv(&op) => {
            let bias = scale.clone();
            sketch.absorb_producer(&mut op);
            set_bias(&mut op, bias);
        }
        ("BatchNormalizationInferenceMode", [x, ..]) if x.rank() != Some(2) => {
            return add_pieces(sketch, op, &["Mul", "Add"]);
        }
        ("GlobalAveragePool", _) => (op.kind, op.is_rewritten) = ("ReduceMeanV13".to_owned(), true),
        ("GlobalMaxPool", _) => (op.kind, op.is_rewritten) = ("ReduceMaxV13".to_owned(), true),
        ("HardSwish", _) => return add_pieces(sketch, op, &["Mul", "Add", "Min", "Max", "Mul"]),
        ("LogSoftmax" | "LogSoftmaxV11", _) => return add_pieces(sketch, op, &["Softmax", "Log"]),
        ("MaxPoolSingleOut", [_]) => move_relu_after_pool(sketch, &mut op),
        ("Pow", [_, _]) => {
            let is_expanded =
                |power: &f64| power.fract() == 0.0 && (2.0..=HIGHEST_EXPANDED_POWER).contains(power);
            if let Some(power) = splat(node.operands()[1]).filter(is_expanded).map(|power| power as u32) {
                // By squaring.
                let products = power.ilog2() + power.count_ones() - 1;
                return add_pieces(sketch, op, &vec!["Mul"; products as usize]);
            }
        }
        ("Sum", [_, rest @ ..]) if !rest.is_empty() => {
            let additions = vec!["Add"; rest.len()];
            return add_pieces(sketch, op, &additions);
        }
        (kind, _) if UPGRADED.contains(&kind) => {
            (op.kind, op.is_rewritten, op.has_known_inputs) = (standard_name(kind).to_owned(), true, false);
        }
        _ => {}
    }
    sketch.push(op)
}

/// Adds a row of ops in the place of one.
fn add_pieces(sketch: &mut Sketch, op: SketchedOp, kinds: &[&str]) -> SketchedOperand {
    let piece = SketchedOp { is_rewritten: true, has_known_inputs: false, inputs: Vec::new(), ..op };
    kinds.iter().fold(op.inputs.first().cloned().unwrap_or_default(), |input, &kind| {
        sketch.push(SketchedOp { kind: kind.to_owned(), inputs: vec![input], ..piece.clone() })
    })
}

fn fuse_arithmetic(sketch: &mut Sketch, op: &mut SketchedOp) {
    match (op.kind.as_str(), op.inputs[0].is_constant, op.inputs[1].is_constant) {
        ("Add" | "Mul", true, false) => {
            op.inputs.swap(0, 1);
            op.is_rewritten = true;
        }
        ("Sub", false, true) => (op.kind, op.is_rewritten) = ("Add".to_owned(), true),
        _ => {}
    }
    let (left, right) = (op.inputs[0].clone(), op.inputs[1].clone());
    let Some(producer) = left.producer.map(|id| &sketch.ops[id]) else { return };
    let [first, second, rest @ ..] = producer.inputs.as_slice() else { return };
    let lacks_bias = rest.iter().all(|bias| bias.tensor.is_none());
    let is_scalar = right.is_constant && matches!(right.dims(), Some([] | [1]));
    // The constant has the shape [C, 1, …, 1].
    let channels = right.dims().and_then(<[i64]>::split_first).filter(|(_, ones)| {
        right.is_constant && left.rank() == Some(ones.len() + 2) && ones.iter().all(|&dim| dim == 1)
    });

    match (producer.kind.as_str(), op.kind.as_str(), channels) {
        ("MatMul", "Add", _) if left.has_one_use && first.rank() == Some(2) && second.rank() == Some(2) => {
            sketch.absorb_producer(op);
            op.kind = "Gemm".to_owned();
            set_bias(op, right);
        }
        ("Gemm", "Add", _) if left.has_one_use && lacks_bias => {
            sketch.absorb_producer(op);
            set_bias(op, right);
        }
        ("LayerNormalization" | "RMSLayerNormalization", "Add", _) if left.has_one_use && lacks_bias => {
            // This rewrite keeps only the Add's name.
            let sources = op.sources.clone();
            op.outputs.resize(producer.outputs.len(), None);
            sketch.absorb_producer(op);
            op.sources = sources;
            set_bias(op, right);
        }
        ("Conv", "Add", Some((&channels, _))) => {
            let tensor =
                right.tensor.clone().map(|tensor| TensorView { dims: Some(vec![channels]), ..tensor });
            let bias = if lacks_bias { SketchedOperand { tensor, ..right } } else { rest[0].clone() };
            sketch.absorb_producer(op);
            set_bias(op, bias);
        }
        ("Conv", "Mul", Some(_)) if lacks_bias && second.is_constant => sketch.absorb_producer(op),
        ("MatMul", "Mul" | "Div", _) if is_scalar && second.is_constant => sketch.absorb_producer(op),
        _ => {}
    }
}

fn set_bias(op: &mut SketchedOp, bias: SketchedOperand) {
    op.inputs.resize(2, SketchedOperand::default());
    op.inputs.push(bias);
}

/// A Relu before a max pool runs after it instead, on fewer elements, unless it can join a Conv.
fn move_relu_after_pool(sketch: &mut Sketch, pool: &mut SketchedOp) {
    let input = pool.inputs[0].clone();
    let Some(relu) = sketch.producer(&input, "Relu").cloned() else { return };
    let has_static_output = matches!(pool.outputs.first(), Some(Some(output)) if is_static(output));
    let follows_conv = relu.inputs.iter().any(|x| sketch.producer(x, "Conv").is_some());
    if let Some(id) = input.producer.filter(|_| input.has_one_use && input.rank() == Some(4))
        && has_static_output
        && !follows_conv
    {
        sketch.ops[id].is_absorbed = true;
        let pooled =
            sketch.push(SketchedOp { inputs: relu.inputs.clone(), is_rewritten: true, ..pool.clone() });
        *pool =
            SketchedOp { inputs: vec![pooled], outputs: pool.outputs.clone(), is_rewritten: true, ..relu };
    }
}
