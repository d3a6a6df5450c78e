//! Ops that read or write at indices held in a tensor.

mod gather;
mod scatter;
mod select;

pub(crate) use gather::take;
pub(crate) use select::positions_of;

use super::{OpRecord, Point, Tensor, TensorBuilder};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ir::{Dim, Element, Scalar, show_shape};

const GATHER: &str = "data: any, indices: integer -> output: data";
const SCATTER: &str = "data: any, indices: integer, updates: data -> output: data";

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("Compress", "input: any, condition: bool -> output: input", select::compress)
        .attributes("axis: int"),
    OpRecord::new("Gather", GATHER, gather::gather).attributes("axis: int"),
    OpRecord::new("GatherElements", GATHER, gather::elements).attributes("axis: int"),
    OpRecord::new("GatherND", GATHER, gather::tuples).attributes("batch_dims: int"),
    OpRecord::new("NonZero", "X: any -> Y: i64", select::non_zero),
    OpRecord::new(
        "ReverseSequence",
        "input: any, sequence_lens: integer -> Y: input",
        gather::reverse_sequence,
    )
    .attributes("batch_axis: int, time_axis: int"),
    OpRecord::new("Scatter", SCATTER, scatter::elements).attributes("axis: int"),
    OpRecord::new("ScatterElements", SCATTER, scatter::elements).attributes("axis: int, reduction: string"),
    OpRecord::new("ScatterND", SCATTER, scatter::tuples).attributes("reduction: string"),
    OpRecord::new(
        "TensorScatter",
        "past_cache: any, update: past_cache, write_indices?: integer -> present_cache: past_cache",
        scatter::cache,
    )
    .attributes("axis: int, mode: string"),
];

/// Fails the run unless every index lies in `-extent..extent`.
pub(crate) fn require_in_range(b: &TensorBuilder, indices: &Tensor, extent: &Dim) -> Result<()> {
    expect_integers(indices)?;
    b.require_all(
        &indices.shape,
        |at| from_front(at.broadcast(indices), extent).is_within(extent),
        || format!("an index is out of range for an axis of size {extent}"),
    )
}

/// Counts a negative index from the end.
pub(crate) fn from_front<'t>(index: Scalar<'t>, extent: &Dim) -> Scalar<'t> {
    let index = index.cast(Element::I64);
    index.lt(0).select(index + extent, index)
}

/// Fails the run unless every number lies in `0..limit`. `role` names one of them.
pub(crate) fn require_below(b: &TensorBuilder, role: &str, numbers: &Tensor, limit: &Dim) -> Result<()> {
    expect_integers(numbers)?;
    b.require_all(
        &numbers.shape,
        |at| at.broadcast(numbers).cast(Element::I64).is_within(limit),
        || format!("{role} is out of range, expected 0 to {}", limit - 1),
    )
}

fn expect_integers(indices: &Tensor) -> Result<()> {
    ensure!(
        indices.element.is_integer(),
        "the indices have element type {}, expected an integer",
        indices.element
    );
    Ok(())
}

/// The bounds check of GatherElements and ScatterElements. Along `axis` the values in `indices` must be in
/// range for `data`, and along the other axes `indices` must be no larger than `data`.
fn require_elements(b: &TensorBuilder, data: &Tensor, indices: &Tensor, axis: usize) -> Result<()> {
    indices.expect_rank("the index tensor", data.rank()..=data.rank())?;
    for other in (0..data.rank()).filter(|&other| other != axis) {
        b.require_at_most(&indices.shape[other], &data.shape[other], || {
            format!(
                "the indices have shape {}, which exceeds {}",
                show_shape(&indices.shape),
                show_shape(&data.shape)
            )
        })?;
    }
    require_in_range(b, indices, &data.shape[axis])
}

/// The indices of GatherND or ScatterND, once checked. For data `[A, B, C]` and indices `[N, 2]`, `outer` is
/// `[N]`, `indexed` is `[A, B]`, and `slice` is `[C]`.
struct Tuples<'a> {
    tensor: &'a Tensor,
    /// All of the tensor's axes but the last, which holds one tuple.
    outer: &'a [Dim],
    indexed: &'a [Dim],
    /// The data's remaining axes, which one tuple selects as a whole.
    slice: &'a [Dim],
}

impl<'a> Tuples<'a> {
    fn check(b: &TensorBuilder, tensor: &'a Tensor, shape: &'a [Dim]) -> Result<Self> {
        expect_integers(tensor)?;
        let (length, outer) = tensor.shape.split_last().ok_or_else(|| invalid!("the indices have rank 0"))?;
        let Some(length) = length.fixed() else {
            return Err(unsupported!("the last axis of the indices must have a fixed size"));
        };
        let (indexed, slice) = shape.split_at_checked(length as usize).ok_or_else(|| {
            invalid!("index tuples have {length} entries, expected at most {}", shape.len())
        })?;
        let tuples = Self { tensor, outer, indexed, slice };
        b.require_all(
            outer,
            |at| {
                at.all(
                    tuples.load(at).into_iter().zip(indexed).map(|(index, extent)| index.is_within(extent)),
                )
            },
            || format!("an index is out of range for shape {}", show_shape(indexed)),
        )?;
        Ok(tuples)
    }

    /// The tuple at the point's leading indices.
    fn load<'t>(&self, at: Point<'t>) -> Vec<Scalar<'t>> {
        let place = &at.indices()[..self.outer.len()];
        let entry = |(extent, n): (&Dim, i64)| {
            from_front(at.load(self.tensor, &[place, &[at.size(n)]].concat()), extent)
        };
        self.indexed.iter().zip(0..).map(entry).collect()
    }
}
