//! `convert-nnpa-to-llvm`: turns ops of the `stickler` dialect into calls of zDNN and the runtime.
//!
//! The ops must be bufferized; see `src/nnpa/dialect`. Each becomes a call of a small *wrapper*, which
//! describes the tensors to zDNN, calls it and checks its status. Equal ops share a wrapper, so the model's
//! body stays short and has no branches.

mod arguments;

use std::collections::HashMap;

use itertools::Itertools;

use self::arguments::WrapperFrame;
use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, Location, Op, OpParts, PassRecord, Type, Value};
use crate::ir::{Builder, Comparison, Element, Function, Globals, children, is_compiled, is_module, modules};
use crate::nnpa::Level;
use crate::nnpa::dialect::{
    CPU_PATH, Callee, MAY_EXCEED, NODES, PRE_COMPUTED, PROBE, WHEN, is_bufferized, read_arguments,
};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-nnpa-to-llvm",
    summary: "Lowers bufferized ops of the stickler dialect to calls of zDNN and the runtime",
    options: &[],
    run: |module, _| modules(module).into_iter().rev().try_for_each(lower),
};

/// A global that tells the emulator which machine to be.
const LEVEL_SYMBOL: &str = "stickler_nnpa_level";

/// The level that the code of a converted module needs, if it uses NNPA.
pub(crate) fn required_level(module: Op) -> Option<Level> {
    let global =
        children(module).into_iter().find(|op| op.text("sym_name").as_deref() == Some(LEVEL_SYMBOL))?;
    Level::from_number(global.attribute("value")?.as_integer()?)
}

/// All that a wrapper depends on: the op's name, attributes and operand types.
type WrapperKey = (&'static str, Vec<(String, Attribute)>, Vec<Type>);

struct Converter {
    globals: Globals,
    wrappers: HashMap<WrapperKey, String>,
    has_probes: bool,
}

fn lower(module: Op) -> Result<()> {
    let Some(body) = module.body() else { return Ok(()) };
    let globals = Globals::new(Builder::at_end(body, module.context().unknown_location()), "nnpa_");
    let mut converter = Converter { globals, wrappers: HashMap::new(), has_probes: false };
    // A function that is still on tensors beside a compiled model is not part of it.
    let has_model = is_compiled(module);
    let is_other = |op: Op| is_module(op) || has_model && op.holds_tensors();
    for function in body.ops().into_iter().filter(|&op| !is_other(op)) {
        let ops = function.descendants().into_iter().filter(|op| op.name().starts_with("stickler."));
        let ops = ops.collect_vec();
        let (Some(&first), Some(entry)) = (ops.first(), function.body()) else { continue };
        let call = entry.arguments().into_iter().find(|call| first.operands().first() == Some(call));
        let call = call.ok_or_else(|| {
            invalid!("{} is not bufferized; run convert-linalg-to-kernels first", first.name())
                .at(first.location())
        })?;
        let level = Level::recorded(module)?
            .ok_or_else(|| invalid!("the module has no attribute 'stickler.nnpa_level'"))?;
        converter.require_level(&Builder::before(entry.ops()[0]), call, level as i64);
        for op in ops {
            converter.replace(op).map_err(|error| error.about(op.name()).at(op.location()))?;
        }
    }
    if converter.has_probes {
        converter.export_probe_setter()?;
    }
    Ok(())
}

impl Converter {
    fn require_level(&mut self, b: &Builder, call: Value, level: i64) {
        self.globals.export(LEVEL_SYMBOL, Element::I32, level);
        self.globals.call(b, "stickler_nnpa_require", &[call, b.i64(level)], None);
    }

    fn replace(&mut self, op: Op) -> Result<()> {
        let callee = Callee::find(op.name()).ok_or_else(|| invalid!("there is no such op"))?;
        let (b, operands) = (Builder::before(op), op.operands());
        ensure!(is_bufferized(op), "it is not bufferized");
        let probe = op.attribute(PROBE).and_then(Attribute::as_integer);
        self.has_probes |= probe.is_some();
        let nodes = self.globals.text(&b, &op.text(NODES).unwrap_or_default());
        let arguments = [&operands[..], &[nodes, b.i64(probe.unwrap_or_default())]].concat();

        let mut attributes = op.attributes();
        attributes.retain(|(name, _)| name != NODES && name != PROBE);
        let key = (callee.name, attributes, arguments.iter().map(|argument| argument.ty()).collect());
        if !self.wrappers.contains_key(&key) {
            let name = self.globals.unique(format!("nnpa_{}_{}", callee.name, self.wrappers.len()));
            let function = self.define(&name, &key.2, op.location(), |globals, b, given| {
                write_wrapper(globals, b, op, callee, given)
            })?;
            function.make_private();
            function.op.set_attribute("llvm.linkage", b.context.keyword("#llvm.linkage<internal>"));
            self.wrappers.insert(key.clone(), name);
        }
        b.effect("func.call", &arguments, &[("callee", b.context.symbol(&self.wrappers[&key]))]);
        op.erase();
        Ok(())
    }

    /// A function that returns nothing.
    fn define(
        &mut self,
        name: &str,
        inputs: &[Type],
        location: Location,
        write: impl FnOnce(&mut Globals, &Builder, &[Value]) -> Result<()>,
    ) -> Result<Function> {
        let function = Function::create(&self.globals.module.located(location), name, inputs);
        let end = Builder::at_end(function.body, location).effect("func.return", &[], &[]);
        write(&mut self.globals, &Builder::before(end), &function.body.arguments())?;
        Ok(function)
    }

    fn export_probe_setter(&mut self) -> Result<Function> {
        let module = self.globals.module;
        self.define("sticklerSetProbes", &[module.pointer_type()], module.location, |globals, b, table| {
            globals.call(b, "stickler_nnpa_set_probes", table, None);
            Ok(())
        })
    }
}

/// `given` are the op's operands, then its nodes and its probe.
fn write_wrapper(globals: &mut Globals, b: &Builder, op: Op, callee: &Callee, given: &[Value]) -> Result<()> {
    let mut frame = WrapperFrame::new(b, given);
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
    let arguments = read_arguments(op, callee)?;
    let values = arguments.iter().map(|argument| frame.write_argument(&b, globals, argument)).collect_vec();
    let Some(oversize) = callee.oversize_prefix else {
        globals.call(&b, &format!("stickler_nnpa_{}", callee.name), &values, None);
        return Ok(());
    };

    let (tensors, count) = (frame.tensors, b.i64(frame.tensor_count));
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
        // zDNN would round the sums before it subtracts the offsets, and lose the result. Only IR that the
        // first release wrote asks for this.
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
    let report = [frame.call(), status, globals.text(&b, &name), frame.nodes];
    globals.call(&b, "stickler_nnpa_check", &report, None);
    Ok(())
}

/// Calls a function that answers with 0 or 1.
fn ask(globals: &mut Globals, b: &Builder, function: &str, question: &[Value]) -> Value {
    let answer = globals.call_for(b, function, question, b.ty(Element::I64));
    b.compare(answer, Comparison::NotEqual, b.i64(0))
}
