//! Numbers outside DLFloat16's range, and the constants that hold them.

use crate::ffi::{Op, Value};
use crate::ir::Constant;
use crate::ir::dlfloat16::{TOO_LARGE, TOO_SMALL};
use crate::ops::{Node, Shapes, Tensor, standard_name};

/// Models use magnitudes from here on to mean infinity, in attention masks.
const MASK_MAGNITUDE: f64 = 1e30;

/// Ops whose constants are learned. Single elements of those may be anything, and count for little.
const WEIGHTED_OPS: &[&str] =
    &["BatchNormalization", "Conv", "ConvTranspose", "Einsum", "GRU", "Gather", "Gemm", "LSTM", "MatMul"];

/// How much of a tensor is outside the range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum OutlierExtent {
    /// Some elements may be, by chance, as in a table of sines.
    Stray,
    /// Some elements may be, by design, as in `x + 1e-12` where `x` is 0.
    Guard,
    /// All elements are, or are 0, as in `x * 1e-12`.
    Whole,
}

/// A number outside the range that a tensor is expected to hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlier {
    pub number: f64,
    pub extent: OutlierExtent,
}

/// The extent, the sign and the power of ten. The search follows only one outlier of each kind in a
/// value, so it ends even in a loop.
pub(super) type OutlierKind = (OutlierExtent, bool, i8);

pub(super) fn is_constant(value: Value, shapes: &Shapes) -> bool {
    shapes.tensor(value).is_some_and(Tensor::is_constant)
}

pub(super) fn is_in_range(number: f64) -> bool {
    (f64::from(TOO_SMALL)..f64::from(TOO_LARGE)).contains(&number.abs())
}

/// The elements of a constant. If all are the same, there may be only one.
pub(super) fn numbers_of(value: Value, shapes: &Shapes) -> Option<impl Iterator<Item = f64>> {
    shapes.tensor(value)?.constant().map(stored_numbers)
}

fn stored_numbers(constant: &Constant) -> impl Iterator<Item = f64> {
    let count = if constant.is_splat() { 1 } else { usize::MAX };
    constant.numbers().take(count).map(|number| number.as_f64())
}

impl Outlier {
    /// `None` if NNPA holds the number as well as an f32 does.
    pub fn new(number: f64, extent: OutlierExtent) -> Option<Self> {
        let single = number as f32;
        (single != 0.0 && single.is_finite() && !is_in_range(number)).then_some(Self { number, extent })
    }

    pub fn is_tiny(self) -> bool {
        self.number.abs() < 1.0
    }

    pub fn means_infinity(self) -> bool {
        self.number.abs() >= MASK_MAGNITUDE
    }

    pub fn kind(self) -> OutlierKind {
        (self.extent, self.number < 0.0, self.number.abs().log10().floor() as i8)
    }

    /// The smallest of the tiny numbers, and the largest of the huge ones.
    fn among(numbers: impl Iterator<Item = f64>) -> Vec<Self> {
        let (mut tiny, mut huge, mut is_mixed) = (None::<Self>, None::<Self>, false);
        for number in numbers {
            match Self::new(number, OutlierExtent::Whole) {
                Some(found) if found.is_tiny() => {
                    tiny = tiny.filter(|least| least.number.abs() <= number.abs()).or(Some(found));
                }
                Some(found) => huge = huge.filter(|most| most.number.abs() >= number.abs()).or(Some(found)),
                None => is_mixed |= number != 0.0,
            }
        }
        if is_mixed || tiny.is_some() && huge.is_some() {
            // Trained weights often have a few tiny elements by chance, but a huge one is there on purpose.
            tiny = tiny.map(|tiny| Self { extent: OutlierExtent::Stray, ..tiny });
            huge = huge.map(|huge| Self { extent: OutlierExtent::Guard, ..huge });
        }
        tiny.into_iter().chain(huge).collect()
    }

    /// As `among`, but nothing if any number is in the range. That spares reading a model's weights.
    fn among_weights(numbers: impl Iterator<Item = f64>) -> Vec<Self> {
        let mut is_ordinary = false;
        let found = Self::among(numbers.take_while(|&number| {
            is_ordinary = is_in_range(number);
            !is_ordinary
        }));
        if is_ordinary { Vec::new() } else { found }
    }

    pub fn in_constant(value: Value, shapes: &Shapes) -> Vec<Self> {
        let is_float = shapes.tensor(value).is_some_and(|tensor| tensor.element.is_float());
        let Some(numbers) = numbers_of(value, shapes).filter(|_| is_float) else { return Vec::new() };
        let is_weighted = |user: &Op| WEIGHTED_OPS.contains(&standard_name(user.name()));
        let is_weight = value.users().iter().all(is_weighted);
        if is_weight { Self::among_weights(numbers) } else { Self::among(numbers) }
    }

    /// The outliers that a node's results get from its attributes, or from constants that it combines.
    pub fn in_parameters(op: Op, shapes: &Shapes) -> Vec<Self> {
        let node = Node { op, inputs: Vec::new() };
        let guards = |names: &[&str]| {
            let numbers = names.iter().filter_map(|name| node.float(name).ok()?);
            numbers
                .filter_map(|number| Self::new(number, OutlierExtent::Guard))
                .filter(|found| found.is_tiny())
                .collect()
        };
        match standard_name(op.name()) {
            "Clip" => guards(&["min", "max"]),
            "Pad" => guards(&["value"]),
            "ConstantOfShape" => {
                let value = node.tensor("value").ok().flatten().filter(|value| value.element.is_float());
                value.map(|value| Self::among(stored_numbers(&value))).unwrap_or_default()
            }
            "BatchNormalization" => Self::in_normalizing_factors(&node, shapes).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// The CPU works out `scale / sqrt(variance + epsilon)`, so NNPA must hold only that.
    fn in_normalizing_factors(node: &Node, shapes: &Shapes) -> Option<Vec<Self>> {
        let (operands, epsilon) = (node.op.operands(), node.float_or("epsilon", 1e-5).ok()?);
        let numbers = |position: usize| Some(shapes.tensor(*operands.get(position)?)?.constant()?.numbers());
        let factors = numbers(1)?
            .zip(numbers(4)?)
            .map(|(scale, variance)| scale.as_f64() / (variance.as_f64() + epsilon).sqrt());
        Some(Self::among(factors).into_iter().filter(|found| found.extent != OutlierExtent::Stray).collect())
    }
}
