//! `convert-nnpa-to-llvm`: turns ops of the `stickler` dialect into calls of zDNN and the runtime.
//!
//! By now tensors are pointers. An op's first operand is the inference in progress, and its last
//! ones are the buffers of its results.

mod arguments;

use itertools::Itertools;

use self::arguments::{Arguments, Frame, probe_table};
use crate::error::{Result, invalid};
use crate::ffi::{Attribute, AttributeKind, Op, OpParts, PassRecord};
use crate::ir::{Builder, Comparison, Element, Globals};
use crate::nnpa::dialect::{Callee, LEVEL, MAY_EXCEED, NODES, WHEN};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-nnpa-to-llvm",
    summary: "Lowers bufferized ops of the stickler dialect to calls of zDNN and the runtime",
    options: &[],
    run: |module, _| lower(module),
    then_pipeline: "",
};

pub(crate) fn lower(module: Op) -> Result<()> {
    let Some(body) = module.body() else { return Ok(()) };
    let mut globals = Globals::new(Builder::at_end(body, module.context().unknown_location()), "nnpa_");
    for function in body.ops() {
        let ops = function.descendants().into_iter().filter(|op| op.name().starts_with("stickler."));
        let ops = ops.collect_vec();
        let (Some(&first), Some(entry)) = (ops.first(), function.body()) else { continue };
        let call = entry.arguments().into_iter().find(|call| first.operands().first() == Some(call));
        let call = call.ok_or_else(|| {
            invalid!("{} is not bufferized; run convert-linalg-to-kernels first", first.name())
                .at(first.location())
        })?;
        let level = module.attribute(LEVEL).and_then(Attribute::as_integer);
        let level = level.ok_or_else(|| invalid!("the module has no attribute '{LEVEL}'"))?;

        let b = Builder::before(entry.ops()[0]);
        // This tells the emulator which machine to be.
        globals.export("stickler_nnpa_level", Element::I32, level);
        globals.call(&b, "stickler_nnpa_require", &[call, b.i64(level)], None);
        let mut frame = Frame::new(&b, call);
        for op in ops {
            guard(op, &mut globals);
            lower_op(op, &mut frame, &mut globals)
                .map_err(|error| error.about(op.name()).at(op.location()))?;
            op.erase();
        }
    }
    module.remove_attribute(LEVEL);
    Ok(())
}

/// Moves an op that belongs to one choice of a probe under the test for it.
fn guard(op: Op, globals: &mut Globals) {
    let Some(AttributeKind::Sizes(when)) = op.attribute(WHEN).map(Attribute::kind) else { return };
    let b = Builder::before(op);
    let question = [probe_table(&b, globals)].into_iter().chain(when.iter().map(|&number| b.i64(number)));
    let is_chosen =
        globals.call_for(&b, "stickler_nnpa_is_chosen", &question.collect_vec(), b.ty(Element::I64));
    let is_chosen = b.compare(is_chosen, Comparison::NotEqual, b.i64(0));
    let arm = b.region(&[], "scf.yield", |_, _| Vec::new());
    b.create(
        "scf.if",
        &OpParts { operands: &[is_chosen], regions: &[Some(arm), None], ..OpParts::default() },
    );
    arm.prepend(op);
}

fn lower_op(op: Op, frame: &mut Frame, globals: &mut Globals) -> Result<()> {
    let callee = Callee::find(op.name()).ok_or_else(|| invalid!("there is no such op"))?;
    let b = Builder::before(op);
    let nodes = globals.text(&b, &op.text(NODES).unwrap_or_default());
    let Arguments { values, tensor_count } = Arguments::write(op, callee, frame, nodes, globals)?;
    let Some(oversize) = callee.oversize else {
        globals.call(&b, &format!("stickler_nnpa_{}", callee.name), &values, None);
        return Ok(());
    };

    let (name, status_type) = (format!("zdnn_{}", callee.name), b.ty(Element::I32));
    let status = if op.attribute(MAY_EXCEED).is_some() {
        let question = [frame.tensors, b.i64(tensor_count), b.i64(callee.largest_side)];
        let takes = globals.call_for(&b, "stickler_nnpa_takes", &question, b.ty(Element::I64));
        let oversize = format!("{oversize}{}", callee.name);
        b.branch(b.compare(takes, Comparison::NotEqual, b.i64(0)), |b, fits| {
            vec![globals.call_for(b, if fits { &name } else { &oversize }, &values, status_type)]
        })[0]
    } else {
        globals.call_for(&b, &name, &values, status_type)
    };
    let status = b.value("arith.extui", &[status], b.ty(Element::I64), &[]);
    let report = [frame.call, status, globals.text(&b, &name), nodes];
    globals.call(&b, "stickler_nnpa_check", &report, None);
    Ok(())
}
