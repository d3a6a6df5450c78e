//! How closely outputs match those of f32 on the CPU.

use serde::Serialize;

use super::classes::ClassAgreement;
use crate::ffi::Array;
use crate::ir::Element;
use crate::npy;

/// Cosines are rounded to this, so that f32's own rounding does not count against a bound of 1.
const COSINE_STEPS: f64 = 1e9;

/// The error of one output, at its worst over the samples.
#[derive(Clone, Serialize)]
pub(crate) struct OutputError {
    pub name: String,
    /// 0 if there are mismatches.
    pub cosine: f64,
    /// The largest absolute difference; infinite, and so null in JSON, if there are mismatches.
    pub max_error: f64,
    /// The largest finite magnitude in the f32 output, which gives `max_error` its scale.
    pub largest: f64,
    /// Elements that are NaN or infinite on one side only, or that one side lacks.
    pub mismatches: usize,
    /// Elements that are NaN in f32 too, and so say nothing about the placement.
    pub nan_on_both: usize,
    /// The sample with the least cosine.
    pub worst_sample: String,
    /// Over the rows of all samples, if the output scores classes.
    #[serde(flatten)]
    pub classes: ClassAgreement,
}

fn numbers(array: &Array) -> Vec<f64> {
    match Element::from_onnx(array.onnx_type) {
        Some(Element::F32) => {
            array.data.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes).into()).collect()
        }
        _ => npy::numbers(array).map(|number| number.as_f64()).collect(),
    }
}

/// A string counts as 1, or as 0 where it is not the reference's.
fn comparable(reference: &Array, found: &Array) -> (Vec<f64>, Vec<f64>) {
    let Some((wanted, got)) = reference.texts().zip(found.texts()) else {
        return (numbers(reference), numbers(found));
    };
    let agrees = |(position, text)| f64::from(wanted.get(position) == Some(text));
    (vec![1.0; wanted.len()], got.iter().enumerate().map(agrees).collect())
}

impl OutputError {
    pub(super) fn between(
        name: &str,
        sample: &str,
        reference: &Array,
        found: &Array,
        has_classes: bool,
    ) -> Self {
        let (wanted, got) = comparable(reference, found);
        let mut mismatches =
            if reference.shape == found.shape { 0 } else { wanted.len().max(got.len()).max(1) };
        let (mut product, mut wanted_square, mut got_square) = (0.0, 0.0, 0.0);
        let (mut max_error, mut largest) = (0.0_f64, 0.0_f64);
        for (&x, &y) in wanted.iter().zip(&got) {
            if !(x.is_finite() && y.is_finite()) {
                mismatches += usize::from(x != y && !(x.is_nan() && y.is_nan()));
                continue;
            }
            (product, wanted_square, got_square) =
                (product + x * y, wanted_square + x * x, got_square + y * y);
            (max_error, largest) = (max_error.max((x - y).abs()), largest.max(x.abs()));
        }
        let cosine = match product / (wanted_square.sqrt() * got_square.sqrt()) {
            _ if mismatches > 0 => 0.0,
            _ if max_error == 0.0 => 1.0,
            cosine if cosine.is_finite() => (cosine * COSINE_STEPS).round() / COSINE_STEPS,
            _ => 0.0,
        };
        let max_error = if mismatches > 0 { f64::INFINITY } else { max_error };
        let classes = reference.shape.last().filter(|_| has_classes).map(|&classes| {
            ClassAgreement::between(
                &wanted,
                (reference.shape == found.shape).then_some(&got),
                classes as usize,
            )
        });
        Self {
            name: name.to_owned(),
            classes: classes.unwrap_or_default(),
            cosine,
            max_error,
            largest,
            mismatches,
            nan_on_both: wanted.iter().zip(&got).filter(|(x, y)| x.is_nan() && y.is_nan()).count(),
            worst_sample: sample.to_owned(),
        }
    }

    fn merge(self, other: Self) -> Self {
        let is_worse = (other.cosine, -other.max_error) < (self.cosine, -self.max_error);
        Self {
            name: self.name,
            classes: self.classes.merge(other.classes),
            cosine: self.cosine.min(other.cosine),
            max_error: self.max_error.max(other.max_error),
            largest: self.largest.max(other.largest),
            mismatches: self.mismatches + other.mismatches,
            nan_on_both: self.nan_on_both + other.nan_on_both,
            worst_sample: if is_worse { other.worst_sample } else { self.worst_sample },
        }
    }

    /// Takes the errors of all outputs for each sample.
    pub(super) fn worst(by_sample: impl IntoIterator<Item = Vec<Self>>) -> Vec<Self> {
        let merge = |so_far: Vec<Self>, next: Vec<Self>| {
            so_far.into_iter().zip(next).map(|(a, b)| a.merge(b)).collect()
        };
        by_sample.into_iter().reduce(merge).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(reference: &[f32], found: &[f32]) -> OutputError {
        let array = |values: &[f32]| Array {
            onnx_type: Element::F32.onnx_number(),
            shape: vec![values.len() as i64],
            data: values.iter().flat_map(|value| value.to_ne_bytes()).collect(),
        };
        OutputError::between("", "", &array(reference), &array(found), false)
    }

    #[test]
    fn cosine_and_largest_difference() {
        let found = error(&[3.0, 4.0], &[4.0, 3.0]);
        assert_eq!((found.cosine, found.max_error, found.largest), (0.96, 1.0, 4.0));
    }

    #[test]
    fn strings_count_where_they_agree() {
        let array = |texts: [&str; 4]| Array::of_texts(vec![4], texts).unwrap();
        let found =
            OutputError::between("", "", &array(["a", "b", "c", ""]), &array(["a", "c", "b", "d"]), false);
        assert_eq!((found.cosine, found.max_error), (0.5, 1.0));
    }

    #[test]
    fn special_values_must_agree() {
        assert_eq!(error(&[f32::NAN, f32::INFINITY, 0.0], &[f32::NAN, f32::INFINITY, 0.0]).cosine, 1.0);
        assert_eq!(error(&[1.0, 2.0], &[1.0, f32::NAN]).cosine, 0.0);
        assert_eq!(error(&[1.0], &[0.0]).cosine, 0.0);
        assert_eq!(error(&[1.0], &[1.0, 1.0]).max_error, f64::INFINITY);
    }
}
