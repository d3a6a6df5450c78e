//! `convert-nnpa-to-llvm`: turns ops of the `stickler` dialect into calls of zDNN and the runtime.
//!
//! By now tensors are pointers. An op's first operand is the inference in progress, and its last
//! ones are the buffers of its results.

mod arguments;
mod symbols;

use itertools::Itertools;

use self::arguments::{Arguments, Frame};
use self::symbols::Symbols;
use crate::error::{Result, invalid};
use crate::ffi::{Attribute, AttributeKind, Op, OpParts, PassRecord, Value};
use crate::ir::{Builder, Comparison, Element, Function};
use crate::nnpa::dialect::{Callee, LEVEL, MAY_EXCEED, NODES, WHEN};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-nnpa-to-llvm",
    summary: "Lowers bufferized ops of the stickler dialect to calls of zDNN and the runtime",
    options: &[],
    run: |module, _| lower(module),
    then_pipeline: "",
};

pub(crate) fn lower(module: Op) -> Result<()> {
    let mut symbols = Symbols::new(module)?;
    let mut needed_level = None;
    for function in Function::all_in(module)? {
        let ops = function.op.descendants().into_iter().filter(|op| op.name().starts_with("stickler."));
        let ops = ops.collect_vec();
        let Some(&first) = ops.first() else { continue };
        let level = module.attribute(LEVEL).and_then(Attribute::as_integer);
        let level =
            *needed_level.insert(level.ok_or_else(|| invalid!("the module has no attribute '{LEVEL}'"))?);

        let entry = Builder::before(function.body.ops()[0]);
        let call = function
            .body
            .arguments()
            .into_iter()
            .next()
            .filter(|&call| first.operands().first() == Some(&call));
        let call = call.ok_or_else(|| {
            invalid!("{} is not bufferized; run convert-linalg-to-kernels first", first.name())
                .at(first.location())
        })?;
        symbols.call(&entry, "stickler_nnpa_require", &[call, entry.i64(level)], None);
        let frame = Frame::new(&entry, call);
        for op in ops {
            guard(op, &mut symbols);
            lower_op(op, &frame, &mut symbols).map_err(|error| error.about(op.name()).at(op.location()))?;
            op.erase();
        }
    }
    if let Some(level) = needed_level {
        symbols.define_level(level);
    }
    module.remove_attribute(LEVEL);
    Ok(())
}

/// Moves an op that belongs to one choice of a probe under the test for it.
fn guard(op: Op, symbols: &mut Symbols) {
    let Some(AttributeKind::Sizes(when)) = op.attribute(WHEN).map(Attribute::kind) else { return };
    let b = Builder::before(op);
    let question =
        [symbols.probes(&b)].into_iter().chain(when.iter().map(|&number| b.i64(number))).collect_vec();
    let is_chosen = symbols.call(&b, "stickler_nnpa_is_chosen", &question, Some(b.ty(Element::I64))).result();
    let is_chosen = b.compare(is_chosen, Comparison::NotEqual, b.i64(0));
    let arm = b.region(&[], "scf.yield", |_, _| Vec::new());
    b.create(
        "scf.if",
        &OpParts { operands: &[is_chosen], regions: &[Some(arm), None], ..OpParts::default() },
    );
    arm.prepend(op);
}

fn lower_op(op: Op, frame: &Frame, symbols: &mut Symbols) -> Result<()> {
    let callee = Callee::find(op.name()).ok_or_else(|| invalid!("there is no such op"))?;
    let b = Builder::before(op);
    let nodes = symbols.text(&b, &op.text(NODES).unwrap_or_default());
    let Arguments { values, tensor_count } = Arguments::write(op, callee, frame, nodes, symbols)?;
    let Some(oversize) = callee.oversize else {
        symbols.call(&b, &format!("stickler_nnpa_{}", callee.name), &values, None);
        return Ok(());
    };

    let name = format!("zdnn_{}", callee.name);
    let status_of = |symbols: &mut Symbols, b: &Builder, function: &str| -> Value {
        symbols.call(b, function, &values, Some(b.ty(Element::I32))).result()
    };
    let status = if op.attribute(MAY_EXCEED).is_some() {
        let question = [frame.tensors, b.i64(tensor_count), b.i64(callee.largest_side)];
        let takes = symbols.call(&b, "stickler_nnpa_takes", &question, Some(b.ty(Element::I64))).result();
        let oversize = format!("{oversize}{}", callee.name);
        b.branch(b.compare(takes, Comparison::NotEqual, b.i64(0)), |b, fits| {
            vec![status_of(symbols, b, if fits { &name } else { &oversize })]
        })[0]
    } else {
        status_of(symbols, &b, &name)
    };
    let status = b.value("llvm.zext", &[status], b.ty(Element::I64), &[]);
    let report = [frame.call, status, symbols.text(&b, &name), nodes];
    symbols.call(&b, "stickler_nnpa_check", &report, None);
    Ok(())
}
