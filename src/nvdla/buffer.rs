//! Whether NVDLA's compiler can fit a layer into the convolution buffer.
//!
//! The buffer is a row of equal banks, each given to either the weights or the input. A layer fits
//! if the whole input does, beside all the kernels or beside one group of them. Otherwise the
//! compiler cuts the input into overlapping bands of rows, and makes one operation for each band.
//! It never cuts by width or channel.

use super::hardware::Hardware;
use super::layer::{Image, Sweep};
use crate::error::{Result, ensure, invalid};

/// The compiler's default profile gives the weights no more than this when it splits the input.
const MOST_WEIGHT_BANKS_WHEN_SPLIT: i64 = 8;

struct Buffer {
    banks: i64,
    entries_per_bank: i64,
    entry_bytes: i64,
    /// A pixel's channels are padded to a whole number of atoms of this size.
    atom_bytes: i64,
    element_bytes: i64,
    kernels_per_group: i64,
}

/// The banks that a layer's weights take.
struct WeightBanks {
    all: i64,
    group: i64,
}

impl Buffer {
    fn of(hardware: Hardware) -> Self {
        let (banks, entries_per_bank, entry_bytes, atom_bytes) = match hardware {
            Hardware::Full => (16, 256, 128, 32),
            Hardware::Large => (16, 512, 64, 32),
            Hardware::Small => (32, 512, 8, 8),
        };
        let (element_bytes, kernels_per_group) = (hardware.element_bytes(), hardware.kernels_per_group());
        Self { banks, entries_per_bank, entry_bytes, atom_bytes, element_bytes, kernels_per_group }
    }

    /// How many entries, the buffer's unit of storage, one row of the input takes.
    fn row_entries(&self, input: Image) -> i64 {
        let atoms = ceil_div(input.channels * self.element_bytes, self.atom_bytes);
        let atoms_per_entry = self.entry_bytes / self.atom_bytes;
        // One or two leftover atoms of a pixel share an entry with those of other pixels. Three take a whole one.
        let atoms = if atoms % atoms_per_entry == 3 { atoms + 1 } else { atoms };
        ceil_div(atoms * input.width, atoms_per_entry)
    }

    fn weight_banks(&self, kernel_elements: i64, kernels: i64) -> WeightBanks {
        let bank_bytes = self.entries_per_bank * self.entry_bytes;
        let banks = |count: i64| ceil_div(count * kernel_elements * self.element_bytes, bank_bytes);
        WeightBanks { all: banks(kernels), group: banks(self.kernels_per_group) }
    }
}

/// `input` and the count of `kernels` must be within the hardware's extents.
pub(super) fn check(
    hardware: Hardware,
    input: Image,
    kernels: i64,
    [rows, columns]: &[Sweep; 2],
) -> Result<()> {
    let buffer = Buffer::of(hardware);
    let row_entries = buffer.row_entries(input);
    let weights = buffer.weight_banks(input.channels * rows.kernel * columns.kernel, kernels);
    let needed =
        weights.all.min(weights.group) + ceil_div(row_entries * input.height, buffer.entries_per_bank);
    if needed <= buffer.banks {
        return Ok(());
    }

    // The compiler takes the first of these that is allowed, even if a later one would leave more rows.
    let choices = [weights.all, 2 * weights.group, weights.group];
    let weight_banks = choices.into_iter().find(|&banks| banks <= MOST_WEIGHT_BANKS_WHEN_SPLIT);
    let shortage = format!(
        "the weights and input need {needed} banks of the convolution buffer, and {hardware} has {}",
        buffer.banks
    );
    let band = weight_banks.map(|banks| (buffer.banks - banks) * buffer.entries_per_bank / row_entries);
    let band = band.ok_or_else(|| invalid!("{shortage}; the weights are too large for a split by rows"))?;
    check_bands(input.height, band, rows).map_err(|flaw| invalid!("{shortage}; {}", flaw.message))
}

/// Follows the compiler as it cuts `height` rows into bands of `band` rows.
fn check_bands(height: i64, band: i64, rows: &Sweep) -> Result<()> {
    let span = rows.span();
    ensure!(span <= band, "a split by rows has room for {band} of the {span} rows under one kernel");
    ensure!(
        rows.pad_before < span,
        "NVDLA's compiler cannot split by rows when the top padding is as high as the kernel"
    );

    // A band starts at the first window that does not end in the band before.
    let mut starts = vec![0];
    let mut window = -rows.pad_before;
    while let Some(end) = starts.last().map(|start| start + band).filter(|&end| end < height) {
        window += ((end - span - window) / rows.stride + 1) * rows.stride;
        starts.push(window);
    }

    let last_has_window = window + span <= height + rows.pad_after;
    if window < height {
        // The compiler would still make an operation, of no rows or of a row too many.
        ensure!(
            last_has_window,
            "NVDLA's compiler would split by rows and give the output a wrong size, as its last band is \
             lower than the kernel"
        );
    } else {
        // The compiler drops such a band, and needs two others that give all the output.
        starts.pop();
        ensure!(
            !last_has_window && starts.len() > 1,
            "NVDLA's compiler fails to split by rows, as its last band would start below the input"
        );
    }

    let total_rows: i64 = starts.iter().map(|start| band.min(height - start)).sum();
    ensure!(
        total_rows != height || starts.windows(2).all(|pair| pair[1] - pair[0] == band),
        "NVDLA's compiler fails to split by rows, as it takes bands that add up to the input's height \
         to be adjacent"
    );
    Ok(())
}

pub(super) fn ceil_div(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor - 1) / divisor
}
