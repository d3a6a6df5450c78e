//! Ops that prepare numeric features.

use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Dim, Element, Number, show_shape};
use crate::ops::index::{require_below, take};
use crate::ops::reduce::{mask_of, reduce_axes};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// `[samples, features]`. A vector is one sample.
pub(super) fn samples(b: &TensorBuilder, input: &Tensor) -> Result<Tensor> {
    match &input.expect_rank("the input", 1..=2)?.shape[..] {
        [features] => b.reshape(input, &[Dim::ONE, features.clone()]),
        _ => Ok(input.clone()),
    }
}

/// The type that a model computes in, for inputs of this one.
pub(super) fn working_type(input: Element) -> Element {
    if input == Element::F64 { Element::F64 } else { Element::F32 }
}

/// The list in the attribute `name`, which has one number for all features of `input`, or one for each.
fn by_feature(
    b: &TensorBuilder,
    input: &Tensor,
    name: &str,
    element: Element,
    numbers: Vec<impl Into<Number>>,
) -> Result<Tensor> {
    let count = numbers.len() as i64;
    if count == 1 {
        return Ok(Constant::new(element, &[], numbers).into());
    }
    let features = input.shape.last().unwrap_or(&Dim::ONE).clone();
    b.require_equal(&features, &count.into(), || {
        format!("attribute '{name}' has {count} entries, expected 1 or one for each of {features} features")
    })?;
    Ok(Constant::new(element, &[count], numbers).into())
}

pub(super) fn scaler(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let element = working_type(input.element);
    let list =
        |name, default| by_feature(b, input, name, element, node.floats(name)?.unwrap_or(vec![default]));
    let operands = [input, &list("offset", 0.0)?, &list("scale", 1.0)?];
    Ok(vec![b.map(operands, Element::F32, |[x, offset, scale]| (x.cast(element) - offset) * scale)?])
}

pub(super) fn imputer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?;
    let missing = |name| invalid!("attribute '{name}' is missing, which an input of {} needs", input.element);
    let (replaced, imputed) = if input.element.is_float() {
        let name = "imputed_value_floats";
        let imputed = node.floats(name)?.ok_or_else(|| missing(name))?;
        (
            node.float_or("replaced_value_float", 0.0)?.into(),
            by_feature(b, input, name, input.element, imputed)?,
        )
    } else {
        let name = "imputed_value_int64s";
        let imputed = node.ints(name)?.ok_or_else(|| missing(name))?;
        (node.int_or("replaced_value_int64", 0)?.into(), by_feature(b, input, name, input.element, imputed)?)
    };
    let output = b.map([input, &imputed], input.element, |[x, imputed]| match replaced {
        Number::Float(replaced) if replaced.is_nan() => x.ne(x).select(imputed, x),
        Number::Float(_) => x.eq(replaced).select(imputed, x),
        Number::Int(_) => x.cast(Element::I64).eq(replaced).select(imputed, x),
    })?;
    Ok(vec![output])
}

pub(super) fn normalizer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 1..=2)?;
    let input = b.cast(input, working_type(input.element))?;
    let mask = mask_of(input.rank() - 1..input.rank(), input.rank());
    let norms = match node.choice("norm", &["MAX", "L1", "L2"])? {
        "MAX" => reduce_axes(b, &input, &mask, Reduction::Max, |x| x)?,
        "L1" => reduce_axes(b, &input, &mask, Reduction::Sum, |x| x.abs())?,
        _ => {
            let squares = reduce_axes(b, &input, &mask, Reduction::Sum, |x| x * x)?;
            b.map([&squares], input.element, |[sum]| sum.sqrt())?
        }
    };
    Ok(vec![b.map([&input, &norms], Element::F32, |[x, norm]| norm.eq(0).select(x, x / norm))?])
}

pub(super) fn binarizer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, threshold) = (node.input(0)?, node.float_or("threshold", 0.0)?);
    let exact = if input.element.is_float() { input.element.widened() } else { Element::F64 };
    Ok(vec![b.map([input], input.element, |[x]| x.cast(exact).gt(threshold))?])
}

/// A vector gives a matrix of one row, as in ONNX Runtime.
pub(super) fn extractor(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, chosen) = (node.input(0)?.expect_rank("the input", 1..=usize::MAX)?, node.input(1)?);
    let input = if input.rank() == 1 { samples(b, input)? } else { input.clone() };
    let (last, chosen) = (input.rank() - 1, b.reshape(chosen, &[chosen.count()])?);
    require_below(b, "an index", &chosen, &input.shape[last])?;
    Ok(vec![take(b, &input, &chosen, last)?])
}

/// Each input is cut or padded with zeros to its stated width.
pub(super) fn vectorizer(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (inputs, widths) = (node.variadic()?, node.ints("inputdimensions")?.unwrap_or_default());
    ensure!(
        widths.len() == inputs.len() && widths.iter().all(|width| (0..1 << 31).contains(width)),
        "attribute 'inputdimensions' is {widths:?}, expected a width for each of {} inputs",
        inputs.len()
    );
    let part = |(input, &width): (&&Tensor, &i64)| {
        let rows = match &input.shape[..] {
            [] => return Err(invalid!("an input has shape {}, expected rank 1 or more", show_shape(&[]))),
            [_] => samples(b, input)?,
            [count, rest @ ..] => b.reshape(input, &[count.clone(), Dim::product(rest)])?,
        };
        b.compute(&[rows.shape[0].clone(), width.into()], Element::F32, |at| {
            match Dim::from(width).is_at_most(&rows.shape[1]) {
                true => at.load(&rows, &at.indices()),
                false => at.load_if(at.index(1).lt(&rows.shape[1]), &rows, &at.indices()),
            }
        })
    };
    Ok(vec![b.concat(&inputs.iter().zip(&widths).map(part).collect::<Result<Vec<_>>>()?, 1)?])
}
