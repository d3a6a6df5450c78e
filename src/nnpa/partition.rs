//! Lowers a function that carries `device = "nnpa"`, node by node.

use std::collections::{HashMap, HashSet};

use super::call::Call;
use super::data::Data;
use super::dialect::{PROBE, WHEN};
use super::weights::Weights;
use super::{DynamicProducts, Level, Refusal, ops};
use crate::error::{Result, bug, unsupported};
use crate::ffi::{AttributeKind, Op, TypeKind, Value};
use crate::ir::Function;
use crate::ops::{NODE_NAME, Node, TensorBuilder, Walk, describe, is_node, standard_name};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub level: Level,
    /// Whether activations are quantized without an offset.
    pub has_symmetric_activations: bool,
    /// Whether data past DLFloat16's range becomes its largest value, and not NaN.
    pub saturates: bool,
}

/// Lowers the NNPA partitions of one module.
pub(crate) struct Lowering {
    pub(super) settings: Settings,
    weights: Weights,
}

impl Lowering {
    pub fn new(settings: Settings) -> Self {
        Self { settings, weights: Weights::default() }
    }

    /// Declines a function that is not on NNPA.
    pub fn partition(&self, walk: &mut Walk<'_>, function: Function) -> Result<bool> {
        if function.op.text("device").as_deref() != Some("nnpa") {
            return self.probed(walk, function);
        }
        let terminator = function.body.terminator();
        let ops = function.body.ops().into_iter().filter(|&op| Some(op) != terminator);
        let (nodes, constants): (Vec<_>, Vec<_>) = ops.partition(|&op| is_node(op));
        constants.iter().try_for_each(|&op| walk.op(op))?;
        let given = function.body.arguments().into_iter().chain(constants.iter().flat_map(|op| op.results()));
        let mut values: HashMap<Value, Data> =
            given.filter_map(|value| Some((value, Data::given(value, walk.tensor(value).ok()?)))).collect();

        let mut covered = HashSet::new();
        for op in nodes {
            if covered.contains(&op) {
                continue;
            }
            let mut results = Vec::new();
            for (step, made) in self.steps(walk.builder, &values, op)? {
                for (value, data) in step.bound(made) {
                    if value.users().into_iter().any(|user| Some(user) == terminator) {
                        walk.bind(value, step.plain(&data));
                    }
                    results.push((value, data));
                }
                covered.extend(step.ops);
            }
            values.extend(results);
        }
        Ok(true)
    }

    /// Writes the steps that begin at `op`, and gives each with its results. Only a
    /// DynamicQuantizeLinear can begin more than one.
    fn steps<'a>(
        &'a self,
        b: &'a TensorBuilder,
        values: &'a HashMap<Value, Data>,
        op: Op,
    ) -> Result<Vec<(Step<'a>, Vec<Data>)>> {
        let mut first = Step::new(b, self, values, op);
        let described = |value| values.get(&value).map(Data::described);
        let Some(found) = DynamicProducts::find(op, &described, self.settings.level) else {
            let is_quantized =
                op.attribute("quantize").is_some_and(|flag| flag.kind() == AttributeKind::Bool(true));
            let results = first.run(is_quantized)?;
            return Ok(vec![(first, results)]);
        };
        let write = |found: DynamicProducts| {
            let scale = first.choose_scale(&first.plain(&first.input(0)?), false);
            let steps = found.products.iter().map(|product| {
                let mut step = Step::new(b, self, values, op);
                product.write(&mut step, &scale).map(|result| (step, vec![result]))
            });
            steps.collect()
        };
        carry_out(b, op, found, write)
    }
}

/// Names the node in any error.
fn carry_out<P, T>(
    b: &TensorBuilder,
    op: Op,
    plan: std::result::Result<P, Refusal>,
    write: impl FnOnce(P) -> Result<T>,
) -> Result<T> {
    b.begin_node(op);
    plan.map_err(|refusal| unsupported!("it is in an NNPA function, but {refusal}"))
        .and_then(write)
        .map_err(|error| error.about(describe(op)).at(op.location()))
}

/// The lowering of one node, and of any that it absorbs.
pub(super) struct Step<'a> {
    pub b: &'a TensorBuilder,
    lowering: &'a Lowering,
    values: &'a HashMap<Value, Data>,
    ops: Vec<Op>,
    /// A probe, and the choice of it under which the calls run.
    when: Option<[i64; 2]>,
}

impl<'a> Step<'a> {
    pub fn new(
        b: &'a TensorBuilder,
        lowering: &'a Lowering,
        values: &'a HashMap<Value, Data>,
        op: Op,
    ) -> Self {
        Self { b, lowering, values, ops: vec![op], when: None }
    }

    pub fn only_when(self, when: [i64; 2]) -> Self {
        Self { when: Some(when), ..self }
    }

    /// Gives the results of the last node that it covers.
    pub fn run(&mut self, is_quantized: bool) -> Result<Vec<Data>> {
        let op = self.op();
        let inputs =
            op.operands().into_iter().map(|operand| self.data(operand).as_ref().map(Data::described));
        let node = Node { op, inputs: inputs.collect() };
        carry_out(self.b, op, ops::plan(&node, self.settings().level, is_quantized), |plan| plan(self))
    }

    /// Pairs the results with their values.
    pub fn bound(&self, results: Vec<Data>) -> Vec<(Value, Data)> {
        let values = self.last().results().into_iter().zip(results);
        values.filter(|(value, _)| value.ty().kind() != TypeKind::None).collect()
    }

    pub fn settings(&self) -> Settings {
        self.lowering.settings
    }

    pub fn weights(&self) -> &Weights {
        &self.lowering.weights
    }

    pub fn op(&self) -> Op {
        self.ops[0]
    }

    pub fn last(&self) -> Op {
        self.ops[self.ops.len() - 1]
    }

    /// `None` for an omitted input, and for a value that is computed later.
    pub fn data(&self, value: Value) -> Option<Data> {
        self.values.get(&value).cloned()
    }

    pub fn optional(&self, position: usize) -> Option<Data> {
        self.data(*self.op().operands().get(position)?)
    }

    pub fn input(&self, position: usize) -> Result<Data> {
        self.optional(position).ok_or_else(|| bug!("a plan needs the missing input {position}"))
    }

    /// The only user of the result, if it is this op. Being in the same function, it is on NNPA.
    pub fn follower(&self, name: &str) -> Option<Op> {
        let [user] = self.last().result().users()[..] else { return None };
        (is_node(user) && standard_name(user.name()) == name).then_some(user)
    }

    /// Says that the plan's result is that of `follower`.
    pub fn absorb(&mut self, follower: Op) {
        self.ops.push(follower);
    }

    /// Absorbs the only user of the result, if it is this op.
    pub fn absorbs(&mut self, name: &str) -> bool {
        self.follower(name).map(|follower| self.absorb(follower)).is_some()
    }

    pub fn call(&self, name: &str) -> Call<'a> {
        let names = self.ops.iter().map(|op| op.text(NODE_NAME).unwrap_or_else(|| op.name().to_owned()));
        let call = Call::new(self.b, self.settings().level, name, &names.collect::<Vec<_>>().join(", "));
        self.when.into_iter().fold(call, |call, when| call.int(PROBE, when[0]).int(WHEN, when[1]))
    }
}
