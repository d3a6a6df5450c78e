//! Layers, apart from how JSON spells them.

use super::weights::Weights;

pub(super) struct Layer {
    pub operation: Operation,
    /// Of the output.
    pub shape: Vec<i64>,
    /// The position of its node in the chain.
    pub op: usize,
}

pub(super) enum Operation {
    /// Height, then width.
    Convolution([Sweep; 2], Weights),
    Dense(Weights),
    Pool(Pool),
    Flatten,
    Relu,
    Sigmoid,
    Softmax,
    Tanh,
}

impl Operation {
    pub fn weights_mut(&mut self) -> Option<&mut Weights> {
        match self {
            Self::Convolution(_, weights) | Self::Dense(weights) => Some(weights),
            _ => None,
        }
    }
}

pub(super) struct Pool {
    pub kind: PoolKind,
    /// Height, then width.
    pub sweeps: [Sweep; 2],
    pub rounds_up: bool,
    pub is_channels_last: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PoolKind {
    Max,
    Average { counts_padding: bool },
}

/// How a window moves along one axis.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub kernel: i64,
    pub stride: i64,
    pub dilation: i64,
    pub pad_before: i64,
    pub pad_after: i64,
}

impl Sweep {
    /// One window over a whole axis.
    pub fn covering(extent: i64) -> Self {
        Self { kernel: extent, stride: 1, dilation: 1, pad_before: 0, pad_after: 0 }
    }

    /// From the window's first element to its last.
    pub fn span(&self) -> i64 {
        (self.kernel - 1) * self.dilation + 1
    }
}

/// One sample of a tensor, as the hardware sees it.
#[derive(Clone, Copy)]
pub(super) struct Image {
    pub channels: i64,
    pub height: i64,
    pub width: i64,
}

impl Image {
    /// `shape` is N, C, H, W or N, C.
    pub fn of(shape: &[i64]) -> Self {
        let extent = |axis| shape.get(axis).copied().unwrap_or(1);
        Self { channels: extent(1), height: extent(2), width: extent(3) }
    }
}
