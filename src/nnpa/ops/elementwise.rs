//! Arithmetic on matching elements.

use super::graph::{is_identity, is_made_by, wanted_arrangement};
use super::mask::{self, mask_position};
use super::plan::{Planned, floats, name_of, planned};
use crate::error::Result;
use crate::ir::dlfloat16;
use crate::ir::{Dim, Element, show_shape};
use crate::nnpa::call::Sticks;
use crate::nnpa::layout::{Arrangement, NO_AXES, with_rank};
use crate::nnpa::level::Level;
use crate::nnpa::refusal::{Refusal, refusal, require};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::Node;

const LARGEST_EXPONENT: f64 = 64.0;

/// An arrangement in which NNPA takes a tensor of this shape.
pub(super) fn any_arrangement(shape: &[Dim], level: Level) -> Result<Arrangement, Refusal> {
    let fits =
        |arrangement: Arrangement| arrangement.feature(shape).check("the input", level).map(|()| arrangement);
    match fits(Arrangement::matrices(shape.len())) {
        Err(_) if shape.len() == 4 => fits(Arrangement::IN_ORDER),
        outcome => outcome,
    }
}

/// The arrangement that an operand has already, or else the one that the users will want.
pub(super) fn shared_arrangement(step: &NnpaStep<'_>, operands: &[&NnpaValue], shape: &[Dim]) -> Arrangement {
    let level = step.settings().level;
    let whole = operands.iter().filter(|operand| operand.shape == shape && !operand.is_constant());
    whole
        .filter_map(|operand| operand.arrangement())
        .chain(wanted_arrangement(step.op()).filter(|_| shape.len() == 4))
        .find(|arrangement| arrangement.feature(shape).check("", level).is_ok())
        .or_else(|| any_arrangement(shape, level).ok())
        .unwrap_or_else(|| Arrangement::matrices(shape.len()))
}

/// The position of the input that the others are broadcast to: a computed one, and then the largest.
fn main_input(node: &Node) -> usize {
    let size = |position: usize| {
        let input = node.optional(position)?;
        Some((!input.is_constant(), input.rank(), input.shape.iter().filter(|dim| !dim.is(1)).count()))
    };
    (0..node.inputs.len()).rev().max_by_key(|&position| size(position)).unwrap_or(0)
}

pub(super) fn arithmetic(node: &Node, level: Level) -> Planned<'_> {
    (0..node.inputs.len()).try_for_each(|position| floats(node, position, 0..=4).map(drop))?;
    any_arrangement(&floats(node, main_input(node), 1..=4)?.shape, level)?;
    let name = if node.is("Sum") { "add".to_owned() } else { name_of(node).to_lowercase() };
    planned(move |step| {
        if let Some(position) = mask_position(node)
            && let Some(masked) = mask::add(step, &step.input(1 - position)?, &step.input(position)?)?
        {
            return Ok(masked);
        }
        let mut others = 1..node.inputs.len();
        others
            .try_fold(step.input(0)?, |so_far, position| binary(step, &name, &so_far, &step.input(position)?))
    })
}

/// The result is the input, in whichever forms that has.
pub(super) fn identity(node: &Node, _: Level) -> Planned<'_> {
    require!(is_identity(node.op), "NNPA has {} only between f32 and float16", name_of(node));
    planned(|step| step.input(0))
}

fn unequal_shapes(one: &[Dim], other: &[Dim]) -> Refusal {
    let is_alike =
        |(a, b): (&Dim, &Dim)| a == b || !a.is(1) && !b.is(1) && (a.fixed().is_none() || b.fixed().is_none());
    let remedy = match one.len() == other.len() && one.iter().zip(other).all(is_alike) {
        true => "if they are, say so with --dimParams or --shapeInformation",
        false => "an Expand would make them equal",
    };
    let (one, other) = (show_shape(one), show_shape(other));
    refusal!("shapes {one} and {other} are not known to be equal, and NNPA does not broadcast")
        .lifted_by(remedy)
}

/// Broadcasting on the way into sticks is no faster than doing the whole op on the CPU.
pub(super) fn without_broadcast(node: &Node) -> Result<(), Refusal> {
    if mask_position(node).is_some() {
        return Ok(());
    }
    let main = main_input(node);
    let shape = &node.input(main)?.shape;
    let follows_product = node.is("Add") && is_made_by(node.op.operands()[main], "MatMul");
    for input in node.variadic()? {
        let mut pairs = input.shape.iter().rev().zip(shape.iter().rev());
        let broadcasts = input.rank() <= shape.len()
            && pairs.all(|(from, to)| from.is(1) || from == to || to.fixed().is_none());
        let is_taken = input.shape == *shape
            || broadcasts && input.is_constant()
            || follows_product && is_bias(&input.shape, shape);
        if !is_taken {
            return Err(unequal_shapes(shape, &input.shape));
        }
    }
    Ok(())
}

/// Whether `addend` is one row, or one row for each matrix of `product`.
pub(super) fn is_bias(addend: &[Dim], product: &[Dim]) -> bool {
    let (addend, rank) = (with_rank(addend, product.len()), product.len());
    let [batch @ .., rows, columns] = &addend[..] else { return false };
    addend.len() == rank
        && rows.is(1)
        && *columns == product[rank - 1]
        && (batch.iter().all(|dim| dim.is(1)) || *batch == product[..rank - 2])
}

/// Applies zDNN's function `name` to operands that broadcast. If one is a constant row, `batchnorm` does the
/// work instead: it computes `x * scale + shift` from rows, so the constant need not be stored at full size.
pub(super) fn binary(
    step: &NnpaStep<'_>,
    name: &str,
    left: &NnpaValue,
    right: &NnpaValue,
) -> Result<NnpaValue> {
    let shape = step.b.broadcast_shapes(&[&left.shape, &right.shape])?;
    let arrangement = shared_arrangement(step, &[left, right], &shape);
    let is_row = |operand: &NnpaValue| {
        let strides = arrangement.broadcasting_strides(&operand.shape, &shape);
        operand.is_constant()
            && operand.shape != shape
            && strides.is_some_and(|strides| strides[..3].iter().all(|stride| stride.is(0)))
    };
    let broadcast = |operand| step.broadcast_sticks(operand, &shape, &arrangement);
    let scaled = |x, scale: &NnpaValue, shift: &NnpaValue| {
        scale_and_shift(step, &broadcast(x)?, [scale, shift], &shape, &arrangement)
    };
    let (zero, one) = (NnpaValue::scalar(0.0), NnpaValue::scalar(1.0));
    let sticks = match (name, is_row(left), is_row(right)) {
        ("add", _, true) => scaled(left, &one, right)?,
        ("add", true, _) => scaled(right, &one, left)?,
        ("mul", _, true) => scaled(left, right, &zero)?,
        ("mul", true, _) => scaled(right, left, &zero)?,
        ("sub", _, true) => {
            scaled(left, &one, &step.b.map([&step.plain(right)], Element::F32, |[x]| -x)?.into())?
        }
        ("sub", true, _) => scaled(right, &NnpaValue::scalar(-1.0), left)?,
        ("div", _, true) if has_reciprocals(right) => {
            scaled(left, &step.b.map([&step.plain(right)], Element::F32, |[x]| 1.0 / x)?.into(), &zero)?
        }
        _ => combine(step, name, &broadcast(left)?, &broadcast(right)?),
    };
    Ok(NnpaValue::in_sticks(&shape, arrangement, sticks))
}

/// Whether DLFloat16 holds the reciprocal of each element of a constant.
fn has_reciprocals(divisor: &NnpaValue) -> bool {
    let range = 1.0 / f64::from(dlfloat16::LARGEST)..f64::from(dlfloat16::LARGEST).sqrt();
    let divisor = divisor.described();
    divisor.constant().is_some_and(|constant| constant.numbers().all(|x| range.contains(&x.as_f64().abs())))
}

pub(super) fn combine(step: &NnpaStep<'_>, name: &str, left: &Sticks, right: &Sticks) -> Sticks {
    step.call(name).sticks(left).sticks(right).gives(&left.shape)
}

/// `x * scale + shift`, where both broadcast to `shape` and vary only along the rows of `x`.
pub(super) fn scale_and_shift(
    step: &NnpaStep<'_>,
    x: &Sticks,
    [scale, shift]: [&NnpaValue; 2],
    shape: &[Dim],
    arrangement: &Arrangement,
) -> Result<Sticks> {
    let axes = arrangement.0[3].clone();
    let mut row = vec![Dim::ONE; shape.len()];
    row[axes.clone()].clone_from_slice(&shape[axes.clone()]);
    let as_row = Arrangement([NO_AXES, NO_AXES, NO_AXES, axes]);
    let (scale, shift) =
        (step.broadcast_sticks(scale, &row, &as_row)?, step.broadcast_sticks(shift, &row, &as_row)?);
    Ok(step.call("batchnorm").sticks(x).sticks(&scale).sticks(&shift).gives(&x.shape))
}

/// A plan that applies `function` to the first input, in whichever arrangement saves conversions.
pub(super) fn unary<'n>(
    node: &'n Node,
    level: Level,
    function: impl FnOnce(&mut NnpaStep<'_>, &Sticks) -> Result<Sticks> + 'n,
) -> Planned<'n> {
    any_arrangement(&floats(node, 0, 1..=4)?.shape, level)?;
    planned(|step| {
        let input = step.input(0)?;
        let arrangement = shared_arrangement(step, &[&input], &input.shape);
        let sticks = step.sticks(&input, &arrangement)?;
        Ok(NnpaValue::in_sticks(&input.shape, arrangement, function(step, &sticks)?))
    })
}

pub(super) fn power(node: &Node, level: Level) -> Planned<'_> {
    let (base, exponent) = (node.input(0)?, node.input(1)?);
    let is_single = exponent.count().is(1) && exponent.rank() <= base.rank();
    let exponent = exponent.splat().filter(|_| is_single).map_or(0.0, |number| number.as_f64());
    require!(
        exponent.fract() == 0.0 && (1.0..=LARGEST_EXPONENT).contains(&exponent),
        "the exponent is not a constant whole number from 1 to {LARGEST_EXPONENT}"
    );
    let exponent = exponent as u32;
    unary(node, level, move |step, x| {
        // Exponentiation by squaring.
        Ok((0..exponent.ilog2()).rev().fold(x.clone(), |so_far, bit| {
            let square = combine(step, "mul", &so_far, &so_far);
            if exponent >> bit & 1 == 1 { combine(step, "mul", &square, x) } else { square }
        }))
    })
}
