//! Finds the nodes that would go wrong on NNPA because a constant is outside DLFloat16's range.
//!
//! In `Log(Max(x, 1e-10))`, NNPA turns the constant into 0. It is not enough to move the Max to the
//! CPU, since its result would become 0 on the way to the Log. Yet most constants with a tiny
//! element are weights, where a 0 does as well.
//!
//! So each such number is followed forward through the graph, as an [`Outlier`]. For each op that reads
//! one, `effect` answers two questions: would the result be wrong if NNPA lost the number, and does the
//! result itself hold an outlier? When an op needs one, it and every node on the way there stay on the CPU.
//!
//! In the example, the Max does not need 1e-10 but passes it on. The Log needs it, since `log(0)` is far
//! from `log(1e-10)`, so both stay. In `Sigmoid(Max(x, 1e-10))` nothing needs it, and both may go to NNPA.

mod effect;
mod outlier;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use self::effect::OutlierEffect;
use self::outlier::{Outlier, OutlierExtent, OutlierKind, is_constant};
use super::refusal::{Refusal, refusal};
use crate::ffi::{Op, Value};
use crate::ops::{Shapes, describe, is_node};

/// A position in [`OutlierSearch::holders`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct HolderId(usize);

/// A value that holds an outlier.
struct Holder {
    value: Value,
    outlier: Outlier,
    /// The first node that read the constant. `None` in the constant itself.
    origin: Option<Op>,
    /// The uses that bring the outlier here.
    sources: Vec<OutlierUse>,
}

/// A node that reads an outlier.
#[derive(Clone, Copy)]
struct OutlierUse {
    op: Op,
    outlier: Outlier,
    /// `None` if the outlier is one of the node's own parameters.
    holder: Option<HolderId>,
}

#[derive(Default)]
struct OutlierSearch {
    holders: Vec<Holder>,
    index_of: HashMap<(Value, OutlierKind), HolderId>,
    /// The uses whose result would be wrong without their outlier.
    needed: Vec<OutlierUse>,
}

/// Those of `nodes` that need a number that NNPA cannot hold, each with the reason.
pub(crate) fn find_range_hazards(nodes: &[Op], shapes: &Shapes) -> HashMap<Op, Refusal> {
    let mut search = OutlierSearch::default();
    let computed = nodes.iter().copied().filter(|&op| !is_folded(op, shapes)).collect_vec();
    let yielded =
        |op: Op| op.blocks().into_iter().filter_map(|block| block.terminator()).flat_map(Op::operands);
    for value in computed.iter().flat_map(|&op| op.operands().into_iter().chain(yielded(op))).unique() {
        for outlier in Outlier::in_constant(value, shapes) {
            search.hold(value, outlier, None);
        }
    }
    for &op in &computed {
        for outlier in Outlier::in_parameters(op, shapes) {
            let effect = effect::of_parameter(op, outlier);
            search.record(OutlierUse { op, outlier, holder: None }, effect, &op.results());
        }
    }
    let mut next = 0;
    while next < search.holders.len() {
        search.follow(HolderId(next), shapes);
        next += 1;
    }
    search.hazards()
}

/// Whether the node's results are themselves constants.
fn is_folded(op: Op, shapes: &Shapes) -> bool {
    is_node(op) && op.results().into_iter().all(|result| is_constant(result, shapes))
}

/// The item that is as far from the end of `items` as `position` is from the end of `op`'s operands.
/// If, Loop and Scan match their operands, arguments, yields and results that way.
fn counterpart(op: Op, position: usize, items: Vec<Value>) -> Option<Value> {
    items.into_iter().nth_back(op.operands().len() - 1 - position)
}

impl OutlierSearch {
    fn hold(&mut self, value: Value, outlier: Outlier, source: Option<OutlierUse>) {
        let origin = source.map(|source| self.origin_of(source).unwrap_or(source.op));
        let index = *self.index_of.entry((value, outlier.kind())).or_insert_with(|| {
            self.holders.push(Holder { value, outlier, origin, sources: Vec::new() });
            HolderId(self.holders.len() - 1)
        });
        self.holders[index.0].sources.extend(source);
    }

    fn origin_of(&self, used: OutlierUse) -> Option<Op> {
        self.holders[used.holder?.0].origin
    }

    fn record(&mut self, used: OutlierUse, effect: OutlierEffect, targets: &[Value]) {
        self.needed.extend(effect.is_needed.then_some(used));
        for (&target, passed) in targets.iter().cartesian_product(effect.passed) {
            self.hold(target, passed, Some(used));
        }
    }

    fn follow(&mut self, holder: HolderId, shapes: &Shapes) {
        let Holder { value, outlier, .. } = self.holders[holder.0];
        // Uses are listed from the last to the first.
        for op in value.users().into_iter().rev().unique().filter(|&op| !is_folded(op, shapes)) {
            for position in op.operands().into_iter().positions(|operand| operand == value) {
                let (effect, targets) = Self::step(op, position, outlier, shapes);
                self.record(OutlierUse { op, outlier, holder: Some(holder) }, effect, &targets);
            }
        }
    }

    /// What `op` makes of an outlier in an operand, and the values that receive what it passes on.
    fn step(op: Op, position: usize, outlier: Outlier, shapes: &Shapes) -> (OutlierEffect, Vec<Value>) {
        let unchanged = OutlierEffect { is_needed: false, passed: Some(outlier) };
        if !op.blocks().is_empty() {
            let arguments = op.blocks().into_iter().map(|block| block.arguments());
            return (unchanged, arguments.filter_map(|list| counterpart(op, position, list)).collect());
        }
        if is_node(op) {
            return (effect::of(op, position, outlier, shapes), op.results());
        }
        match (op.parent().filter(|&parent| is_node(parent)), op.block()) {
            (Some(parent), Some(block)) if op.is_terminator() => {
                // A Loop yields its condition and its carried values first, and takes a counter before them.
                let is_loop = parent.name() == "onnx.Loop";
                let carried = block.arguments().get(position + 1).copied().filter(|_| is_loop);
                (unchanged, counterpart(op, position, parent.results()).into_iter().chain(carried).collect())
            }
            // The caller may do anything with an output.
            _ => (
                OutlierEffect { is_needed: outlier.extent >= OutlierExtent::Guard, passed: None },
                Vec::new(),
            ),
        }
    }

    /// Goes back from the uses that need an outlier to the constants.
    fn hazards(mut self) -> HashMap<Op, Refusal> {
        let (mut hazards, mut visited) = (HashMap::new(), HashSet::new());
        while let Some(used) = self.needed.pop() {
            let origin = self.origin_of(used);
            // A node's own constant is the clearest reason.
            if origin.is_none() || !hazards.contains_key(&used.op) {
                hazards.insert(used.op, reason(used.outlier, origin));
            }
            if let Some(holder) = used.holder.filter(|&holder| visited.insert(holder)) {
                self.needed.append(&mut self.holders[holder.0].sources);
            }
        }
        hazards
    }
}

fn reason(outlier: Outlier, origin: Option<Op>) -> Refusal {
    let number = outlier.number;
    let need = match origin {
        None => format!("it needs the constant {number:.1e}"),
        Some(op) => format!("it must receive values like {number:.1e} from {}", describe(op)),
    };
    match outlier.is_tiny() {
        true => refusal!("{need}, and NNPA turns magnitudes below 4.7e-10 into 0"),
        false => refusal!("{need}, and NNPA holds no magnitude above 8.6e9"),
    }
}
