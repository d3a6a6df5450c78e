//! What kind of work a loop nest does, which is all that fusion goes by.

use index_vec::IndexVec;
use itertools::Itertools;

use crate::cpu::dataflow::{Dataflow, TensorDef};
use crate::cpu::fused::Conversion;
use crate::cpu::ids::TensorId;
use crate::ir::{Element, LoopNest, NestKind, Opcode, Term, TermId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NestClass {
    /// One load at affine indices: a transpose, slice, broadcast or reshape.
    View,
    /// A view that repeats each step of this axis, as grouped heads do their keys, or an enlarged image its pixels.
    Repetition(usize),
    /// A load from sticks, as f32. It costs little more than any other load.
    Decoding,
    /// Chooses among loads and constants, as padding does, or flips a sign. It costs little to repeat.
    Selection,
    Arithmetic,
    /// A sum of products of two loads, each of which is used for several elements. Or a sum over `Blocks`.
    Contraction,
    /// The sums of products of each block of a contraction's depth, which are scaled and added up.
    Blocks,
    Reduction,
    Update,
    /// Stores each element of its source at indices of its own, as into sticks.
    Placing,
}

impl NestClass {
    /// `None` for a tensor that no nest makes. `users` counts the nests that read each, and one more if it
    /// must be stored.
    pub fn of_all(flow: &Dataflow, users: &IndexVec<TensorId, usize>) -> IndexVec<TensorId, Option<Self>> {
        let mut classes: IndexVec<_, _> =
            flow.tensors.iter().map(|of| Some(Self::of(of.nest()?.0))).collect();
        for total in flow.tensors.indices() {
            let Some(blocks) = summed_blocks(flow, total) else { continue };
            if users[blocks] == 1 && flow.are_in_one_block(blocks, total) {
                (classes[blocks], classes[total]) = (Some(Self::Blocks), Some(Self::Contraction));
            }
        }
        classes
    }

    fn of(nest: &LoopNest) -> Self {
        match nest.kind {
            NestKind::Update { .. } => Self::Update,
            NestKind::Place { .. } => Self::Placing,
            NestKind::Reduce { combiner: Opcode::AddF | Opcode::AddI, rank }
                if is_contraction(nest, rank) =>
            {
                Self::Contraction
            }
            NestKind::Reduce { .. } => Self::Reduction,
            NestKind::Map if plain_load_counters(nest, nest.value).is_some() => Self::View,
            NestKind::Map if is_decoding(nest) => Self::Decoding,
            NestKind::Map if nest.live_terms().into_iter().all(|term| is_selection(nest, term)) => {
                Self::Selection
            }
            NestKind::Map => repeated_axis(nest).map_or(Self::Arithmetic, Self::Repetition),
        }
    }
}

fn is_decoding(nest: &LoopNest) -> bool {
    matches!(&nest.formula[nest.value], Term::Apply(Opcode::Decode, codes)
        if matches!(nest.formula[codes[0]], Term::Load { .. }))
}

/// The conversion to or from sticks that these tensors' nests make, if they do nothing else but copy.
pub(super) fn lone_conversion(flow: &Dataflow, members: &[&TensorDef]) -> Option<Conversion> {
    let mut found = None;
    for member in members {
        let (nest, sources) = member.nest()?;
        let mut value = nest.value;
        while let Term::Apply(Opcode::ExtendF | Opcode::TruncateF, operands) = &nest.formula[value] {
            value = operands[0];
        }
        let is_reshape = member.op.is_some_and(|op| op.name() == "tensor.reshape");
        let is_copy = plain_load_counters(nest, value).is_some_and(|counters| counters.is_sorted())
            && flow.tensors[sources[0]].count() == member.count();
        match (&nest.kind, &nest.formula[value]) {
            (NestKind::Place { .. }, _) if !reads_its_indices(nest) => found = Some(Conversion::Stick),
            (NestKind::Map, _) if is_decoding(nest) => found = found.or(Some(Conversion::Unstick)),
            (NestKind::Map, Term::Apply(Opcode::Encode | Opcode::EncodeSaturating, _)) => {}
            (NestKind::Map, _) if is_copy || is_reshape => {}
            _ => return None,
        }
    }
    found
}

/// Whether a nest stores at indices that come from data, as a sort does and no conversion.
fn reads_its_indices(nest: &LoopNest) -> bool {
    let NestKind::Place { indices } = &nest.kind else { return false };
    nest.formula.needed_by(indices).into_iter().any(|term| matches!(nest.formula[term], Term::Load { .. }))
}

fn is_selection(nest: &LoopNest, term: TermId) -> bool {
    match nest.formula[term] {
        Term::Apply(Opcode::Select | Opcode::NegF, _) => true,
        Term::Apply(
            Opcode::CompareSigned(_) | Opcode::AddI | Opcode::SubI | Opcode::MulI | Opcode::And,
            _,
        ) => {
            let is_about_indices = |term| matches!(nest.formula.element(term), Element::I64 | Element::Bool);
            nest.formula[term].operands().into_iter().all(is_about_indices)
        }
        Term::Apply(..) => false,
        _ => true,
    }
}

/// The axis whose counter a view divides by a constant.
fn repeated_axis(nest: &LoopNest) -> Option<usize> {
    let Term::Load { indices, guard: None, .. } = &nest.formula[nest.value] else { return None };
    let index = indices.iter().filter(|&&index| affine_counters(nest, index).is_none()).exactly_one().ok()?;
    let Term::Apply(Opcode::DivU, operands) = &nest.formula[*index] else { return None };
    let Term::Counter(axis) = nest.formula[operands[0]] else { return None };
    nest.formula.constant(operands[1]).map(|_| axis)
}

/// The source of `total` that has a sum of products with weights for each of its terms, if `total` is a
/// sum over one loop.
fn summed_blocks(flow: &Dataflow, total: TensorId) -> Option<TensorId> {
    let (nest, sources) = flow.tensors[total].nest()?;
    let NestKind::Reduce { combiner: Opcode::AddF, rank } = nest.kind else { return None };
    nest.extents[rank..].iter().filter(|extent| !extent.is(1)).exactly_one().ok()?;
    let has_blocks = |source: TensorId| {
        let Some((blocks, _)) = flow.tensors[source].nest() else { return false };
        let NestKind::Reduce { combiner: Opcode::AddF | Opcode::AddI, rank } = blocks.kind else {
            return false;
        };
        let has_own_axis = |[left, right]: [Vec<usize>; 2]| {
            (0..rank).any(|axis| left.contains(&axis) != right.contains(&axis))
        };
        blocks.shape() == nest.extents
            && blocks.extents[rank..].iter().any(|extent| !extent.is(1))
            && factor_counters(blocks).is_some_and(has_own_axis)
    };
    let loads = nest.live_terms().into_iter().filter_map(|term| match &nest.formula[term] {
        Term::Load { source, indices, guard } if has_blocks(sources[*source]) => {
            Some((*source, indices, guard))
        }
        _ => None,
    });
    let (source, indices, guard) = loads.exactly_one().ok()?;
    let is_own = |(axis, &index): (usize, &TermId)| {
        nest.extents[axis].is(1) || nest.formula[index] == Term::Counter(axis)
    };
    (guard.is_none() && indices.iter().enumerate().all(is_own)).then_some(sources[source])
}

/// The counters of both loads, if the nest's value is the product of two that are plain, and perhaps decoded.
fn factor_counters(nest: &LoopNest) -> Option<[Vec<usize>; 2]> {
    let Term::Apply(Opcode::MulF | Opcode::MulI, factors) = &nest.formula[nest.value] else { return None };
    let counters = |mut term: TermId| {
        let is_load = |term: &TermId| matches!(nest.formula[*term], Term::Load { .. });
        nest.formula.needed_by(&[term]).into_iter().filter(is_load).exactly_one().ok()?;
        while let Term::Apply(opcode, operands) = &nest.formula[term] {
            term = opcode.is_decoding().then_some(operands[0])?;
        }
        plain_load_counters(nest, term)
    };
    Some([counters(factors[0])?, counters(factors[1])?])
}

fn is_contraction(nest: &LoopNest, rank: usize) -> bool {
    let Some([left, right]) = factor_counters(nest) else { return false };
    let own =
        |these: &[usize], those: &[usize]| these.iter().any(|axis| *axis < rank && !those.contains(axis));
    let is_only_batched = left.iter().any(|axis| *axis < rank && right.contains(axis));
    let has_depth = nest.extents[rank..].iter().any(|extent| !extent.is(1));
    // With a shared axis and nothing of its own, an operand is a depthwise filter.
    let is_depthwise = is_only_batched && nest.extents.len() > rank + 1;
    has_depth
        && if is_depthwise {
            own(&left, &right) && own(&right, &left)
        } else {
            own(&left, &right) || own(&right, &left)
        }
}

/// The counters in the indices of `term`, if it is an unguarded load at affine indices.
fn plain_load_counters(nest: &LoopNest, term: TermId) -> Option<Vec<usize>> {
    let Term::Load { indices, guard: None, .. } = &nest.formula[term] else { return None };
    let counters = indices.iter().map(|&index| affine_counters(nest, index));
    Some(counters.collect::<Option<Vec<_>>>()?.concat())
}

fn affine_counters(nest: &LoopNest, term: TermId) -> Option<Vec<usize>> {
    match &nest.formula[term] {
        Term::Constant(_) | Term::Size(_) => Some(Vec::new()),
        Term::Counter(counter) => Some(vec![*counter]),
        Term::Apply(opcode @ (Opcode::AddI | Opcode::SubI | Opcode::MulI), operands) => {
            let (left, right) = (affine_counters(nest, operands[0])?, affine_counters(nest, operands[1])?);
            (*opcode != Opcode::MulI || left.is_empty() || right.is_empty()).then(|| [left, right].concat())
        }
        _ => None,
    }
}
