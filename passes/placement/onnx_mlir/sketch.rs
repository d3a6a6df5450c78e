//! A graph that holds only what rules can see, and where each op came from.

use std::collections::HashMap;
use std::mem::take;

use crate::config::TensorType;
use crate::ffi::{Op, Value};
use crate::passes::placement::marks::tensor_view;

/// Ops are known by their index, which is in graph order.
#[derive(Default)]
pub(super) struct Sketch {
    pub ops: Vec<SketchedOp>,
    /// What stands for each result of our nodes.
    operands: HashMap<Value, Operand>,
}

#[derive(Clone, Default)]
pub(super) struct SketchedOp {
    /// onnx-mlir's name for the op, without `onnx.`.
    pub kind: String,
    pub inputs: Vec<Operand>,
    pub has_known_inputs: bool,
    pub outputs: Vec<Option<TensorType>>,
    /// The names in its location, from which onnx-mlir names a rewritten op.
    pub sources: Vec<String>,
    pub is_rewritten: bool,
    /// Our nodes that it computes.
    pub nodes: Vec<usize>,
    /// Whether its only user has taken it in.
    pub is_absorbed: bool,
}

/// The default is an omitted operand.
#[derive(Clone, Default)]
pub(super) struct Operand {
    pub tensor: Option<TensorType>,
    pub producer: Option<usize>,
    pub is_constant: bool,
    pub has_one_use: bool,
    /// The NoValue op that stands for an omitted operand.
    pub no_value: Option<Op>,
}

impl Operand {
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
    pub fn live_ops(&self) -> impl Iterator<Item = (usize, &SketchedOp)> {
        self.ops.iter().enumerate().filter(|(_, op)| !op.is_absorbed)
    }

    pub fn operand(&self, value: Value) -> Operand {
        let outside = || Operand {
            tensor: tensor_view(value),
            is_constant: is_constant(value),
            no_value: value.producer().filter(|op| op.name() == "onnx.NoValue"),
            ..Operand::default()
        };
        self.operands.get(&value).cloned().unwrap_or_else(outside)
    }

    /// Returns the op's first result, as the operand of one other op.
    pub fn push(&mut self, op: SketchedOp) -> Operand {
        let tensor = op.outputs.first().cloned().flatten();
        self.ops.push(op);
        Operand { tensor, producer: Some(self.ops.len() - 1), has_one_use: true, ..Operand::default() }
    }

    /// Makes `operand` stand for a result of one of our nodes.
    pub fn define(&mut self, result: Value, operand: &Operand) {
        let has_one_use = operand.has_one_use && result.users().len() == 1;
        self.operands.insert(result, Operand { tensor: tensor_view(result), has_one_use, ..operand.clone() });
    }

    /// The op that computes `operand`, if it is of this kind.
    pub fn producer(&self, operand: &Operand, kind: &str) -> Option<&SketchedOp> {
        operand.producer.map(|id| &self.ops[id]).filter(|op| op.kind == kind)
    }

    /// Makes `op` a fusion with the producer of its first input, whose kind and inputs it takes over.
    /// A producer that has other users stays as well, and keeps its nodes.
    pub fn absorb_producer(&mut self, op: &mut SketchedOp) {
        let Some(&Operand { producer: Some(id), has_one_use, .. }) = op.inputs.first() else { return };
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
