//! Ops that look categories up in a table.

use std::collections::BTreeMap;

use super::keys::{key, key_at_run_time};
use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Element, Number, Scalar};
use crate::ops::index::take;
use crate::ops::{Node, Tensor, TensorBuilder};

/// Stands for every NaN. No float has this key.
const NAN_KEY: i64 = i64::MAX;
const DEFAULT_STRING: &str = "_Unused";

/// The attribute `name` as a constant, whichever kind of list it is. An empty one counts as absent.
fn list(node: &Node, b: &TensorBuilder, name: &str) -> Result<Option<Constant>> {
    let constant = match name.rsplit('_').next() {
        Some("strings") => {
            let strings = node.texts(name)?.map(|texts| b.string_list(&texts)).transpose()?;
            strings.and_then(|strings| strings.constant().cloned())
        }
        Some("int64s") => {
            node.ints(name)?.map(|ints| Constant::new(Element::I64, &[ints.len() as i64], ints))
        }
        Some("floats") => node.floats(name)?.map(|all| Constant::new(Element::F32, &[all.len() as i64], all)),
        _ => b.tensor_attribute(node, name)?,
    };
    Ok(constant.filter(|constant| constant.count() > 0))
}

/// The one list among `names` that the node has.
fn one_of(node: &Node, b: &TensorBuilder, names: &[&str]) -> Result<Constant> {
    let mut given = names.iter().filter_map(|name| list(node, b, name).transpose());
    match (given.next(), given.next()) {
        (Some(only), None) => only,
        _ => Err(invalid!("expected exactly one of the attributes '{}'", names.join("', '"))),
    }
}

/// For each element of `input`, its last position in `categories`, or their count if it is not among them.
/// This is a binary search, whose steps are written out.
pub(crate) fn positions(b: &TensorBuilder, input: &Tensor, categories: &Constant) -> Result<Tensor> {
    let kind = |element: Element| (element == Element::String, element.is_float());
    ensure!(
        kind(input.element) == kind(categories.element),
        "the input has element type {}, and the categories have {}",
        input.element,
        categories.element
    );
    let key_of = |category| match category {
        Number::Int(integer) => integer,
        Number::Float(float) if float.is_nan() => NAN_KEY,
        Number::Float(float) => key(float),
    };
    let sorted: BTreeMap<i64, i64> = categories.numbers().map(key_of).zip(0..).collect();
    let count = sorted.len() as i64;
    let keys: Tensor = Constant::new(Element::I64, &[count], sorted.keys().copied()).into();
    let places: Tensor = Constant::new(Element::I64, &[count], sorted.values().copied()).into();
    b.compute(&input.shape, Element::I64, |at| {
        let wanted = search_key(at.broadcast(input));
        let (mut first, mut length) = (at.size(0), count);
        while length > 1 {
            let middle = first + length / 2;
            first = at.load(&keys, &[middle]).le(wanted).select(middle, first);
            length -= length / 2;
        }
        at.load(&keys, &[first]).eq(wanted).select(at.load(&places, &[first]), categories.count() as i64)
    })
}

fn search_key(element: Scalar<'_>) -> Scalar<'_> {
    match element.element {
        Element::String => element.code(),
        float if float.is_float() => {
            element.eq(element).select(key_at_run_time(element.cast(Element::F64)), NAN_KEY)
        }
        _ => element.cast(Element::I64),
    }
}

/// Gives each element of the input the value of its key, or the node's default for the values' type.
fn translate(node: &Node, b: &TensorBuilder, keys: &Constant, values: &Constant) -> Result<Vec<Tensor>> {
    let count = keys.count();
    ensure!(values.count() == count, "there are {count} keys and {} values", values.count());
    let default = match (list(node, b, "default_tensor")?, values.element) {
        (Some(given), element) => {
            let is_fit = given.count() == 1 && given.element == element;
            ensure!(is_fit, "attribute 'default_tensor' is not one {element}, like the values");
            given.reader()(0)
        }
        (None, Element::String) => {
            b.strings.code(node.text("default_string")?.as_deref().unwrap_or(DEFAULT_STRING))?.into()
        }
        (None, element) if element.is_float() => node.float_or("default_float", -0.0)?.into(),
        (None, _) => node.int_or("default_int64", -1)?.into(),
    };
    let table = Constant::new(values.element, &[count as i64 + 1], values.numbers().chain([default]));
    Ok(vec![take(b, &table.into(), &positions(b, node.input(0)?, keys)?, 0)?])
}

/// Strings become their integers, and integers their strings.
fn either_way(
    node: &Node,
    b: &TensorBuilder,
    strings: &Constant,
    integers: &Constant,
) -> Result<Vec<Tensor>> {
    match node.input(0)?.element {
        Element::String => translate(node, b, strings, integers),
        _ => translate(node, b, integers, strings),
    }
}

pub(super) fn label_encoder(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    // The op's first version numbers its strings.
    if let Some(strings) = list(node, b, "classes_strings")? {
        let count = strings.count() as i64;
        return either_way(node, b, &strings, &Constant::new(Element::I64, &[count], 0..count));
    }
    let keys = one_of(node, b, &["keys_strings", "keys_int64s", "keys_floats", "keys_tensor"])?;
    let values = one_of(node, b, &["values_strings", "values_int64s", "values_floats", "values_tensor"])?;
    translate(node, b, &keys, &values)
}

pub(super) fn category_mapper(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    either_way(node, b, &one_of(node, b, &["cats_strings"])?, &one_of(node, b, &["cats_int64s"])?)
}

pub(super) fn one_hot(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, categories) = (node.input(0)?, one_of(node, b, &["cats_strings", "cats_int64s"])?);
    let input = match input.element.is_float() {
        // A conversion of NaN or of a huge float could give any integer, and so any category.
        true => b.map([input], Element::I64, |[x]| {
            let fits = x.abs().lt(i64::MAX as f64);
            fits.select(fits.select(x, 0).cast(Element::I64), i64::MIN)
        })?,
        false => input.clone(),
    };
    let (found, count) = (positions(b, &input, &categories)?, categories.count() as i64);
    if !node.flag("zeros", true)? {
        let complaint = || "an input is none of the categories, and 'zeros' is 0".to_owned();
        b.require_all(&found.shape, |at| at.broadcast(&found).lt(count), complaint)?;
    }
    let (rank, shape) = (input.rank(), [&input.shape[..], &[count.into()]].concat());
    Ok(vec![b.compute(&shape, Element::F32, |at| at.load(&found, &at.indices()[..rank]).eq(at.index(rank)))?])
}
