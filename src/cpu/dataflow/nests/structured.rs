//! Reads `linalg.generic` and the named ops, which all have indexing maps and a scalar body.
//!
//! The iterator types are not needed: a loop that a result's map leaves out is one that is reduced.

use itertools::Itertools;

use super::body::Body;
use crate::cpu::dataflow::Origin;
use crate::cpu::dataflow::reader::Reader;
use crate::cpu::ids::TensorId;
use crate::error::{Result, unsupported};
use crate::ffi::{IndexExpr, IndexMap, Op, Value};
use crate::ir::{Dim, Element, Formula, LoopNest, NestKind, Number, Opcode, Tape, Term, TermId};

struct Structured<'a> {
    op: Op,
    operands: Vec<Value>,
    maps: &'a [IndexMap],
    /// The position of the first operand that is an initial value.
    first_output: usize,
    extents: Vec<Dim>,
}

impl Structured<'_> {
    /// The loop that runs along each axis of an output, or `None` for an axis whose index is 0. There is no such
    /// list unless the loops reach every element, each by one point of theirs.
    fn axes(&self, output: usize, shape: &[Dim]) -> Option<Vec<Option<usize>>> {
        let axis = |(index, size): (&IndexExpr, &Dim)| match index {
            IndexExpr::Dim(position) => Some(Some(*position)),
            IndexExpr::Constant(0) if size.is(1) => Some(None),
            _ => None,
        };
        let axes: Vec<_> = self.maps[output].results.iter().zip(shape).map(axis).collect::<Option<_>>()?;
        axes.iter().flatten().all_unique().then_some(axes)
    }

    /// Whether each point of the loops has an element of the output to itself.
    fn is_parallel(&self, output: usize) -> bool {
        (0..self.extents.len()).all(|position| self.maps[output].results.contains(&IndexExpr::Dim(position)))
    }
}

impl Reader {
    pub(super) fn structured(&mut self, op: Op, maps: &[IndexMap]) -> Result<Vec<TensorId>> {
        let operands = op.operands();
        if op.results().is_empty() {
            return Err(unsupported!("{} on memrefs cannot be compiled, expected tensors", op.name()));
        }
        let mut candidates = vec![Vec::new(); maps[0].dims];
        for (&operand, map) in operands.iter().zip(maps).filter(|(_, map)| !map.results.is_empty()) {
            for (index, size) in map.results.iter().zip(&self.tensor(operand)?.shape) {
                if let IndexExpr::Dim(position) = index {
                    candidates[*position].push(size.clone());
                }
            }
        }
        let extents = candidates.iter().map(|sizes| self.agreed(sizes)).collect();
        let (first_output, end) = (operands.len() - op.results().len(), operands.len());
        let structured = Structured { op, operands, maps, first_output, extents };
        (first_output..end).map(|output| self.output(&structured, output)).collect()
    }

    fn output(&mut self, of: &Structured<'_>, output: usize) -> Result<TensorId> {
        let initial = self.id(of.operands[output])?;
        let axes = of.axes(output, &self.flow.tensors[initial].shape);
        // The result's axes come first, and then the loops that are reduced.
        let mut order = axes.clone().unwrap_or_default();
        let rank = order.len();
        order.extend(
            (0..of.extents.len()).map(Some).filter(|position| !order.contains(position)).collect_vec(),
        );
        let extents =
            order.iter().map(|position| position.map_or(Dim::ONE, |at| of.extents[at].clone())).collect();
        let is_map = axes.is_some() && rank == order.len();

        let tape = Tape::default();
        let mut body = Body::new(self, &tape);
        let place =
            |position| order.iter().position(|&at| at == Some(position)).expect("each loop is in the order");
        body.loops = (0..of.extents.len()).map(|position| body.counter(place(position))).collect();
        let changing = bind_arguments(&mut body, of, output, is_map)?;
        let value =
            body.block(of.op.body().expect("linalg has verified its body"))?[output - of.first_output].id;
        let indices = body.indices(&of.maps[output], &body.loops).iter().map(|index| index.id).collect();
        let (sources, formula) = (body.sources, tape.finish()?);
        let mut nest = LoopNest { extents, formula, value, kind: NestKind::Map };

        let own = usize::from(!is_map);
        if reads(&nest.formula, value, own..changing) {
            return Err(unsupported!(
                "{} cannot be compiled, since one of its results depends on another that is being reduced",
                of.op.name()
            ));
        }
        if is_map {
            return self.add_nest(nest, sources);
        }
        let Some((combiner, term)) = reduction(&mut nest.formula, value).filter(|_| axes.is_some()) else {
            nest.kind = NestKind::Update { indices, guard: None };
            return self.add_update_nest(of.operands[output], nest, sources);
        };
        // Sums of 16-bit floats would lose most of their terms.
        let element = nest.element();
        nest.value = if element.widened() == element {
            term
        } else {
            nest.formula.add(Term::Apply(Opcode::ExtendF, vec![term]), Element::F32)
        };
        nest.kind = NestKind::Reduce { combiner, rank };
        let (shape, reduced) = (nest.shape().to_vec(), self.add_nest(nest, sources)?);
        let starts_afresh = self.is_all(initial, combiner.identity(element));
        if starts_afresh && element.widened() == element {
            return Ok(reduced);
        }
        self.map(shape, |body, at| {
            let (total, start) = (body.load(reduced, at), body.load(initial, at).cast(element.widened()));
            Ok(body.apply(combiner, &[start, total], total.element).cast(element))
        })
    }

    /// Whether every element of a tensor is known to be `number`, or may be taken to be.
    fn is_all(&self, tensor: TensorId, number: Option<Number>) -> bool {
        match &self.flow.tensors[tensor].origin {
            Origin::Empty => true,
            Origin::Constant(constant) => constant.is_splat() && Some(constant.reader()(0)) == number,
            Origin::Nest { nest, .. } => {
                nest.kind == NestKind::Map && nest.formula.constant(nest.value) == number
            }
            _ => false,
        }
    }
}

/// Gives the body's arguments their values. The outputs whose elements change as the loops run are the first
/// sources, with `output` itself in front unless `is_map`. Returns how many there are.
fn bind_arguments(
    body: &mut Body<'_, '_>,
    of: &Structured<'_>,
    output: usize,
    is_map: bool,
) -> Result<usize> {
    let others =
        (of.first_output..of.operands.len()).filter(|&other| other != output && !of.is_parallel(other));
    let changing = (!is_map).then_some(output).into_iter().chain(others).collect_vec();
    for &operand in &changing {
        body.reserve_source(body.reader.id(of.operands[operand])?);
    }
    let arguments = of.op.body().map(|block| block.arguments()).unwrap_or_default();
    for (operand, argument) in arguments.into_iter().enumerate().filter(|(_, argument)| argument.is_used()) {
        let indices = body.indices(&of.maps[operand], &body.loops);
        let element = match changing.iter().position(|&known| known == operand) {
            Some(source) => body.load_source(source, &indices),
            None => body.element_at(of.operands[operand], &indices)?,
        };
        body.scalars.insert(argument, element);
    }
    Ok(changing.len())
}

fn reads(formula: &Formula, root: TermId, sources: std::ops::Range<usize>) -> bool {
    let is_load = |id| matches!(formula[id], Term::Load { source, .. } if sources.contains(&source));
    formula.needed_by(&[root]).into_iter().any(is_load)
}

/// The combiner and the term, if `value` only combines the result so far, which is source 0, with another term.
fn reduction(formula: &mut Formula, value: TermId) -> Option<(Opcode, TermId)> {
    let (Term::Apply(opcode, operands), element) = (formula[value].clone(), formula.element(value)) else {
        return None;
    };
    let position = operands.iter().position(|&id| matches!(formula[id], Term::Load { source: 0, .. }))?;
    let term = *operands.get(1usize.checked_sub(position)?).filter(|&&term| !reads(formula, term, 0..1))?;
    match opcode {
        Opcode::SubF if position == 0 => {
            Some((Opcode::AddF, formula.add(Term::Apply(Opcode::NegF, vec![term]), element)))
        }
        // In one bit, true is the least signed number.
        Opcode::MinS | Opcode::MaxS if element == Element::Bool => None,
        _ => opcode.identity(element).map(|_| (opcode, term)),
    }
}
