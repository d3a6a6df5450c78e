//! What the hardware can run. NVDLA's compiler checks little of this.

use std::fmt;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::buffer::{self, ceil_div};
use super::layer::{Image, Sweep};
use crate::error::{Result, ensure};

const LARGEST_EXTENT: i64 = 8192;
const LARGEST_KERNEL: i64 = 32;
const LARGEST_POOL: i64 = 8;
const LARGEST_STRIDE: i64 = 8;
const LARGEST_DILATION: i64 = 32;
/// The most padding at the top or left. At the bottom and right, the kernel's size is the tighter limit.
const LARGEST_LEADING_PAD: i64 = 31;
/// A pool whose output is wider than its line buffer runs in vertical strips.
const MOST_POOL_STRIPS: i64 = 64;
const POOL_BUFFER_BITS: i64 = 7 * 1024 * 8;
const POOL_BITS_PER_BYTE: i64 = 14;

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

impl Hardware {
    pub fn has_fp16(self) -> bool {
        self == Self::Full
    }

    pub(super) fn element_bytes(self) -> i64 {
        if self.has_fp16() { 2 } else { 1 }
    }

    /// How many output channels are computed at once.
    pub(super) fn kernels_per_group(self) -> i64 {
        match self {
            Self::Full => 16,
            Self::Large => 32,
            Self::Small => 8,
        }
    }

    /// `input` and the output, which has `kernels` channels, must have passed `check_image`.
    pub(super) fn check_convolution(self, input: Image, kernels: i64, sweeps: &[Sweep; 2]) -> Result<()> {
        for sweep in sweeps {
            within("the kernel size", sweep.kernel, 1..=LARGEST_KERNEL)?;
            within("the stride", sweep.stride, 1..=LARGEST_STRIDE)?;
            within("the dilation", sweep.dilation, 1..=LARGEST_DILATION)?;
            within("the padding", sweep.pad_before, 0..=sweep.kernel.min(LARGEST_LEADING_PAD))?;
            within("the padding", sweep.pad_after, 0..=sweep.kernel)?;
        }
        buffer::check(self, input, kernels, sweeps)
    }

    /// A dense layer is a convolution whose kernel covers its input.
    pub(super) fn check_dense(self, input: Image, units: i64) -> Result<()> {
        within("the height before flattening", input.height, 1..=LARGEST_KERNEL)?;
        within("the width before flattening", input.width, 1..=LARGEST_KERNEL)?;
        buffer::check(self, input, units, &[input.height, input.width].map(Sweep::covering))
    }

    pub(super) fn check_pool(self, sweeps: &[Sweep; 2], output: Image) -> Result<()> {
        for sweep in sweeps {
            within("the window size", sweep.kernel, 1..=LARGEST_POOL)?;
            within("the stride", sweep.stride, 1..=LARGEST_STRIDE)?;
            ensure!(sweep.dilation == 1, "the dilation is {}, and NVDLA's pools have none", sweep.dilation);
            within("the padding", sweep.pad_before.max(sweep.pad_after), 0..=sweep.kernel - 1)?;
        }
        // The line buffer holds a partial result for each output row whose window is open.
        let open_rows = (ceil_div(sweeps[0].kernel, sweeps[0].stride) as u64).next_power_of_two() as i64;
        let column_bits = open_rows * self.kernels_per_group() * self.element_bytes() * POOL_BITS_PER_BYTE;
        let widest = MOST_POOL_STRIPS * (POOL_BUFFER_BITS / column_bits);
        ensure!(
            output.width <= widest,
            "the output's width is {}, and {self} takes up to {widest} for a pool of this height and stride",
            output.width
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

fn within(subject: &str, value: i64, range: RangeInclusive<i64>) -> Result<()> {
    ensure!(
        range.contains(&value),
        "{subject} is {value}, and NVDLA takes {} to {}",
        range.start(),
        range.end()
    );
    Ok(())
}
