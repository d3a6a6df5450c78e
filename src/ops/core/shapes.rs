//! What inference finds out about a module's values.

use std::collections::{HashMap, HashSet};

use super::comparisons::Comparisons;
use super::walk::node_of;
use super::{Exclusion, Inlining, Node, Tensor, TensorBuilder, Walk};
use crate::error::{Error, Result};
use crate::ffi::{Op, Value};
use crate::ir::{Function, members};
use crate::ops::sequence::Held;

pub(crate) struct Shapes {
    tensors: HashMap<Value, Tensor>,
    /// The values that are sequences or optionals.
    pub collections: HashMap<Value, Held>,
    /// The branches that cannot be taken, and that no mark excludes yet.
    pub exclusions: Vec<Exclusion>,
    pub comparisons: Comparisons,
    /// Ops that are invalid or unsupported, in order. Their results have their declared types.
    pub failures: Vec<(Op, Error)>,
}

impl Shapes {
    /// A function that is inlined is inferred where it is called.
    pub fn infer(module: Op) -> Result<Self> {
        let (builder, inlining) = (TensorBuilder::default(), Inlining::new(module)?);
        let inlined: HashSet<Op> =
            module.descendants().into_iter().filter_map(|op| Some(inlining.callee(op)?.op)).collect();
        let mut walk = Walk::new(&builder, &inlining, &|_, _| Ok(false));
        walk.failures = Some(Vec::new());
        for member in members(module).into_iter().filter(|member| !inlined.contains(member)) {
            match Function::of(member) {
                Some(function) => walk.function(function, &[])?,
                None => walk.foreign_regions(member)?,
            }
        }
        let (mut failures, mut seen) = (walk.failures.take().unwrap_or_default(), HashSet::new());
        failures.retain(|failure| seen.insert(failure.0));
        let Walk { tensors, collections, exclusions, .. } = walk;
        Ok(Self { tensors, collections, exclusions, comparisons: builder.comparisons.take(), failures })
    }

    /// `None` if its rank is unknown, or it is not a tensor of numbers.
    pub fn tensor(&self, value: Value) -> Option<&Tensor> {
        self.tensors.get(&value)
    }

    pub fn node(&self, op: Op) -> Result<Node> {
        node_of(op, &self.tensors)
    }
}
