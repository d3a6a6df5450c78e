//! The model's own functions, and the limits on inlining them.

use std::collections::HashMap;

use itertools::chain;

use super::form::{STANDARD_DOMAIN, domain};
use super::proto::{Function, Model, Node};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ops::OpRecord;

/// Calls and subgraphs together.
const DEEPEST_NESTING: usize = 64;
/// A few functions that call each other twice can describe any amount of work.
const MOST_INLINED_NODES: usize = 1_000_000;
const MOST_INLINED_NAME_MIB: usize = 512;

type Key<'m> = (&'m str, &'m str, &'m str);

pub(super) struct Functions<'m>(HashMap<Key<'m>, &'m Function>);

/// What some nodes come to once their calls are inlined.
#[derive(Clone, Copy, Default)]
struct Extent {
    nodes: usize,
    /// Nodes and their results.
    names: usize,
    /// A measure of all else that is repeated for each call.
    name_bytes: usize,
    depth: usize,
}

impl Extent {
    fn add(&mut self, nodes: usize, name_bytes: usize) {
        self.nodes = self.nodes.saturating_add(nodes);
        self.name_bytes = self.name_bytes.saturating_add(name_bytes);
    }
}

/// `None` while the function is being measured.
type Measured<'m> = HashMap<Key<'m>, Option<Extent>>;

fn key(function: &Function) -> Key<'_> {
    (domain(&function.domain), &function.name, &function.overload)
}

fn name_bytes<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    names.map(|name| name.len() + 1).sum()
}

impl<'m> Functions<'m> {
    /// Checks, before anything is built, that the calls in `nodes` can be inlined.
    pub fn new(model: &'m Model, nodes: &'m [Node]) -> Result<Self> {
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

    /// A standard op that we have keeps its own meaning.
    pub fn callee(&self, node: &Node) -> Option<&'m Function> {
        let key = (domain(&node.domain), node.op_type.as_str(), node.overload.as_str());
        let functions: &HashMap<Key<'_>, &'m Function> = &self.0;
        functions.get(&key).copied().filter(|_| key.0 != STANDARD_DOMAIN || OpRecord::find(key.1).is_none())
    }

    fn measure(&self, nodes: &'m [Node], depth: usize, measured: &mut Measured<'m>) -> Result<Extent> {
        let too_deep = || unsupported!("functions and subgraphs nest more than {DEEPEST_NESTING} deep");
        if depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        let mut total = Extent::default();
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
                // The call's name goes before that of each node and result.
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
        function: &'m Function,
        depth: usize,
        measured: &mut Measured<'m>,
    ) -> Result<Extent> {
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
