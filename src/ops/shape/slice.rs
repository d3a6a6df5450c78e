//! Slice.

use std::slice::from_ref;

use itertools::izip;

use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, Element};
use crate::ops::{Node, Tensor, TensorBuilder};

/// Starts, ends and steps are clamped to this, which is past any size, yet far from overflow.
const FAR: i64 = 1 << 60;

pub(super) fn slice(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let mut lengths = node.inputs.iter().skip(1).flatten().map(Tensor::count);
    let (first, has_axes) = (lengths.clone().next(), node.optional(3).is_some());
    let fixed_length = lengths.find(|length| length.fixed().is_some());
    let list = |name, position, default| -> Result<_> {
        let Some(list) = node.ints_or_input(name, position)? else { return Ok(None) };
        let list = match (list.count().fixed(), &fixed_length, &first) {
            (None, Some(length), _) => b.with_shape(name, &list, from_ref(length))?,
            (None, None, Some(length)) if !has_axes => {
                for_all_axes(b, (name, &list), length, input.rank(), default)?
            }
            _ => list,
        };
        b.sizes(name, &list).map(Some)
    };
    let starts = list("starts", 1, 0)?.ok_or_else(|| invalid!("the starts are missing"))?;
    let ends = list("ends", 2, FAR)?.ok_or_else(|| invalid!("the ends are missing"))?;
    let axes = list("axes", 3, 0)?.unwrap_or_else(|| (0..starts.len() as i64).map(Dim::from).collect());
    let steps = list("steps", 4, 1)?.unwrap_or_else(|| vec![Dim::ONE; starts.len()]);
    ensure!(
        [&ends, &axes, &steps].iter().all(|list| list.len() == starts.len()),
        "starts, ends, axes and steps differ in length"
    );

    steps.iter().try_for_each(|step| {
        b.require(&(Dim::ONE - step.clamped(-1, 1).equals(0)), || "a step is 0".into())
    })?;
    let per_axis = |default: i64, given: &[Dim]| {
        let given: Vec<_> = given.iter().map(|value| value.clamped(-FAR, FAR)).collect();
        b.spread(&vec![default.into(); input.rank()], &axes, &given)
    };
    let ranges: Vec<_> =
        izip!(per_axis(0, &starts)?, per_axis(FAR, &ends)?, per_axis(1, &steps)?, &input.shape)
            .map(|(start, end, step, extent)| Range::new(b, [start, end, step], extent))
            .collect();
    let shape: Vec<_> = ranges.iter().map(|range| range.length.clone()).collect();
    let output = b.compute(&shape, input.element, |at| {
        let indices: Vec<_> = at
            .indices()
            .into_iter()
            .zip(&ranges)
            .map(|(index, range)| index * &range.step + &range.start)
            .collect();
        at.load(input, &indices)
    })?;
    Ok(vec![output])
}

struct Range {
    start: Dim,
    step: Dim,
    length: Dim,
}

impl Range {
    fn new(b: &TensorBuilder, [start, end, step]: [Dim; 3], extent: &Dim) -> Self {
        let backward = step.less_than(0);
        let from_front = |position: &Dim| position + position.less_than(0) * extent;
        let start = from_front(&start).greatest(0).least(extent - &backward);
        let end = from_front(&end).greatest(-&backward).least(extent - &backward);
        let length = (end - &start).ceil_div(&step).greatest(0);
        let length = if length.depends_on_data() { b.abbreviate(&length) } else { length };
        Self { length, start, step }
    }
}

/// Fills up a list for the first `length` axes, a number that is known only at run time.
fn for_all_axes(
    b: &TensorBuilder,
    (name, list): (&str, &Tensor),
    length: &Dim,
    rank: usize,
    default: i64,
) -> Result<Tensor> {
    let rank = Dim::from(rank as i64);
    b.require_shape(name, list, from_ref(length))?;
    b.require_at_most(length, &rank, || format!("{name} has {length} entries, expected at most {rank}"))?;
    b.compute(from_ref(&rank), Element::I64, |at| {
        let is_given = at.index(0).lt(length);
        is_given.select(at.load_if(is_given, list, &at.indices()).cast(Element::I64), default)
    })
}
