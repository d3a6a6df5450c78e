//! The estimated time on IBM Z of any set of choices, at the sizes of a sample.

use std::collections::HashMap;

use index_vec::IndexVec;
use itertools::Itertools;

use super::bench::{Subject, SubjectId, silenced};
use crate::driver::Job;
use crate::error::Result;
use crate::nnpa::Choice;
use crate::passes::placement::{CostGraph, Heuristic, NodeId, Side, Sides};
use crate::samples::Sample;

pub(super) struct Estimate {
    graph: CostGraph,
    /// Each subject's vertex in `graph`. `None` if the node is folded away
    /// once the sizes are fixed.
    vertices: IndexVec<SubjectId, Option<NodeId>>,
}

impl Estimate {
    pub fn new(job: &Job, subjects: &[Subject], sample: &Sample) -> Result<Self> {
        let mut job = silenced(job);
        let shapes = sample.inputs.iter().map(|input| &input.shape).enumerate();
        let shapes = shapes.filter(|(_, shape)| !shape.is_empty() && !shape.contains(&0));
        job.options.shape_information =
            Some(shapes.map(|(position, shape)| format!("{position}:{}", shape.iter().join("x"))).join(","));
        job.options.strict_config = false;
        let estimate = |module| {
            let placement = job.place(module, &job.simplify(module)?)?;
            let by_name: HashMap<_, _> = placement.nodes.iter().map(|node| node.name()).zip(0..).collect();
            let vertices = subjects.iter().map(|subject| by_name.get(&subject.name).copied());
            Ok(Self::of_graph(placement.graph(placement.sizes()), vertices))
        };
        job.with_module(|_, module| module.with_op(estimate))
    }

    pub fn of_graph(graph: CostGraph, vertices: impl Iterator<Item = Option<usize>>) -> Self {
        Self { vertices: vertices.map(|vertex| vertex.map(NodeId::new)).collect(), graph }
    }

    /// Leaves out the time to convert tensors between the devices.
    pub fn node_seconds(&self, node: SubjectId, choice: Choice) -> f64 {
        self.vertices[node].map_or(0.0, |vertex| match choice {
            Choice::Cpu => self.graph.vertices[vertex].times.cpu,
            Choice::DlFloat16 => self.graph.vertices[vertex].by_precision[0],
            Choice::Int8 => self.graph.vertices[vertex].by_precision[1],
        })
    }

    /// Each node runs as `choices` says, except that one for which `is_free` holds goes to the CPU if the
    /// model is faster so.
    fn devices(&mut self, choices: &[Choice], is_free: impl Fn(SubjectId) -> bool) -> Sides {
        self.graph.vertices.iter_mut().for_each(|vertex| vertex.fixed = Some(Side::Cpu));
        for (node, &choice) in
            (0..).map(SubjectId::new).zip(choices).filter(|(_, choice)| **choice != Choice::Cpu)
        {
            let Some(vertex) = self.vertices[node] else { continue };
            self.graph.vertices[vertex].times.nnpa = self.node_seconds(node, choice);
            self.graph.vertices[vertex].fixed = (!is_free(node)).then_some(Side::Nnpa);
        }
        Heuristic::MinCut.choose(&self.graph)
    }

    /// As `devices`, but gives the choices that remain of `allowed`.
    pub fn fastest(&mut self, allowed: &[Choice], is_free: impl Fn(SubjectId) -> bool) -> Vec<Choice> {
        let devices = self.devices(allowed, &is_free);
        let is_taken =
            |node: SubjectId| self.vertices[node].is_some_and(|vertex| devices[vertex] == Side::Nnpa);
        let choose = |(node, &choice)| if is_taken(node) || !is_free(node) { choice } else { Choice::Cpu };
        self.vertices.indices().zip(allowed).map(choose).collect()
    }

    pub fn seconds(&mut self, choices: &[Choice]) -> f64 {
        let devices = self.devices(choices, |_| false);
        self.graph.time(&devices)
    }
}
