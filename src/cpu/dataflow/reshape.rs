//! Reshapes and copies as loop nests, so that they fuse like any other.

use super::Origin;
use super::reader::{Reader, tensor_type, unreadable};
use crate::cpu::ids::TensorId;
use crate::error::Result;
use crate::ffi::{Attribute, Op, TypeKind, Value};
use crate::ir::{Dim, Element, Formula, LoopNest, NestKind, Opcode, Tape, Term};

/// Only the axes before those of a matrix are worth dividing, since loops over them are not vectorised.
const MATRIX_AXES: usize = 2;
/// In a register of any target.
const MOST_LANES: i64 = 16;

impl Reader {
    pub(super) fn reshape(&mut self, op: Op) -> Result<TensorId> {
        let (operands, ty) = (op.operands(), tensor_type(op.result())?);
        let source = self.id(operands[0])?;
        let shape = match op.name() {
            "tensor.collapse_shape" => collapsed(op, &self.flow.tensors[source].shape),
            "tensor.expand_shape" => {
                self.size_lists(op, ["static_output_shape"], &operands[1..])?.into_iter().next()
            }
            _ => self.listed_sizes(operands[1], ty.shape.len()),
        };
        let shape = shape.ok_or_else(|| unreadable(op))?;
        let source = self.unreshaped.get(&source).copied().unwrap_or(source);
        if op.name() == "tensor.reshape"
            && matches!(op.result().users()[..], [user] if user.name() == "func.return")
        {
            // An output has the same bytes in either shape, so it is made in its place.
            self.flow.output_shapes.insert(op.result(), shape);
            return Ok(source);
        }
        let of = &self.flow.tensors[source];
        let repeats = |axis: usize| of.nest().is_some_and(|(nest, _)| is_same_along(nest, axis));
        let (nest, merged) = match self.decoded.contains(&source) && can_divide(&of.shape, &shape) {
            true => (dividing(ty.element, &of.shape, &shape)?, Vec::new()),
            false => reshape(ty.element, &of.shape, &shape, repeats),
        };
        self.flow.tensors[source].merged.extend(merged);
        let reshaped = self.add_nest(nest, vec![source])?;
        self.unreshaped.insert(reshaped, source);
        Ok(reshaped)
    }

    /// The elements of the shape that a `tensor.reshape` takes.
    fn listed_sizes(&mut self, list: Value, rank: usize) -> Option<Vec<Dim>> {
        let elements = match self.flow.ids.get(&list).map(|&id| &self.flow.tensors[id].origin) {
            Some(Origin::Constant(sizes)) => {
                return Some(sizes.numbers().map(|size| size.as_i64().into()).collect());
            }
            Some(Origin::Elements(sizes)) => sizes.clone(),
            Some(_) => return None,
            None => match list.producer()?.attribute("value") {
                Some(sizes) => return Some(sizes.as_indices(rank)?.into_iter().map(Dim::from).collect()),
                None => list.producer()?.operands(),
            },
        };
        let size =
            |size: Value| (Element::of_scalar(size.ty()) == Some(Element::I64)).then(|| self.size(size));
        elements.into_iter().map(size).collect()
    }
}

/// Whether an op lists the sizes of reshapes as `index` values. No other tensor may have that element type.
pub(super) fn is_shape_of_indices(op: Op) -> bool {
    let is_shape_of = |user: Op| user.name() == "tensor.reshape" && user.operands()[0] != op.result();
    matches!(op.name(), "arith.constant" | "tensor.from_elements")
        && matches!(op.result().ty().kind(), TypeKind::Tensor { element, .. } if element.kind() == TypeKind::Index)
        && op.result().users().into_iter().all(is_shape_of)
}

fn collapsed(op: Op, shape: &[Dim]) -> Option<Vec<Dim>> {
    let size = |group: Attribute| {
        group
            .as_array()?
            .into_iter()
            .try_fold(Dim::ONE, |size, axis| Some(size * &shape[axis.as_integer()? as usize]))
    };
    op.attribute("reassociation")?.as_array()?.into_iter().map(size).collect()
}

fn is_same_along(nest: &LoopNest, axis: usize) -> bool {
    matches!(nest.kind, NestKind::Map)
        && nest.live_terms().into_iter().all(|term| nest.formula[term] != Term::Counter(axis))
}

/// Also returns the runs of the source's axes that are merged. The nest indexes past the end of the
/// last axis of each, which is right only if the run lies in memory whole and in order. But an axis along
/// which the source `repeats` itself is divided out, so that the repeats need not be stored.
fn reshape(
    element: Element,
    from: &[Dim],
    to: &[Dim],
    repeats: impl Fn(usize) -> bool,
) -> (LoopNest, Vec<Vec<usize>>) {
    let (mut formula, mut merged) = (Formula::default(), Vec::new());
    let mut index = |term| formula.add(term, Element::I64);
    let mut indices = vec![index(Term::Constant(0.into())); from.len()];
    for (sources, results) in matching_axes(from, to) {
        if let (&[first, last], &[axis]) = (&sources[..], &results[..])
            && axis + MATRIX_AXES < to.len()
            && to[axis].fixed().is_some_and(|size| size > 0)
            && repeats(last)
        {
            let operands = vec![index(Term::Counter(axis)), index(Term::Size(from[last].clone()))];
            indices[first] = index(Term::Apply(Opcode::DivU, operands));
            continue;
        }
        let Some(&last) = sources.last() else { continue };
        for axis in results {
            let factors = vec![indices[last], index(Term::Size(to[axis].clone()))];
            let addends = vec![index(Term::Apply(Opcode::MulI, factors)), index(Term::Counter(axis))];
            indices[last] = index(Term::Apply(Opcode::AddI, addends));
        }
        merged.extend((sources.len() > 1).then_some(sources));
    }
    let value = formula.add(Term::Load { source: 0, indices, guard: None }, element);
    (LoopNest { extents: to.to_vec(), formula, value, kind: NestKind::Map }, merged)
}

/// Whether a reshape merges axes, and vectors along its result's last axis would each lie in one row of its source.
fn can_divide(from: &[Dim], to: &[Dim]) -> bool {
    let groups = matching_axes(from, to);
    let has_whole_vectors = |(sources, _): &(Vec<usize>, Vec<usize>)| match sources[..] {
        [_, .., last] => from[last].fixed().is_some_and(|size| size > 0 && size % MOST_LANES == 0),
        _ => true,
    };
    groups.iter().any(|(sources, _)| sources.len() > 1) && groups.last().is_some_and(has_whole_vectors)
}

/// A reshape that divides its indices, and so reads a source in any layout, or one that is not stored at all.
fn dividing(element: Element, from: &[Dim], to: &[Dim]) -> Result<LoopNest> {
    let tape = Tape::default();
    let zero = tape.number(Element::I64, 0);
    let mut indices = vec![zero.id; from.len()];
    for (sources, results) in matching_axes(from, to) {
        let counter = |axis| tape.term(Term::Counter(axis), Element::I64);
        let mut rest = results.into_iter().fold(zero, |position, axis| position * &to[axis] + counter(axis));
        for &axis in sources[1..].iter().rev() {
            let [quotient, remainder] = rest.split(&from[axis]);
            (rest, indices[axis]) = (quotient, remainder.id);
        }
        indices[sources[0]] = rest.id;
    }
    let value = tape.term(Term::Load { source: 0, indices, guard: None }, element).id;
    Ok(LoopNest { extents: to.to_vec(), formula: tape.finish()?, value, kind: NestKind::Map })
}

pub(super) fn copy(element: Element, shape: &[Dim]) -> LoopNest {
    reshape(element, shape, shape, |_| false).0
}

/// Runs of axes from either shape that hold equally many elements. Axes of size 1 are left out.
fn matching_axes(from: &[Dim], to: &[Dim]) -> Vec<(Vec<usize>, Vec<usize>)> {
    let axes = |shape: &[Dim]| (0..shape.len()).filter(|&axis| !shape[axis].is(1)).collect::<Vec<_>>();
    let count = |shape: &[Dim], axes: &[usize]| Dim::product(axes.iter().map(|&axis| &shape[axis]));
    let (mut sources, mut results, mut groups) = (axes(from), axes(to), Vec::new());
    while !sources.is_empty() && !results.is_empty() {
        let counts: Vec<_> = (1..=results.len()).map(|length| count(to, &results[..length])).collect();
        let shortest = (1..=sources.len()).find_map(|length| {
            let wanted = count(from, &sources[..length]);
            Some((length, counts.iter().position(|count| *count == wanted)? + 1))
        });
        // Axes left over on one side alone are of size 1 at run time, so they need no index.
        let (source_count, result_count) = shortest.unwrap_or((sources.len(), results.len()));
        groups.push((sources.drain(..source_count).collect(), results.drain(..result_count).collect()));
    }
    groups
}
