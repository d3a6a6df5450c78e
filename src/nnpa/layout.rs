//! How tensors lie in sticks.
//!
//! NNPA sees every tensor as four dims: a batch, a height, rows, and the length of a row. A *stick* is 128
//! bytes of one row, which is 64 elements in DLFloat16. Rows are padded to whole sticks, and the number of
//! rows to a multiple of 32, so that sticks fill pages of 4096 bytes.
//!
//! For example, an NCHW image of 1x70x5x7 in [`Arrangement::IMAGE`] has the dims `[1, 5, 7, 70]`. Its 70
//! channels take 2 sticks and its 7 rows are padded to 32, so its storage is 1x2x5x32x64.

use std::ops::Range;

use super::level::Level;
use super::refusal::{Refusal, require};
use crate::ir::{Dim, Element};

/// The elements of one row that a stick holds, in DLFloat16.
pub(super) const LANES: i64 = 64;
const STICK_BYTES: i64 = 128;
const PAGE_STICKS: i64 = 32;
const LARGEST_BYTES: i64 = 1 << 32;

/// What sticks hold, and in which order. `runtime/nnpa/nnpa.h` gives the offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    /// DLFloat16, for all but the cases below.
    Feature,
    /// The weights of a convolution.
    Kernel,
    /// The first matrix of a quantized product, if the model gives it in integers.
    Int8,
    /// The second matrix of a quantized product. Each stick interleaves two rows.
    Int8Weights,
    /// Weights or biases, with the gates side by side. The dims are those of one gate.
    LstmGates,
    GruGates,
    /// The result of an RNN: steps, directions, batch and hidden units.
    States,
}

impl Format {
    const NAMES: [(Self, &str); 7] = [
        (Self::Feature, "feature"),
        (Self::Kernel, "kernel"),
        (Self::Int8, "int8"),
        (Self::Int8Weights, "int8_weights"),
        (Self::LstmGates, "lstm_gates"),
        (Self::GruGates, "gru_gates"),
        (Self::States, "states"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// For an error message.
    pub(super) fn all_names() -> String {
        Self::NAMES.map(|entry| entry.1).join(", ")
    }

    /// The type of the codes in the IR.
    pub(super) fn element(self) -> Element {
        if matches!(self, Self::Int8 | Self::Int8Weights) { Element::I8 } else { Element::I16 }
    }

    /// For each gate in zDNN's order, its position in ONNX's. A format without gates counts as one gate.
    pub(super) fn gate_order(self) -> &'static [usize] {
        match self {
            Self::LstmGates => &[2, 0, 3, 1],
            Self::GruGates => &[0, 1, 2],
            _ => &[0],
        }
    }

    /// The rows and columns in one stick.
    pub(super) fn stick_extent(self) -> (i64, i64) {
        match self {
            Self::Int8 => (1, 2 * LANES),
            Self::Int8Weights => (2, LANES),
            _ => (1, LANES),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct StickShape {
    pub format: Format,
    /// Outermost first.
    pub dims: [Dim; 4],
}

impl StickShape {
    /// The dims that zDNN sees, to which the limits apply.
    fn transformed(&self) -> [Dim; 4] {
        let [batch, height, rows, length] = self.dims.clone();
        let side_by_side = |parts: i64| length.ceil_div(LANES) * LANES * parts;
        match (self.format, self.format.gate_order().len()) {
            (Format::States, _) if height.is(2) => [batch, Dim::ONE, rows, side_by_side(2)],
            (_, 1) => [batch, height, rows, length],
            (_, gates) => [batch, height, rows, side_by_side(gates as i64)],
        }
    }

    /// The shape of the codes in memory, padding included. The last axis is one stick.
    pub fn storage(&self) -> [Dim; 5] {
        let [batch, height, rows, length] = self.transformed();
        let (stick_rows, stick_columns) = self.format.stick_extent();
        let groups = length.ceil_div(stick_columns);
        let sticks = rows.ceil_div(stick_rows * PAGE_STICKS) * PAGE_STICKS;
        let codes = Dim::from(stick_rows * stick_columns);
        match self.format {
            Format::Kernel => [groups, batch, height, sticks, codes],
            _ => [batch, groups, height, sticks, codes],
        }
    }

    /// Refuses a tensor that is empty, or too large even if its dynamic dims are 1. `role` names it.
    pub fn check(&self, role: &str, level: Level) -> Result<(), Refusal> {
        let dims = self.dims.each_ref().map(|dim| dim.fixed().unwrap_or(1).into());
        let least = Self { dims, format: self.format };
        let sizes = least.transformed().map(|dim| dim.estimate(1));
        require!(sizes.iter().all(|&size| size > 0), "{role} is empty");
        let names = ["a batch", "a height", "a row count", "a row length"];
        for ((size, largest), name) in sizes.into_iter().zip(level.largest_dims()).zip(names) {
            require!(
                size <= largest,
                remedy = "split the node along that dim",
                "{role} has {name} of {size}, and {level} takes at most {largest}"
            );
        }
        let sticks = least.storage().map(|dim| dim.estimate(1));
        let bytes = sticks[..4].iter().copied().fold(STICK_BYTES, i64::saturating_mul);
        require!(
            bytes <= LARGEST_BYTES,
            remedy = "split the node",
            "{role} needs {bytes} bytes in sticks, and NNPA takes at most 4 GiB"
        );
        Ok(())
    }

    /// Whether its dims are fixed and within the limits, so that it needs no check at run time.
    pub fn always_fits(&self, level: Level) -> bool {
        Dim::all_fixed(&self.dims).is_some() && self.check("", level).is_ok()
    }
}

/// Which axes of an ordinary tensor make each dim of its sticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Arrangement(pub [Range<usize>; 4]);

/// An empty range of axes, which makes a dim of 1.
pub(super) const NO_AXES: Range<usize> = 0..0;

impl Arrangement {
    /// NCHW as NHWC.
    pub const IMAGE: Self = Self([0..1, 2..3, 3..4, 1..2]);
    pub const IN_ORDER: Self = Self([0..1, 1..2, 2..3, 3..4]);

    /// A stack of matrices, whose rows are the last axis.
    pub fn matrices(rank: usize) -> Self {
        Self::rows_of(rank.saturating_sub(1)..rank)
    }

    /// A stack of matrices, whose rows span the last few axes.
    pub fn rows_of(axes: Range<usize>) -> Self {
        let rows = axes.start.saturating_sub(1)..axes.start;
        Self([0..rows.start, NO_AXES, rows, axes])
    }

    pub fn transposed(mut self) -> Self {
        self.0.swap(2, 3);
        self
    }

    pub fn dims(&self, shape: &[Dim]) -> [Dim; 4] {
        self.0.clone().map(|axes| Dim::product(&shape[axes]))
    }

    pub fn feature(&self, shape: &[Dim]) -> StickShape {
        StickShape { format: Format::Feature, dims: self.dims(shape) }
    }

    /// The stride of each dim, in elements of a row-major tensor of this shape. It is 0 for a dim of 1.
    pub fn strides(&self, shape: &[Dim]) -> [Dim; 4] {
        let is_single = |axes: &Range<usize>| shape[axes.clone()].iter().all(|dim| dim.is(1));
        self.0.clone().map(|axes| if is_single(&axes) { Dim::ZERO } else { Dim::product(&shape[axes.end..]) })
    }

    /// The strides that read a tensor of shape `from` as if it were broadcast to `to`. `None` if one dim
    /// joins axes that are broadcast with axes that are not.
    pub fn broadcasting_strides(&self, from: &[Dim], to: &[Dim]) -> Option<[Dim; 4]> {
        let from = with_rank(from, to.len());
        let is_regular = |axes: &Range<usize>| {
            from[axes.clone()] == to[axes.clone()] || from[axes.clone()].iter().all(|dim| dim.is(1))
        };
        self.0.iter().all(is_regular).then(|| self.strides(&from))
    }

    /// Whether both give a tensor of this shape the same sticks.
    pub fn is_like(&self, other: &Self, shape: &[Dim]) -> bool {
        self.dims(shape) == other.dims(shape) && self.strides(shape) == other.strides(shape)
    }
}

/// `shape`, padded to `rank` with leading axes of 1.
pub(super) fn with_rank(shape: &[Dim], rank: usize) -> Vec<Dim> {
    [&vec![Dim::ONE; rank.saturating_sub(shape.len())], shape].concat()
}
