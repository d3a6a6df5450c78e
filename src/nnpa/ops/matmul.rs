//! Matrix products.

use super::elementwise::{binary, is_bias};
use super::plan::{Planned, floats, planned};
use crate::error::Result;
use crate::ir::{Dim, show_shape};
use crate::nnpa::call::Sticks;
use crate::nnpa::layout::{Arrangement, Format, StickShape, with_rank};
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::linear::Gemm;
use crate::ops::{Node, Tensor, TensorBuilder};

/// Checks `stack` products of a `rows` x `depth` matrix and a `depth` x `columns` one. Rows and columns have
/// no limit, since the runtime cuts them into tiles.
pub(super) fn check_product([stack, rows, depth, columns]: [&Dim; 4], level: Level) -> Result<(), Refusal> {
    require!(!rows.is(0) && !columns.is(0), "the result is empty");
    let feature = |dims: [&Dim; 4]| StickShape { format: Format::Feature, dims: dims.map(Dim::clone) };
    feature([stack, &Dim::ONE, &Dim::ONE, &Dim::ONE]).check("the product", level)?;
    feature([&Dim::ONE, &Dim::ONE, depth, &Dim::ONE]).check("the second matrix", level)
}

/// One operand of a product.
#[derive(Clone)]
pub(super) struct Factor {
    /// Its shape as stored. It has the result's batch, unless it is a single matrix.
    pub shape: Vec<Dim>,
    pub is_transposed: bool,
}

impl Factor {
    pub fn arrangement(&self) -> Arrangement {
        let stored = Arrangement::matrices(self.shape.len());
        if self.is_transposed { stored.transposed() } else { stored }
    }

    /// The size of the stack, 1, the rows and the columns.
    pub fn dims(&self) -> [Dim; 4] {
        self.arrangement().dims(&self.shape)
    }

    /// The same matrices, stored with their rows first.
    pub fn upright(&self) -> Self {
        Self { shape: [self.batch(), &self.dims()[2..]].concat(), is_transposed: false }
    }

    fn batch(&self) -> &[Dim] {
        &self.shape[..self.shape.len() - 2]
    }

    fn is_single(&self) -> bool {
        self.batch().iter().all(|dim| dim.is(1))
    }

    /// The operand in sticks, and whether the call must transpose them. z17 can, which saves a conversion
    /// if the operand is already in sticks the other way round.
    fn sticks(&self, step: &NnpaStep<'_>, data: &NnpaValue) -> Result<(Sticks, bool)> {
        let wanted = self.arrangement();
        let may_transpose = step.settings().level >= Level::Z17
            && data.shape == self.shape
            && data.existing_sticks(&wanted).is_none();
        match data.existing_sticks(&wanted.clone().transposed()).filter(|_| may_transpose) {
            Some(sticks) => Ok((sticks, true)),
            None => Ok((step.broadcast_sticks(data, &self.shape, &wanted)?, false)),
        }
    }
}

/// The shapes of a MatMul, a Gemm or an integer product.
pub(super) struct Product {
    pub left: Factor,
    pub right: Factor,
    pub result: Vec<Dim>,
}

impl Product {
    /// The second matrix is input `second`.
    pub fn parse(node: &Node, second: usize, level: Level) -> Result<Self, Refusal> {
        let mut transposes = [false; 2];
        if node.is("Gemm") {
            let Gemm { alpha, beta, transpose_a, transpose_b } = Gemm::parse(node)?;
            require!(
                alpha == 1.0,
                remedy = "fold it into the weights",
                "alpha is {}, and NNPA takes only 1",
                alpha as f32
            );
            require!(
                beta == 1.0 || node.optional(2).is_none(),
                remedy = "fold it into the bias",
                "beta is {}, and NNPA takes only 1",
                beta as f32
            );
            transposes = [transpose_a, transpose_b];
        }
        let factor = |position, is_transposed| -> Result<Factor> {
            let matrix = node.input(position)?.expect_rank(&format!("input {position}"), 2..=usize::MAX)?;
            Ok(Factor { shape: matrix.shape.clone(), is_transposed })
        };
        Self::new(factor(0, transposes[0])?, factor(second, transposes[1])?, level)
    }

    pub fn new(mut left: Factor, mut right: Factor, level: Level) -> Result<Self, Refusal> {
        let rank = left.batch().len().max(right.batch().len());
        let (first, other) = (with_rank(left.batch(), rank), with_rank(right.batch(), rank));
        let may_be_equal = |(x, y): (&Dim, &Dim)| x == y || !x.is(1) && !y.is(1);
        require!(
            right.is_single()
                || first.iter().zip(&other).all(may_be_equal)
                || left.is_single() && level >= Level::Z17,
            "{level} cannot broadcast the batches {} and {}",
            show_shape(left.batch()),
            show_shape(right.batch())
        );
        let batch: Vec<_> = first.iter().zip(&other).map(|(x, y)| x.broadcast(y)).collect();
        for factor in [&mut left, &mut right].into_iter().filter(|factor| !factor.is_single()) {
            factor.shape.splice(..factor.shape.len() - 2, batch.iter().cloned());
        }
        let ([_, _, rows, depth], [_, _, other_depth, columns]) = (left.dims(), right.dims());
        let depth = if depth.fixed().is_some() { depth } else { other_depth };
        check_product([&Dim::product(&batch), &rows, &depth, &columns], level)?;
        Ok(Self { left, right, result: [batch, vec![rows, columns]].concat() })
    }

    pub fn of_floats(node: &Node, level: Level) -> Result<Self, Refusal> {
        for position in (0..node.inputs.len()).filter(|&position| node.optional(position).is_some()) {
            floats(node, position, 0..=usize::MAX)?;
        }
        Self::parse(node, 1, level)
    }

    /// Checks at run time what the shapes leave open.
    pub fn require_agreement(&self, b: &TensorBuilder, left: &[Dim], right: &[Dim]) -> Result<()> {
        b.require_equal(&self.left.dims()[3], &self.right.dims()[2], || {
            format!("cannot multiply shapes {} and {}", show_shape(left), show_shape(right))
        })?;
        b.broadcast_shapes(&[&left[..left.len() - 2], &right[..right.len() - 2]]).map(drop)
    }

    /// The shape of the bias that zDNN takes: one row for each matrix of the right operand.
    pub fn bias_shape(&self) -> Vec<Dim> {
        let row = [Dim::ONE, self.right.dims()[3].clone()];
        with_rank(&[self.right.batch(), &row].concat(), self.result.len())
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement::matrices(self.result.len())
    }

    /// A bias that zDNN can add to the product: Gemm's third input, or the other operand of an Add that
    /// follows, which is then absorbed. Its rows must broadcast to `shape`.
    pub fn bias(&self, step: &mut NnpaStep<'_>, shape: &[Dim]) -> Option<NnpaValue> {
        if let Some(addend) = step.optional(2) {
            return is_bias(&addend.shape, shape).then_some(addend);
        }
        let add = step.follower("Add")?;
        let other = add.operands().into_iter().find(|&operand| operand != step.last().result())?;
        let addend = step.value(other).filter(|addend| is_bias(&addend.shape, shape))?;
        step.absorb(add);
        Some(addend)
    }

    /// As [`Self::bias`], for an int8 product. Its bias is a single plain row, which the CPU corrects.
    pub fn row_bias(&self, step: &mut NnpaStep<'_>) -> Option<Tensor> {
        self.bias(step, &self.row_shape()).map(|bias| step.plain(&bias))
    }

    pub fn row_shape(&self) -> Vec<Dim> {
        with_rank(&self.result[self.result.len() - 1..], self.result.len())
    }

    /// `bias` must suit [`Self::bias_shape`].
    pub fn in_dlfloat16(
        &self,
        step: &NnpaStep<'_>,
        left: &NnpaValue,
        right: &NnpaValue,
        bias: Option<&NnpaValue>,
    ) -> Result<Sticks> {
        let (a, transpose_a) = self.left.sticks(step, left)?;
        let (b, transpose_b) = self.right.sticks(step, right)?;
        let addend = bias.cloned().unwrap_or(NnpaValue::scalar(0.0));
        let c = step.broadcast_sticks(&addend, &self.bias_shape(), &self.arrangement())?;
        let call = match (transpose_a, transpose_b) {
            (false, false) if a.shape.dims[0] == b.shape.dims[0] => step.call("matmul_op"),
            (false, false) => step.call("matmul_bcast_op"),
            _ => step
                .call("matmul_transpose_op")
                .int("transpose_a", transpose_a)
                .int("transpose_b", transpose_b),
        };
        Ok(call.sticks(&a).sticks(&b).sticks(&c).gives(&self.arrangement().feature(&self.result)))
    }

    /// Adds Gemm's third input, unless that was the bias.
    pub fn finish(&self, step: &NnpaStep<'_>, sticks: Sticks, has_bias: bool) -> Result<NnpaValue> {
        let product = NnpaValue::in_sticks(&self.result, self.arrangement(), sticks);
        let Some(addend) = step.optional(2).filter(|_| !has_bias) else { return Ok(product) };
        step.b.require_broadcasts_to("C", &addend.described(), &self.result)?;
        let (arrangement, shape) = (self.arrangement(), &self.result);
        let addend = step.broadcast_sticks(&addend, shape, &arrangement)?;
        binary(step, "add", &product, &NnpaValue::in_sticks(shape, arrangement, addend))
    }
}

pub(super) fn plan(node: &Node, level: Level) -> Planned<'_> {
    let product = Product::of_floats(node, level)?;
    planned(move |step| {
        let (left, right, bias_shape) = (step.input(0)?, step.input(1)?, product.bias_shape());
        product.require_agreement(step.b, &left.shape, &right.shape)?;
        let bias = product.bias(step, &bias_shape);
        let result = product.in_dlfloat16(step, &left, &right, bias.as_ref())?;
        product.finish(step, result, bias.is_some())
    })
}

/// Moves no data: the product that follows reads the same sticks the other way round.
pub(super) fn transpose(node: &Node, level: Level) -> Planned<'_> {
    let input = floats(node, 0, 2..=usize::MAX)?;
    let rank = input.rank();
    let mut swap: Vec<_> = (0..rank).collect();
    swap.swap(rank - 2, rank - 1);
    let given = node.ints("perm")?.unwrap_or_else(|| (0..rank as i64).rev().collect());
    require!(
        given.iter().map(|&axis| axis as usize).eq(swap.iter().copied()),
        "NNPA transposes only the last two axes"
    );
    let arrangement = Arrangement::matrices(rank);
    arrangement.feature(&input.shape).check("the input", level)?;
    planned(move |step| {
        let source = step.input(0)?;
        // Without a product here, rounding would buy nothing.
        let is_multiplied = node.op.result().users().iter().any(|user| user.name() == "onnx.MatMul");
        if !is_multiplied {
            return Ok(step.b.transpose(&step.plain(&source), &swap)?.into());
        }
        let shape: Vec<_> = swap.iter().map(|&axis| input.shape[axis].clone()).collect();
        let sticks = step.sticks(&source, &arrangement)?;
        Ok(NnpaValue::in_sticks(&shape, arrangement.transposed(), sticks))
    })
}
