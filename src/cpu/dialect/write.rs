//! Writes a fused kernel as an op.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::attributes::write_attribute;
use super::maps::{index_expression, size_expression};
use super::{COMBINE, INDEX, LOAD, STORE, YIELD, name_of};
use crate::cpu::expr::{Affine, Expr, ExprGraph};
use crate::cpu::fused::FusedKernel;
use crate::cpu::ids::{ExprId, TensorId};
use crate::ffi::{Attribute, Block, IndexExpr, IndexMap, OpParts, Value};
use crate::ir::{Builder, Dim, Element};

/// The symbols that a kernel's sizes are made of, in the order of its operands.
pub(crate) fn symbols_of(kernel: &FusedKernel) -> Vec<Dim> {
    let graph = &kernel.graph;
    let indices = graph.ids().filter_map(|id| graph[id].affine());
    let sizes = indices.flat_map(|index| index.steps.values().chain([&index.offset])).chain(&graph.extents);
    sizes.flat_map(Dim::factors).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Returns the result. `sizes` holds the values of `symbols_of(kernel)`.
pub(crate) fn write_kernel(
    b: &Builder,
    kernel: &FusedKernel,
    value_of: impl Fn(TensorId) -> Value,
    sizes: &[Value],
) -> Value {
    let graph = &kernel.graph;
    let tensor = |id| if let Expr::Element { tensor, .. } = graph[id] { Some(tensor) } else { None };
    let sources = kernel.target.into_iter().chain(graph.ids()).filter_map(tensor).unique().collect_vec();
    let mut operands = sources.iter().map(|&source| value_of(source)).collect_vec();
    let block = Block::new(&operands.iter().map(|operand| operand.ty()).collect_vec(), b.location);
    let mut writer = BodyWriter {
        b: Builder::at_end(block, b.location),
        graph,
        symbols: symbols_of(kernel),
        sources: sources.into_iter().zip(block.arguments()).collect(),
        values: HashMap::new(),
    };
    writer.body(kernel);

    let extents =
        writer.map(0, graph.extents.iter().map(|size| size_expression(size, &writer.symbols)).collect());
    let shape = kernel.shape().iter().map(|size| size.fixed().filter(|&size| size >= 0));
    let ty = if kernel.target.is_some() { operands[0].ty() } else { b.ty(kernel.element()).tensor(shape) };
    operands.extend(sizes);
    let attributes = [("extents", extents)];
    let parts =
        OpParts { operands: &operands, results: &[ty], attributes: &attributes, regions: &[Some(block)] };
    let op = b.create(name_of(kernel.kind), &parts);
    write_attribute(op, "nodes", &kernel.nodes);
    write_attribute(op, "merged", &kernel.merged);
    write_attribute(op, "converts", &kernel.converts);
    op.result()
}

struct BodyWriter<'k> {
    b: Builder,
    graph: &'k ExprGraph,
    symbols: Vec<Dim>,
    sources: HashMap<TensorId, Value>,
    values: HashMap<ExprId, Value>,
}

impl BodyWriter<'_> {
    fn body(&mut self, kernel: &FusedKernel) {
        let mut operands = vec![self.value(kernel.value)];
        let Some(target) = kernel.target else {
            self.b.effect(YIELD, &operands, &[]);
            return;
        };
        let (access, at) = self.access(target);
        operands.extend(access);
        self.b.effect(STORE, &operands, &[("at", at)]);
    }

    fn value(&mut self, id: ExprId) -> Value {
        if let Some(&value) = self.values.get(&id) {
            return value;
        }
        let (b, graph, element) = (self.b, self.graph, self.graph.element(id));
        let value = match &graph[id] {
            Expr::Constant(number) => b.number(element, *number),
            Expr::Index(index) => self.index(index),
            Expr::Apply(opcode, operands) => {
                b.apply(*opcode, &operands.iter().map(|&operand| self.value(operand)).collect_vec(), element)
            }
            Expr::Element { .. } => {
                let (operands, at) = self.access(id);
                b.value(LOAD, &operands, b.ty(element), &[("at", at)])
            }
            Expr::Reduce { combiner, counters, value } => {
                let (operands, results) = (&[self.value(*value)], &[b.ty(element)]);
                let op = b.create(COMBINE, &OpParts { operands, results, ..OpParts::default() });
                write_attribute(op, "combiner", &combiner.name());
                write_attribute(op, "loops", counters);
                op.result()
            }
            Expr::Load(_) | Expr::Choose { .. } => unreachable!("only lowering makes these"),
        };
        self.values.insert(id, value);
        value
    }

    fn index(&self, index: &Affine) -> Value {
        if let Some(fixed) = index.offset.fixed().filter(|_| index.steps.is_empty()) {
            return self.b.i64(fixed);
        }
        let map = self.map(self.graph.extents.len(), vec![index_expression(index, &self.symbols)]);
        self.b.value(INDEX, &[], self.b.ty(Element::I64), &[("map", map)])
    }

    /// The operands that name an element, and its map. An index that is not affine is an operand, and
    /// a further dim of the map.
    fn access(&mut self, element: ExprId) -> (Vec<Value>, Attribute) {
        let graph = self.graph;
        let Expr::Element { tensor, indices, guard } = &graph[element] else {
            unreachable!("only elements are accessed")
        };
        let (mut operands, mut dims, mut results) =
            (vec![self.sources[tensor]], graph.extents.len(), Vec::new());
        for &index in indices {
            if let Expr::Index(index) = &graph[index] {
                results.push(index_expression(index, &self.symbols));
            } else {
                operands.push(self.value(index));
                results.push(IndexExpr::Dim(dims));
                dims += 1;
            }
        }
        operands.extend(guard.map(|guard| self.value(guard)));
        (operands, self.map(dims, results))
    }

    fn map(&self, dims: usize, results: Vec<IndexExpr>) -> Attribute {
        IndexMap { dims, symbols: self.symbols.len(), results }.attribute(self.b.context)
    }
}
