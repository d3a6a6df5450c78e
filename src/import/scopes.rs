//! The names that PyTorch's older exporter would give to the nodes of a model from its newer one.
//!
//! The older one writes the modules that were running, the op, and a count for each that repeats:
//! `/layers.0/act_1/Mul_2`. The newer one leaves only the modules, in each node's metadata.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::module_stack::ModuleStack;
use super::order;
use super::proto::{GraphProto, NodeProto};

/// Empty if no node says which module it came from.
#[derive(Default)]
pub(super) struct ScopeNames(HashMap<*const NodeProto, String>);

impl ScopeNames {
    pub fn of(graph: &GraphProto) -> Self {
        let mut nodes = Vec::new();
        flatten(graph, &mut nodes);
        let mut stacks = nodes.iter().map(|node| ModuleStack::of(node)).collect_vec();
        if stacks.iter().all(Option::is_none) {
            return Self::default();
        }
        let flow = Flow::of(graph, &nodes);
        recover_from_parameters(&flow, &mut stacks);
        let mut calls = Calls::default();
        let paths = nodes.iter().zip(&stacks).map(|(node, stack)| Some(calls.path(node, stack.as_ref()?)));
        let mut paths = paths.collect_vec();
        borrow_from_neighbours(&flow, &mut paths);
        let mut names = Repeats::default();
        let name = |(&node, path): (&&NodeProto, Option<String>)| {
            let name = names.number(format!("{}/{}", path.unwrap_or_default(), node.op_type));
            (std::ptr::from_ref(node), name)
        };
        Self(nodes.iter().zip(paths).map(name).collect())
    }

    pub fn get(&self, node: &NodeProto) -> Option<&str> {
        self.0.get(&std::ptr::from_ref(node)).map(String::as_str)
    }
}

/// The older exporter names the nodes of a subgraph before their owner.
fn flatten<'m>(graph: &'m GraphProto, nodes: &mut Vec<&'m NodeProto>) {
    for node in &graph.nodes {
        node.subgraphs().for_each(|subgraph| flatten(subgraph, nodes));
        nodes.push(node);
    }
}

/// Gives `text`, then `text_1` and so on.
#[derive(Default)]
struct Repeats(HashMap<String, usize>);

impl Repeats {
    fn number(&mut self, text: String) -> String {
        let count = self.0.entry(text.clone()).or_default();
        *count += 1;
        if *count == 1 { text } else { format!("{text}_{}", *count - 1) }
    }
}

/// Tells the calls of a module apart, which the metadata does not. The exporter also moves some nodes out of
/// their place, so coming back to a module is a new call only if it starts as the last one did.
#[derive(Default)]
struct Calls<'s> {
    latest: HashMap<&'s [String], Call<'s>>,
    running: &'s [String],
    paths: Repeats,
}

struct Call<'s> {
    path: String,
    /// The first node that is the module's own.
    opening: Option<(&'s NodeProto, &'s ModuleStack)>,
    has_returned: bool,
}

impl<'s> Calls<'s> {
    fn path(&mut self, node: &'s NodeProto, stack: &'s ModuleStack) -> String {
        let modules = stack.modules.as_slice();
        let mut start = || Call { path: self.paths.number(stack.path()), opening: None, has_returned: false };
        if !stack.is_size_arithmetic() {
            let shared = self.running.iter().zip(modules).take_while(|(left, right)| left == right).count();
            for depth in shared + 1..=self.running.len() {
                self.latest.entry(&self.running[..depth]).and_modify(|call| call.has_returned = true);
            }
            self.running = modules;
        }
        let call = self.latest.entry(modules).or_insert_with(&mut start);
        if !stack.is_size_arithmetic() {
            let starts_again = call
                .opening
                .is_some_and(|(first, opening)| first.op_type == node.op_type && stack.repeats(opening));
            if starts_again && (call.has_returned || stack.is_simple_layer()) {
                *call = start();
            }
            call.opening.get_or_insert((node, stack));
            call.has_returned = false;
        }
        call.path.clone()
    }
}

/// Which nodes, by position, make and read each value.
struct Flow<'m> {
    nodes: &'m [&'m NodeProto],
    makers: HashMap<&'m str, usize>,
    readers: HashMap<&'m str, Vec<usize>>,
    initializers: HashSet<&'m str>,
}

impl<'m> Flow<'m> {
    fn of(graph: &'m GraphProto, nodes: &'m [&'m NodeProto]) -> Self {
        let (mut makers, mut readers) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (position, node) in nodes.iter().enumerate() {
            makers.extend(node.outputs.iter().map(|output| (output.as_str(), position)));
            order::named_inputs(node).for_each(|input| readers.entry(input).or_default().push(position));
        }
        Self { nodes, makers, readers, initializers: graph.initializer_names().collect() }
    }

    /// The module whose parameter `value` is, or is the transpose of. The exporter merges equal parameters
    /// under one name, so one with several readers says nothing.
    fn owner(&self, value: &'m str) -> Option<&'m str> {
        let transpose = self.makers.get(value).map(|&maker| self.nodes[maker]);
        let transpose = transpose.filter(|maker| maker.op_type == "Transpose");
        let value = transpose.and_then(|maker| maker.inputs.first()).map_or(value, String::as_str);
        let is_own = self.initializers.contains(value) && self.readers.get(value)?.len() == 1;
        value.strip_suffix(".weight").or(value.strip_suffix(".bias")).filter(|_| is_own)
    }
}

/// The exporter's optimizer leaves some nodes without modules, and gives a layer that absorbs a batch norm the
/// norm's. Their parameters still have the module's name, as in `features.0.weight`.
fn recover_from_parameters(flow: &Flow, stacks: &mut [Option<ModuleStack>]) {
    let mut chains = HashMap::<&str, &[String]>::new();
    for modules in stacks.iter().flatten().map(|stack| &stack.modules) {
        for (depth, module) in modules.iter().enumerate() {
            chains.entry(module).or_insert(&modules[..=depth]);
        }
    }
    let recover = |(position, node): (usize, &&NodeProto)| {
        let has_absorbed_norm = |stack: &ModuleStack| {
            stack.is_batch_norm() && matches!(node.op_type.as_str(), "Conv" | "ConvTranspose" | "Gemm")
        };
        stacks[position].as_ref().is_none_or(has_absorbed_norm).then_some(())?;
        let owner = order::named_inputs(flow.nodes[position]).find_map(|input| flow.owner(input))?;
        ModuleStack::of_parameter(owner, |module| chains.get(module).copied()).map(|stack| (position, stack))
    };
    for (position, stack) in flow.nodes.iter().enumerate().filter_map(recover).collect_vec() {
        stacks[position] = Some(stack);
    }
}

/// A rewrite keeps the metadata on its last node, if on any. So a node without a path takes that of its first
/// reader, or else of what it reads.
fn borrow_from_neighbours(flow: &Flow, paths: &mut [Option<String>]) {
    for (position, node) in flow.nodes.iter().enumerate().rev() {
        if paths[position].is_none() {
            let readers = node.outputs.iter().filter_map(|output| flow.readers.get(output.as_str()));
            paths[position] = readers.flatten().find_map(|&reader| paths[reader].clone());
        }
    }
    for (position, node) in flow.nodes.iter().enumerate() {
        if paths[position].is_none() {
            let mut makers = order::named_inputs(node).filter_map(|input| flow.makers.get(input));
            paths[position] = makers.find_map(|&maker| paths[maker].clone());
        }
    }
}
