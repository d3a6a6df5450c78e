//! Settles the ranks that depend on a size, and marks the branches that cannot be taken.
//!
//! An If whose branches differ in rank, or a Squeeze without axes, is a *choice*. Inference follows the rank
//! that its result is declared with, and guesses if there is none. Where the guess upsets a later node, the
//! search here declares another rank and infers again.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

use itertools::Itertools;

use super::is_retypable;
use super::leading_ones::Padded;
use crate::error::Result;
use crate::ffi::{Block, Op, Type, Value};
use crate::ir::{Function, TensorType};
use crate::ops::shape::possible_squeezed_ranks;
use crate::ops::{Arm, LEADING_ONES, Objection, OpRecord, Shapes};

/// How many of the choices before a fault are tried, nearest first.
const MOST_SUSPECTS: usize = 6;
/// How many choices may change together to cure one fault.
const MOST_CHANGES: usize = 4;
/// The search infers the model at most this often, and four times more for each choice.
const LEAST_BUDGET: usize = 32;

/// The shapes of the marked module.
pub(super) fn settle(module: Op) -> Result<Shapes> {
    // Users cannot be followed through a call, so there the marks of an earlier run stay.
    let is_whole = |ops: &Vec<Op>| ops.iter().all(|op| op.name() != "func.call");
    let roots = Function::roots(module);
    let ops = roots.iter().map(|root| root.op.descendants()).filter(is_whole).flatten().collect_vec();
    for op in ops.iter().filter(|op| op.name() == "onnx.If" || op.name().starts_with("onnx.Squeeze")) {
        [LEADING_ONES, Arm::Then.mark(), Arm::Else.mark()]
            .into_iter()
            .for_each(|mark| op.remove_attribute(mark));
    }
    let mut shapes = Shapes::infer(module)?;
    let count = choices(&ops, &shapes).len();
    if count > 0 {
        let order = module.descendants().into_iter().zip(0..).collect();
        let mut search = Search { module, roots, ops, order, budget: LEAST_BUDGET + 4 * count };
        shapes = search.run(shapes)?;
        shapes = search.pad(shapes)?;
    }
    for exclusion in &shapes.exclusions {
        exclusion.op.set_attribute(exclusion.arm.mark(), module.context().text(&exclusion.reason));
    }
    if shapes.exclusions.is_empty() { Ok(shapes) } else { Shapes::infer(module) }
}

/// Some results, each with a rank that it could have in place of the inferred one.
type Alternative = Vec<(Value, usize)>;

fn choices(ops: &[Op], shapes: &Shapes) -> HashMap<Op, Vec<Alternative>> {
    let mut choices = HashMap::new();
    for exclusion in &shapes.exclusions {
        if let Objection::OtherRanks(types) = &exclusion.objection {
            choices.insert(
                exclusion.op,
                vec![types.iter().map(|(value, ty)| (*value, ty.shape.len())).collect()],
            );
        }
    }
    let of_squeeze = |op: Op| {
        let result = *op.results().first()?;
        let (ranks, inferred) =
            (possible_squeezed_ranks(&shapes.node(op).ok()?)?, shapes.tensor(result)?.rank());
        let others =
            ranks.rev().filter(|&rank| rank != inferred).map(|rank| vec![(result, rank)]).collect_vec();
        (!others.is_empty()).then_some((op, others))
    };
    choices.extend(
        ops.iter().copied().filter(|op| op.name().starts_with("onnx.Squeeze")).filter_map(of_squeeze),
    );
    choices
}

/// Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    /// Its place in the program.
    first_failure: Option<Reverse<usize>>,
    /// Those whose ranks are not the declared ones.
    wrong_outputs: usize,
    invalid_branches: usize,
}

struct Search {
    module: Op,
    roots: Vec<Function>,
    /// Those whose choices may change, in order.
    ops: Vec<Op>,
    order: HashMap<Op, usize>,
    budget: usize,
}

impl Search {
    fn run(&mut self, mut shapes: Shapes) -> Result<Shapes> {
        // What is not a failure may be the model's own doing, so it is looked into only once.
        let mut seen = HashSet::new();
        loop {
            let fault = match shapes.failures.first() {
                Some(&(op, _)) => Some(op),
                None => self.wrong_outputs(&shapes).chain(invalid_nodes(&shapes)).find(|&op| seen.insert(op)),
            };
            let Some(fault) = fault.filter(|&op| OpRecord::of(op).is_some()) else { return Ok(shapes) };
            match self.cure(fault, &shapes, self.faults(&shapes), &mut Vec::new())? {
                Some(better) => shapes = better,
                None if shapes.failures.is_empty() => {}
                None => return Ok(shapes),
            }
        }
    }

    fn faults(&self, shapes: &Shapes) -> Faults {
        Faults {
            first_failure: shapes.failures.first().map(|failure| Reverse(self.order[&failure.0])),
            wrong_outputs: self.wrong_outputs(shapes).count(),
            invalid_branches: invalid_nodes(shapes).count(),
        }
    }

    /// The nodes that make them.
    fn wrong_outputs(&self, shapes: &Shapes) -> impl Iterator<Item = Op> {
        let outputs = self.roots.iter().flat_map(|root| root.returned().into_iter().zip(root.result_types()));
        outputs.filter_map(|(value, declared)| {
            value.producer().filter(|_| {
                let ranks = TensorType::of(declared).zip(shapes.tensor(value));
                ranks.is_some_and(|(declared, found)| declared.shape.len() != found.rank())
            })
        })
    }

    /// Changes choices before `fault` so that there are fewer faults than `old`, or else changes nothing.
    fn cure(
        &mut self,
        fault: Op,
        shapes: &Shapes,
        old: Faults,
        changed: &mut Vec<Op>,
    ) -> Result<Option<Shapes>> {
        let mut choices = choices(&self.ops, shapes);
        // A Squeeze that compiles keeps its rank, since the outputs' annotations are often stale.
        choices
            .retain(|op, _| !changed.contains(op) && (old.first_failure.is_some() || op.name() == "onnx.If"));
        for op in upstream(fault).filter(|op| choices.contains_key(op)).take(MOST_SUSPECTS).collect_vec() {
            for alternative in &choices[&op] {
                let Some(types) = declarations(alternative, shapes).filter(|_| self.budget > 0) else {
                    continue;
                };
                self.budget -= 1;
                let before = types.iter().map(|(value, _)| (*value, value.ty())).collect_vec();
                types.into_iter().for_each(|(value, ty)| value.set_type(ty));
                let tried = Shapes::infer(self.module)?;
                if self.faults(&tried) < old {
                    return Ok(Some(tried));
                }
                let failed = tried.failures.first().map(|failure| failure.0);
                if let Some(failed) = failed.filter(|_| changed.len() + 1 < MOST_CHANGES) {
                    changed.push(op);
                    let cured = self.cure(failed, &tried, old, changed)?;
                    changed.pop();
                    if cured.is_some() {
                        return Ok(cured);
                    }
                }
                before.into_iter().for_each(|(value, ty)| value.set_type(ty));
            }
        }
        Ok(None)
    }

    /// Marks each choice whose users allow all of its ranks at once.
    fn pad(&self, shapes: Shapes) -> Result<Shapes> {
        let (choices, mut padded) = (choices(&self.ops, &shapes), Padded::new(&shapes, &self.order));
        let mut marked = Vec::new();
        for (op, alternatives) in self.ops.iter().filter_map(|op| Some((*op, choices.get(op)?))) {
            let highest =
                |&(value, rank): &(Value, usize)| Some((value, shapes.tensor(value)?.rank().max(rank)));
            if padded.try_add(alternatives[0].iter().filter_map(highest)) {
                op.set_attribute(LEADING_ONES, op.context().unit());
                marked.push(op);
            }
        }
        if marked.is_empty() {
            return Ok(shapes);
        }
        let tried = Shapes::infer(self.module)?;
        if self.faults(&tried) <= self.faults(&shapes) {
            return Ok(tried);
        }
        marked.into_iter().for_each(|op| op.remove_attribute(LEADING_ONES));
        Ok(shapes)
    }
}

fn invalid_nodes(shapes: &Shapes) -> impl Iterator<Item = Op> {
    shapes.exclusions.iter().filter_map(|exclusion| match exclusion.objection {
        Objection::Invalid(node) => Some(node),
        Objection::OtherRanks(_) => None,
    })
}

/// The types that make inference choose an alternative, unless a user needs the old ones.
fn declarations(alternative: &Alternative, shapes: &Shapes) -> Option<Vec<(Value, Type)>> {
    let declare = |&(value, rank): &(Value, usize)| {
        let element = shapes.tensor(value).filter(|_| is_retypable(value))?.element;
        Some((value, TensorType { element, shape: vec![None; rank] }.ty(value.ty().context())))
    };
    alternative.iter().map(declare).collect()
}

/// An op, and those that its inputs come from, nearest first.
fn upstream(start: Op) -> impl Iterator<Item = Op> {
    let (mut pending, mut seen) = (VecDeque::from([start]), HashSet::from([start]));
    std::iter::from_fn(move || {
        let op = pending.pop_front()?;
        let makers = sources(op).filter_map(|value| value.producer().or_else(|| value.block()?.parent()));
        pending.extend(makers.filter(|maker| maker.name() != "func.func" && seen.insert(*maker)));
        Some(op)
    })
}

/// An op's operands, and what its regions yield.
pub(super) fn sources(op: Op) -> impl Iterator<Item = Value> {
    let yielded = op.blocks().into_iter().filter_map(Block::terminator).flat_map(Op::operands);
    op.operands().into_iter().chain(yielded)
}
