//! An Einsum that is a stack of matrix products, once its axes are in order.

use super::matmul::{Factor, Product};
use super::plan::{Planned, floats, planned};
use crate::error::Result;
use crate::ir::Dim;
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::Node;
use crate::ops::linear::{EinsumProduct, MatrixAxes};

pub(super) fn plan(node: &Node, level: Level) -> Planned<'_> {
    let found = EinsumProduct::of(node)?;
    let EinsumProduct { left, right, result_order } = found.ok_or_else(|| {
        refusal!("NNPA takes only a product of two inputs that sums over the axes that both have")
    })?;
    let shapes = [&floats(node, 0, 1..=usize::MAX)?.shape, &floats(node, 1, 1..=usize::MAX)?.shape];
    let sizes =
        |side: usize, axes: &[usize]| axes.iter().map(|&axis| shapes[side][axis].clone()).collect::<Vec<_>>();
    require!(
        sizes(0, &left.batch) == sizes(1, &right.batch) && sizes(0, &left.columns) == sizes(1, &right.rows),
        remedy = "if they are, say so with --dimParams or --shapeInformation",
        "the axes that both inputs have are not known to be of equal size"
    );
    let unmerged = [sizes(0, &left.batch), sizes(0, &left.rows), sizes(1, &right.columns)].concat();
    let mut left = Operand::new(shapes[0], left);
    if right.batch.is_empty() {
        left.stack_rows(shapes[0]);
    }
    let right = Operand::new(shapes[1], right);
    let product = Product::new(left.factor.clone(), right.factor.clone(), level)?;
    planned(move |step| {
        let (a, b) = (left.arranged(step, step.input(0)?)?, right.arranged(step, step.input(1)?)?);
        let sticks = product.in_dlfloat16(step, &a, &b, None)?;
        let result = NnpaValue::in_sticks(&product.result, product.arrangement(), sticks);
        if product.result == unmerged && result_order.is_sorted() {
            return Ok(result);
        }
        Ok(step.b.transpose(&step.b.reshape(&step.plain(&result), &unmerged)?, &result_order)?.into())
    })
}

struct Operand {
    axes: MatrixAxes,
    /// The order to put its axes in.
    order: Vec<usize>,
    factor: Factor,
}

impl Operand {
    /// Columns that already come before the rows stay there, since weights can then be packed as they lie.
    fn new(shape: &[Dim], axes: MatrixAxes) -> Self {
        let MatrixAxes { batch, rows, columns } = &axes;
        let is_transposed =
            !rows.is_empty() && !columns.is_empty() && [&batch[..], columns, rows].concat().is_sorted();
        let [first, second] = if is_transposed { [columns, rows] } else { [rows, columns] };
        let size = |axes: &[usize]| Dim::product(axes.iter().map(|&axis| &shape[axis]));
        let stack = batch.iter().map(|&axis| shape[axis].clone());
        let factor = Factor { shape: stack.chain([size(first), size(second)]).collect(), is_transposed };
        Self { order: [&batch[..], first, second].concat(), axes, factor }
    }

    /// Against a single matrix, the rows need no merging: all but their last axis make a stack, as in a MatMul.
    fn stack_rows(&mut self, shape: &[Dim]) {
        if !self.factor.is_transposed && !self.axes.rows.is_empty() {
            self.factor.shape.splice(..1, self.axes.rows.iter().map(|&axis| shape[axis].clone()));
        }
    }

    fn arranged(&self, step: &NnpaStep<'_>, value: NnpaValue) -> Result<NnpaValue> {
        if self.order.is_sorted() && value.shape == self.factor.shape {
            return Ok(value);
        }
        let mut tensor = step.plain(&value);
        if !self.order.is_sorted() {
            tensor = step.b.transpose(&tensor, &self.order)?;
        }
        Ok(step.b.reshape(&tensor, &self.factor.shape)?.into())
    }
}
