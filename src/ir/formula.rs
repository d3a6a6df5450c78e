//! The body of a loop nest, as scalar terms with no repeats.

use std::collections::HashMap;
use std::ops::Index;

use index_vec::{IndexVec, define_index_type, index_vec};

use super::{Dim, Element, Number, Opcode};
use crate::ffi::AffineIndex;

define_index_type! {
    /// A term of a [`Formula`]. Operands always come before their users.
    pub(crate) struct TermId = usize;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Constant(Number),
    /// The counter of a loop, as an i64.
    Counter(usize),
    /// An i64 that is the same throughout the nest.
    Size(Dim),
    Apply(Opcode, Vec<TermId>),
    /// An element of one of the nest's sources. Where `guard` is false it is zero, and not read.
    Load {
        source: usize,
        indices: Vec<TermId>,
        guard: Option<TermId>,
    },
}

impl Term {
    pub fn operands(&self) -> Vec<TermId> {
        match self {
            Term::Apply(_, operands) => operands.clone(),
            Term::Load { indices, guard, .. } => indices.iter().chain(guard).copied().collect(),
            Term::Constant(_) | Term::Counter(_) | Term::Size(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Formula {
    terms: IndexVec<TermId, (Term, Element)>,
    positions: HashMap<(Term, Element), TermId>,
}

impl Formula {
    /// Adds a term, or finds an equal or simpler one.
    pub fn add(&mut self, term: Term, element: Element) -> TermId {
        let element = element.signless();
        let term = match term {
            Term::Constant(number) => Term::Constant(element.fit(number)),
            Term::Size(dim) => dim.fixed().map_or(Term::Size(dim), |value| Term::Constant(value.into())),
            Term::Load { source, indices, guard } => Term::Load {
                source,
                indices,
                guard: guard.filter(|&guard| self.constant(guard) != Some(Number::Int(1))),
            },
            Term::Apply(opcode, operands) => {
                let numbers: Vec<_> = operands.iter().map(|&operand| self.constant(operand)).collect();
                if let Some(same) = opcode.passed_through(&numbers, element) {
                    return operands[same];
                }
                if let (Opcode::TruncateF, Term::Apply(Opcode::ExtendF, inner)) = (opcode, &self[operands[0]])
                    && self.element(inner[0]) == element
                {
                    return inner[0];
                }
                let numbers: Option<Vec<_>> = numbers.into_iter().collect();
                let folded =
                    numbers.and_then(|numbers| opcode.evaluate(&numbers, self.element(operands[0]), element));
                folded.map_or(Term::Apply(opcode, operands), Term::Constant)
            }
            Term::Counter(_) => term,
        };
        *self.positions.entry((term, element)).or_insert_with_key(|entry| self.terms.push(entry.clone()))
    }

    /// Signless.
    pub fn element(&self, id: TermId) -> Element {
        self.terms[id].1
    }

    pub fn constant(&self, id: TermId) -> Option<Number> {
        if let Term::Constant(number) = self[id] { Some(number) } else { None }
    }

    /// The terms that `roots` depend on, themselves included, operands first.
    pub fn needed_by(&self, roots: &[TermId]) -> Vec<TermId> {
        let mut is_needed: IndexVec<TermId, bool> = index_vec![false; self.terms.len()];
        roots.iter().for_each(|&root| is_needed[root] = true);
        for id in self.terms.indices().rev() {
            if is_needed[id] {
                self[id].operands().into_iter().for_each(|operand| is_needed[operand] = true);
            }
        }
        self.terms.indices().filter(|&id| is_needed[id]).collect()
    }

    /// The term as a sum of counters with fixed coefficients, if it is one.
    pub fn affine(&self, id: TermId) -> Option<AffineIndex> {
        match &self[id] {
            Term::Constant(Number::Int(offset)) => Some(AffineIndex { terms: Vec::new(), offset: *offset }),
            Term::Counter(position) => Some(AffineIndex::dim(*position)),
            Term::Apply(Opcode::AddI, operands) => {
                let (a, b) = (self.affine(operands[0])?, self.affine(operands[1])?);
                Some(AffineIndex {
                    terms: [a.terms, b.terms].concat(),
                    offset: a.offset.checked_add(b.offset)?,
                })
            }
            Term::Apply(Opcode::MulI, operands) => {
                let (index, scale) = (self.affine(operands[0])?, self.constant(operands[1])?.as_i64());
                let terms = index.terms.iter().map(|&(dim, by)| Some((dim, by.checked_mul(scale)?)));
                Some(AffineIndex {
                    terms: terms.collect::<Option<_>>()?,
                    offset: index.offset.checked_mul(scale)?,
                })
            }
            _ => None,
        }
    }
}

impl Index<TermId> for Formula {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.terms[id].0
    }
}

impl Opcode {
    /// The operand that the result always equals, given those that are constant.
    pub fn passed_through(self, operands: &[Option<Number>], element: Element) -> Option<usize> {
        let find = |number: Number| operands.iter().position(|&operand| operand == Some(element.fit(number)));
        let second_is = |number: Number| (operands[1] == Some(element.fit(number))).then_some(0);
        let other_than = |number: Number| find(number).map(|position| 1 - position);
        match self {
            Self::AddI | Self::Or | Self::Xor => other_than(Number::Int(0)),
            Self::SubI => second_is(Number::Int(0)),
            Self::MulI => find(Number::Int(0)).or_else(|| other_than(Number::Int(1))),
            Self::MulF => other_than(Number::Int(1)),
            Self::And => find(Number::Int(0)).or_else(|| other_than(Number::Int(-1))),
            Self::DivS | Self::DivU | Self::DivF => second_is(Number::Int(1)),
            Self::Select => operands[0].map(|condition| if condition.as_i64() != 0 { 1 } else { 2 }),
            _ => None,
        }
    }
}
