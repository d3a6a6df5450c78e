//! The weights and bias of a layer, with what has been folded into them.

use itertools::izip;

use crate::error::{Result, ensure};
use crate::ir::Constant;

pub(super) const LARGEST_FP16: f64 = 65504.0;

/// `y · scale + shift`, with an entry for each channel.
pub(super) struct ChannelAffine {
    pub scale: Vec<f64>,
    pub shift: Option<Vec<f64>>,
}

/// The model's own data is not copied: folding changes only `affine`.
pub(super) struct Weights {
    data: Constant,
    /// Whether `data` has the output channel last rather than first.
    is_transposed: bool,
    /// The greatest magnitude in `data`, for each output channel.
    peaks: Vec<f64>,
    affine: ChannelAffine,
}

impl Weights {
    /// `affine` gives the number of output channels, which must not be 0.
    pub fn new(data: Constant, is_transposed: bool, affine: ChannelAffine) -> Result<Self> {
        let mut weights = Self { data, is_transposed, peaks: Vec::new(), affine };
        let scanned = if weights.data.is_splat() { 1 } else { weights.depth() };
        let peak = |channel| weights.kernel(channel).take(scanned).map(f64::abs).max_by(f64::total_cmp);
        weights.peaks = (0..weights.channels()).map(|channel| peak(channel).unwrap_or(0.0)).collect();
        weights.check(&weights.affine)?;
        Ok(weights)
    }

    pub fn channels(&self) -> usize {
        self.affine.scale.len()
    }

    /// The number of weights for each output channel.
    pub fn depth(&self) -> usize {
        self.data.count() / self.channels()
    }

    pub fn bias(&self) -> Option<&[f64]> {
        self.affine.shift.as_deref()
    }

    /// Row-major, with the output channel first.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        let scales = self.affine.scale.iter().enumerate();
        scales.flat_map(|(channel, scale)| self.kernel(channel).map(move |weight| (weight * scale) as f32))
    }

    /// Folds in a per-channel scale and shift of the layer's output. On an error, nothing changes.
    pub fn fold(&mut self, next: &ChannelAffine) -> Result<()> {
        let scaled = |values: &[f64]| izip!(values, &next.scale).map(|(a, b)| a * b).collect::<Vec<_>>();
        let shift = match (self.bias().map(scaled), &next.shift) {
            (Some(own), Some(added)) => Some(izip!(own, added).map(|(a, b)| a + b).collect()),
            (own, added) => own.or_else(|| added.clone()),
        };
        let folded = ChannelAffine { scale: scaled(&self.affine.scale), shift };
        self.check(&folded).map_err(|error| error.about("folded into the layer before it"))?;
        self.affine = folded;
        Ok(())
    }

    fn kernel(&self, channel: usize) -> impl Iterator<Item = f64> {
        let (read, depth) = (self.data.reader(), self.depth());
        let (first, step) =
            if self.is_transposed { (channel, self.channels()) } else { (channel * depth, 1) };
        (0..depth).map(move |position| read(first + position * step).as_f64())
    }

    fn check(&self, affine: &ChannelAffine) -> Result<()> {
        let weights = izip!(&self.peaks, &affine.scale).map(|(peak, scale)| ("weight", peak * scale));
        let biases = affine.shift.iter().flatten().map(|&bias| ("bias", bias));
        for (role, value) in weights.chain(biases) {
            ensure!(value.is_finite(), "a {role} is not finite");
            let size = value.abs() as f32;
            ensure!(
                value.abs() <= LARGEST_FP16,
                "a {role} has magnitude {size}, and fp16 ends at {LARGEST_FP16}"
            );
        }
        Ok(())
    }
}
