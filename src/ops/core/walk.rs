//! Runs the ops of a function, to infer their results or to lower them.

use std::collections::HashMap;

use super::verify::refuse_coded_inputs;
use super::{Exclusion, Inlining, Node, OpRecord, Tensor, TensorBuilder, awaits_own_pass, describe, is_onnx};
use crate::error::{Error, Result, ensure, unsupported};
use crate::ffi::{Block, Op, TypeKind, Value};
use crate::ir::{Builder, Check, Comparison, Dim, Function, TensorType};
use crate::ops::sequence::{Held, HeldNode};
use crate::ops::{cache, quantize};

/// The limit on nested calls.
const DEEPEST_CALL: usize = 64;

/// Lowers the body of a called function whose arguments are bound, or returns false to decline.
pub(crate) type CallLowering<'a> = &'a dyn Fn(&mut Walk<'_>, Function) -> Result<bool>;

#[derive(Clone, Copy)]
struct InputAxis {
    position: usize,
    axis: usize,
    /// Its size at run time. Absent while inferring.
    extent: Option<Value>,
}

pub(crate) struct Walk<'b> {
    pub builder: &'b TensorBuilder,
    pub(super) inlining: &'b Inlining,
    lower_call: CallLowering<'b>,
    pub(super) tensors: HashMap<Value, Tensor>,
    /// The values that are sequences or optionals.
    pub(super) collections: HashMap<Value, Held>,
    /// What each value that no node makes is in the lowered IR. See `foreign.rs`.
    pub(super) foreign: HashMap<Value, Value>,
    /// `Some` during inference, which records each failing op and continues. Lowering stops at the first.
    pub(super) failures: Option<Vec<(Op, Error)>>,
    pub(super) exclusions: Vec<Exclusion>,
    /// Whether a static size in a declared type is a promise. In a function that ends with `onnx.Return`, as an
    /// imported one does, it is only the exporter's annotation, and may be stale.
    trusts_types: bool,
    depth: usize,
}

impl<'b> Walk<'b> {
    pub fn new(builder: &'b TensorBuilder, inlining: &'b Inlining, lower_call: CallLowering<'b>) -> Self {
        let (tensors, collections, foreign, exclusions) = Default::default();
        Self {
            builder,
            inlining,
            lower_call,
            tensors,
            collections,
            foreign,
            exclusions,
            failures: None,
            trusts_types: true,
            depth: 0,
        }
    }

    /// Runs a function that is not being inlined. When lowering, `lowered` holds the new values of
    /// the arguments that are not caches.
    pub fn function(&mut self, function: Function, lowered: &[Value]) -> Result<()> {
        self.trusts_types = !function.body.terminator().is_some_and(is_onnx);
        let outcome = self.bind_arguments(function, lowered).and_then(|()| self.block(function.body));
        self.trusts_types = true;
        outcome
    }

    /// Dims with the same name in `onnx.dim_params` share a symbol.
    fn bind_arguments(&mut self, function: Function, lowered: &[Value]) -> Result<()> {
        let mut named = HashMap::<String, (Dim, InputAxis)>::new();
        let (arguments, mut lowered) = (function.body.arguments(), lowered.iter().copied());
        for position in cache::passed_arguments(function) {
            let (argument, given) = (arguments[position], lowered.next());
            self.foreign.extend(given.map(|given| (argument, given)));
            let Some(ty) = TensorType::of(argument.ty()) else { continue };
            let names = function.dim_names(position);
            let signless =
                |(ir, given): (Builder, _)| ir.cast_tensor(given, ir.ty(ty.element).tensor(ty.shape.clone()));
            let value = self.builder.ir().zip(given).map(signless);
            let shape = ty.shape.iter().enumerate().map(|(axis, size)| {
                if let Some(size) = size {
                    return Dim::from(*size);
                }
                let name = names.get(&axis);
                let this = InputAxis { position, axis, extent: self.builder.extent_of(value, axis) };
                if let Some((name, (symbol, first))) = name.and_then(|name| named.get_key_value(name)) {
                    self.require_same_extent(function, name, [*first, this]);
                    return symbol.clone();
                }
                let symbol = self.builder.symbols.extent();
                named.extend(name.map(|name| (name.clone(), (symbol.clone(), this))));
                this.extent.into_iter().for_each(|extent| self.builder.bind(&symbol, extent));
                symbol
            });
            let tensor = Tensor::from_value(ty.element, &shape.collect::<Vec<_>>(), value);
            self.tensors.insert(argument, tensor);
        }
        cache::bind_pasts(self, function, |name| named.get(name).map(|(size, _)| size.clone()))
    }

    /// Checks at run time that two axes of the same name have the same size.
    fn require_same_extent(&self, function: Function, name: &str, axes: [InputAxis; 2]) {
        let (Some(ir), [Some(first), Some(second)]) = (self.builder.ir(), axes.map(|axis| axis.extent))
        else {
            return;
        };
        let places = axes.map(|InputAxis { position, axis, .. }| function.describe_axis(position, axis));
        let parts = [&disagreement(name, &places)[..], &[String::new()]].concat();
        Check { holds: ir.compare(second, Comparison::Equal, first), parts, sizes: vec![first, second] }
            .write(&ir);
    }

    pub fn tensor(&self, value: Value) -> Result<&Tensor> {
        self.tensors.get(&value).ok_or_else(|| unknown(value))
    }

    fn held(&self, value: Value) -> Result<Held> {
        match self.collections.get(&value) {
            Some(collection) => Ok(collection.clone()),
            None => self.tensor(value).cloned().map(Held::Tensor),
        }
    }

    fn hold(&mut self, value: Value, held: Held) {
        match held {
            Held::Tensor(tensor) => self.bind(value, tensor),
            collection => {
                self.tensors.remove(&value);
                self.collections.insert(value, collection);
            }
        }
    }

    pub fn bind(&mut self, value: Value, tensor: Tensor) {
        self.foreign.remove(&value);
        self.collections.remove(&value);
        self.tensors.insert(value, tensor);
    }

    pub fn node(&self, op: Op) -> Result<Node> {
        for (position, operand) in op.operands().iter().enumerate() {
            self.collections
                .get(operand)
                .map(|held| held.tensor(&format!("input {position}")))
                .transpose()?;
        }
        node_of(op, &self.tensors)
    }

    fn held_node(&self, op: Op) -> Result<HeldNode> {
        let input = |value: Value| match self.held(value) {
            Err(_) if value.ty().kind() == TypeKind::None => Ok(None),
            found => found.map(Some),
        };
        let inputs = op.operands().into_iter().map(input).collect::<Result<_>>()?;
        Ok(HeldNode { node: Node { op, inputs: Vec::new() }, inputs })
    }

    /// Runs every op but the terminator.
    pub fn block(&mut self, block: Block) -> Result<()> {
        let terminator = block.terminator();
        for op in block.ops().into_iter().filter(|&op| Some(op) != terminator) {
            match (self.op(op), &mut self.failures) {
                (Ok(()), _) => {}
                (Err(error), None) => return Err(error),
                (Err(error), Some(failures)) => {
                    failures.push((op, error));
                    op.results().into_iter().for_each(|result| self.trust_declared_type(result));
                    op.blocks().into_iter().try_for_each(|nested| self.unsupported_region(nested))?;
                }
            }
        }
        Ok(())
    }

    /// Runs the subgraph of an op, and returns its outputs.
    pub fn subgraph(&mut self, block: Block, inputs: &[Held]) -> Result<Vec<Held>> {
        let arguments = block.arguments();
        ensure!(
            arguments.len() == inputs.len(),
            "a subgraph has {} inputs, expected {}",
            arguments.len(),
            inputs.len()
        );
        arguments.into_iter().zip(inputs).for_each(|(argument, input)| self.hold(argument, input.clone()));
        let earlier = self.failures.as_ref().map_or(0, Vec::len);
        let outcome = self.block(block);
        block.parent().into_iter().for_each(|op| self.builder.begin_node(op));
        outcome?;
        let outputs = block.terminator().map(Op::operands).unwrap_or_default();
        let outputs: Result<_> = outputs.into_iter().map(|output| self.held(output)).collect();
        // An output is unknown because a node inside failed, and that is what the user needs to hear.
        let cause = self.failures.as_ref().and_then(|failures| failures.get(earlier));
        outputs.map_err(|error| cause.map_or(error, |failure| failure.1.clone()))
    }

    /// Infers what `work` would give, and leaves no trace in the IR or among the failures.
    pub fn trial<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.progress();
        let lower_call = std::mem::replace(&mut self.lower_call, &|_, _| Ok(false));
        let result = self.builder.without_emitting(|| work(self));
        self.lower_call = lower_call;
        self.forget([start, self.progress()]);
        result
    }

    /// Placement still needs the shapes inside a region whose op could not be run.
    fn unsupported_region(&mut self, block: Block) -> Result<()> {
        block.arguments().into_iter().for_each(|argument| self.trust_declared_type(argument));
        self.block(block)
    }

    fn trust_declared_type(&mut self, value: Value) {
        self.collections.remove(&value);
        if let Some(ty) = TensorType::of(value.ty()) {
            let shape: Vec<_> = ty
                .shape
                .iter()
                .map(|size| size.map_or_else(|| self.builder.symbols.extent(), Dim::from))
                .collect();
            self.bind(value, Tensor::from_value(ty.element, &shape, None));
        }
    }

    /// Runs one op by its record, and binds its results.
    pub fn op(&mut self, op: Op) -> Result<()> {
        if let Some(callee) = self.inlining.callee(op) {
            return self.call(op, callee).map_err(|error| error.at(op.location()));
        }
        if !is_onnx(op) {
            return self.foreign_op(op);
        }
        self.builder.begin_node(op);
        self.run_record(op).map_err(|error| error.about(describe(op)).at(op.location()))
    }

    fn run_record(&mut self, op: Op) -> Result<()> {
        if op.name() == "onnx.NoValue" {
            return Ok(());
        }
        let record = OpRecord::of(op).ok_or_else(|| unsupported!("this op is not supported"))?;
        let results = match record.lower_held {
            Some(lower) => {
                self.builder.skips_long_folds.set(false);
                lower(&self.held_node(op)?, self)?
            }
            None => match op.operands().first().and_then(|operand| self.collections.get(operand)) {
                Some(collection) if record.name == "Identity" => vec![collection.clone()],
                _ => self.run_on_tensors(record, op)?.into_iter().map(Held::Tensor).collect(),
            },
        };
        let mut results = results.into_iter();
        for (position, result) in op.results().into_iter().enumerate() {
            match results.next() {
                _ if result.ty().kind() == TypeKind::None => {}
                Some(Held::Tensor(tensor)) => {
                    let tensor = self.as_declared(self.builder.shortened(tensor), result)?;
                    self.bind(result, tensor);
                }
                Some(collection) => self.hold(result, collection),
                None if result.is_used() => return Err(unsupported!("output {position} is not supported")),
                None => {}
            }
        }
        Ok(())
    }

    fn run_on_tensors(&mut self, record: &'static OpRecord, op: Op) -> Result<Vec<Tensor>> {
        let node = self.node(op)?;
        refuse_coded_inputs(record, &node)?;
        let has_run_time_input = node.inputs.iter().flatten().any(|input| input.content.known.is_none());
        self.builder.skips_long_folds.set(self.failures.is_some() && has_run_time_input);
        self.builder.is_smooth.set(record.is_smooth);
        let tensors = match record.lower_in_graph {
            Some(lower) => lower(&node, self),
            None => match cache::lowering_of(op) {
                Some(lower) => lower(&node, self.builder),
                None => quantize::move_codes(record, &node, self.builder).and_then(|moved| {
                    moved.map_or_else(|| (record.lower)(&node, self.builder), |moved| Ok(vec![moved]))
                }),
            },
        };
        self.builder.is_smooth.set(false);
        tensors
    }

    fn call(&mut self, call: Op, callee: Function) -> Result<()> {
        let name = callee.name();
        ensure!(self.depth < DEEPEST_CALL, "calls nest more than {DEEPEST_CALL} deep at function '{name}'");
        self.forward(&call.operands(), &callee.body.arguments())?;
        self.depth += 1;
        let outcome = match self.builder.ir().filter(|_| awaits_own_pass(callee.op)) {
            Some(ir) => self.keep_call(ir.located(call.location()), callee),
            None => (self.lower_call)(self, callee)
                .and_then(|is_done| if is_done { Ok(()) } else { self.block(callee.body) }),
        };
        self.depth -= 1;
        outcome?;
        self.forward(&callee.returned(), &call.results())
    }

    /// Passes values into or out of an inlined function.
    fn forward(&mut self, from: &[Value], to: &[Value]) -> Result<()> {
        for (from, &to) in from.iter().zip(to) {
            match self.tensors.get(from) {
                Some(tensor) => {
                    let tensor = self.as_declared(tensor.clone(), to)?;
                    self.bind(to, tensor);
                }
                None if self.collections.contains_key(from) => self.hold(to, self.collections[from].clone()),
                None if from.ty().kind() == TypeKind::None => {}
                None => self.define(to, self.builder.ir().map(|_| self.lowered(*from, to.ty())).transpose()?),
            }
        }
        Ok(())
    }

    fn as_declared(&self, tensor: Tensor, value: Value) -> Result<Tensor> {
        if self.trusts_types { self.builder.refined(&tensor, value.ty()) } else { Ok(tensor) }
    }
}

/// The text before each of two sizes that should be equal. `places` says where they are.
pub(crate) fn disagreement(dim_name: &str, [first, second]: &[String; 2]) -> [String; 2] {
    // `simplify-onnx` numbers the groups that it splits a name into.
    let numbered = dim_name.rsplit_once('#').filter(|(_, number)| number.parse::<usize>().is_ok());
    let name = numbered.map_or(dim_name, |(name, _)| name);
    [
        format!("inputs disagree on the size of the dim '{name}': {first} has size "),
        format!(", and {second} has size "),
    ]
}

fn unknown(value: Value) -> Error {
    match Held::noun_of(value.ty()) {
        Some(noun) => unsupported!("a value is {noun}, expected a tensor"),
        None => {
            unsupported!("a value has type {}, expected a tensor of numbers whose rank is known", value.ty())
        }
    }
}

pub(super) fn node_of(op: Op, tensors: &HashMap<Value, Tensor>) -> Result<Node> {
    let input = |value: Value| match tensors.get(&value) {
        None if value.ty().kind() != TypeKind::None => Err(unknown(value)),
        found => Ok(found.cloned()),
    };
    Ok(Node { op, inputs: op.operands().into_iter().map(input).collect::<Result<_>>()? })
}
