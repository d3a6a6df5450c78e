//! What kind of work a loop nest does, which is all that fusion goes by.

use crate::ir::{Element, LoopNest, NestKind, Opcode, Term, TermId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NestClass {
    /// One load at affine indices: a transpose, slice, broadcast or reshape.
    View,
    /// Chooses among loads and constants, as padding does. It costs little to repeat.
    Selection,
    Arithmetic,
    /// A sum of products of two loads, each of which is used for several elements.
    Contraction,
    Reduction,
    Update,
}

impl NestClass {
    pub fn of(nest: &LoopNest) -> Self {
        match nest.kind {
            NestKind::Update { .. } => Self::Update,
            NestKind::Reduce { combiner: Opcode::AddF | Opcode::AddI, rank }
                if is_contraction(nest, rank) =>
            {
                Self::Contraction
            }
            NestKind::Reduce { .. } => Self::Reduction,
            NestKind::Map if plain_load_counters(nest, nest.value).is_some() => Self::View,
            NestKind::Map if nest.live_terms().into_iter().all(|term| is_selection(nest, term)) => {
                Self::Selection
            }
            NestKind::Map => Self::Arithmetic,
        }
    }
}

fn is_selection(nest: &LoopNest, term: TermId) -> bool {
    match nest.formula[term] {
        Term::Apply(Opcode::Select, _) => true,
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

fn is_contraction(nest: &LoopNest, rank: usize) -> bool {
    let Term::Apply(Opcode::MulF | Opcode::MulI, factors) = &nest.formula[nest.value] else { return false };
    let counters = |factor: TermId| match &nest.formula[factor] {
        Term::Apply(opcode, operands) if opcode.is_widening() => plain_load_counters(nest, operands[0]),
        _ => plain_load_counters(nest, factor),
    };
    let (Some(left), Some(right)) = (counters(factors[0]), counters(factors[1])) else { return false };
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
