//! What each op does with an outlier in one of its operands.
//!
//! Data is not known when compiling, so an element of an operand that is not constant is assumed to be
//! either 0 or of ordinary size, near 1.

use super::outlier::OutlierExtent::{Guard, Stray, Whole};
use super::outlier::{Outlier, OutlierExtent, is_constant, is_in_range, numbers_of};
use crate::ffi::{Op, Value};
use crate::ir::Element;
use crate::ops::{Shapes, standard_name};

#[derive(Clone, Copy)]
pub(super) struct OutlierEffect {
    /// Whether the op's result is wrong without the outlier, whatever follows.
    pub is_needed: bool,
    /// The outlier that the result holds, if any.
    pub passed: Option<Outlier>,
}

/// The op does not need the outlier, and its result holds none.
const LOST: OutlierEffect = OutlierEffect { is_needed: false, passed: None };

/// The result holds no outlier, but the op may need this one.
fn ends(is_needed: bool) -> OutlierEffect {
    OutlierEffect { is_needed, passed: None }
}

/// The op does not need the outlier, but its result holds it, to at most this extent.
fn passes(outlier: Outlier, at_most: OutlierExtent) -> OutlierEffect {
    OutlierEffect {
        is_needed: false,
        passed: Some(Outlier { extent: outlier.extent.min(at_most), ..outlier }),
    }
}

/// An outlier in one operand of an op.
struct Meeting<'a> {
    op: Op,
    position: usize,
    outlier: Outlier,
    shapes: &'a Shapes,
}

/// For what [`Outlier::in_parameters`] finds.
pub(super) fn of_parameter(op: Op, outlier: Outlier) -> OutlierEffect {
    if standard_name(op.name()) != "BatchNormalization" {
        return passes(outlier, Whole);
    }
    // A normalization's factor is extreme because its input is, and the product is in the range again.
    ends(true)
}

pub(super) fn of(op: Op, position: usize, outlier: Outlier, shapes: &Shapes) -> OutlierEffect {
    let meeting = Meeting { op, position, outlier, shapes };
    let (name, Outlier { number, extent }) = (standard_name(op.name()), outlier);
    // In a sum, a huge element always decides the result. A tiny one does only if all the others are tiny.
    let dominates = extent == Whole || !outlier.is_tiny();
    match (name, position) {
        ("Div" | "Mod", 1) => meeting.inverted(meeting.constant_factor().unwrap_or(1.0)),
        // An attention mask saturates to a large number on its way into sticks, which works as well.
        _ if outlier.means_infinity() => LOST,
        ("Shape" | "Size", _) | ("CastLike", 1) | ("BatchNormalization", 1..) => LOST,
        ("Reciprocal", _) => meeting.inverted(1.0),
        ("Log" | "ReduceLogSum", _) | ("Pow", 1) => ends(position == 0 || !outlier.is_tiny()),
        ("Sqrt", _) => meeting.raised(0.5),
        ("Pow", _) => meeting.constant_factor().map_or(ends(true), |exponent| meeting.raised(exponent)),
        ("Add" | "Sum" | "Mean", _) | ("Sub", 0) => meeting.added(number),
        ("Conv" | "ConvTranspose" | "Gemm", 2) if outlier.is_tiny() => passes(outlier, Stray),
        ("Conv" | "ConvTranspose" | "Gemm", 2) => meeting.added(number),
        ("Sub", _) => meeting.added(-number),
        ("Mul", _) => meeting.scaled(meeting.constant_factor()),
        ("Div", _) => meeting.scaled(meeting.constant_factor().map(f64::recip)),
        ("Conv" | "ConvTranspose" | "Einsum" | "Gemm" | "MatMul", _) => meeting.multiplied(dominates),
        ("Neg", _) => passes(Outlier { number: -number, extent }, Whole),
        ("Clip" | "Concat" | "Max" | "Min" | "Pad" | "Where", _) => meeting.selected(name),
        // These tell a tiny number from 0.
        ("Ceil" | "Equal" | "Floor" | "Greater" | "GreaterOrEqual" | "Less" | "LessOrEqual" | "Sign", _) => {
            ends(extent >= Guard)
        }
        ("GRU" | "LSTM" | "RNN", 3..) => ends(!outlier.is_tiny()),
        // Their results are in the range, whatever they are given.
        ("Cos" | "Exp" | "HardSigmoid" | "Sigmoid", _) => LOST,
        ("Erf" | "Tanh", _) if !outlier.is_tiny() => LOST,
        ("LogSoftmax" | "Softmax" | "Softplus", _) => ends(!outlier.is_tiny()),
        ("DynamicQuantizeLinear" | "GRU" | "LSTM" | "RNN", _) => ends(dominates),
        _ if name.ends_with("Normalization") => ends(dominates),
        _ => {
            match op.results().first().and_then(|&result| shapes.tensor(result)).map(|result| result.element)
            {
                Some(Element::Bool) => ends(extent >= Guard),
                Some(element) if !element.is_float() => ends(dominates),
                // The rest move data, or keep its order of magnitude.
                _ => passes(outlier, Whole),
            }
        }
    }
}

impl Meeting<'_> {
    fn operand(&self) -> Value {
        self.op.operands()[self.position]
    }

    fn others(&self) -> impl Iterator<Item = Value> {
        let operands = self.op.operands().into_iter().enumerate();
        operands.filter(|&(position, _)| position != self.position).map(|(_, operand)| operand)
    }

    /// The element of largest magnitude in a binary op's other operand, if that is constant.
    fn constant_factor(&self) -> Option<f64> {
        numbers_of(self.others().next()?, self.shapes)?.max_by(|a, b| a.abs().total_cmp(&b.abs()))
    }

    /// The result holds `number` in place of the outlier, unless that is in the range.
    fn becomes(&self, number: f64, is_needed: bool) -> OutlierEffect {
        OutlierEffect { is_needed, passed: Outlier::new(number, self.outlier.extent) }
    }

    /// For `dividend / outlier`.
    fn inverted(&self, dividend: f64) -> OutlierEffect {
        let Outlier { number, extent } = self.outlier;
        // Where a guarded divisor is tiny, the dividend usually is too, so the quotient is ordinary. An example
        // is `x / max(norm(x), 1e-12)`.
        let cancels = extent < Whole && self.others().any(|other| !is_constant(other, self.shapes));
        if cancels { ends(true) } else { self.becomes(dividend / number, true) }
    }

    fn raised(&self, exponent: f64) -> OutlierEffect {
        let Outlier { number, extent } = self.outlier;
        match (self.outlier.is_tiny() && exponent >= 1.0, extent) {
            (true, Stray) => LOST,
            (stays_tiny, _) => self.becomes(number.abs().powf(exponent), !stays_tiny || extent == Whole),
        }
    }

    /// `term` is the outlier with the sign that it has in the sum.
    fn added(&self, term: f64) -> OutlierEffect {
        if !self.outlier.is_tiny() {
            // Far below zero, it is a mask, for which any large number will do.
            return if term < 0.0 { LOST } else { self.becomes(term, true) };
        }
        // Adding a constant of ordinary size leaves nothing of a tiny number.
        let is_drowned = self
            .others()
            .any(|other| numbers_of(other, self.shapes).is_some_and(|mut all| all.all(is_in_range)));
        // Adding data to a guarded value keeps it from 0, but subtracting may not. Stray elements just vanish.
        let is_blurred = !is_constant(self.operand(), self.shapes)
            && match self.outlier.extent {
                Stray => true,
                Guard => standard_name(self.op.name()) == "Sub",
                Whole => false,
            };
        if is_drowned || is_blurred { LOST } else { passes(Outlier { number: term, ..self.outlier }, Guard) }
    }

    /// `factor` is `None` if it is not constant.
    fn scaled(&self, factor: Option<f64>) -> OutlierEffect {
        let (Outlier { number, extent }, is_tiny) = (self.outlier, self.outlier.is_tiny());
        let is_given = is_constant(self.operand(), self.shapes);
        match (factor, extent) {
            (Some(factor), _) => {
                // A few tiny elements matter only if a huge factor scales them up again, as in `max(x, 1e-12) * 1e12`.
                let is_restored = extent == Guard && !is_in_range(factor) && factor.abs() > 1.0;
                let is_needed = extent == Whole || !is_tiny || is_restored;
                let is_kept = is_tiny && !is_needed && factor != 0.0 && is_in_range(number * factor);
                if is_kept { passes(self.outlier, Whole) } else { self.becomes(number * factor, is_needed) }
            }
            (None, Whole) => self.becomes(number, true),
            // As in `x * (1 / max(norm(x), 1e-12))`.
            (None, _) if !is_tiny => ends(true),
            (None, Stray) if !is_given => LOST,
            (None, _) => passes(self.outlier, Whole),
        }
    }

    /// For a factor of a matrix product or a convolution.
    fn multiplied(&self, dominates: bool) -> OutlierEffect {
        let is_bias =
            |other: Value| numbers_of(other, self.shapes).is_some_and(|mut all| all.any(is_in_range));
        let has_bias = self.op.operands().get(2).is_some_and(|&bias| is_bias(bias));
        match self.outlier.extent {
            _ if has_bias && self.outlier.is_tiny() => ends(dominates),
            Whole => self.becomes(self.outlier.number, true),
            // As in `Log(MatMul(power + 1e-10, filters))`.
            Guard if !dominates => passes(self.outlier, Stray),
            _ => ends(dominates),
        }
    }

    /// For an op each of whose results is an element of one operand or another.
    fn selected(&self, name: &str) -> OutlierEffect {
        let is_upper_bound = name == "Min" || (name, self.position) == ("Clip", 2);
        // A huge constant does no harm as a bound that data never reaches, or as a mask below zero.
        let is_idle = !self.outlier.is_tiny()
            && is_constant(self.operand(), self.shapes)
            && (self.outlier.number < 0.0 && name != "Min" || self.outlier.number > 0.0 && is_upper_bound);
        let is_data = self.position == 0 && matches!(name, "Clip" | "Pad");
        if is_idle { LOST } else { passes(self.outlier, if is_data { Whole } else { Guard }) }
    }
}
