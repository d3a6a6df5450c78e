//! `check-input-bounds`: limits on the sizes of inputs, which the compiled model checks on each call.

use std::cmp::Ordering;

use crate::error::{Result, ensure};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord, Value};
use crate::import::parse_shapes;
use crate::ir::{Builder, Check, Comparison, Function, TensorType};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "check-input-bounds",
    summary: "Adds checks of the sizes of the inputs to an entry function that is already lowered to linalg",
    options: &[
        PassOption::text("shapeInformationLB", "The smallest sizes that a call may have, as in 0:1x3,1:-1x8"),
        PassOption::text("shapeInformationUB", "The largest sizes that a call may have, in the same form"),
    ],
    run: insert_checks,
};

fn insert_checks(module: Op, options: &PassOptions) -> Result<()> {
    for (name, forbidden) in
        [("shapeInformationLB", Ordering::Less), ("shapeInformationUB", Ordering::Greater)]
    {
        if let Some(text) = options.text(name) {
            check_inputs(Function::entry(module)?, text, forbidden)
                .map_err(|error| error.about(format!("--{name}")))?;
        }
    }
    Ok(())
}

fn check_inputs(function: Function, text: &str, forbidden: Ordering) -> Result<()> {
    let (inputs, b) = (function.body.arguments(), Builder::before(function.body.ops()[0]));
    let side = if forbidden == Ordering::Less { "below its lower" } else { "above its upper" };
    for (position, bounds) in parse_shapes(text, inputs.len())? {
        let shape = TensorType::of(inputs[position].ty()).map(|ty| ty.shape).unwrap_or_default();
        let (given, rank) = (bounds.len(), shape.len());
        ensure!(given == rank, "input {position} is given {given} dims, expected {rank}");
        for (axis, (size, bound)) in shape.into_iter().zip(bounds).enumerate() {
            let Some(bound) = bound else { continue };
            let message = format!("dim {axis} of input {position} is {side} bound of {bound}: it is ");
            if let Some(size) = size {
                ensure!(size.cmp(&bound) != forbidden, "{message}{size}");
                continue;
            }
            let (size, bound) = (extent(&b, inputs[position], axis), b.i64(bound));
            let (smaller, larger) = if forbidden == Ordering::Less { (bound, size) } else { (size, bound) };
            let holds = b.compare(smaller, Comparison::LessOrEqual, larger);
            Check { holds, parts: vec![message, String::new()], sizes: vec![size] }.write(&b);
        }
    }
    Ok(())
}

fn extent(b: &Builder, tensor: Value, axis: usize) -> Value {
    b.as_i64(b.value("tensor.dim", &[tensor, b.index(axis as i64)], b.context.index_type(), &[]))
}
