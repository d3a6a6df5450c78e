//! The body of a kernel: scalar expressions over loop counters, with indices in a normal form.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{Deref, Index};

use super::TensorId;
use crate::ir::{Dim, Element, Id, Number, Opcode};

/// A position in `Graph::extents`.
pub(super) type Counter = usize;

/// What cost estimates take a size to be that is only known at run time.
pub(crate) const TYPICAL_SIZE: i64 = 128;

/// `offset + Σ counter · step`. No step is zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Affine {
    pub steps: BTreeMap<Counter, Dim>,
    pub offset: Dim,
}

impl Affine {
    pub fn constant(offset: impl Into<Dim>) -> Self {
        Self { steps: BTreeMap::new(), offset: offset.into() }
    }

    pub fn sum_of(steps: impl IntoIterator<Item = (Counter, Dim)>) -> Self {
        Self { steps: steps.into_iter().filter(|(_, step)| !step.is(0)).collect(), offset: Dim::ZERO }
    }

    pub fn step(&self, counter: Counter) -> Dim {
        self.steps.get(&counter).cloned().unwrap_or(Dim::ZERO)
    }

    /// The distance between neighbours along `counter`, for ordering loops.
    pub fn distance(&self, counter: Counter) -> u64 {
        self.step(counter).estimate(TYPICAL_SIZE).unsigned_abs()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let counters = self.steps.keys().chain(other.steps.keys());
        let steps = counters.map(|&counter| (counter, self.step(counter) + other.step(counter)));
        Self { offset: &self.offset + &other.offset, ..Self::sum_of(steps) }
    }

    pub fn times(&self, factor: &Dim) -> Self {
        let steps = self.steps.iter().map(|(&counter, step)| (counter, step * factor));
        Self { offset: &self.offset * factor, ..Self::sum_of(steps) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Load {
    /// A position among the kernel's buffers.
    pub buffer: usize,
    /// In elements.
    pub address: Affine,
    /// A further offset that is not affine.
    pub indirect: Option<Id>,
    /// Where this is false the value is zero, and nothing is read.
    pub guard: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Expr {
    /// Of any type but i64.
    Constant(Number),
    Index(Affine),
    Apply(Opcode, Vec<Id>),
    /// An element of a tensor that has no layout yet. Planning turns it into a load, or inlines it.
    Element {
        tensor: TensorId,
        indices: Vec<Id>,
        guard: Option<Id>,
    },
    Load(Load),
    /// One of several values, by a counter whose loop is unrolled.
    Choose {
        counter: Counter,
        options: Vec<Id>,
    },
    /// The counters run outermost first.
    Reduce {
        combiner: Opcode,
        counters: Vec<Counter>,
        value: Id,
    },
}

impl Expr {
    pub fn operands(&self) -> Vec<Id> {
        match self {
            Expr::Constant(_) | Expr::Index(_) => Vec::new(),
            Expr::Apply(_, operands) | Expr::Choose { options: operands, .. } => operands.clone(),
            Expr::Element { indices, guard, .. } => indices.iter().chain(guard).copied().collect(),
            Expr::Load(load) => load.indirect.iter().chain(&load.guard).copied().collect(),
            Expr::Reduce { value, .. } => vec![*value],
        }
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

#[derive(Clone, PartialEq, Eq, Hash)]
struct Entry {
    expr: Expr,
    element: Element,
    /// The counters that the value varies with, in order.
    counters: Vec<Counter>,
}

/// Operands come before their users.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Graph {
    entries: Vec<Entry>,
    pub extents: Vec<Dim>,
}

impl Graph {
    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.entries.len()
    }

    pub fn element(&self, id: Id) -> Element {
        self.entries[id].element
    }

    pub fn counters(&self, id: Id) -> &[Counter] {
        &self.entries[id].counters
    }

    pub fn points(&self, counters: &[Counter]) -> Dim {
        Dim::product(counters.iter().map(|&counter| &self.extents[counter]))
    }

    /// Row-major in the order of `counters`.
    pub fn dense_address(&self, counters: &[Counter]) -> Affine {
        let extents: Vec<_> = counters.iter().map(|&counter| self.extents[counter].clone()).collect();
        Affine::sum_of(counters.iter().copied().zip(Dim::row_major_strides(&extents)))
    }

    pub fn has_reduction(&self) -> bool {
        self.ids().any(|id| matches!(self[id], Expr::Reduce { .. }))
    }

    pub fn loads(&self) -> impl Iterator<Item = (Id, &Load)> {
        self.ids().filter_map(|id| if let Expr::Load(load) = &self[id] { Some((id, load)) } else { None })
    }

    pub fn load(&self, id: Id) -> &Load {
        let Expr::Load(load) = &self[id] else { unreachable!("the expression is a load") };
        load
    }

    /// `root` and what it is made of, as far down as `descends` allows.
    pub fn needed_by(&self, root: Id, descends: impl Fn(&Expr) -> bool) -> BTreeSet<Id> {
        let (mut pending, mut needed) = (vec![root], BTreeSet::new());
        while let Some(id) = pending.pop() {
            if needed.insert(id) && descends(&self[id]) {
                pending.extend(self[id].operands());
            }
        }
        needed
    }

    /// Whether `id` is a load whose memory runs along `across`, and jumps along `inner`.
    pub fn is_transposed(&self, id: Id, across: Counter, inner: Counter) -> bool {
        matches!(&self[id], Expr::Load(Load { address, indirect: None, .. })
            if address.step(across).is(1) && address.distance(inner) > 1 && self.element(id) != Element::Bool)
    }

    /// Changes an expression in a way that keeps what its users vary with.
    pub fn replace(&mut self, id: Id, expr: Expr) {
        self.entries[id].expr = expr;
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

impl Index<Id> for Graph {
    type Output = Expr;

    fn index(&self, id: Id) -> &Expr {
        &self.entries[id].expr
    }
}

/// A graph that is being added to. Equal expressions share an id.
#[derive(Default)]
pub(super) struct GraphBuilder {
    graph: Graph,
    ids: HashMap<(Expr, Element), Id>,
}

impl GraphBuilder {
    pub fn over(extents: Vec<Dim>) -> Self {
        Self { graph: Graph { entries: Vec::new(), extents }, ids: HashMap::new() }
    }

    pub fn finish(self) -> Graph {
        self.graph
    }

    pub fn new_counter(&mut self, extent: &Dim) -> Counter {
        self.graph.extents.push(extent.clone());
        self.graph.extents.len() - 1
    }

    pub fn counter(&mut self, counter: Counter) -> Id {
        let step = (!self.extents[counter].is(1)).then_some((counter, Dim::ONE));
        self.index(Affine::sum_of(step))
    }

    pub fn index(&mut self, affine: Affine) -> Id {
        self.add(Expr::Index(affine), Element::I64)
    }

    pub fn number(&mut self, element: Element, number: Number) -> Id {
        match element {
            Element::I64 => self.index(Affine::constant(number.as_i64())),
            _ => self.add(Expr::Constant(element.fit(number)), element),
        }
    }

    /// Keeps affine arithmetic in its normal form.
    pub fn apply(&mut self, opcode: Opcode, operands: &[Id], element: Element) -> Id {
        if let &[left, right] = operands
            && let (Expr::Index(left), Expr::Index(right)) = (&self[left], &self[right])
        {
            let folded = match opcode {
                Opcode::AddI => Some(left.plus(right)),
                Opcode::SubI => Some(left.plus(&right.times(&Dim::from(-1)))),
                Opcode::MulI if right.steps.is_empty() => Some(left.times(&right.offset)),
                Opcode::MulI if left.steps.is_empty() => Some(right.times(&left.offset)),
                _ => None,
            };
            if let Some(folded) = folded {
                return self.index(folded);
            }
        }
        self.add(Expr::Apply(opcode, operands.to_vec()), element)
    }

    /// Copies an expression of `from`, with `change` made to every index and address. `copied` holds
    /// the new id of each expression that has one.
    pub fn import(
        &mut self,
        from: &Graph,
        id: Id,
        copied: &mut HashMap<Id, Id>,
        change: &dyn Fn(&Affine) -> Affine,
    ) -> Id {
        if let Some(&copy) = copied.get(&id) {
            return copy;
        }
        let mut expr = from[id].clone();
        let operands: Vec<&mut Id> = match &mut expr {
            Expr::Constant(_) => Vec::new(),
            Expr::Index(affine) => {
                *affine = change(affine);
                Vec::new()
            }
            Expr::Load(Load { address, indirect, guard, .. }) => {
                *address = change(address);
                indirect.iter_mut().chain(guard).collect()
            }
            Expr::Apply(_, operands) | Expr::Choose { options: operands, .. } => {
                operands.iter_mut().collect()
            }
            Expr::Element { indices, guard, .. } => indices.iter_mut().chain(guard).collect(),
            Expr::Reduce { value, .. } => vec![value],
        };
        operands.into_iter().for_each(|operand| *operand = self.import(from, *operand, copied, change));
        let copy = self.add(expr, from.element(id));
        copied.insert(id, copy);
        copy
    }

    pub fn add(&mut self, expr: Expr, element: Element) -> Id {
        let graph = &mut self.graph;
        *self.ids.entry((expr, element)).or_insert_with_key(|(expr, _)| {
            let mut counters: Vec<_> =
                expr.operands().into_iter().flat_map(|operand| graph.counters(operand).to_vec()).collect();
            counters.extend(expr.affine().into_iter().flat_map(|affine| affine.steps.keys()));
            match expr {
                Expr::Reduce { counters: bound, .. } => counters.retain(|counter| !bound.contains(counter)),
                Expr::Choose { counter, .. } => counters.push(*counter),
                _ => {}
            }
            counters.sort_unstable();
            counters.dedup();
            graph.entries.push(Entry { expr: expr.clone(), element, counters });
            graph.entries.len() - 1
        })
    }
}

impl Deref for GraphBuilder {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}
