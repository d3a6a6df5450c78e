//! Finds the offsets that divide a loop's counter, and yet let a vector be read or written in one piece.
//!
//! Column `c` of a tensor in sticks is at `c + c / 64 · stride`. A vector of 8 lanes that starts at a multiple
//! of 8 never crosses a multiple of 64, so all its lanes have the quotient of the first.

use std::collections::HashMap;

use super::{Expr, ExprGraph};
use crate::cpu::ids::{Counter, ExprId};
use crate::ir::{Dim, Opcode};

/// How an integer changes across the lanes of a vector.
#[derive(Clone, Copy)]
struct Run {
    /// From each lane to the next.
    step: i64,
    /// Whether its value in the first lane is a multiple of the number of lanes.
    is_aligned: bool,
}

impl ExprGraph {
    /// What `offset` grows by from lane to lane, if that is the same throughout each vector of `lanes` steps of
    /// `counter` that starts at a multiple of `lanes`.
    pub fn step_within_vectors(&self, offset: ExprId, counter: Counter, lanes: i64) -> Option<i64> {
        let is_multiple = |size: &Dim| size.exact_quotient(&lanes.into()).is_some();
        let mut runs = HashMap::<ExprId, Run>::new();
        for id in self.needed_by(offset, |expr| matches!(expr, Expr::Apply(..))) {
            let of = |operand: &ExprId| runs.get(operand).copied();
            let size = |operand: &ExprId| self[*operand].affine().filter(|size| size.steps.is_empty());
            let run = || match &self[id] {
                Expr::Index(index) => {
                    let others = index.steps.iter().filter(|(other, _)| **other != counter);
                    let is_aligned = others.map(|(_, step)| step).chain([&index.offset]).all(is_multiple);
                    Some(Run { step: index.step(counter).fixed()?, is_aligned })
                }
                Expr::Apply(Opcode::AddI, addends) => {
                    let (first, second) = (of(&addends[0])?, of(&addends[1])?);
                    let is_aligned = first.is_aligned && second.is_aligned;
                    Some(Run { step: first.step.checked_add(second.step)?, is_aligned })
                }
                Expr::Apply(Opcode::MulI, factors) if matches!(self[factors[1]], Expr::Index(_)) => {
                    let (run, factor) = (of(&factors[0])?, &size(&factors[1])?.offset);
                    let step = (factor * run.step).fixed()?;
                    Some(Run { step, is_aligned: run.is_aligned || is_multiple(factor) })
                }
                Expr::Apply(Opcode::DivU, operands) => {
                    let (run, divisor) = (of(&operands[0])?, self.number_of(operands[1])?);
                    let is_shared = run.step == 0 || run.step == 1 && run.is_aligned && divisor % lanes == 0;
                    is_shared.then_some(Run { step: 0, is_aligned: false })
                }
                _ => None,
            };
            let is_still = !self.counters(id).contains(&counter);
            let found = run().or(is_still.then_some(Run { step: 0, is_aligned: false }));
            runs.extend(found.map(|run| (id, run)));
        }
        Some(runs.get(&offset)?.step)
    }
}
