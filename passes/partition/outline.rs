//! Moves ops into a function of their own.

use std::collections::{HashMap, HashSet};

use crate::ffi::{Op, OpParts, Value};
use crate::ir::{Builder, Function};

/// Constants and omitted operands belong to no device: each function that needs one gets a copy.
pub(super) fn is_literal(op: Op) -> bool {
    matches!(op.name(), "onnx.Constant" | "onnx.NoValue")
        && op.operands().is_empty()
        && op.blocks().is_empty()
}

/// As [`outline`], with the call where `replaced`, one of `ops`, was.
pub(crate) fn outline_in_place(ops: &[Op], function: Function, replaced: Op) {
    // That op moves away, so another marks the place.
    let place = Builder::before(replaced).located(ops[0].location()).effect("onnx.NoValue", &[], &[]);
    outline(ops, function, &Builder::before(place));
    place.erase();
}

/// Moves `ops` into the empty `function`, and calls it at `caller`. Literals that only they used
/// are erased.
pub(super) fn outline(ops: &[Op], function: Function, caller: &Builder) {
    let inside = Builder::at_end(function.body, caller.location);
    let members: HashSet<Op> = ops.iter().copied().flat_map(Op::with_descendants).collect();
    let blocks = members.iter().flat_map(|op| op.blocks());
    let nested_arguments: HashSet<Value> = blocks.flat_map(|block| block.arguments()).collect();
    let is_local = |value: Value| match value.producer() {
        Some(producer) => members.contains(&producer),
        None => nested_arguments.contains(&value),
    };

    let (mut arguments, mut stand_ins, mut copied) = (Vec::new(), HashMap::new(), Vec::new());
    let mut stand_in = |value: Value| match value.producer() {
        Some(literal) if is_literal(literal) && literal.results() == [value] => {
            copied.push(literal);
            inside.insert(literal.copy()).result()
        }
        _ => {
            arguments.push(value);
            function.body.add_argument(value.ty(), caller.location)
        }
    };
    for &op in ops {
        for user in op.with_descendants() {
            let mut operands = user.operands();
            for operand in operands.iter_mut().filter(|operand| !is_local(**operand)) {
                *operand = *stand_ins.entry(*operand).or_insert_with(|| stand_in(*operand));
            }
            user.set_operands(&operands);
        }
        inside.insert(op);
    }
    copied.into_iter().filter(|literal| !literal.is_used()).for_each(Op::erase);

    let escapes = |value: &Value| value.users().iter().any(|user| !members.contains(user));
    let results: Vec<Value> = ops.iter().flat_map(|op| op.results()).filter(escapes).collect();
    let call = caller.create(
        "func.call",
        &OpParts {
            operands: &arguments,
            results: &results.iter().map(|result| result.ty()).collect::<Vec<_>>(),
            attributes: &[("callee", caller.context.symbol(&function.name()))],
            regions: &[],
        },
    );
    for (result, outside) in results.iter().zip(call.results()) {
        result.replace_uses_if(outside, |user| !members.contains(&user));
    }
    inside.effect("func.return", &results, &[]);
    function.update_type();
}
