//! What users ask of a model's outputs, and how much of the error that this allows a result has used.

use itertools::Itertools;
use serde::Serialize;

use super::agreement::OutputError;
use super::classes::{has_classes, looks_like_logits};
use crate::config::NodeFilter;
use crate::error::{Result, ensure, invalid};
use crate::ffi::Array;

/// What a bound that allows no error is taken to allow, so that shares of it are numbers.
const LEAST_ALLOWANCE: f64 = 1e-12;
const MOST_LISTED_NAMES: usize = 5;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Bounds {
    pub min_cosine: Option<f64>,
    pub min_top1: Option<f64>,
    pub max_kl: Option<f64>,
    /// The outputs that count, or `None` for all.
    #[serde(skip)]
    pub outputs: Option<NodeFilter>,
}

/// Each figure at its worst over the outputs.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Figures {
    pub cosine: f64,
    /// `None` if no output scores classes.
    pub top1: Option<f64>,
    pub kl: Option<f64>,
}

impl Figures {
    pub(super) fn of(errors: &[OutputError]) -> Self {
        Self {
            cosine: errors.iter().map(|error| error.cosine).fold(1.0, f64::min),
            top1: errors.iter().filter_map(|error| error.classes.top1()).reduce(f64::min),
            kl: errors.iter().filter_map(|error| error.classes.kl()).reduce(f64::max),
        }
    }
}

fn share(error: f64, allowance: f64) -> f64 {
    error / allowance.max(LEAST_ALLOWANCE)
}

impl Bounds {
    fn has_class_bound(&self) -> bool {
        self.min_top1.or(self.max_kl).is_some()
    }

    /// The first bound that an output misses, in words.
    pub fn miss(&self, errors: &[OutputError]) -> Option<String> {
        errors.iter().find_map(|OutputError { name, cosine, classes, .. }| {
            let cosine = (self.min_cosine.filter(|least| cosine < least))
                .map(|least| format!("a cosine of {cosine}, under --min-cosine {least}"));
            let top1 = (classes.top1().zip(self.min_top1).filter(|(top1, least)| top1 < least))
                .map(|(top1, least)| format!("a top-1 agreement of {top1:.4}, under --min-top1 {least}"));
            let kl = (classes.kl().zip(self.max_kl).filter(|(kl, most)| kl > most))
                .map(|(kl, most)| format!("a KL divergence of {kl:.3e}, over --max-kl {most}"));
            Some(format!("output '{name}' has {}", cosine.or(top1).or(kl)?))
        })
    }

    /// The largest share that `figures` use of a continuous bound's allowance.
    fn continuous_share(&self, figures: Figures) -> f64 {
        let cosine = self.min_cosine.map(|least| share(1.0 - figures.cosine, 1.0 - least));
        let kl = figures.kl.zip(self.max_kl).map(|(kl, most)| share(kl, most));
        cosine.into_iter().chain(kl).fold(0.0, f64::max)
    }

    /// The largest share that `figures` use of any bound's allowance. Top-1 agreement moves in whole rows,
    /// which leaves no room for a margin. So to meet its bound exactly counts as the share `margin`.
    pub(super) fn used_share(&self, figures: Figures, margin: f64) -> f64 {
        let top1 = figures.top1.zip(self.min_top1).map(|(top1, least)| share(1.0 - top1, 1.0 - least));
        self.continuous_share(figures).max(top1.unwrap_or(0.0) * margin)
    }

    /// As [`Self::used_share`], for ranking errors too small to change a top choice. The divergence stands
    /// in for top-1: by Pinsker's inequality, a divergence of 2d² moves at most d of the probability.
    pub(super) fn harm(&self, figures: Figures) -> f64 {
        let top1 = figures.kl.zip(self.min_top1).map(|(kl, least)| share(kl, 2.0 * (1.0 - least).powi(2)));
        self.continuous_share(figures).max(top1.unwrap_or(0.0))
    }
}

/// Compares the outputs that count.
pub(super) struct Judge {
    pub bounds: Bounds,
    /// Their positions and names.
    counted: Vec<(usize, String)>,
}

impl Judge {
    pub fn new(bounds: &Bounds, names: Vec<String>) -> Result<Self> {
        let Some(filter) = &bounds.outputs else {
            return Ok(Self { bounds: bounds.clone(), counted: names.into_iter().enumerate().collect() });
        };
        let selected = filter.select(names.iter().map(|name| [name.as_str()]));
        let selected = selected.map_err(|complaint| invalid!("--outputs: {complaint}"))?;
        ensure!(
            !selected.is_empty(),
            "--outputs '{}' matches the whole name of no output; they are {}",
            filter.source(),
            listed(&names)
        );
        let counted = selected.into_iter().map(|position| (position, names[position].clone())).collect();
        Ok(Self { bounds: bounds.clone(), counted })
    }

    /// Outputs that the user names under a bound on classes need not look like logits.
    fn takes_all_as_logits(&self) -> bool {
        self.bounds.outputs.is_some() && self.bounds.has_class_bound()
    }

    /// Fails if a bound would have nothing to hold for.
    pub fn check_applies(&self, reference: &[Array]) -> Result<()> {
        let mut outputs = self.counted.iter().map(|(position, name)| (name, &reference[*position]));
        if self.takes_all_as_logits() {
            return outputs.try_for_each(|(name, output)| {
                ensure!(
                    has_classes(output),
                    "--min-top1 and --max-kl need floats with two classes or more on the last axis, \
                     and output '{name}' has none; leave it out of --outputs"
                );
                Ok(())
            });
        }
        ensure!(
            !self.bounds.has_class_bound() || outputs.any(|(name, output)| looks_like_logits(name, output)),
            "--min-top1 and --max-kl need logits, and no output looks like them; choose among {} with --outputs",
            listed(&self.counted.iter().map(|output| output.1.clone()).collect_vec())
        );
        Ok(())
    }

    pub fn errors(&self, sample: &str, reference: &[Array], found: &[Array]) -> Vec<OutputError> {
        let error = |(position, name): &(usize, String)| {
            let (wanted, got) = (&reference[*position], &found[*position]);
            let is_logits =
                looks_like_logits(name, wanted) || self.takes_all_as_logits() && has_classes(wanted);
            OutputError::between(name, sample, wanted, got, is_logits)
        };
        self.counted.iter().map(error).collect()
    }
}

fn listed(names: &[String]) -> String {
    let shown = names.iter().take(MOST_LISTED_NAMES).map(|name| format!("'{name}'")).join(", ");
    match names.len().saturating_sub(MOST_LISTED_NAMES) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
