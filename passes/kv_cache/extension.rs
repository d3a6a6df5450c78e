//! Recognises the node that makes a cache's present from its past.

use crate::error::{Error, Result, invalid, unsupported};
use crate::ffi::{Op, Value};
use crate::ir::Dim;
use crate::ops::{Node, Shapes, describe, standard_name};
use crate::passes::placement::{Device, marked_device};

const FORMS: &str = "Concat(past, new), Attention with that past, or TensorScatter(Pad(past), new)";

pub(super) struct Extension {
    pub node: Op,
    /// The position of the past among the node's operands.
    pub operand: usize,
    /// What makes room for a TensorScatter.
    pub pad: Option<Op>,
    pub axis: usize,
    /// The shape of the new rows, in the past's order of axes.
    pub rows: Vec<Dim>,
}

impl Extension {
    pub fn find(past: Value, present: Value, shapes: &Shapes) -> Result<Self> {
        let present = origin(present);
        let op =
            present.producer().ok_or_else(|| unsupported!("its present is an input, expected {FORMS}"))?;
        let rank = shapes.tensor(past).ok_or_else(|| unsupported!("its rank is unknown"))?.rank();
        let other_form = || blame(op, unsupported!("it makes the present, which must be {FORMS}"));
        let node = shapes.node(op).map_err(|_| other_form())?;
        let is_past =
            |op: Op, position: usize| op.operands().get(position).is_some_and(|&at| origin(at) == past);
        let pad = op.operands().first().and_then(|padded| padded.producer());
        let pad = pad.filter(|&pad| standard_name(pad.name()) == "Pad" && is_past(pad, 0));
        let result = op.results().iter().position(|&result| result == present);

        let found = match (op.name(), result, pad) {
            ("onnx.Concat", ..) if op.operands().len() == 2 && is_past(op, 0) => Self::of_concat(&node, rank),
            ("onnx.Attention", Some(result @ (1 | 2)), _) if is_past(op, result + 3) => {
                Self::of_attention(&node, result)
            }
            ("onnx.TensorScatter", _, Some(pad)) => Self::of_scatter(&node, rank, pad, past, shapes),
            _ => return Err(other_form()),
        };
        let found = found.map_err(|error| blame(op, error))?;
        for op in [op].into_iter().chain(found.pad) {
            if let Some(device) = marked_device(op)?.filter(|&device| device != Device::Cpu) {
                return Err(blame(op, invalid!("it is on {device}, but only the CPU can extend a cache")));
            }
        }
        match found.rows.len() == rank {
            true => Ok(found),
            false => Err(blame(op, invalid!("the new rows have rank {}, expected {rank}", found.rows.len()))),
        }
    }

    /// How many caches the node must extend.
    pub fn caches_of_node(&self) -> usize {
        if self.node.name() == "onnx.Attention" { 2 } else { 1 }
    }

    fn of_concat(node: &Node, rank: usize) -> Result<Self> {
        let (axis, rows) = (node.axis(node.required_int("axis")?, rank)?, node.input(1)?.shape.clone());
        Ok(Self { node: node.op, operand: 0, pad: None, axis, rows })
    }

    /// `result` is 1 for the keys and 2 for the values, and so is the position of their new rows.
    fn of_attention(node: &Node, result: usize) -> Result<Self> {
        let rows = match &node.input(result)?.shape[..] {
            [batch, time, width] => {
                let heads = node.positive("kv_num_heads", None)?;
                vec![batch.clone(), heads.into(), time.clone(), width.floor_div(heads)]
            }
            shape => shape.to_vec(),
        };
        Ok(Self { node: node.op, operand: result + 3, pad: None, axis: 2, rows })
    }

    fn of_scatter(node: &Node, rank: usize, pad: Op, past: Value, shapes: &Shapes) -> Result<Self> {
        if node.choice("mode", &["linear", "circular"])? == "circular" {
            return Err(unsupported!("its mode is circular, expected linear"));
        }
        let padding = shapes.node(pad)?;
        let fills_with_zero = match padding.optional(2) {
            Some(fill) => fill.splat().is_some_and(|fill| fill.as_f64() == 0.0),
            None => padding.float_or("value", 0.0)? == 0.0,
        };
        if !fills_with_zero || padding.text("mode")?.is_some_and(|mode| mode != "constant") {
            return Err(unsupported!("{} must pad with zeros", describe(pad)));
        }
        // The scatter may overwrite part of the past, so nothing else may read that.
        let readers = [past, pad.result()].into_iter().flat_map(Value::users);
        let mut readers = readers.filter(|&user| user != pad && user != node.op);
        if let Some(reader) =
            readers.find(|user| !["Shape", "Size", "Dim"].contains(&standard_name(user.name())))
        {
            return Err(unsupported!("it writes in place, so {} cannot read the past", describe(reader)));
        }
        let (axis, rows) = (node.axis(-2, rank)?, node.input(1)?.shape.clone());
        Ok(Self { node: node.op, operand: 0, pad: Some(pad), axis, rows })
    }
}

fn blame(node: Op, error: Error) -> Error {
    error.about(describe(node)).at(node.location())
}

/// Looks through the nodes that exporters leave, which only pass a value on.
fn origin(mut value: Value) -> Value {
    while let Some(op) = value.producer()
        && let ("onnx.Identity" | "onnx.Concat", &[only]) = (op.name(), &op.operands()[..])
    {
        value = only;
    }
    value
}
