//! The model's own functions, and the limits on inlining them.

use std::collections::HashMap;

use itertools::chain;

use super::form::{STANDARD_DOMAIN, domain};
use super::proto::{FunctionProto, ModelProto, NodeProto};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ops::OpRecord;

/// The limit on the nesting of calls and subgraphs, counted together.
const DEEPEST_NESTING: usize = 64;
/// A chain of functions that each call the next twice grows exponentially when inlined.
const MOST_INLINED_NODES: usize = 1_000_000;
const MOST_INLINED_NAME_MIB: usize = 512;

type Key<'m> = (&'m str, &'m str, &'m str);

pub(super) struct Functions<'m>(HashMap<Key<'m>, &'m FunctionProto>);

/// The size of a list of nodes once their calls are inlined.
#[derive(Clone, Copy, Default)]
struct InlinedSize {
    nodes: usize,
    /// How many names get the call's name as a prefix: one for each node, and one for each result.
    names: usize,
    /// The total length of all names, as an estimate of the memory that inlining takes.
    name_bytes: usize,
    depth: usize,
}

impl InlinedSize {
    fn add(&mut self, nodes: usize, name_bytes: usize) {
        self.nodes = self.nodes.saturating_add(nodes);
        self.name_bytes = self.name_bytes.saturating_add(name_bytes);
    }
}

/// An entry is `None` while its function is being measured, which reveals recursion.
type Measured<'m> = HashMap<Key<'m>, Option<InlinedSize>>;

fn key(function: &FunctionProto) -> Key<'_> {
    (domain(&function.domain), &function.name, &function.overload)
}

fn name_bytes<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    names.map(|name| name.len() + 1).sum()
}

impl<'m> Functions<'m> {
    /// Checks, before anything is built, that the calls in `nodes` can be inlined.
    pub fn new(model: &'m ModelProto, nodes: &'m [NodeProto]) -> Result<Self> {
        let mut functions = Self(HashMap::new());
        for function in &model.functions {
            let is_consistent =
                functions.0.insert(key(function), function).is_none_or(|twin| twin == function);
            ensure!(is_consistent, "function '{}' is defined twice", function.name.escape_debug());
        }
        let inlined = functions.measure(nodes, 0, &mut Measured::new())?;
        let written = Self(HashMap::new()).measure(nodes, 0, &mut Measured::new())?;
        if inlined.nodes - written.nodes > MOST_INLINED_NODES {
            return Err(unsupported!("the model's functions expand to more than {MOST_INLINED_NODES} nodes"));
        }
        if inlined.name_bytes - written.name_bytes > MOST_INLINED_NAME_MIB << 20 {
            return Err(unsupported!(
                "the model's functions expand to more than {MOST_INLINED_NAME_MIB} MiB"
            ));
        }
        Ok(functions)
    }

    /// The function that `node` calls. A function cannot override a supported standard op.
    pub fn callee(&self, node: &NodeProto) -> Option<&'m FunctionProto> {
        let key = (domain(&node.domain), node.op_type.as_str(), node.overload.as_str());
        let functions: &HashMap<Key<'_>, &'m FunctionProto> = &self.0;
        functions.get(&key).copied().filter(|_| key.0 != STANDARD_DOMAIN || OpRecord::find(key.1).is_none())
    }

    fn measure(
        &self,
        nodes: &'m [NodeProto],
        depth: usize,
        measured: &mut Measured<'m>,
    ) -> Result<InlinedSize> {
        let too_deep = || unsupported!("functions and subgraphs nest more than {DEEPEST_NESTING} deep");
        if depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        let mut total = InlinedSize::default();
        for node in nodes {
            let attributes = node.attributes.iter().map(|attribute| &attribute.name);
            let own = [&node.name, &node.op_type];
            total.add(1, name_bytes(node.inputs.iter().chain(&node.outputs).chain(attributes).chain(own)));
            total.names = total.names.saturating_add(1 + node.outputs.len());
            let mut nested = Vec::new();
            for graph in node.subgraphs() {
                let values = graph.inputs.iter().chain(&graph.outputs).chain(&graph.value_info);
                total.add(graph.initializer_names().count(), name_bytes(values.map(|value| &value.name)));
                nested.push(self.measure(&graph.nodes, depth + 1, measured)?);
            }
            if let Some(function) = self.callee(node) {
                let body = self.measure_function(function, depth + 1, measured)?;
                // The call's name is a prefix of the name of each node and result.
                total.add(0, body.names.saturating_mul(name_bytes(own.into_iter())));
                nested.push(body);
            }
            for extent in nested {
                total.add(extent.nodes, extent.name_bytes);
                total.names = total.names.saturating_add(extent.names);
                total.depth = total.depth.max(extent.depth + 1);
            }
        }
        if depth + total.depth > DEEPEST_NESTING { Err(too_deep()) } else { Ok(total) }
    }

    fn measure_function(
        &self,
        function: &'m FunctionProto,
        depth: usize,
        measured: &mut Measured<'m>,
    ) -> Result<InlinedSize> {
        if let Some(known) = measured.get(&key(function)) {
            return known.ok_or_else(|| invalid!("function '{}' calls itself", function.name.escape_debug()));
        }
        measured.insert(key(function), None);
        let mut extent = self.measure(&function.nodes, depth, measured)?;
        let declared = function.value_info.iter().map(|value| &value.name);
        let defaults = function.defaults.iter().map(|attribute| &attribute.name);
        let domains = function.opsets.iter().map(|opset| &opset.domain);
        extent.add(0, name_bytes(chain!(&function.inputs, &function.outputs, declared, defaults, domains)));
        measured.insert(key(function), Some(extent));
        Ok(extent)
    }
}
