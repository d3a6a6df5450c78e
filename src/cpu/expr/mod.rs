//! The body of a kernel: scalar expressions over loop counters, with indices in a normal form.

mod affine;
mod builder;
mod runs;

use std::collections::BTreeSet;
use std::ops::Index;

use index_vec::IndexVec;

pub(crate) use self::affine::Affine;
pub(crate) use self::builder::GraphBuilder;
use super::ids::{BufferId, Counter, ExprId, TensorId};
use super::schedule::MOST_SQUARE_LANES;
pub(crate) use crate::ir::TYPICAL_SIZE;
use crate::ir::{Dim, Element, Number, Opcode};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Load {
    pub buffer: BufferId,
    /// In elements.
    pub address: Affine,
    /// A further offset that is not affine.
    pub indirect: Option<ExprId>,
    /// Where this is false the value is zero, and nothing is read.
    pub guard: Option<ExprId>,
}

impl Load {
    /// An unguarded load at an affine address.
    pub fn plain(buffer: BufferId, address: Affine) -> Self {
        Self { buffer, address, indirect: None, guard: None }
    }

    pub fn is_plain(&self) -> bool {
        self.indirect.is_none() && self.guard.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expr {
    /// Of any type but i64.
    Constant(Number),
    Index(Affine),
    Apply(Opcode, Vec<ExprId>),
    /// An element of a tensor that has no layout yet. Fusion inlines it, or lowering turns it into a load.
    Element {
        tensor: TensorId,
        indices: Vec<ExprId>,
        guard: Option<ExprId>,
    },
    Load(Load),
    /// One of several values, by a counter whose loop is unrolled.
    Choose {
        counter: Counter,
        options: Vec<ExprId>,
    },
    /// The counters run outermost first.
    Reduce {
        combiner: Opcode,
        counters: Vec<Counter>,
        value: ExprId,
    },
}

impl Expr {
    pub fn operands(&self) -> Vec<ExprId> {
        match self {
            Expr::Constant(_) | Expr::Index(_) => Vec::new(),
            Expr::Apply(_, operands) | Expr::Choose { options: operands, .. } => operands.clone(),
            Expr::Element { indices, guard, .. } => indices.iter().chain(guard).copied().collect(),
            Expr::Load(load) => load.indirect.iter().chain(&load.guard).copied().collect(),
            Expr::Reduce { value, .. } => vec![*value],
        }
    }

    /// The same expression, with `change` made to each operand in order.
    pub fn map_operands(&self, mut change: impl FnMut(ExprId) -> ExprId) -> Self {
        let mut expr = self.clone();
        let operands: Vec<&mut ExprId> = match &mut expr {
            Expr::Constant(_) | Expr::Index(_) => Vec::new(),
            Expr::Apply(_, operands) | Expr::Choose { options: operands, .. } => {
                operands.iter_mut().collect()
            }
            Expr::Element { indices, guard, .. } => indices.iter_mut().chain(guard).collect(),
            Expr::Load(Load { indirect, guard, .. }) => indirect.iter_mut().chain(guard).collect(),
            Expr::Reduce { value, .. } => vec![value],
        };
        operands.into_iter().for_each(|operand| *operand = change(*operand));
        expr
    }

    /// Whether it is a function such as the exponential, which takes many instructions.
    pub fn is_costly(&self) -> bool {
        use Opcode::{Abs, Ceil, CopySign, Floor, Fma, RoundEven};
        matches!(self, Expr::Apply(opcode, _)
            if opcode.name().starts_with("math.") && ![Abs, Ceil, CopySign, Floor, Fma, RoundEven].contains(opcode))
    }

    pub fn affine(&self) -> Option<&Affine> {
        match self {
            Expr::Index(affine) | Expr::Load(Load { address: affine, .. }) => Some(affine),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OffsetOf {
    Address,
    /// An integer that is computed with, such as a position that a Concat compares.
    Index,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Entry {
    expr: Expr,
    element: Element,
    /// The counters that the value varies with, in order.
    counters: Vec<Counter>,
}

/// Expressions, and the loops that they are evaluated in.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct ExprGraph {
    entries: IndexVec<ExprId, Entry>,
    /// How many steps each loop takes.
    pub extents: IndexVec<Counter, Dim>,
}

impl ExprGraph {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ExprId> + Clone + use<> {
        (0..self.entries.len()).map(ExprId::new)
    }

    /// Those of `counters` that may take more than one step. The others are always 0, and have no loop.
    pub fn moving(&self, counters: impl IntoIterator<Item = Counter>) -> Vec<Counter> {
        counters.into_iter().filter(|&counter| !self.extents[counter].is(1)).collect()
    }

    /// About how many steps a loop takes.
    pub fn length(&self, counter: Counter) -> i64 {
        self.extents[counter].estimate(TYPICAL_SIZE)
    }

    pub fn element(&self, id: ExprId) -> Element {
        self.entries[id].element
    }

    /// The counters that a value varies with, in order.
    pub fn counters(&self, id: ExprId) -> &[Counter] {
        &self.entries[id].counters
    }

    /// How many steps these loops take, one inside another.
    pub fn points(&self, counters: &[Counter]) -> Dim {
        Dim::product(counters.iter().map(|&counter| &self.extents[counter]))
    }

    /// Row-major in the order of `counters`.
    pub fn dense_address(&self, counters: &[Counter]) -> Affine {
        let extents: Vec<_> = counters.iter().map(|&counter| self.extents[counter].clone()).collect();
        Affine::sum_of(counters.iter().copied().zip(Dim::row_major_strides(&extents)))
    }

    /// Each reduction, with its loops.
    pub fn reductions(&self) -> impl Iterator<Item = (ExprId, &[Counter])> {
        self.ids().filter_map(|id| match &self[id] {
            Expr::Reduce { counters, .. } => Some((id, counters.as_slice())),
            _ => None,
        })
    }

    pub fn has_reduction(&self) -> bool {
        self.reductions().next().is_some()
    }

    pub fn loads(&self) -> impl Iterator<Item = (ExprId, &Load)> {
        self.ids().filter_map(|id| if let Expr::Load(load) = &self[id] { Some((id, load)) } else { None })
    }

    pub fn load(&self, id: ExprId) -> &Load {
        let Expr::Load(load) = &self[id] else { unreachable!("the expression is a load") };
        load
    }

    /// `root` and what it is made of, as far down as `descends` allows.
    pub fn needed_by(&self, root: ExprId, descends: impl Fn(&Expr) -> bool) -> BTreeSet<ExprId> {
        let (mut pending, mut needed) = (vec![root], BTreeSet::new());
        while let Some(id) = pending.pop() {
            if needed.insert(id) && descends(&self[id]) {
                pending.extend(self[id].operands());
            }
        }
        needed
    }

    /// Whether `id` is a load whose memory runs along `across`, and jumps along `inner`.
    pub fn is_transposed(&self, id: ExprId, across: Counter, inner: Counter) -> bool {
        let Expr::Load(Load { address, indirect, .. }) = &self[id] else { return false };
        let is_in_sticks = |offset| {
            self.counters(offset).contains(&across)
                && self.step_within_vectors(offset, across, MOST_SQUARE_LANES) == Some(0)
        };
        address.step(across).is(1)
            && address.distance(inner) > 1
            && self.element(id) != Element::Bool
            && indirect.is_none_or(is_in_sticks)
    }

    /// Whether it converts to or from DLFloat16.
    pub fn has_dlfloat16(&self) -> bool {
        self.ids().any(|id| matches!(self[id], Expr::Apply(opcode, _) if opcode.dlfloat16_types().is_some()))
    }

    /// Changes an expression in a way that keeps what its users vary with.
    pub fn replace(&mut self, id: ExprId, expr: Expr) {
        self.entries[id].expr = expr;
    }

    /// The offset of each index and of each load's address, in order.
    pub fn offsets_mut(&mut self) -> impl Iterator<Item = (OffsetOf, &mut Dim)> {
        self.entries.iter_mut().filter_map(|entry| match &mut entry.expr {
            Expr::Index(affine) => Some((OffsetOf::Index, &mut affine.offset)),
            Expr::Load(load) => Some((OffsetOf::Address, &mut load.address.offset)),
            _ => None,
        })
    }

    /// Notes that an expression does not vary with a counter. Those that use it are still taken to.
    pub fn forget_counter(&mut self, id: ExprId, counter: Counter) {
        self.entries[id].counters.retain(|&other| other != counter);
    }

    pub fn retype(&mut self, id: ExprId, element: Element) {
        self.entries[id].element = element;
    }

    /// The value of an integer constant.
    pub fn number_of(&self, id: ExprId) -> Option<i64> {
        match &self[id] {
            Expr::Constant(Number::Int(number)) => Some(*number),
            Expr::Index(affine) if affine.steps.is_empty() => affine.offset.fixed(),
            _ => None,
        }
    }

    /// The loop whose counter an expression is.
    pub fn counter_of(&self, id: ExprId) -> Option<Counter> {
        let &[counter] = self.counters(id) else { return None };
        (self[id] == Expr::Index(Affine::sum_of([(counter, Dim::ONE)]))).then_some(counter)
    }

    /// The parts of an offset `counter / repeats · step`, if the loop has a whole number of such runs.
    pub fn repetition(&self, offset: ExprId) -> Option<(Counter, i64, Dim)> {
        let Expr::Apply(Opcode::MulI, factors) = &self[offset] else { return None };
        let (Expr::Apply(Opcode::DivU, operands), Expr::Index(step)) = (&self[factors[0]], &self[factors[1]])
        else {
            return None;
        };
        let (counter, repeats) = (self.counter_of(operands[0])?, self.number_of(operands[1])?);
        let is_whole = repeats > 0 && self.extents[counter].exact_quotient(&repeats.into()).is_some();
        (is_whole && step.steps.is_empty()).then(|| (counter, repeats, step.offset.clone()))
    }

    /// Leaves `inner` with `steps` steps, and returns a new loop that goes around it.
    pub fn split(&mut self, inner: Counter, steps: i64) -> Counter {
        let outer = self
            .extents
            .push(self.extents[inner].exact_quotient(&steps.into()).expect("the steps divide the loop"));
        self.extents[inner] = steps.into();
        for entry in self.entries.iter_mut().filter(|entry| entry.counters.contains(&inner)) {
            entry.counters.push(outer);
            if let Expr::Index(affine) | Expr::Load(Load { address: affine, .. }) = &mut entry.expr {
                *affine = affine.plus(&Affine::sum_of([(outer, affine.step(inner) * steps)]));
            }
        }
        outer
    }

    /// Whether `outer` and `inner` always move as one counter would.
    pub fn can_merge(&self, outer: Counter, inner: Counter) -> bool {
        self.entries.iter().all(|entry| match &entry.expr {
            Expr::Reduce { counters, .. } => counters.contains(&outer) == counters.contains(&inner),
            expr => expr.affine().is_none_or(|affine| self.is_run(affine, outer, inner)),
        })
    }

    /// Whether a step of `outer` carries on where the steps of `inner` end.
    pub fn is_run(&self, affine: &Affine, outer: Counter, inner: Counter) -> bool {
        affine.step(outer) == affine.step(inner) * &self.extents[inner]
    }

    /// Lets `inner` do the work of both.
    pub fn merge(&mut self, outer: Counter, inner: Counter) {
        self.extents[inner] = self.points(&[outer, inner]);
        self.extents[outer] = Dim::ONE;
        for entry in &mut self.entries {
            entry.counters.retain(|&counter| counter != outer);
            match &mut entry.expr {
                Expr::Index(affine) | Expr::Load(Load { address: affine, .. }) => {
                    affine.steps.remove(&outer);
                }
                Expr::Reduce { counters, .. } => counters.retain(|&counter| counter != outer),
                _ => {}
            }
        }
    }
}

impl Index<ExprId> for ExprGraph {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.entries[id].expr
    }
}
