//! Multinomial: each sample is a binary search of its row's running total of weights.

use super::generator::Draw;
use super::key::next_key;
use crate::error::{Result, ensure};
use crate::ir::{Dim, Element};
use crate::ops::{Node, Reduction, Store, Tensor, TensorBuilder};

/// So that a class fits the narrower result.
const MOST_CLASSES: i64 = 1 << 31;

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (logits, element) = (node.input(0)?, node.element("dtype")?.unwrap_or(Element::I32));
    ensure!(
        matches!(element, Element::I32 | Element::I64),
        "attribute 'dtype' is {element}, expected i32 or i64"
    );
    let [rows, classes] = logits.dims("the input")?;
    b.require_equal(&classes.clamped(1, MOST_CLASSES), classes, || {
        format!("there are {classes} classes, expected 1 to 2^31")
    })?;
    let shape = [rows.clone(), node.positive("sample_size", Some(1))?.into()];
    let (totals, key) = (running_weights(b, logits)?, next_key(node, b)?);
    let halvings = (classes.fixed().unwrap_or(MOST_CLASSES) as u64).next_power_of_two().ilog2();
    let samples = b.compute(&shape, element, |at| {
        let last = at.size(classes - 1);
        let total_at = |class| at.load(&totals, &[at.index(0), class]);
        // It is less than the whole, even once it is rounded.
        let target = Draw::at(at, &key, &shape).uniform(Element::F64) * total_at(last);
        // Counts the classes whose totals the target has reached.
        (0..halvings).rev().map(|bit| 1i64 << bit).fold(at.size(0), |count, step| {
            total_at((count + (step - 1)).min(last)).le(target).select(count + step, count)
        })
    })?;
    Ok(vec![samples])
}

/// For each class, the sum of its weight and those before it. The largest weight of a row is 1.
fn running_weights(b: &TensorBuilder, logits: &Tensor) -> Result<Tensor> {
    let (rows, classes) = logits.shape.split_at(1);
    let largest =
        b.reduce(rows, classes, Reduction::Max, |at| at.load(logits, &[at.index(0), at.index(1)]))?;
    b.require_all(
        rows,
        |at| at.broadcast(&largest).abs().lt(f64::INFINITY),
        || "a row of the input has a NaN or +inf, or is all -inf".into(),
    )?;
    let weights = b.compute(&logits.shape, Element::F64, |at| {
        (at.broadcast(logits) - at.load(&largest, &[at.index(0)])).exp()
    })?;
    let steps: [Dim; 2] = [rows[0].clone(), (&classes[0] - 1).greatest(0)];
    b.update(&weights, &steps, |at| {
        let indices = at.indices_with(1, at.index(1) + 1);
        let value = at.load_updated(None, &at.indices()) + at.load_updated(None, &indices);
        Store { indices, value, guard: None }
    })
}
