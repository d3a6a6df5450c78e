//! `smooth-outliers`: chooses the factors that move the outliers of a product's data into its weights.
//!
//! In a language model a few channels are a thousand times as large as the rest, and a row's one scale leaves the
//! others hardly any codes. As in SmoothQuant, channel `k` is divided by `sqrt(range of data / range of weights)`,
//! and row `k` of the weights is multiplied by that. The product stays the same, and both share the difficulty.

use std::collections::HashMap;

use itertools::Itertools;

use crate::error::{Result, ensure, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord, Value};
use crate::ir::{Constant, Element};
use crate::nnpa::{SMOOTHING, float_reader};
use crate::ops::{NODE_NAME, describe, standard_name};
use crate::output;

const RANGES: PassOption = PassOption::text(
    "ranges-file",
    "JSON that gives, by a product's name, the largest magnitude in each channel of its data",
);

pub(crate) static PASS: PassRecord = PassRecord {
    name: "smooth-outliers",
    summary: "Marks products with the factors that move their data's outliers into their weights, for int8",
    options: &[RANGES],
    run,
};

/// A channel that the samples hardly used counts as this share of the median, so that other data cannot blow up.
const LEAST_SHARE: f32 = 1.0 / 16.0;

/// By a product's name, the largest magnitude in each channel of its first matrix. Attach it in place of the file.
pub(crate) type Ranges = HashMap<String, Vec<f32>>;

/// A MatMul or Gemm of data and one matrix of constant floats.
pub(crate) struct WeightProduct {
    pub op: Op,
    pub data: Value,
    weights: Constant,
    is_transposed: bool,
}

impl WeightProduct {
    pub fn of(op: Op) -> Option<Self> {
        let is_set =
            |name| op.attribute(name).and_then(|flag| flag.as_integer()).is_some_and(|flag| flag != 0);
        let is_product = matches!(standard_name(op.name()), "MatMul" | "Gemm") && !is_set("transA");
        let [data, weights, ..] = is_product.then(|| op.operands())?[..] else { return None };
        let weights = Constant::read(
            weights.producer().filter(|op| op.name() == "onnx.Constant")?.attribute("value")?,
        )?;
        let is_matrix = weights.shape.len() == 2 && weights.count() > 0 && !weights.is_splat();
        (is_matrix && matches!(weights.element, Element::F32 | Element::F16)).then_some(Self {
            op,
            data,
            weights,
            is_transposed: is_set("transB"),
        })
    }

    pub fn depth(&self) -> usize {
        self.weights.shape[usize::from(self.is_transposed)] as usize
    }

    /// Raises each of `ranges` to the largest magnitude in that row of the weights.
    fn widen(&self, ranges: &mut [f32]) {
        let (float, width) = (float_reader(&self.weights), self.weights.shape[1] as usize);
        for line in 0..self.weights.shape[0] as usize {
            for place in 0..width {
                let range = &mut ranges[if self.is_transposed { place } else { line }];
                *range = range.max(float(line * width + place).abs());
            }
        }
    }
}

fn run(module: Op, options: &PassOptions) -> Result<()> {
    if let Some(ranges) = options.attachment() {
        return smooth(module, ranges);
    }
    let path = options
        .text(RANGES.name)
        .ok_or_else(|| invalid!("the pass option {}=FILE is missing", RANGES.name))?;
    let text = std::fs::read(path).map_err(|error| output::cannot_read(path.as_ref(), &error))?;
    smooth(module, &serde_json::from_slice(&text).map_err(|error| invalid!("{path}: {error}"))?)
}

/// Products that share their data get the same factors, so that it is quantized once.
pub(crate) fn smooth(module: Op, ranges: &Ranges) -> Result<()> {
    let products = module.descendants().into_iter().filter_map(WeightProduct::of);
    let measured = products.filter_map(|product| Some((ranges.get(&product.op.text(NODE_NAME)?)?, product)));
    for group in measured.into_group_map_by(|(_, product)| (product.data, product.depth())).into_values() {
        let (data_ranges, depth) = (group[0].0, group[0].1.depth());
        ensure!(
            data_ranges.len() == depth,
            "{} has {} ranges, expected {depth}",
            describe(group[0].1.op),
            data_ranges.len()
        );
        let mut weight_ranges = vec![0.0; depth];
        group.iter().for_each(|(_, product)| product.widen(&mut weight_ranges));
        let factors = bounded(data_ranges)
            .zip(bounded(&weight_ranges))
            .map(|(data, weights)| (f64::from(data) / f64::from(weights)).sqrt().clamp(1e-18, 1e18));
        let factors = Constant::new(Element::F32, &[depth as i64], factors).attribute(module.context());
        group.iter().for_each(|(_, product)| product.op.set_attribute(SMOOTHING, factors));
    }
    Ok(())
}

/// The ranges, all positive and finite.
fn bounded(ranges: &[f32]) -> impl Iterator<Item = f32> {
    let ordinary = ranges.iter().copied().filter(|range| range.is_normal() && *range > 0.0);
    let ordinary = ordinary.sorted_by(f32::total_cmp).collect_vec();
    let median = ordinary.get(ordinary.len() / 2).copied().unwrap_or(1.0);
    ranges.iter().map(move |&range| if range.is_finite() { range.max(median * LEAST_SHARE) } else { median })
}
