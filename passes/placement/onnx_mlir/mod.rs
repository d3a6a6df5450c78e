//! Lets the rules of a config that onnx-mlir saved match our nodes.
//!
//! onnx-mlir rewrites a model before it saves a config, so its rules name ops that the model does not have. A
//! MatMul `fc` and the Add `bias` after it become one Gemm, whose name starts with `fc-bias`. A rule for that
//! Gemm must place both of our nodes.
//!
//! `rewrites` repeats onnx-mlir's rewrites on a sketch of the graph, this file names the resulting ops as
//! onnx-mlir does, and `config` matches rules against them. Nothing here changes the IR.

mod certainty;
mod rewrites;
mod sketch;
mod spelled_out;

use std::collections::HashSet;

use index_vec::{IndexVec, index_vec};
use itertools::Itertools;
use sketch::{Sketch, SketchedOp, SketchedOpId};

use crate::config::{self, Config, Counterpart, CounterpartName, Counterparts, Matches};
use crate::error::Result;
use crate::ffi::Op;
use crate::ops::{is_node, standard_name};

/// A stem is a made-up name without its final number. onnx-mlir builds one from the producer's name only up to
/// this length.
const LONGEST_STEM: usize = 256;

/// `views` holds what rules see of each of `ops`.
pub(super) fn match_nodes<'a>(
    config: &'a Config,
    ops: &[Op],
    views: &'a [config::NodeView],
) -> Result<Matches<'a>> {
    Ok(config.match_model(views, |has_nameless| counterparts(ops, views, has_nameless))?)
}

fn counterparts(ops: &[Op], views: &[config::NodeView], has_nameless: bool) -> Counterparts {
    let is_imported = ops.iter().any(|op| op.location().result_name(0).is_some());
    let sketch = rewrites::follow(ops, views, &given_names(ops, views, has_nameless && !is_imported));
    let mut kept_names = HashSet::new();
    let mut keeps_name = index_vec![false; sketch.ops.len()];
    let mut counterparts = Vec::new();
    for (id, op) in sketch.live_ops() {
        keeps_name[id] = !op.is_rewritten && op.sources.first().is_some_and(|name| kept_names.insert(name));
        let name = match keeps_name[id] {
            true => CounterpartName::Kept(op.sources[0].clone()),
            false => CounterpartName::Numbered(stems(op, &sketch, &keeps_name, is_imported)),
        };
        let nodes = op.nodes.iter().copied().sorted().dedup().collect_vec();
        let view = config::NodeView {
            op: format!("onnx.{}", op.kind),
            standard_op: Some(format!("onnx.{}", standard_name(&op.kind))),
            name: nodes.last().and_then(|&node| views[node].name.clone()),
            scope_name: None,
            inputs: op.inputs.iter().map(|input| input.tensor.clone()).collect(),
            outputs: op.outputs.clone(),
        };
        counterparts.push(Counterpart { op: view, has_known_inputs: op.has_known_inputs, name, nodes });
    }
    insert_no_value(ops, &sketch, &mut counterparts);
    Counterparts { ops: counterparts.into(), is_certain: certainty::is_certain(ops, &sketch) }
}

/// onnx-mlir keeps the first NoValue for all omitted operands, and numbers it like a nameless node.
fn insert_no_value(ops: &[Op], sketch: &Sketch, counterparts: &mut Vec<Counterpart>) {
    let used: HashSet<Op> =
        sketch.live_ops().flat_map(|(_, op)| &op.inputs).filter_map(|input| input.no_value).collect();
    let Some(function) = ops.first().and_then(|op| op.parent()).filter(|_| !used.is_empty()) else { return };
    let earlier = function.descendants().into_iter().take_while(|op| !used.contains(op));
    let earlier_nodes = earlier.filter(|&op| is_node(op)).count();
    let position = counterparts.iter().take_while(|op| op.nodes.last() < Some(&earlier_nodes)).count();
    let op = config::NodeView {
        op: "onnx.NoValue".to_owned(),
        outputs: vec![None],
        ..config::NodeView::default()
    };
    let name = CounterpartName::Numbered(vec![op.op.clone()]);
    counterparts.insert(position, Counterpart { op, has_known_inputs: true, name, nodes: Vec::new() });
}

/// onnx-mlir takes the names of a rewritten op's sources from their locations. If it read the model
/// as MLIR text, those hold no names, and it treats the op as nameless.
fn stems(
    op: &SketchedOp,
    sketch: &Sketch,
    keeps_name: &IndexVec<SketchedOpId, bool>,
    is_imported: bool,
) -> Vec<String> {
    let from_sources = (!op.sources.is_empty()).then(|| op.sources.iter().unique().join("-"));
    let may_be_nameless = op.sources.is_empty() || op.is_rewritten && !is_imported;
    from_sources.into_iter().chain(may_be_nameless.then(|| nameless_stem(op, sketch, keeps_name))).collect()
}

fn nameless_stem(op: &SketchedOp, sketch: &Sketch, keeps_name: &IndexVec<SketchedOpId, bool>) -> String {
    let producer =
        op.inputs.first().and_then(|input| input.producer).filter(|&producer| keeps_name[producer]);
    let after_producer =
        producer.map(|producer| format!("{}_onnx.{}", sketch.ops[producer].sources[0], op.kind));
    after_producer.filter(|stem| stem.len() <= LONGEST_STEM).unwrap_or_else(|| format!("onnx.{}", op.kind))
}

/// What the model itself calls each node; empty if nothing.
///
/// Locations hold those names, but IR that was printed and read back has no locations. If the config shows that
/// the model had nameless nodes, names of the form that we make up, such as `Relu_3`, then count as empty.
fn given_names(ops: &[Op], views: &[config::NodeView], may_hide_nameless: bool) -> Vec<String> {
    let given =
        |(op, view): (&Op, &config::NodeView)| op.location().former_name().or_else(|| view.name.clone());
    let mut names = ops.iter().zip(views).map(|node| given(node).unwrap_or_default()).collect_vec();
    if may_hide_nameless && !names.iter().any(String::is_empty) {
        for (op, name) in ops.iter().zip(&mut names) {
            let count = name.strip_prefix(standard_name(op.name())).and_then(|rest| rest.strip_prefix('_'));
            if count.is_some_and(|count| count.parse::<usize>().is_ok()) {
                name.clear();
            }
        }
    }
    names
}
