//! Adds expressions to a graph, in their normal form.

use std::collections::HashMap;
use std::ops::Deref;

use index_vec::IndexVec;

use super::{Affine, Entry, Expr, ExprGraph, Load};
use crate::cpu::ids::{Counter, ExprId};
use crate::ir::{Dim, Element, Number, Opcode};

/// A graph that is being added to. Equal expressions share an id.
#[derive(Default)]
pub(crate) struct GraphBuilder {
    graph: ExprGraph,
    ids: HashMap<(Expr, Element), ExprId>,
}

impl GraphBuilder {
    pub fn over(extents: impl IntoIterator<Item = Dim>) -> Self {
        let extents = extents.into_iter().collect();
        Self { graph: ExprGraph { entries: IndexVec::new(), extents }, ids: HashMap::new() }
    }

    pub fn finish(self) -> ExprGraph {
        self.graph
    }

    pub fn new_counter(&mut self, extent: &Dim) -> Counter {
        self.graph.extents.push(extent.clone())
    }

    pub fn set_extent(&mut self, counter: Counter, extent: Dim) {
        self.graph.extents[counter] = extent;
    }

    pub fn counter(&mut self, counter: Counter) -> ExprId {
        let step = (!self.extents[counter].is(1)).then_some((counter, Dim::ONE));
        self.index(Affine::sum_of(step))
    }

    pub fn index(&mut self, affine: Affine) -> ExprId {
        self.add(Expr::Index(affine), Element::I64)
    }

    pub fn number(&mut self, element: Element, number: Number) -> ExprId {
        match element {
            Element::I64 => self.index(Affine::constant(number.as_i64())),
            _ => self.add(Expr::Constant(element.fit(number)), element),
        }
    }

    /// Keeps affine arithmetic in its normal form.
    pub fn apply(&mut self, opcode: Opcode, operands: &[ExprId], element: Element) -> ExprId {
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
        // Codes that only move from sticks to sticks are never converted.
        if let (Opcode::Encode | Opcode::EncodeSaturating, Expr::Apply(Opcode::Decode, codes)) =
            (opcode, &self[operands[0]])
        {
            return codes[0];
        }
        self.add(Expr::Apply(opcode, operands.to_vec()), element)
    }

    /// Adds an expression whose operands may have become affine, so that it may fold.
    pub fn add_folding(&mut self, expr: Expr, element: Element) -> ExprId {
        match expr {
            Expr::Apply(opcode, operands) => self.apply(opcode, &operands, element),
            other => self.add(other, element),
        }
    }

    /// Copies an expression of `from`, with `change` made to every index and address. `copied` holds
    /// the new id of each expression that has one.
    pub fn import(
        &mut self,
        from: &ExprGraph,
        id: ExprId,
        copied: &mut HashMap<ExprId, ExprId>,
        change: &dyn Fn(&Affine) -> Affine,
    ) -> ExprId {
        if let Some(&copy) = copied.get(&id) {
            return copy;
        }
        let mut expr = from[id].map_operands(|operand| self.import(from, operand, copied, change));
        if let Expr::Index(affine) | Expr::Load(Load { address: affine, .. }) = &mut expr {
            *affine = change(affine);
        }
        let copy = self.add(expr, from.element(id));
        copied.insert(id, copy);
        copy
    }

    pub fn add(&mut self, expr: Expr, element: Element) -> ExprId {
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
            graph.entries.push(Entry { expr: expr.clone(), element, counters })
        })
    }
}

impl Deref for GraphBuilder {
    type Target = ExprGraph;

    fn deref(&self) -> &ExprGraph {
        &self.graph
    }
}
