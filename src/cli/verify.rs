//! `stickler verify`: the error that a placement causes.

use std::path::PathBuf;

use clap::ValueHint;

use super::{ModelArgs, Reporting};
use crate::accuracy::{Bounds, Verification, silenced, verify};
use crate::config::NodeFilter;
use crate::error::{Result, ensure, invalid};
use crate::quantity::counted;
use crate::report::{Explanation, Page};

#[derive(clap::Args)]
pub(super) struct Samples {
    /// Samples: .npy or .pb files in the model's order, .npz files, or folders of those
    #[arg(long, value_name = "PATH", num_args = 1.., value_hint = ValueHint::AnyPath)]
    pub input: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct BoundArgs {
    /// The least cosine similarity that an output may have to f32 on the CPU
    #[arg(long, value_name = "X", value_parser = cosine)]
    min_cosine: Option<f64>,
    /// The least share of the rows of logits whose largest element must stay in its place
    #[arg(long, value_name = "X", value_parser = fraction)]
    min_top1: Option<f64>,
    /// The largest mean KL divergence, in nats, that the rows of logits may have
    #[arg(long, value_name = "X", value_parser = difference)]
    max_kl: Option<f64>,
    /// Count only the outputs whose whole name matches
    #[arg(long, value_name = "REGEX", value_parser = NodeFilter::new)]
    outputs: Option<NodeFilter>,
}

#[derive(clap::Args)]
pub(super) struct Verify {
    #[command(flatten)]
    samples: Samples,
    #[command(flatten)]
    bounds: BoundArgs,
    /// Fail if any element of an output differs by more
    #[arg(long, value_name = "X", value_parser = difference)]
    max_error: Option<f64>,
    #[command(flatten)]
    reporting: Reporting,
    /// List every output and every node on NNPA, not only the first few
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    model: ModelArgs,
}

impl BoundArgs {
    pub fn bounds(&self) -> Bounds {
        let Self { min_cosine, min_top1, max_kl, .. } = *self;
        Bounds { min_cosine, min_top1, max_kl, outputs: self.outputs.clone() }
    }
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("expected a number from 0 to 1")
}

fn cosine(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (-1.0..=1.0).contains(value)).ok_or("expected a number from -1 to 1")
}

fn difference(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&value| value >= 0.0).ok_or("expected a number that is not negative")
}

impl Verify {
    pub fn run(self) -> Result<()> {
        let job = self.reporting.job(&self.model)?;
        let verification = verify(&job, &self.samples.input, &self.bounds.bounds())?;
        let (uses_nvdla, hardware) = (verification.nvdla_nodes > Some(0), job.options.nvdla_config);
        if uses_nvdla && !hardware.has_fp16() {
            job.warn(&format!("{hardware} computes in int8, so its error is larger than this one of fp16"));
        }
        if verification.nodes.is_empty() && !uses_nvdla {
            let remedy =
                if verification.level.is_none() { "use --maccel=NNPA" } else { "see `stickler explain`" };
            job.warn(&format!("no node runs on NNPA, so there is no error to find; {remedy}"));
        }
        for output in verification.outputs.iter().filter(|output| output.nan_on_both > 0) {
            let elements = counted(output.nan_on_both, "element");
            job.warn(&format!(
                "output '{}' has {elements} of NaN in f32 too, which the figures leave out",
                output.name
            ));
        }
        if let Some(path) = &self.reporting.html {
            let explanation = Explanation::new(&silenced(&job), &self.samples.input)?;
            Page { verification: Some(&verification), ..Page::new("verify", &explanation) }.write(path)?;
        }
        self.reporting.print(&verification, || verification.text(self.all))?;
        self.check(&verification)
    }

    fn check(&self, verification: &Verification) -> Result<()> {
        if let Some(miss) = self.bounds.bounds().miss(&verification.outputs) {
            return Err(invalid!("{miss}"));
        }
        for output in &verification.outputs {
            let (name, error) = (&output.name, output.max_error);
            if let Some(most) = self.max_error {
                ensure!(error <= most, "output '{name}' is off by {error:.3e}, over --max-error {most}");
            }
        }
        Ok(())
    }
}
