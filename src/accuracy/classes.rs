//! Compares outputs whose last axis scores classes or tokens: do they pick the same, with the same confidence?

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::ffi::Array;
use crate::ir::Element;

const SCORE_WORDS: [&str; 3] = ["logit", "prob", "score"];
const FEATURE_WORDS: [&str; 9] =
    ["cache", "embed", "feature", "hidden", "key", "past", "pool", "present", "state"];
/// A row of numbers from 0 to 1 holds probabilities if its sum is this close to 1.
const SUM_TOLERANCE: f64 = 1e-2;
/// Keeps the divergence finite where a probability has been flushed to zero.
const LEAST_PROBABILITY: f64 = f32::MIN_POSITIVE as f64;

/// Sums over the rows of an output. It is written as `top1` and `kl`, which are null if there are no rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct ClassAgreement {
    rows: usize,
    same_choices: usize,
    divergence: f64,
}

pub(super) fn has_classes(output: &Array) -> bool {
    Element::from_onnx(output.onnx_type).is_some_and(Element::is_float) && output.shape.last() >= Some(&2)
}

/// A guess. Images and caches have four dims or more, and embeddings are usually named as such.
pub(super) fn looks_like_logits(name: &str, output: &Array) -> bool {
    let name = name.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
    has_classes(output) && (says(&SCORE_WORDS) || output.shape.len() <= 3 && !says(&FEATURE_WORDS))
}

impl ClassAgreement {
    /// `found` is `None` if its shape is wrong. Rows that are undefined in the reference do not count.
    pub(super) fn between(reference: &[f64], found: Option<&[f64]>, classes: usize) -> Self {
        let rows = reference.chunks(classes).enumerate().filter(|(_, row)| is_defined(row));
        let compare = |(position, wanted): (usize, &[f64])| {
            let got =
                found.map(|found| &found[position * classes..][..classes]).filter(|row| is_defined(row));
            let Some(got) = got else { return Self { rows: 1, same_choices: 0, divergence: f64::INFINITY } };
            // Where the reference has a tie, either choice is right.
            let is_same = wanted[best(got)] == wanted[best(wanted)];
            Self { rows: 1, same_choices: is_same.into(), divergence: divergence(wanted, got) }
        };
        rows.map(compare).fold(Self::default(), Self::merge)
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            rows: self.rows + other.rows,
            same_choices: self.same_choices + other.same_choices,
            divergence: self.divergence + other.divergence,
        }
    }

    /// The share of rows whose largest element is in the same place.
    pub fn top1(self) -> Option<f64> {
        (self.rows > 0).then(|| self.same_choices as f64 / self.rows as f64)
    }

    /// The mean Kullback-Leibler divergence of a row from the reference's, in nats.
    pub fn kl(self) -> Option<f64> {
        (self.rows > 0).then(|| self.divergence / self.rows as f64)
    }
}

impl Serialize for ClassAgreement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("ClassAgreement", 2)?;
        fields.serialize_field("top1", &self.top1())?;
        fields.serialize_field("kl", &self.kl())?;
        fields.end()
    }
}

/// Minus infinity is a class that is masked out.
fn is_defined(row: &[f64]) -> bool {
    row.iter().all(|&score| score < f64::INFINITY) && row.iter().any(|score| score.is_finite())
}

/// The first, if several are equal.
fn best(row: &[f64]) -> usize {
    (1..row.len()).fold(0, |best, class| if row[class] > row[best] { class } else { best })
}

fn divergence(wanted: &[f64], got: &[f64]) -> f64 {
    let holds_probabilities = wanted.iter().all(|score| (0.0..=1.0).contains(score))
        && (wanted.iter().sum::<f64>() - 1.0).abs() <= SUM_TOLERANCE;
    if !holds_probabilities {
        return divergence_of_logits(wanted, got);
    }
    let logarithms = |row: &[f64]| row.iter().map(|p| p.max(LEAST_PROBABILITY).ln()).collect::<Vec<_>>();
    divergence_of_logits(&logarithms(wanted), &logarithms(got))
}

fn divergence_of_logits(wanted: &[f64], got: &[f64]) -> f64 {
    let (wanted_top, got_top) = (wanted[best(wanted)], got[best(got)]);
    let (mut wanted_sum, mut got_sum, mut weighted_gap) = (0.0, 0.0, 0.0);
    for (x, y) in wanted.iter().zip(got).map(|(x, y)| (x - wanted_top, y - got_top)) {
        let weight = x.exp();
        (wanted_sum, got_sum) = (wanted_sum + weight, got_sum + y.exp());
        weighted_gap += if weight > 0.0 { weight * (x - y) } else { 0.0 };
    }
    (weighted_gap / wanted_sum + (got_sum / wanted_sum).ln()).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(reference: &[f64], found: &[f64]) -> (Option<f64>, Option<f64>) {
        let agreement = ClassAgreement::between(reference, Some(found), 2);
        (agreement.top1(), agreement.kl().map(|kl| (kl * 1e6).round() / 1e6))
    }

    /// 0.75 ln(0.75 / 0.25) + 0.25 ln(0.25 / 0.75) = ln(3) / 2.
    #[test]
    fn logits_and_probabilities_give_the_same_divergence() {
        let expected = (Some(0.0), Some(0.549306));
        assert_eq!(figures(&[0.75, 0.25], &[0.25, 0.75]), expected);
        assert_eq!(figures(&[3.0_f64.ln(), 0.0], &[7.0, 7.0 + 3.0_f64.ln()]), expected);
    }

    #[test]
    fn masked_classes_ties_and_nans() {
        let masked = [2.0, f64::NEG_INFINITY];
        assert_eq!(figures(&masked, &[5.0, -1e9]), (Some(1.0), Some(0.0)));
        assert_eq!(figures(&[4.0, 4.0], &[4.0, 4.000001]).0, Some(1.0));
        assert_eq!(figures(&[f64::NAN, 1.0], &[f64::NAN, 1.0]), (None, None));
        assert_eq!(
            figures(&[3.0, 1.0, 3.0, 1.0], &[3.0, 1.0, f64::NAN, 1.0]),
            (Some(0.5), Some(f64::INFINITY))
        );
    }
}
