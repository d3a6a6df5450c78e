//! Writes a loop nest as upstream ops on tensors.

use std::collections::HashMap;

use super::{Builder, DISTINCT_STORES, Dim, Element, LoopNest, NestKind, Opcode, Sizes, Term, TermId};
use crate::ffi::{AffineIndex, AffineMap, OpParts, Value};

pub(crate) fn empty_tensor(b: &Builder, sizes: &mut Sizes, element: Element, shape: &[Dim]) -> Value {
    let dynamic = shape.iter().filter(|dim| dim.fixed().is_none());
    let dynamic: Vec<_> = dynamic.map(|dim| b.as_index(sizes.value(b, dim))).collect();
    b.value("tensor.empty", &dynamic, b.ty(element).tensor(shape.iter().map(Dim::fixed)), &[])
}

/// `sources` gives the value and shape of each tensor that the formula loads from.
pub(crate) fn write_nest(
    b: &Builder,
    sizes: &mut Sizes,
    nest: &LoopNest,
    sources: &[(Value, &[Dim])],
) -> Value {
    let mut body = Body {
        nest,
        sources: sources.iter().map(|source| source.0).collect(),
        counters: Vec::new(),
        values: HashMap::new(),
    };
    for id in nest.live_terms() {
        if let Term::Size(dim) = &nest.formula[id] {
            body.values.insert(id, sizes.value(b, dim));
        }
    }
    let (indices, guard) = match &nest.kind {
        NestKind::Map => return write_generic(b, sizes, body, sources, None),
        NestKind::Reduce { combiner, .. } => return write_generic(b, sizes, body, sources, Some(*combiner)),
        NestKind::Update { indices, guard } => (indices, *guard),
        NestKind::Place { indices } => (indices, None),
    };
    let extents: Vec<_> = nest.extents.iter().map(|extent| b.as_index(sizes.value(b, extent))).collect();
    let result = body.update(b, &extents, indices, guard);
    if let (NestKind::Place { .. }, Some(outermost)) = (&nest.kind, result.producer()) {
        outermost.set_attribute(DISTINCT_STORES, b.context.unit());
    }
    result
}

fn write_generic(
    b: &Builder,
    sizes: &mut Sizes,
    mut body: Body<'_>,
    sources: &[(Value, &[Dim])],
    combiner: Option<Opcode>,
) -> Value {
    let nest = body.nest;
    let (element, rank, loops) = (nest.element(), nest.shape().len(), nest.extents.len());
    let loads: Vec<_> =
        nest.live_terms().into_iter().filter_map(|id| Some((id, as_operand(nest, id, sources)?))).collect();
    let mut operands: Vec<_> =
        loads.iter().map(|(id, (value, map))| (*value, nest.formula.element(*id), map.clone())).collect();
    let is_spanned = |counter| operands.iter().any(|operand| operand.2.contains(&AffineIndex::dim(counter)));
    if !(rank..loops).all(is_spanned) {
        // linalg takes loop bounds from operands, so a window that no operand spans needs one.
        let window = empty_tensor(b, sizes, element, &nest.extents[rank..]);
        operands.push((window, element, (rank..loops).map(AffineIndex::dim).collect()));
    }
    let mut output = empty_tensor(b, sizes, element, nest.shape());
    if let Some(identity) = combiner.and_then(|combiner| combiner.identity(element)) {
        let fill = b.region(&[b.ty(element); 2], "linalg.yield", |_, arguments| vec![arguments[0]]);
        let segments = [("operandSegmentSizes", b.context.i32_array(&[1, 1]))];
        let operands = [b.number(element, identity), output];
        output = b
            .create(
                "linalg.fill",
                &OpParts {
                    operands: &operands,
                    results: &[output.ty()],
                    attributes: &segments,
                    regions: &[Some(fill)],
                },
            )
            .result();
    }
    operands.push((output, element, (0..rank).map(AffineIndex::dim).collect()));

    let types: Vec<_> = operands.iter().map(|operand| b.ty(operand.1)).collect();
    let block = b.region(&types, "linalg.yield", |b, arguments| {
        body.values.extend(loads.iter().map(|load| load.0).zip(arguments.iter().copied()));
        let value = body.value(b, nest.value);
        vec![combiner.map_or(value, |combiner| b.binary(combiner, arguments[arguments.len() - 1], value))]
    });
    let maps: Vec<_> = operands
        .iter()
        .map(|operand| AffineMap { dims: loops, results: operand.2.clone() }.attribute(b.context))
        .collect();
    let iterator = |counter| {
        if counter < rank { "#linalg.iterator_type<parallel>" } else { "#linalg.iterator_type<reduction>" }
    };
    let iterators: Vec<_> = (0..loops).map(|counter| b.context.keyword(iterator(counter))).collect();
    let attributes = [
        ("indexing_maps", b.context.array(&maps)),
        ("iterator_types", b.context.array(&iterators)),
        ("operandSegmentSizes", b.context.i32_array(&[operands.len() as i32 - 1, 1])),
    ];
    let operands: Vec<_> = operands.iter().map(|operand| operand.0).collect();
    b.create(
        "linalg.generic",
        &OpParts {
            operands: &operands,
            results: &[output.ty()],
            attributes: &attributes,
            regions: &[Some(block)],
        },
    )
    .result()
}

/// A load that an indexing map can express, as its tensor and that map.
fn as_operand(nest: &LoopNest, id: TermId, sources: &[(Value, &[Dim])]) -> Option<(Value, Vec<AffineIndex>)> {
    let Term::Load { source, indices, guard: None } = &nest.formula[id] else { return None };
    let (tensor, shape) = sources[*source];
    let map = indices.iter().zip(shape).map(|(&index, extent)| {
        let index = nest.formula.affine(index)?;
        let is_plain = match index.terms.as_slice() {
            // linalg wants a lone counter to span its axis, and checks the ends of any other index.
            [(counter, 1)] if index.offset == 0 => nest.extents[*counter] == *extent,
            terms => {
                index.offset >= 0
                    && terms.iter().all(|&(counter, by)| by > 0 && !nest.extents[counter].is(0))
                    && !extent.is(0)
            }
        };
        is_plain.then_some(index)
    });
    Some((tensor, map.collect::<Option<_>>()?))
}

struct Body<'n> {
    nest: &'n LoopNest,
    sources: Vec<Value>,
    /// Those of an update. A `linalg.generic` has `linalg.index` instead.
    counters: Vec<Value>,
    values: HashMap<TermId, Value>,
}

impl Body<'_> {
    fn value(&mut self, b: &Builder, id: TermId) -> Value {
        if let Some(&value) = self.values.get(&id) {
            return value;
        }
        let nest = self.nest;
        let element = nest.formula.element(id);
        let value = match &nest.formula[id] {
            Term::Constant(number) => b.number(element, *number),
            Term::Size(_) => unreachable!("sizes are computed before the nest"),
            Term::Counter(position) => b.as_i64(self.counters.get(*position).copied().unwrap_or_else(|| {
                let dim = b.ty(Element::I64).integer(*position as i64);
                b.value("linalg.index", &[], b.context.index_type(), &[("dim", dim)])
            })),
            Term::Apply(opcode, operands) => {
                let operands: Vec<_> = operands.iter().map(|&operand| self.value(b, operand)).collect();
                b.apply(*opcode, &operands, element)
            }
            Term::Load { source, indices, guard } => {
                let operands = [vec![self.sources[*source]], self.indices(b, indices)].concat();
                let load = |b: &Builder| b.value("tensor.extract", &operands, b.ty(element), &[]);
                self.guarded(b, *guard, load, |b| b.number(element, 0))
            }
        };
        self.values.insert(id, value);
        value
    }

    fn indices(&mut self, b: &Builder, indices: &[TermId]) -> Vec<Value> {
        indices.iter().map(|&index| b.as_index(self.value(b, index))).collect()
    }

    fn guarded(
        &mut self,
        b: &Builder,
        guard: Option<TermId>,
        then: impl Fn(&Builder) -> Value,
        otherwise: impl Fn(&Builder) -> Value,
    ) -> Value {
        match guard {
            Some(guard) => {
                b.branch(self.value(b, guard), |b, taken| vec![if taken { then(b) } else { otherwise(b) }])[0]
            }
            None => then(b),
        }
    }

    fn update(&mut self, b: &Builder, extents: &[Value], indices: &[TermId], guard: Option<TermId>) -> Value {
        let tensor = self.sources[0];
        let Some((&extent, inner)) = extents.split_first() else {
            let operands = [vec![self.value(b, self.nest.value), tensor], self.indices(b, indices)].concat();
            return self.guarded(
                b,
                guard,
                |b| b.value("tensor.insert", &operands, tensor.ty(), &[]),
                |_| tensor,
            );
        };
        b.for_loop([b.index(0), extent, b.index(1)], &[tensor], |b, counter, carried| {
            self.counters.push(counter);
            self.sources[0] = carried[0];
            vec![self.update(b, inner, indices, guard)]
        })[0]
    }
}
