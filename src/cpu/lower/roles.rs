//! Finds the parts of a sum of products, and sees them as a stack of matrix products.

use itertools::Itertools;

use super::draft::Draft;
use crate::cpu::expr::{Expr, ExprGraph, Load};
use crate::cpu::ids::{Counter, ExprId};
use crate::cpu::kernel::Operand;
use crate::cpu::schedule::Tiles;
use crate::error::{Result, ensure, invalid};
use crate::ir::{Element, Opcode};

/// The most fields in one element: the bits of a byte.
const MOST_FIELDS: i64 = 8;

/// A sum whose factors are each made of one unguarded load at an affine address.
#[derive(Clone)]
pub(crate) struct SumOfProducts {
    pub sum: ExprId,
    /// A further sum around it, over blocks of depth. Its loop is the first of `depth`.
    pub total: Option<ExprId>,
    /// All loops of the sums but `field`.
    pub depth: Vec<Counter>,
    /// A loop of the sum that picks the fields of one operand's elements, such as the halves of a byte.
    pub field: Option<Counter>,
    pub operands: [Operand; 2],
}

impl SumOfProducts {
    pub fn of(draft: &Draft) -> Option<Self> {
        let graph = &draft.graph;
        let mut reductions = graph.reductions();
        let ((sum, steps), blocks) = (reductions.next()?, reductions.next());
        let Expr::Reduce { combiner: Opcode::AddF | Opcode::AddI, value, .. } = graph[sum] else {
            return None;
        };
        let Expr::Apply(Opcode::MulF | Opcode::MulI, factors) = &graph[value] else { return None };
        let operands = [operand(graph, factors[0])?, operand(graph, factors[1])?];
        // Packing and blocking change the loads, so no other arithmetic may share them.
        let outside = graph.needed_by(draft.value, |expr| !std::ptr::eq(expr, &graph[sum]));
        let is_usable = |this: Operand, other: Operand| {
            let load = this.load_in(graph);
            let repeats_stack = |(counter, _): (Counter, i64)| {
                draft.loops.contains(&counter) && other.varies_with(graph, counter)
            };
            !outside.contains(&this.load)
                && load.guard.is_none()
                && (load.is_plain()
                    || this.repetition(graph).is_some_and(repeats_stack) && other.load_in(graph).is_plain())
        };
        let [first, second] = operands;
        let field = operands.iter().flat_map(|operand| operand.fields(graph)).at_most_one().ok()?;
        let is_short = |field: Counter| {
            graph.extents[field].fixed().is_some_and(|count| (1..=MOST_FIELDS).contains(&count))
        };
        let mut depth = steps.iter().copied().filter(|&counter| Some(counter) != field).collect_vec();
        if !is_usable(first, second)
            || !is_usable(second, first)
            || depth.is_empty()
            || field.is_some_and(|field| !steps.contains(&field) || !is_short(field))
        {
            return None;
        }
        if let Some((total, loops)) = blocks {
            let are_words = graph.element(total) == Element::F32 && graph.element(sum).bits() == 32;
            let (&[block], &[run], true) = (loops, &depth[..], are_words) else { return None };
            depth = vec![block, run];
        }
        Some(Self { sum, total: blocks.map(|(total, _)| total), depth, field, operands })
    }
}

/// `None` unless the factor is a load of a number, perhaps decoded with the help of nothing else in memory.
fn operand(graph: &ExprGraph, factor: ExprId) -> Option<Operand> {
    let is_load = |id: &ExprId| matches!(graph[*id], Expr::Load(_));
    let parts = graph.needed_by(factor, |expr| !matches!(expr, Expr::Load(_)));
    let load = parts.into_iter().filter(is_load).exactly_one().ok()?;
    let mut id = factor;
    while id != load {
        let Expr::Apply(opcode, operands) = &graph[id] else { return None };
        id = opcode.is_decoding().then_some(operands[0])?;
    }
    (graph.element(load) != Element::Bool).then_some(Operand { load, factor })
}

impl Operand {
    pub fn varies_with(self, graph: &ExprGraph, counter: Counter) -> bool {
        graph.counters(self.load).contains(&counter)
    }

    /// The loops that the factor varies with although its load does not.
    pub fn fields(self, graph: &ExprGraph) -> impl Iterator<Item = Counter> {
        graph.counters(self.factor).iter().copied().filter(move |&counter| !self.varies_with(graph, counter))
    }

    /// The loop along which the load repeats itself, and for how many steps at a time.
    pub fn repetition(self, graph: &ExprGraph) -> Option<(Counter, i64)> {
        graph.repetition(self.load_in(graph).indirect?).map(|(counter, repeats, _)| (counter, repeats))
    }

    /// The integer that the factor widens, and how.
    pub(super) fn extension(self, graph: &ExprGraph) -> Option<(ExprId, Opcode)> {
        match &graph[self.factor] {
            Expr::Apply(how @ (Opcode::ExtendS | Opcode::ExtendU), codes) => Some((codes[0], *how)),
            _ => None,
        }
    }

    /// How the factor widens its load, if that is all it does.
    pub(super) fn plain_extension(self, graph: &ExprGraph) -> Option<Opcode> {
        self.extension(graph).and_then(|(codes, how)| (codes == self.load).then_some(how))
    }
}

/// The parts of a sum of products, seen as a stack of matrix products. See `Tiles` and `SumOfProducts`.
#[derive(Clone)]
pub(crate) struct Roles {
    pub sum: ExprId,
    pub total: Option<ExprId>,
    pub left: Operand,
    pub right: Operand,
    /// The loops over the stack.
    pub outer: Vec<Counter>,
    pub rows: Vec<Counter>,
    pub columns: Vec<Counter>,
    pub depth: Vec<Counter>,
    pub field: Option<Counter>,
}

impl Roles {
    /// The operands are the left and the right. The loops that have no other role are outer.
    pub fn new(draft: &Draft, sum: SumOfProducts, rows: Vec<Counter>, columns: Vec<Counter>) -> Self {
        let SumOfProducts { sum, total, depth, field, operands: [left, right] } = sum;
        let is_outer = |counter: &Counter| !rows.contains(counter) && !columns.contains(counter);
        let outer = draft.loops.iter().copied().filter(is_outer).sorted().collect();
        Self { sum, total, left, right, outer, rows, columns, depth, field }
    }

    pub(super) fn of(draft: &Draft, tiles: &Tiles) -> Result<Self> {
        let graph = &draft.graph;
        let mut sum = SumOfProducts::of(draft)
            .ok_or_else(|| invalid!("tiles need two factors that are unguarded loads at affine indices"))?;
        let [rows, columns, mut depth] =
            [&tiles.rows, &tiles.columns, &tiles.depth].map(|named| graph.moving(named.iter().copied()));
        ensure!(
            depth.iter().sorted().eq(sum.depth.iter().chain(&sum.field).sorted()),
            "depth must list the loops of the sum"
        );
        depth.retain(|&counter| Some(counter) != sum.field);
        ensure!(sum.total.is_none() || depth == sum.depth, "depth must start with the loop over blocks");
        let &column = columns.last().ok_or_else(|| invalid!("columns must have a loop of several steps"))?;
        if sum.operands[0].varies_with(graph, column) {
            sum.operands.reverse();
        }
        let [left, right] = sum.operands;
        ensure!(
            !left.varies_with(graph, column),
            "both operands vary with {column}, so it cannot be the last of columns"
        );
        if let Some(row) = rows.iter().find(|&&row| right.varies_with(graph, row)) {
            return Err(invalid!("the right operand varies with {row}, so that cannot be in rows"));
        }
        ensure!(left.fields(graph).next().is_none(), "only the right operand may be taken apart into fields");
        ensure!(
            !overlaps(graph, right.load_in(graph)),
            "the right operand's windows overlap, so it cannot be packed"
        );
        Ok(Self::new(draft, SumOfProducts { depth, ..sum }, rows, columns))
    }

    /// The order in which tiles store the result.
    pub fn natural_order(&self) -> Vec<Counter> {
        [&self.outer[..], &self.rows, &self.columns].concat()
    }
}

/// Whether a load goes through sliding windows. Packing would store each apart, at many times the size.
pub(crate) fn overlaps(graph: &ExprGraph, load: &Load) -> bool {
    let (counters, length) =
        (load.address.steps.keys().copied(), |counter| graph.length(counter).unsigned_abs());
    let reach = |counter| load.address.distance(counter).saturating_mul(length(counter));
    let span = counters.clone().map(reach).fold(0, u64::saturating_add);
    counters.map(length).fold(1, u64::saturating_mul) / 2 > span
}
