//! What the hardware can run. NVDLA's compiler checks almost none of this.

use std::fmt;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::layer::{Image, Sweep};
use crate::error::{Result, ensure};

const LARGEST_EXTENT: i64 = 8192;
const LARGEST_KERNEL: i64 = 32;
const LARGEST_POOL: i64 = 8;
const LARGEST_STRIDE: i64 = 8;
const LARGEST_DILATION: i64 = 32;
/// Before the first row or column. After the last, the kernel's size is the tighter limit.
const LARGEST_LEADING_PAD: i64 = 31;
/// An input that does not fit the buffer is split by rows, which leaves this much for the weights.
const MOST_WEIGHT_BANKS_WHEN_SPLIT: i64 = 8;
const KIB: i64 = 1024;

/// One of NVIDIA's configurations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Hardware {
    /// fp16, with sigmoid and tanh
    #[default]
    #[value(name = "nv_full")]
    Full,
    /// int8
    #[value(name = "nv_large")]
    Large,
    /// int8, with a quarter of the convolution buffer
    #[value(name = "nv_small")]
    Small,
}

impl fmt::Display for Hardware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::spelling(self))
    }
}

/// Holds a group of kernels, and the input that they sweep.
struct ConvolutionBuffer {
    banks: i64,
    bank_bytes: i64,
    /// The bytes that a group takes for each weight of one kernel, in either precision.
    atomic_k: i64,
}

impl Hardware {
    pub(super) fn has_fp16(self) -> bool {
        self == Self::Full
    }

    fn buffer(self) -> ConvolutionBuffer {
        match self {
            Self::Full | Self::Large => ConvolutionBuffer { banks: 16, bank_bytes: 32 * KIB, atomic_k: 32 },
            Self::Small => ConvolutionBuffer { banks: 32, bank_bytes: 4 * KIB, atomic_k: 8 },
        }
    }

    /// `input` must have passed `check_image`.
    pub(super) fn check_convolution(self, input: Image, sweeps: &[Sweep; 2]) -> Result<()> {
        for sweep in sweeps {
            within("the kernel size", sweep.kernel, 1..=LARGEST_KERNEL)?;
            within("the stride", sweep.stride, 1..=LARGEST_STRIDE)?;
            within("the dilation", sweep.dilation, 1..=LARGEST_DILATION)?;
            within("the padding", sweep.pad_before, 0..=sweep.kernel.min(LARGEST_LEADING_PAD))?;
            within("the padding", sweep.pad_after, 0..=sweep.kernel)?;
        }
        self.check_buffer(input, sweeps[0].kernel * sweeps[1].kernel, sweeps[0].span())
    }

    /// A dense layer is a convolution whose kernel covers its input.
    pub(super) fn check_dense(self, input: Image) -> Result<()> {
        within("the height before flattening", input.height, 1..=LARGEST_KERNEL)?;
        within("the width before flattening", input.width, 1..=LARGEST_KERNEL)?;
        self.check_buffer(input, input.height * input.width, input.height)
    }

    fn check_buffer(self, input: Image, kernel_area: i64, kernel_rows: i64) -> Result<()> {
        let buffer = self.buffer();
        let banks = |bytes: i64| (bytes + buffer.bank_bytes - 1) / buffer.bank_bytes;
        let row_bytes = input.channels * input.width * if self.has_fp16() { 2 } else { 1 };
        let weight_banks = banks(input.channels * kernel_area * buffer.atomic_k);
        let can_split = weight_banks <= MOST_WEIGHT_BANKS_WHEN_SPLIT;
        let rows = if can_split { kernel_rows.min(input.height) } else { input.height };
        let needed = weight_banks + banks(rows * row_bytes);
        ensure!(
            needed <= buffer.banks,
            "the weights and input need {needed} banks of the convolution buffer, and {self} has {}",
            buffer.banks
        );
        Ok(())
    }
}

/// `role` is `input` or `output`.
pub(super) fn check_image(role: &str, image: Image) -> Result<()> {
    let extents = [("channel count", image.channels), ("height", image.height), ("width", image.width)];
    extents
        .into_iter()
        .try_for_each(|(name, size)| within(&format!("the {role}'s {name}"), size, 1..=LARGEST_EXTENT))
}

pub(super) fn check_pool(sweeps: &[Sweep; 2]) -> Result<()> {
    for sweep in sweeps {
        within("the window size", sweep.kernel, 1..=LARGEST_POOL)?;
        within("the stride", sweep.stride, 1..=LARGEST_STRIDE)?;
        ensure!(sweep.dilation == 1, "the dilation is {}, and NVDLA's pools have none", sweep.dilation);
        within("the padding", sweep.pad_before.max(sweep.pad_after), 0..=sweep.kernel - 1)?;
    }
    Ok(())
}

fn within(subject: &str, value: i64, range: RangeInclusive<i64>) -> Result<()> {
    ensure!(
        range.contains(&value),
        "{subject} is {value}, and NVDLA takes {} to {}",
        range.start(),
        range.end()
    );
    Ok(())
}
