//! The sizes that dynamic dims count as. Times, arithmetic and bytes all use these.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use crate::error::{Result, ensure};
use crate::ffi::{Op, Value};
use crate::import::parse_shapes;
use crate::ir::{Dim, Function};
use crate::ops::{Node, Shapes, Tensor};
use crate::passes::kv_cache;
use crate::samples::{self, Sample};

/// What a dynamic dim counts as if nothing gives its size.
pub(crate) const ASSUMED_DIM: i64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SizeSource {
    /// The inputs have no dynamic dims.
    Model,
    Samples,
    Profile,
    Flags,
    Assumed,
}

/// `--shapeInformation` and its bounds.
#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeFlags {
    pub has_shapes: bool,
    pub lower_bounds: Option<String>,
    pub upper_bounds: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Sizes {
    source: SizeSource,
    /// The name and shape of each input. There is no shape if the rank is unknown.
    inputs: Vec<(String, Option<Vec<Dim>>)>,
    by_symbol: HashMap<u32, i64>,
}

/// [`Sizes`] for a report.
#[derive(Clone, Serialize)]
pub(crate) struct InputSizes {
    pub source: SizeSource,
    pub inputs: Vec<InputSize>,
}

#[derive(Clone, Serialize)]
pub(crate) struct InputSize {
    pub name: String,
    pub dims: Vec<i64>,
}

impl Sizes {
    /// A dim counts as its upper bound, or else as [`ASSUMED_DIM`] unless its lower bound is more.
    pub(super) fn new(module: Op, shapes: &Shapes, flags: &ShapeFlags) -> Result<Self> {
        let shape = |input: Value| shapes.tensor(input).map(|tensor| tensor.shape.clone());
        let inputs_of = |entry: Function| {
            samples::input_names(entry).into_iter().zip(entry.body.arguments().into_iter().map(shape))
        };
        let inputs = Function::entry(module).into_iter().flat_map(inputs_of).collect_vec();
        let mut sizes = Self { source: SizeSource::Model, inputs, by_symbol: HashMap::new() };
        for (flag, bounds, least) in [
            ("--shapeInformationLB", &flags.lower_bounds, ASSUMED_DIM),
            ("--shapeInformationUB", &flags.upper_bounds, 0),
        ] {
            let Some(bounds) = bounds else { continue };
            for (input, dims) in
                parse_shapes(bounds, sizes.inputs.len()).map_err(|error| error.about(flag))?
            {
                sizes.assign(input, dims.into_iter().map(|bound| bound.filter(|&bound| bound >= least)));
            }
        }
        if flags.has_shapes || !sizes.by_symbol.is_empty() {
            sizes.source = SizeSource::Flags;
        } else if sizes.has_dynamic_inputs() {
            sizes.source = SizeSource::Assumed;
        }
        Ok(sizes)
    }

    /// Those of the sample with the median number of elements.
    pub fn of_samples<'a>(&self, samples: impl IntoIterator<Item = &'a Sample>) -> Result<Self> {
        let elements = |sample: &&Sample| -> f64 {
            sample.inputs.iter().map(|input| input.shape.iter().map(|&dim| dim as f64).product::<f64>()).sum()
        };
        let mut by_size = samples.into_iter().sorted_by(|a, b| elements(a).total_cmp(&elements(b)));
        let Some(median) = by_size.nth(by_size.len() / 2) else { return Ok(self.clone()) };
        let shapes = median.inputs.iter().map(|input| input.shape.clone()).collect_vec();
        self.of_call(SizeSource::Samples, &shapes).map_err(|error| error.about(&median.name))
    }

    /// Those of a call with inputs of these shapes. Like a call under `--kv-cache`, it may leave out the past.
    pub(super) fn of_call(&self, source: SizeSource, shapes: &[Vec<i64>]) -> Result<Self> {
        let (given, expected) = (shapes.len(), self.inputs.len());
        let is_passed = |&input: &usize| given == expected || !kv_cache::is_past(&self.inputs[input].0);
        let passed = (0..expected).filter(is_passed).collect_vec();
        ensure!(passed.len() == given, "the number of its inputs is {given}, and the model has {expected}");

        let mut sizes = self.clone();
        for (input, given) in passed.into_iter().zip(shapes) {
            let (name, Some(declared)) = &self.inputs[input] else { continue };
            let agrees = |(dim, &size): (&Dim, &i64)| dim.fixed().is_none_or(|fixed| fixed == size);
            ensure!(
                declared.len() == given.len() && declared.iter().zip(given).all(agrees),
                "its input '{name}' has the shape [{}], and the model's has [{}]",
                given.iter().join(", "),
                declared
                    .iter()
                    .map(|dim| dim.fixed().map_or("?".to_owned(), |size| size.to_string()))
                    .join(", ")
            );
            sizes.assign(input, given.iter().copied().map(Some));
        }
        if self.has_dynamic_inputs() {
            sizes.source = source;
        }
        Ok(sizes)
    }

    fn has_dynamic_inputs(&self) -> bool {
        self.inputs.iter().any(|(_, shape)| shape.as_deref().and_then(Dim::all_fixed).is_none())
    }

    fn assign(&mut self, input: usize, sizes: impl Iterator<Item = Option<i64>>) {
        let dims = self.inputs[input].1.iter().flatten();
        self.by_symbol.extend(dims.zip(sizes).filter_map(|(dim, size)| dim.symbol().zip(size)));
    }

    pub fn of(&self, dim: &Dim) -> i64 {
        dim.evaluate(&|symbol| self.by_symbol.get(&symbol).copied().unwrap_or(ASSUMED_DIM)).max(0)
    }

    /// Whether the dim's size rests on [`ASSUMED_DIM`].
    pub fn assumes(&self, dim: &Dim) -> bool {
        dim.any_symbol(|symbol| !self.by_symbol.contains_key(&symbol))
    }

    /// A stand-in for the tensor, with fixed dims.
    pub(super) fn tensor(&self, tensor: &Tensor) -> Tensor {
        let mut sized = tensor.clone();
        sized.shape.iter_mut().for_each(|dim| *dim = self.of(dim).into());
        sized
    }

    /// A stand-in for the node, whose inputs have fixed dims.
    pub(super) fn node(&self, node: &Node) -> Node {
        let inputs = node.inputs.iter().map(|input| input.as_ref().map(|tensor| self.tensor(tensor)));
        Node { op: node.op, inputs: inputs.collect() }
    }

    pub fn of_inputs(&self) -> InputSizes {
        let sized = |(name, shape): &(String, Option<Vec<Dim>>)| {
            Some(InputSize {
                name: name.clone(),
                dims: shape.as_ref()?.iter().map(|dim| self.of(dim)).collect(),
            })
        };
        InputSizes { source: self.source, inputs: self.inputs.iter().filter_map(sized).collect() }
    }
}
