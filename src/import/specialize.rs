//! `--shapeInformation` and `--dimParams`, which change the shapes of a model's inputs.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::{VALUE_NAME, types};
use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, AttributeKind, Context, Op, Type, TypeKind, Value};
use crate::ir::{Builder, DIM_PARAMS, Function, TensorType, dim_names};
use crate::ops::mark_nonconforming;

struct Input {
    value: Value,
    attributes: Vec<(String, Attribute)>,
    /// How messages refer to it: `input 0 ('ids')`.
    label: String,
    shape: Option<Vec<Option<i64>>>,
    names: BTreeMap<usize, String>,
    is_given_shape: bool,
}

/// Run `simplify-onnx` afterwards, to carry the new shapes through the graph.
pub(crate) fn specialize(
    module: Op,
    shape_information: Option<&str>,
    dim_params: Option<&str>,
) -> Result<()> {
    if shape_information.is_none() && dim_params.is_none() {
        return Ok(());
    }
    let (context, function) = (module.context(), Function::entry(module)?);
    let attributes = function.argument_attributes();
    let arguments = function.body.arguments().into_iter().enumerate();
    let mut inputs: Vec<Input> = arguments
        .map(|(position, value)| Input::read(position, value, attributes.get(position).copied()))
        .collect();
    let shapes = |error: crate::error::Error| error.about("--shapeInformation");
    set_shapes(&mut inputs, shape_information.unwrap_or_default()).map_err(shapes)?;
    set_names(&mut inputs, dim_params.unwrap_or_default()).map_err(|error| error.about("--dimParams"))?;
    share_sizes(&mut inputs).map_err(shapes)?;
    if inputs.iter().any(Input::contradicts_type) {
        distrust_types(function);
    }
    let attributes: Vec<Attribute> = inputs.into_iter().map(|input| input.write(context)).collect();
    function.op.set_attribute("arg_attrs", context.array(&attributes));
    function.update_type();
    mark_nonconforming(function.op);
    Ok(())
}

/// The sizes in a function that ends with `onnx.Return` are only annotations, which inference replaces.
fn distrust_types(function: Function) {
    if let Some(terminator) = function.body.terminator().filter(|op| op.name() == "func.return") {
        Builder::before(terminator).effect("onnx.Return", &terminator.operands(), &[]);
        terminator.erase();
    }
}

impl Input {
    /// Whether the new shape changes a static size.
    fn contradicts_type(&self) -> bool {
        let old = TensorType::of(self.value.ty()).map(|ty| ty.shape).unwrap_or_default();
        old.iter().zip(self.shape.iter().flatten()).any(|(old, new)| old.is_some() && old != new)
    }

    fn read(position: usize, value: Value, dictionary: Option<Attribute>) -> Self {
        let text = |name| dictionary?.entry(name)?.as_text();
        let name = text(VALUE_NAME).map(|name| format!(" ('{}')", name.escape_debug())).unwrap_or_default();
        Self {
            value,
            attributes: match dictionary.map(Attribute::kind) {
                Some(AttributeKind::Dictionary(entries)) => entries,
                _ => Vec::new(),
            },
            label: format!("input {position}{name}"),
            shape: if let TypeKind::Tensor { shape, .. } = value.ty().kind() { shape } else { None },
            names: dim_names(dictionary),
            is_given_shape: false,
        }
    }

    fn element(&self) -> Option<Type> {
        if let TypeKind::Tensor { element, .. } = self.value.ty().kind() { Some(element) } else { None }
    }

    /// Sets the argument's type, and returns its attributes.
    fn write(mut self, context: Context) -> Attribute {
        if let (Some(element), Some(shape)) = (self.element(), &self.shape) {
            self.value.set_type(element.tensor(shape.iter().copied()));
            self.names.retain(|&axis, _| shape.get(axis) == Some(&None));
        }
        let kept = self.attributes.iter().filter(|(name, _)| name != DIM_PARAMS);
        let mut entries: Vec<_> = kept.map(|(name, value)| (name.as_str(), *value)).collect();
        entries.extend(types::dim_params(self.names).map(|params| (DIM_PARAMS, context.text(&params))));
        context.dictionary(&entries)
    }
}

/// Splits `INPUTS:REST` entries. Those for all inputs come first, so that the others override them.
fn entries<'t>(
    text: &'t str,
    separator: char,
    count: usize,
    example: &str,
) -> Result<Vec<(Range<usize>, &'t str)>> {
    let mut entries = Vec::new();
    for entry in text.split(separator).map(str::trim).filter(|entry| !entry.is_empty()) {
        let malformed = || invalid!("found {entry:?}, expected an entry such as {example}");
        let (selector, rest) = entry.split_once(':').ok_or_else(malformed)?;
        if selector.trim() == "-1" {
            entries.push((false, 0..count, rest));
            continue;
        }
        let (first, last) = selector.split_once('-').unwrap_or((selector, selector));
        let [Ok(first), Ok(last)] = [first, last].map(|index| index.trim().parse::<usize>()) else {
            return Err(malformed());
        };
        ensure!(first <= last, "the range {selector} is empty");
        ensure!(last < count, "there is no input {last}: the model has {count}, counted from 0");
        entries.push((true, first..last + 1, rest));
    }
    entries.sort_by_key(|entry| entry.0);
    Ok(entries.into_iter().map(|(_, range, rest)| (range, rest)).collect())
}

/// Reads the form of `--shapeInformation`: the dims of some of `count` inputs, by position.
pub(crate) fn parse_shapes(text: &str, count: usize) -> Result<BTreeMap<usize, Vec<Option<i64>>>> {
    let mut chosen = BTreeMap::new();
    for (range, dims) in entries(text, ',', count, "0:1x3x224x224")? {
        let size = |dim: &str| match dim.trim().parse::<i64>() {
            Ok(-1) => Ok(None),
            Ok(size) if size >= 0 => Ok(Some(size)),
            _ => Err(invalid!("a dim is {dim:?}, expected a size, or -1 for a dynamic one")),
        };
        let shape: Vec<_> =
            if dims.is_empty() { Vec::new() } else { dims.split('x').map(size).collect::<Result<_>>()? };
        chosen.extend(range.map(|position| (position, shape.clone())));
    }
    Ok(chosen)
}

fn set_shapes(inputs: &mut [Input], text: &str) -> Result<()> {
    for (position, shape) in parse_shapes(text, inputs.len())? {
        let input = &mut inputs[position];
        ensure!(input.element().is_some(), "{} is not a tensor", input.label);
        let rank = input.shape.as_ref().map_or(shape.len(), Vec::len);
        ensure!(rank == shape.len(), "{} is given {} dims, expected {rank}", input.label, shape.len());
        (input.shape, input.is_given_shape) = (Some(shape), true);
    }
    Ok(())
}

fn set_names(inputs: &mut [Input], text: &str) -> Result<()> {
    let mut chosen = BTreeMap::new();
    for (range, pairs) in entries(text, '|', inputs.len(), "0:0=batch,1=seq")? {
        let pair = |pair: &str| {
            let (axis, name) = pair.split_once('=').unwrap_or_default();
            let axis = axis.trim().parse::<usize>().ok().filter(|_| !name.trim().is_empty());
            let axis = axis.ok_or_else(|| invalid!("found {pair:?}, expected a pair such as 0=batch"))?;
            Ok((axis, name.trim().to_owned()))
        };
        let names: BTreeMap<_, _> = pairs.split(',').map(pair).collect::<Result<_>>()?;
        chosen.extend(range.map(|position| (position, names.clone())));
    }
    for (position, names) in chosen {
        let input = &mut inputs[position];
        if let (Some(shape), Some(&axis)) = (&input.shape, names.keys().last()) {
            ensure!(axis < shape.len(), "{} has no axis {axis}: its rank is {}", input.label, shape.len());
        }
        input.names = names;
    }
    Ok(())
}

/// Copies a size that was given for a named dim to the dims of that name in inputs that were given no shape.
fn share_sizes(inputs: &mut [Input]) -> Result<()> {
    let mut sizes = HashMap::new();
    for input in inputs.iter().filter(|input| input.is_given_shape) {
        for (&axis, name) in &input.names {
            if let Some(&Some(size)) = input.shape.as_ref().and_then(|shape| shape.get(axis)) {
                let earlier = *sizes.entry(name.clone()).or_insert(size);
                let (label, name) = (&input.label, name.escape_debug());
                ensure!(
                    size == earlier,
                    "{label} gives the dim '{name}' the size {size}, but it is already {earlier}"
                );
            }
        }
    }
    for input in inputs.iter_mut().filter(|input| !input.is_given_shape) {
        for (axis, dim) in input.shape.iter_mut().flatten().enumerate() {
            *dim = dim.or_else(|| sizes.get(input.names.get(&axis)?).copied());
        }
    }
    Ok(())
}
