//! Lowers a function that carries `device = "nnpa"`, node by node.

use std::collections::HashMap;

use super::call::Call;
use super::data::Data;
use super::dialect::{PROBE, WHEN};
use super::weights::Weights;
use super::{Level, ops};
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
            given.filter_map(|value| Some((value, walk.tensor(value).ok()?.clone().into()))).collect();

        for op in nodes {
            let is_fused = op.results().iter().any(|result| values.contains_key(result));
            if is_fused {
                continue;
            }
            let is_quantized =
                op.attribute("quantize").is_some_and(|flag| flag.kind() == AttributeKind::Bool(true));
            let mut step = Step::new(walk.builder, self, &values, op);
            let results = step.run(is_quantized)?;
            for (value, data) in &results {
                if value.users().into_iter().any(|user| Some(user) == terminator) {
                    walk.bind(*value, step.plain(data));
                }
            }
            values.extend(results);
        }
        Ok(true)
    }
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
    pub fn run(&mut self, is_quantized: bool) -> Result<Vec<(Value, Data)>> {
        let op = self.op();
        self.b.begin_node(op);
        let inputs =
            op.operands().into_iter().map(|operand| self.data(operand).as_ref().map(Data::described));
        let node = Node { op, inputs: inputs.collect() };
        let results = ops::plan(&node, self.settings().level, is_quantized)
            .map_err(|refusal| unsupported!("it is in an NNPA function, but {refusal}"))
            .and_then(|plan| plan(self))
            .map_err(|error| error.about(describe(op)).at(op.location()))?;
        let values = self.last().results().into_iter().zip(results);
        Ok(values.filter(|(value, _)| value.ty().kind() != TypeKind::None).collect())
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

    fn last(&self) -> Op {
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
