//! How tensors lie in sticks: rows of 128 bytes, 32 to a page.

use super::refusal::require;
use super::{Level, Refusal};
use crate::ir::Dim;

const PAGE_BYTES: i64 = 4096;
const LARGEST_BYTES: i64 = 1 << 32;

/// A tensor's four transformed dims, outermost first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StickShape {
    pub dims: [Dim; 4],
}

impl StickShape {
    pub fn new(dims: [&Dim; 4]) -> Self {
        Self { dims: dims.map(Dim::clone) }
    }

    /// A stack of matrices, whose last two axes are those of `shape`.
    pub fn matrices(shape: &[Dim]) -> Self {
        let padded = [&[Dim::ONE, Dim::ONE], shape].concat();
        let (stack, matrix) = padded.split_at(shape.len());
        Self::new([&Dim::product(stack), &Dim::ONE, &matrix[0], &matrix[1]])
    }

    /// Refuses what is too large or empty whatever its dynamic dims are. `role` names the tensor.
    pub fn check(&self, role: &str, level: Level) -> Result<(), Refusal> {
        let least = self.dims.each_ref().map(|dim| dim.fixed().unwrap_or(1));
        require!(least.iter().all(|&dim| dim > 0), "{role} is empty");
        let names = ["a batch", "a height", "a row count", "a row length"];
        for ((size, largest), name) in least.into_iter().zip(level.largest_dims()).zip(names) {
            require!(size <= largest, "{role} has {name} of {size}, and {level} takes at most {largest}");
        }
        let pages = [least[0], least[1], (least[2] + 31) / 32, (least[3] + 63) / 64];
        let bytes = pages.into_iter().fold(PAGE_BYTES, i64::saturating_mul);
        require!(
            bytes <= LARGEST_BYTES,
            "{role} needs {bytes} bytes in sticks, and NNPA takes at most 4 GiB"
        );
        Ok(())
    }
}
