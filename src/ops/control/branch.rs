//! If.

use std::iter::zip;

use itertools::Itertools;

use super::passage::Passage;
use crate::error::{Error, Fault, Result, ensure, invalid};
use crate::ffi::{Block, Op, OpParts, Value};
use crate::ir::{Builder, Comparison, Dim, TensorType, show_shape};
use crate::ops::sequence::{Held, HeldNode};
use crate::ops::{Arm, Exclusion, LEADING_ONES, Objection, Scope, Tensor, TensorBuilder, Walk};

pub(super) fn verify(op: Op) -> Result<()> {
    let wanted = op.results().len();
    for branch in op.blocks() {
        ensure!(branch.arguments().is_empty(), "a branch has inputs, expected none");
        let found = branch.terminator().map_or(0, |terminator| terminator.operands().len());
        ensure!(found == wanted, "a branch has {found} outputs, expected {wanted}");
    }
    Ok(())
}

pub(super) fn lower(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (b, op) = (walk.builder, input.node.op);
    let arms: [Block; 2] = op.blocks().try_into().map_err(|_| invalid!("expected two branches"))?;
    let condition = b.integer("the condition", input.tensor(0)?)?;
    if let Some(fixed) = condition.fixed() {
        return walk.subgraph(arms[usize::from(fixed == 0)], &[]);
    }
    if let Some((arm, reason)) = Arm::excluded_in(op) {
        let is_false = condition.equals(0);
        let avoids_it = if arm == Arm::Then { is_false } else { Dim::ONE - is_false };
        b.require(&avoids_it, || format!("the condition chose {arm}, which cannot run: {reason}"))?;
        return walk.subgraph(arms[arm.other() as usize], &[]);
    }
    match b.ir() {
        Some(ir) => emit(op, walk, arms, &ir, &condition),
        None => infer(op, walk, arms),
    }
}

/// A branch that has been run, and can still be added to.
struct Branch {
    results: Vec<Held>,
    scope: Scope,
}

/// Excludes a branch if it is invalid, or if the two differ in rank.
fn infer(op: Op, walk: &mut Walk<'_>, arms: [Block; 2]) -> Result<Vec<Held>> {
    let (b, outside) = (walk.builder, walk.builder.symbols.count());
    let start = walk.progress();
    let then = walk.attempt(op, arms[0]);
    let middle = walk.progress();
    let otherwise = walk.attempt(op, arms[1]);
    let spans = [[start, middle], [middle, walk.progress()]];

    let is_invalid = |failure: &(Op, Error)| failure.1.fault == Fault::Invalid;
    let invalid = |(node, error): (Op, Error)| (error.message, Objection::Invalid(node));
    let (arm, (reason, objection), results) = match (then, otherwise) {
        (Err(failure), Ok(results)) if is_invalid(&failure) => (Arm::Then, invalid(failure), results),
        (Ok(results), Err(failure)) if is_invalid(&failure) => (Arm::Else, invalid(failure), results),
        (Err((_, error)), _) | (_, Err((_, error))) => return Err(error),
        (Ok(then), Ok(otherwise)) => match uneven(op, [&then, &otherwise]) {
            Some((Arm::Then, why)) => (Arm::Then, why, otherwise),
            Some((Arm::Else, why)) => (Arm::Else, why, then),
            None => {
                let mut branches = [then, otherwise].map(|results| Branch { results, scope: b.scope() });
                let passages = merge(op, b, &mut branches, outside)?;
                let merged: Vec<_> = passages.iter().map(|passage| passage.any_value(b)).try_collect()?;
                branches.iter().for_each(|branch| note_origins(b, &merged, &branch.results));
                return Ok(merged);
            }
        },
    };
    walk.exclude(Exclusion { op, arm, reason, objection }, spans[arm as usize]);
    Ok(results)
}

fn note_origins(b: &TensorBuilder, merged: &[Held], results: &[Held]) {
    for pair in zip(merged, results) {
        if let (Held::Tensor(merged), Held::Tensor(result)) = pair {
            zip(&merged.shape, &result.shape).for_each(|(size, origin)| b.note_origin(size, origin));
        }
    }
}

/// If results differ in rank, the branch to exclude. The one that stays has the declared ranks, or else the
/// lower ones, since a model that tests a size before a Squeeze expects it to be 1.
fn uneven(op: Op, [then, otherwise]: [&[Held]; 2]) -> Option<(Arm, (String, Objection))> {
    let mut differing: Vec<(Value, [&Tensor; 2])> = Vec::new();
    for (result, pair) in zip(op.results(), zip(then, otherwise)) {
        if let (Held::Tensor(one), Held::Tensor(other)) = pair
            && one.rank() != other.rank()
        {
            differing.push((result, [one, other]));
        }
    }
    let (_, example) = differing.first().filter(|_| op.attribute(LEADING_ONES).is_none())?;
    let demerit = |arm: Arm| {
        let ranks = differing.iter().map(|(result, tensors)| (result, tensors[arm as usize].rank()));
        let is_undeclared = |(result, rank): &(&Value, usize)| {
            TensorType::of(result.ty()).is_none_or(|declared| declared.shape.len() != *rank)
        };
        (ranks.clone().filter(is_undeclared).count(), ranks.map(|(_, rank)| rank).sum::<usize>())
    };
    let arm = if demerit(Arm::Then) > demerit(Arm::Else) { Arm::Then } else { Arm::Else };
    let reason = format!(
        "it gives shape {}, and the nodes after it are compiled for rank {}",
        show_shape(&example[arm as usize].shape),
        example[arm.other() as usize].rank()
    );
    let types = differing.iter().map(|(result, tensors)| (*result, tensors[arm as usize].ty()));
    Some((arm, (reason, Objection::OtherRanks(types.collect()))))
}

fn emit(op: Op, walk: &mut Walk<'_>, arms: [Block; 2], ir: &Builder, condition: &Dim) -> Result<Vec<Held>> {
    let (b, outside) = (walk.builder, walk.builder.symbols.count());
    let holds = ir.compare(b.size(ir, condition), Comparison::NotEqual, ir.i64(0));
    let blocks = [(); 2].map(|()| Block::new(&[], ir.location));
    let insides = blocks.map(|block| Builder::at_end(block, ir.location));
    let mut fill = || -> Result<_> {
        let mut run = |arm: usize| -> Result<_> {
            b.nested(insides[arm], || {
                Ok(Branch { results: walk.subgraph(arms[arm], &[])?, scope: b.scope() })
            })
        };
        let mut branches = [run(0)?, run(1)?];
        let passages = merge(op, b, &mut branches, outside)?;
        for (branch, inside) in zip(&branches, &insides) {
            b.resume(&branch.scope, || -> Result<()> {
                let mut values = Vec::new();
                for (passage, result) in zip(&passages, &branch.results) {
                    let sent = zip(passage.types(), passage.send(b, result)?);
                    values.extend(sent.map(|(ty, tensor)| ty.fit(inside, b.value(inside, &tensor))));
                }
                inside.effect("scf.yield", &values, &[]);
                Ok(())
            })?;
        }
        Ok(passages)
    };
    let passages = fill();
    // The op is made even after an error, so that the module owns the blocks and frees them.
    let types = passages.iter().flatten().flat_map(Passage::types);
    let results = types.map(|ty| ty.ty(ir)).collect_vec();
    let parts =
        OpParts { operands: &[holds], results: &results, attributes: &[], regions: &blocks.map(Some) };
    let mut values = ir.create("scf.if", &parts).results().into_iter();
    let receive = |passage: &Passage| {
        passage.receive(b, &passage.types().iter().map(|ty| b.receive(ty, values.next())).collect_vec())
    };
    passages?.iter().map(receive).collect()
}

fn merge(op: Op, b: &TensorBuilder, branches: &mut [Branch; 2], outside: u32) -> Result<Vec<Passage>> {
    let [found, other] = branches.each_ref().map(|branch| branch.results.len());
    ensure!(found == other, "the branches have {found} and {other} outputs");
    if op.attribute(LEADING_ONES).is_some() {
        let [then, otherwise] = branches;
        pad_ranks(b, then, otherwise)?;
        pad_ranks(b, otherwise, then)?;
    }
    let merge = |(position, (then, otherwise))| {
        let merged = Passage::of(then).widened(otherwise, outside);
        merged.map_err(|error| error.about(format!("output {position} of the branches")))
    };
    zip(&branches[0].results, &branches[1].results).enumerate().map(merge).collect()
}

/// Puts ones in front of each shape of `branch` that is shorter than in `other`.
fn pad_ranks(b: &TensorBuilder, branch: &mut Branch, other: &Branch) -> Result<()> {
    for pair in zip(&mut branch.results, &other.results) {
        if let (Held::Tensor(tensor), Held::Tensor(other)) = pair
            && tensor.rank() < other.rank()
        {
            let shape = [vec![Dim::ONE; other.rank() - tensor.rank()], tensor.shape.clone()].concat();
            *tensor = b.resume(&branch.scope, || b.reshape(tensor, &shape))?;
        }
    }
    Ok(())
}
