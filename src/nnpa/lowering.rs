//! Lowers a function that carries `device = "nnpa"`, node by node. `mod.rs` has a worked example.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::call::CallBuilder;
use super::dialect::PROBE;
use super::ops::{self, DynamicProducts, SpelledGelu};
use super::probe::{Alternative, Choice, alternatives};
use super::refusal::Refusal;
use super::step::{ModuleState, NnpaStep, Settings};
use super::value::NnpaValue;
use super::weights::PackedWeights;
use crate::error::{Result, bug, unsupported};
use crate::ffi::{Attribute, Op, TypeKind, Value};
use crate::ir::{Element, Function};
use crate::ops::{Node, Tensor, TensorBuilder, Walk, describe, is_node};

/// Lowers the NNPA partitions of one module.
pub(crate) struct PartitionLowering(ModuleState);

/// The values of a partition that are computed so far.
type Values = HashMap<Value, NnpaValue>;

impl PartitionLowering {
    /// A sketch has the right ops, and saves the time to put weights in sticks.
    pub fn new(settings: Settings, is_sketch: bool) -> Self {
        let (scaled_columns, shared) = Default::default();
        Self(ModuleState { settings, weights: PackedWeights::new(is_sketch), scaled_columns, shared })
    }

    /// Returns false, and does nothing, for a function that is neither on NNPA nor probed.
    pub fn lower(&self, walk: &mut Walk<'_>, function: Function) -> Result<bool> {
        if function.op.text("device").as_deref() == Some("nnpa") {
            self.lower_partition(walk, function)?;
        } else if let Some(alternatives) = alternatives(function)? {
            walk.block(function.body)?;
            alternatives.into_iter().try_for_each(|which| self.lower_alternative(walk, function, which))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn lower_partition(&self, walk: &mut Walk<'_>, function: Function) -> Result<()> {
        let terminator = function.body.terminator();
        let ops = function.body.ops().into_iter().filter(|&op| Some(op) != terminator);
        let (nodes, constants): (Vec<_>, Vec<_>) = ops.partition(|&op| is_node(op));
        constants.iter().try_for_each(|&op| walk.op(op))?;
        let given = function.body.arguments().into_iter().chain(constants.iter().flat_map(|op| op.results()));
        let (b, shared) = (walk.builder, &self.0.shared);
        let entering = |value| Some((value, shared.entering(b, walk.tensor(value).ok()?).given_as(value)));
        let values = given.filter_map(entering).collect();
        self.run_nodes(&nodes, b, values, None, |step, value, result| {
            let tensor = as_declared(b, &step.plain(result), value)?;
            shared.note_leaving(b, &tensor, result);
            walk.bind(value, tensor);
            Ok(())
        })
    }

    /// Writes the steps of a function's nodes, and calls `returned` for each value that the function returns.
    fn run_nodes(
        &self,
        nodes: &[Op],
        b: &TensorBuilder,
        mut values: Values,
        when: Option<Alternative>,
        mut returned: impl FnMut(&NnpaStep<'_>, Value, &NnpaValue) -> Result<()>,
    ) -> Result<()> {
        let (gelus, mut covered) = (self.gelus_among(nodes, &values), HashSet::new());
        for &op in nodes {
            if covered.contains(&op) {
                continue;
            }
            let mut computed = Vec::new();
            for (step, results) in self.run_steps_from(op, gelus.get(&op), b, &values, when)? {
                for (value, result) in step.pair_with_values(results) {
                    if !value.users().into_iter().all(is_node) {
                        returned(&step, value, &result)?;
                    }
                    computed.push((value, result));
                }
                covered.extend(step.covered().iter().copied());
            }
            values.extend(computed);
        }
        Ok(())
    }

    /// The spelled-out Gelus that lie wholly among `nodes`, each by whichever of its nodes comes first.
    fn gelus_among(&self, nodes: &[Op], values: &Values) -> HashMap<Op, SpelledGelu> {
        let described = |value| values.get(&value).map(NnpaValue::described);
        let position: HashMap<Op, usize> = nodes.iter().copied().zip(0..).collect();
        let found = nodes.iter().filter_map(|&op| SpelledGelu::around(op, &described, self.0.settings.level));
        let by_first = |mut gelu: SpelledGelu| {
            gelu.nodes.sort_by_key(|op| position.get(op));
            position.contains_key(&gelu.nodes[0]).then(|| (gelu.nodes[0], gelu))
        };
        found.filter_map(by_first).collect()
    }

    /// Returns each step with its results. There is one, except that a DynamicQuantizeLinear begins a step
    /// for each product that uses it.
    fn run_steps_from<'a>(
        &'a self,
        op: Op,
        gelu: Option<&SpelledGelu>,
        b: &'a TensorBuilder,
        values: &'a Values,
        when: Option<Alternative>,
    ) -> Result<Vec<(NnpaStep<'a>, Vec<NnpaValue>)>> {
        let new_step = || NnpaStep::new(b, &self.0, values, op, when);
        let mut first = new_step();
        let described = |value| values.get(&value).map(NnpaValue::described);
        let Some(found) = DynamicProducts::find(op, &described, self.0.settings.level) else {
            let marked = op.attribute("quantize").and_then(Attribute::as_boolean);
            let quantize = when.map(|when| when.choice == Choice::Int8).or(marked);
            let results = plan_and_run(&mut first, gelu, quantize)?;
            return Ok(vec![(first, results)]);
        };
        let write = |found: DynamicProducts| {
            let scale = first.choose_scale(&first.plain(&first.input(0)?), false)?;
            let steps = found.products.iter().map(|product| {
                let mut step = new_step();
                product.write(&mut step, &scale).map(|result| (step, vec![result]))
            });
            steps.collect()
        };
        carry_out(b, op, found, write)
    }

    /// Adds an NNPA version of a node, or a group of them, that is already lowered for the CPU. `stickler.compare`
    /// picks, at run time, which of the two results the later nodes get.
    fn lower_alternative(
        &self,
        walk: &mut Walk<'_>,
        function: Function,
        alternative: Alternative,
    ) -> Result<()> {
        let nodes: Vec<_> = function.body.ops().into_iter().filter(|&op| is_node(op)).collect();
        let &node = nodes.first().ok_or_else(|| bug!("a probe has no node"))?;
        let is_given = |value: &Value| !value.producer().is_some_and(is_node);
        let operands = nodes.iter().flat_map(|op| op.operands()).filter(is_given).unique();
        let inputs: Vec<_> =
            operands.filter_map(|value| Some((value, walk.tensor(value).ok()?.clone()))).collect();
        let values: Values = inputs
            .iter()
            .map(|(value, tensor)| (*value, NnpaValue::from(tensor.clone()).given_as(*value)))
            .collect();
        let (b, Alternative { probe, choice }) = (walk.builder, alternative);
        let step = NnpaStep::new(b, &self.0, &values, node, Some(alternative));
        let is_computed = |tensor: &&Tensor| tensor.element == Element::F32 && !tensor.is_constant();
        for input in inputs.iter().map(|input| &input.1).filter(is_computed) {
            step.call("inspect").data(input).sizes("count", &[input.count()]).emit();
        }
        self.run_nodes(&nodes, b, values, Some(alternative), |step, value, result| {
            // The runtime compares no floats but f32.
            let widened = |tensor: &Tensor| {
                b.cast(tensor, if tensor.element.is_float() { Element::F32 } else { tensor.element })
            };
            let reference = widened(walk.tensor(value)?)?;
            let candidate = widened(&as_declared(b, &step.plain(result), value)?)?;
            let call = CallBuilder::new(b, self.0.settings.level, "compare", &[]);
            let call = call.int(PROBE, probe).int("choice", choice as i64);
            let call = call.int("type", reference.element.onnx_number());
            let call = call.data(&reference).data(&candidate).sizes("count", &[reference.count()]);
            let picked = call.new_data(reference.element, &reference.shape).emit().remove(0);
            walk.bind(value, as_declared(b, &picked, value)?);
            Ok(())
        })
    }
}

/// NNPA's results are f32, also in a model of float16.
fn as_declared(b: &TensorBuilder, tensor: &Tensor, value: Value) -> Result<Tensor> {
    let TypeKind::Tensor { element, .. } = value.ty().kind() else { return Ok(tensor.clone()) };
    let declared = Element::of(element).filter(|declared| declared.is_float() && tensor.element.is_float());
    b.cast(tensor, declared.unwrap_or(tensor.element))
}

/// `gelu` is the group that begins at the step's node, if one does.
fn plan_and_run(
    step: &mut NnpaStep<'_>,
    gelu: Option<&SpelledGelu>,
    quantize: Option<bool>,
) -> Result<Vec<NnpaValue>> {
    let op = step.op();
    if let Some(gelu) = gelu {
        return carry_out(step.b, op, Ok(gelu), |gelu| Ok(vec![gelu.write(step)?]));
    }
    let inputs =
        op.operands().into_iter().map(|operand| step.value(operand).as_ref().map(NnpaValue::described));
    let node = Node { op, inputs: inputs.collect() };
    carry_out(step.b, op, ops::plan(&node, step.settings().level, quantize), |plan| plan(step))
}

/// Runs `write` at the node's location. A refusal becomes an error, and any error names the node.
fn carry_out<P, T>(
    b: &TensorBuilder,
    op: Op,
    plan: Result<P, Refusal>,
    write: impl FnOnce(P) -> Result<T>,
) -> Result<T> {
    b.begin_node(op);
    plan.map_err(|refusal| unsupported!("it is in an NNPA function, but {refusal}"))
        .and_then(write)
        .map_err(|error| error.about(describe(op)).at(op.location()))
}
