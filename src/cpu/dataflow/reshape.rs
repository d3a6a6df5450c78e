//! Reshapes and copies as loop nests, so that they fuse like any other.

use crate::ir::{Dim, Element, Formula, LoopNest, NestKind, Opcode, Term};

/// Also returns the runs of the source's axes that are merged. The nest indexes past the end of the
/// last axis of each, which is right only if the run lies in memory whole and in order.
pub(super) fn reshape(element: Element, from: &[Dim], to: &[Dim]) -> (LoopNest, Vec<Vec<usize>>) {
    let mut formula = Formula::default();
    let mut index = |term| formula.add(term, Element::I64);
    let mut indices = vec![index(Term::Constant(0.into())); from.len()];
    let groups = matching_axes(from, to);
    for (sources, results) in &groups {
        let Some(&last) = sources.last() else { continue };
        for &axis in results {
            let factors = vec![indices[last], index(Term::Size(to[axis].clone()))];
            let addends = vec![index(Term::Apply(Opcode::MulI, factors)), index(Term::Counter(axis))];
            indices[last] = index(Term::Apply(Opcode::AddI, addends));
        }
    }
    let value = formula.add(Term::Load { source: 0, indices, guard: None }, element);
    let merged = groups.into_iter().map(|(sources, _)| sources).filter(|run| run.len() > 1).collect();
    (LoopNest { extents: to.to_vec(), formula, value, kind: NestKind::Map }, merged)
}

pub(super) fn copy(element: Element, shape: &[Dim]) -> LoopNest {
    reshape(element, shape, shape).0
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
