//! `simplify-onnx`: shape inference, constant folding and the removal of unused nodes.

use crate::error::{Error, Fault, Result};
use crate::ffi::{Op, PassRecord};
use crate::ir::{Builder, Function};
use crate::ops::{NODE_NAME, Shapes, is_node};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "simplify-onnx",
    summary: "Infers shapes, folds constants and removes unused nodes",
    options: &[],
    run: |module, _| simplify(module).map(drop),
    then_pipeline: "",
};

#[derive(Default)]
pub(crate) struct Simplified {
    /// The names of the nodes that were folded or unused.
    pub removed: Vec<String>,
    /// Nodes that cannot be compiled, in graph order. They stay, so placement still works.
    pub unsupported: Vec<(Op, Error)>,
}

/// Fails on the first invalid node.
pub(crate) fn simplify(module: Op) -> Result<Simplified> {
    let shapes = Shapes::infer(module)?;
    // After an unsupported op, shapes rest on annotations that may be stale.
    if let Some((_, error)) = shapes.failures.first().filter(|failure| failure.1.fault != Fault::Unsupported)
    {
        return Err(error.clone());
    }
    let mut simplified = Simplified::default();
    let mut erased = std::collections::HashSet::new();
    // A called function keeps its types, which its callers rely on.
    for function in Function::roots(module)? {
        function.op.descendants().into_iter().filter(|&op| is_node(op)).for_each(|op| refine(op, &shapes));
        for op in function.op.descendants().into_iter().rev().filter(|&op| is_removable(op)) {
            erased.extend(op.descendants().into_iter().chain([op]));
            simplified.removed.extend(op.text(NODE_NAME));
            op.erase();
        }
        function.update_type();
    }
    simplified.removed.reverse();
    simplified.unsupported =
        shapes.failures.into_iter().filter(|failure| !erased.contains(&failure.0)).collect();
    Ok(simplified)
}

/// Gives each result its inferred type, and its users a constant where that is known.
fn refine(op: Op, shapes: &Shapes) {
    for result in op.results() {
        let Some(tensor) = shapes.tensor(result) else { continue };
        let users = result.users();
        if users.iter().any(|user| !user.name().starts_with("onnx.") && user.name() != "func.return") {
            continue;
        }
        let ty = tensor.ty().ty(op.context());
        result.set_type(ty);
        if let Some(constant) = tensor.constant().filter(|_| !users.is_empty()) {
            let value = constant.attribute(op.context());
            result.replace_uses_with(Builder::before(op).value(
                "onnx.Constant",
                &[],
                ty,
                &[("value", value)],
            ));
        }
    }
}

fn is_removable(op: Op) -> bool {
    op.name().starts_with("onnx.") && !op.results().is_empty() && !op.is_used()
}
