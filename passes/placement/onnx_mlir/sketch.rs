//! A sketch: a stand-in for onnx-mlir's graph, with only what rules match on and the nodes behind each op.

use std::collections::HashMap;
use std::mem::take;

use index_vec::{IndexVec, define_index_type};

use crate::config::TensorView;
use crate::ffi::{Op, Value};
use crate::passes::placement::marks::tensor_view;

define_index_type! {
    /// The position of an op in its sketch. Producers come before their users.
    pub(super) struct SketchedOpId = usize;
}

#[derive(Default)]
pub(super) struct Sketch {
    pub ops: IndexVec<SketchedOpId, SketchedOp>,
    /// The operand in the sketch that corresponds to each result of our nodes.
    operands: HashMap<Value, SketchedOperand>,
}

#[derive(Clone, Default)]
pub(super) struct SketchedOp {
    /// onnx-mlir's name for the op, without `onnx.`.
    pub kind: String,
    pub inputs: Vec<SketchedOperand>,
    pub has_known_inputs: bool,
    pub outputs: Vec<Option<TensorView>>,
    /// The names in its location, from which onnx-mlir names a rewritten op.
    pub sources: Vec<String>,
    pub is_rewritten: bool,
    /// The positions of our nodes that it computes.
    pub nodes: Vec<usize>,
    /// Whether it was fused into its only user, and so is no longer in the graph.
    pub is_absorbed: bool,
}

/// The default is an omitted operand.
#[derive(Clone, Default)]
pub(super) struct SketchedOperand {
    pub tensor: Option<TensorView>,
    pub producer: Option<SketchedOpId>,
    pub is_constant: bool,
    pub has_one_use: bool,
    /// The NoValue op that stands for an omitted operand.
    pub no_value: Option<Op>,
}

impl SketchedOperand {
    pub fn dims(&self) -> Option<&[i64]> {
        self.tensor.as_ref()?.dims.as_deref()
    }

    pub fn rank(&self) -> Option<usize> {
        self.dims().map(<[i64]>::len)
    }
}

pub(super) fn is_constant(value: Value) -> bool {
    value.producer().is_some_and(|op| op.name() == "onnx.Constant")
}

impl Sketch {
    pub fn live_ops(&self) -> impl Iterator<Item = (SketchedOpId, &SketchedOp)> {
        self.ops.iter_enumerated().filter(|(_, op)| !op.is_absorbed)
    }

    pub fn operand(&self, value: Value) -> SketchedOperand {
        let outside = || SketchedOperand {
            tensor: tensor_view(value),
            is_constant: is_constant(value),
            no_value: value.producer().filter(|op| op.name() == "onnx.NoValue"),
            ..SketchedOperand::default()
        };
        self.operands.get(&value).cloned().unwrap_or_else(outside)
    }

    /// Returns the op's first result, as the operand of one other op.
    pub fn push(&mut self, op: SketchedOp) -> SketchedOperand {
        let tensor = op.outputs.first().cloned().flatten();
        SketchedOperand {
            tensor,
            producer: Some(self.ops.push(op)),
            has_one_use: true,
            ..SketchedOperand::default()
        }
    }

    /// Makes `operand` stand for a result of one of our nodes.
    pub fn define(&mut self, result: Value, operand: &SketchedOperand) {
        let has_one_use = operand.has_one_use && result.users().len() == 1;
        self.operands
            .insert(result, SketchedOperand { tensor: tensor_view(result), has_one_use, ..operand.clone() });
    }

    /// The op that computes `operand`, if it is of this kind.
    pub fn producer(&self, operand: &SketchedOperand, kind: &str) -> Option<&SketchedOp> {
        operand.producer.map(|id| &self.ops[id]).filter(|op| op.kind == kind)
    }

    /// Makes `op` a fusion with the producer of its first input, whose kind and inputs it takes over.
    /// A producer that has other users stays as well, and keeps its nodes.
    pub fn absorb_producer(&mut self, op: &mut SketchedOp) {
        let Some(&SketchedOperand { producer: Some(id), has_one_use, .. }) = op.inputs.first() else {
            return;
        };
        let producer = &mut self.ops[id];
        let mut sources = if has_one_use { take(&mut producer.sources) } else { producer.sources.clone() };
        sources.append(&mut op.sources);
        op.sources = sources;
        if has_one_use {
            producer.is_absorbed = true;
            producer.nodes.append(&mut op.nodes);
            op.nodes = take(&mut producer.nodes);
        }
        (op.kind, op.inputs, op.is_rewritten) = (producer.kind.clone(), producer.inputs.clone(), true);
    }
}
