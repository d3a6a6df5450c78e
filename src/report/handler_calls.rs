//! What a handler is given for each partition, and what it must return.

use std::collections::HashMap;

use serde::Serialize;

use crate::ffi::{Op, Value};
use crate::ir::{Function, SymbolTable};
use crate::offload::partition_number;
use crate::ops::{Shapes, Tensor, value_name};
use crate::passes::placement::Device;

#[derive(Serialize)]
pub(crate) struct HandlerCall {
    /// Among the partitions of its device.
    pub partition: i64,
    pub inputs: Vec<NamedTensor>,
    pub results: Vec<NamedTensor>,
}

#[derive(Serialize)]
pub(crate) struct NamedTensor {
    pub name: String,
    pub r#type: String,
}

pub(super) struct HandlerCalls<'a> {
    symbols: SymbolTable,
    /// The call of each function.
    calls: HashMap<Op, Op>,
    /// From before the module was partitioned.
    shapes: &'a Shapes,
}

impl<'a> HandlerCalls<'a> {
    pub fn new(module: Op, shapes: &'a Shapes) -> Self {
        let symbols = SymbolTable::new(module);
        let calls =
            module.descendants().into_iter().filter_map(|op| Some((symbols.callee(op)?, op))).collect();
        Self { symbols, calls, shapes }
    }

    pub fn describe(&self, function: Function, device: Device) -> Option<HandlerCall> {
        let named = |value: Value| NamedTensor {
            name: value_name(self.source(value)).unwrap_or_default(),
            r#type: value.ty().to_string(),
        };
        let mut inputs = function.body.arguments();
        // A chain's weights are in its sidecar.
        let is_weight = |value| self.shapes.tensor(self.source(value)).is_some_and(Tensor::is_constant);
        inputs.retain(|&input| input.is_used() && !(device == Device::Nvdla && is_weight(input)));
        Some(HandlerCall {
            partition: partition_number(function.op)?,
            inputs: inputs.into_iter().map(named).collect(),
            results: function.returned().into_iter().map(named).collect(),
        })
    }

    /// Follows a value back through the calls of partitions.
    fn source(&self, value: Value) -> Value {
        let position = |values: Vec<Value>, value| values.iter().position(|&other| other == value);
        let partition = |op: Op| Function::of(op).filter(|_| op.attribute("device").is_some());
        let step = |&value: &Value| match value.producer() {
            Some(call) => partition(self.symbols.callee(call)?)?
                .returned()
                .get(position(call.results(), value)?)
                .copied(),
            None => {
                let function = partition(value.block()?.parent()?)?;
                self.calls
                    .get(&function.op)?
                    .operands()
                    .get(position(function.body.arguments(), value)?)
                    .copied()
            }
        };
        // The bound is for partitions that call themselves.
        std::iter::successors(Some(value), step).take(2 * self.calls.len() + 1).last().unwrap_or(value)
    }
}
