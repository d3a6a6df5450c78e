//! `convert-nnpa-to-llvm`: turns ops of the `stickler` dialect into calls of zDNN and the runtime.
//!
//! By now tensors are pointers. An op's first operand is the inference in progress, and its last
//! ones are the buffers of its results. Each op becomes a call of a small function, which describes
//! the tensors and calls zDNN. Equal ops share one, so the model's body stays short and straight.

mod arguments;

use std::collections::HashMap;

use itertools::Itertools;

use self::arguments::{Arguments, Frame};
use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, Op, OpParts, PassRecord, Type, Value};
use crate::ir::{Builder, Comparison, Element, Function, Globals};
use crate::nnpa::dialect::{CPU_PATH, Callee, LEVEL, MAY_EXCEED, NODES, PRE_COMPUTED, PROBE, WHEN};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-nnpa-to-llvm",
    summary: "Lowers bufferized ops of the stickler dialect to calls of zDNN and the runtime",
    options: &[],
    run: |module, _| lower(module),
    then_pipeline: "",
};

/// All that an op's function depends on: its name, attributes and operand types.
type Signature = (&'static str, Vec<(String, Attribute)>, Vec<Type>);

struct Converter {
    globals: Globals,
    functions: HashMap<Signature, String>,
    has_probes: bool,
}

pub(crate) fn lower(module: Op) -> Result<()> {
    let Some(body) = module.body() else { return Ok(()) };
    let globals = Globals::new(Builder::at_end(body, module.context().unknown_location()), "nnpa_");
    let mut converter = Converter { globals, functions: HashMap::new(), has_probes: false };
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
        converter.require_level(&Builder::before(entry.ops()[0]), call, level);
        for op in ops {
            converter.replace(op).map_err(|error| error.about(op.name()).at(op.location()))?;
        }
    }
    if converter.has_probes {
        converter.export_probe_setter()?;
    }
    module.remove_attribute(LEVEL);
    Ok(())
}

impl Converter {
    fn require_level(&mut self, b: &Builder, call: Value, level: i64) {
        // This tells the emulator which machine to be.
        self.globals.export("stickler_nnpa_level", Element::I32, level);
        self.globals.call(b, "stickler_nnpa_require", &[call, b.i64(level)], None);
    }

    fn replace(&mut self, op: Op) -> Result<()> {
        let callee = Callee::find(op.name()).ok_or_else(|| invalid!("there is no such op"))?;
        let (b, operands) = (Builder::before(op), op.operands());
        let has_call = operands.first().is_some_and(|call| call.ty() == b.pointer_type());
        ensure!(has_call && op.results().is_empty(), "it is not bufferized");
        // Erasing it would free the ops inside, which are still to be replaced.
        ensure!(op.blocks().is_empty(), "it has a region");
        let probe = op.attribute(PROBE).and_then(Attribute::as_integer);
        self.has_probes |= probe.is_some();
        let nodes = self.globals.text(&b, &op.text(NODES).unwrap_or_default());
        let arguments = [&operands[..], &[nodes, b.i64(probe.unwrap_or_default())]].concat();

        let mut attributes = op.attributes();
        attributes.retain(|(name, _)| name != NODES && name != PROBE);
        let signature = (callee.name, attributes, arguments.iter().map(|argument| argument.ty()).collect());
        if !self.functions.contains_key(&signature) {
            let name = format!("nnpa_{}_{}", callee.name, self.functions.len());
            let function = self
                .define(&name, &signature.2, |globals, b, given| write_body(globals, b, op, callee, given))?;
            function.make_private();
            function.op.set_attribute("llvm.linkage", b.context.keyword("#llvm.linkage<internal>"));
            self.functions.insert(signature.clone(), name);
        }
        b.effect("func.call", &arguments, &[("callee", b.context.symbol(&self.functions[&signature]))]);
        op.erase();
        Ok(())
    }

    /// A function that returns nothing.
    fn define(
        &mut self,
        name: &str,
        inputs: &[Type],
        write: impl FnOnce(&mut Globals, &Builder, &[Value]) -> Result<()>,
    ) -> Result<Function> {
        let function = Function::create(&self.globals.module, name, inputs);
        let end =
            Builder::at_end(function.body, self.globals.module.location).effect("func.return", &[], &[]);
        write(&mut self.globals, &Builder::before(end), &function.body.arguments())?;
        Ok(function)
    }

    fn export_probe_setter(&mut self) -> Result<Function> {
        self.define("sticklerSetProbes", &[self.globals.module.pointer_type()], |globals, b, table| {
            globals.call(b, "stickler_nnpa_set_probes", table, None);
            Ok(())
        })
    }
}

/// `given` are the op's operands, then its nodes and its probe.
fn write_body(globals: &mut Globals, b: &Builder, op: Op, callee: &Callee, given: &[Value]) -> Result<()> {
    let frame = Frame::new(b, given);
    let b = match op.attribute(WHEN).and_then(Attribute::as_integer) {
        Some(choice) => {
            let is_chosen = ask(globals, b, "stickler_nnpa_is_chosen", &[frame.probe, b.i64(choice)]);
            let arm = b.region(&[], "scf.yield", |_, _| Vec::new());
            let parts = OpParts { operands: &[is_chosen], regions: &[Some(arm), None], ..OpParts::default() };
            b.create("scf.if", &parts);
            Builder::before(arm.ops()[0])
        }
        None => *b,
    };
    let Arguments { values, tensor_count } = Arguments::write(&b, op, callee, &frame, globals)?;
    let Some(oversize) = callee.oversize else {
        globals.call(&b, &format!("stickler_nnpa_{}", callee.name), &values, None);
        return Ok(());
    };

    let (tensors, count) = (frame.tensors, b.i64(tensor_count));
    let run = |globals: &mut Globals, b: &Builder, prefix: &str| {
        let status = globals.call_for(b, &format!("{prefix}{}", callee.name), &values, b.ty(Element::I32));
        b.value("arith.extui", &[status], b.ty(Element::I64), &[])
    };
    let run_on_nnpa = |globals: &mut Globals, b: &Builder| {
        let status = run(globals, b, "zdnn_");
        if !callee.may_give_up {
            return status;
        }
        let needs_redo = ask(globals, b, "stickler_nnpa_needs_redo", &[tensors, count, status]);
        b.branch(needs_redo, |b, redoes| vec![if redoes { run(globals, b, CPU_PATH) } else { status }])[0]
    };
    let status = if op.attribute(PRE_COMPUTED).and_then(Attribute::as_integer) == Some(0) {
        // zDNN would round the sums before it takes the offsets out. Only stored IR has this form.
        globals.call(&b, "stickler_nnpa_use_cpu_path", &[tensors, count], None);
        run(globals, &b, CPU_PATH)
    } else if op.attribute(MAY_EXCEED).is_some() {
        let takes = ask(globals, &b, "stickler_nnpa_takes", &[tensors, count, b.i64(callee.largest_side)]);
        b.branch(takes, |b, fits| {
            vec![if fits { run_on_nnpa(globals, b) } else { run(globals, b, oversize) }]
        })[0]
    } else {
        run_on_nnpa(globals, &b)
    };
    let name = format!("zdnn_{}", callee.name);
    let report = [frame.call, status, globals.text(&b, &name), frame.nodes];
    globals.call(&b, "stickler_nnpa_check", &report, None);
    Ok(())
}

/// Calls a function that answers with 0 or 1.
fn ask(globals: &mut Globals, b: &Builder, function: &str, question: &[Value]) -> Value {
    let answer = globals.call_for(b, function, question, b.ty(Element::I64));
    b.compare(answer, Comparison::NotEqual, b.i64(0))
}
