//! The one source of times: the fits, at stated sizes, unless a profile has measured a node.
//!
//! A profile times kernels and calls, each of which may do the work of several nodes. They share its time as
//! the fits would have it. A node's share is then scaled as its fit grows from the profile's sizes to those of
//! the estimate. Conversions keep their fits.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::fitted::Fits;
use super::profile::{Profile, Step};
use super::sizes::{ShapeFlags, SizeSource};
use super::{CostGraph, NodeId, Placed, Placement, Sizes};
use crate::config::{Device, NodeView};
use crate::error::{Result, ensure};
use crate::ffi::Op;
use crate::nnpa::Choice;
use crate::ops::{Shapes, is_node};

/// The fit of a node that is thought to be free, so that a measured time can be a multiple of it.
const LEAST_FIT: f64 = 1e-15;

/// What is known of the calls that the model will get.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workload {
    pub flags: ShapeFlags,
    pub profiles: Vec<Arc<Profile>>,
}

pub(crate) struct Estimator {
    /// What compiling knows of them: the first profile's, or else those of the flags.
    pub sizes: Sizes,
    profiles: Vec<(Arc<Profile>, Sizes)>,
}

/// Which of the times come from `--cost-profile`.
#[derive(Clone, Serialize)]
pub(crate) struct Measurements {
    pub files: Vec<String>,
    /// The processors that they were measured on.
    pub cpu: String,
    /// Whether a profile has the emulator's times, which are not used.
    pub nnpa_emulated: bool,
    /// How many nodes have a measured time on each.
    pub cpu_nodes: usize,
    pub nnpa_nodes: usize,
}

/// A node's vertex, and a way to run it.
type Run = (NodeId, Choice);

impl Estimator {
    pub(super) fn new(module: Op, nodes: &[NodeView], shapes: &Shapes, workload: &Workload) -> Result<Self> {
        let given = Sizes::new(module, shapes, &workload.flags)?;
        let sizes_of = |profile: &Profile| {
            let names: HashSet<&str> =
                profile.steps.iter().flat_map(|step| &step.nodes).map(|name| &**name).collect();
            ensure!(
                nodes.iter().filter_map(|node| node.name.as_deref()).any(|name| names.contains(name)),
                "it names no node of this model; was it made with another --node-names?"
            );
            given.of_call(SizeSource::Profile, &profile.input_shapes())
        };
        let with_sizes = |profile: &Arc<Profile>| {
            let sizes = sizes_of(profile)
                .map_err(|error| error.about(format!("the profile {}", profile.path.display())));
            sizes.map(|sizes| (Arc::clone(profile), sizes))
        };
        let profiles: Vec<_> = workload.profiles.iter().map(with_sizes).try_collect()?;
        Ok(Self { sizes: profiles.first().map_or(given, |(_, sizes)| sizes.clone()), profiles })
    }

    /// Where several profiles have measured a node, it gets their mean.
    pub(super) fn graph(&self, fits: Fits<'_>, sizes: &Sizes) -> CostGraph {
        let mut graph = fits.graph(sizes);
        let ratios =
            self.profiles.iter().flat_map(|(profile, then)| ratios(profile, fits.nodes, &fits.graph(then)));
        for ((node, choice), ratios) in ratios.into_group_map() {
            let (fit, ratio) =
                (fit(&graph, (node, choice)), ratios.iter().sum::<f64>() / ratios.len() as f64);
            graph.vertices[node].set_measured(choice, fit * ratio);
        }
        graph
    }
}

impl Measurements {
    /// `None` if there is no profile.
    pub fn new(placement: &Placement, graph: &CostGraph) -> Option<Self> {
        let profiles = &placement.settings.workload.profiles;
        let count = |is_wanted: fn(&Choice) -> bool| {
            let vertices = graph
                .vertices
                .iter()
                .map(|vertex| vertex.leader.map_or(vertex, |leader| &graph.vertices[leader]));
            vertices.filter(|vertex| vertex.measured.iter().any(is_wanted)).count()
        };
        (!profiles.is_empty()).then(|| Self {
            files: profiles.iter().map(|profile| profile.path.display().to_string()).collect(),
            cpu: profiles.iter().map(|profile| &profile.cpu).unique().join(" and "),
            nnpa_emulated: profiles.iter().any(|profile| profile.has_emulated_nnpa()),
            cpu_nodes: count(|&choice| choice == Choice::Cpu),
            nnpa_nodes: count(|&choice| choice != Choice::Cpu),
        })
    }
}

fn fit(graph: &CostGraph, (node, choice): Run) -> f64 {
    graph.vertices[node].seconds(choice).max(LEAST_FIT)
}

/// How many times as long as its fit each node took. `fitted` has the profile's sizes.
fn ratios(profile: &Profile, nodes: &[Placed], fitted: &CostGraph) -> HashMap<Run, f64> {
    let by_name: HashMap<String, NodeId> = nodes
        .iter()
        .zip(0..)
        .map(|(node, id)| (node.name(), node.leader.unwrap_or(NodeId::new(id))))
        .collect();
    let vertices =
        |step: &Step| step.nodes.iter().filter_map(|name| by_name.get(name).copied()).unique().collect_vec();
    let steps = || profile.steps.iter().filter(|step| !step.conversion);

    // The CPU's kernels also bear the names of the NNPA nodes whose tensors they convert or scale.
    let mut on_nnpa = HashMap::new();
    for step in steps().filter(|step| step.device == Device::Nnpa) {
        for node in vertices(step) {
            let choice = on_nnpa.entry(node).or_insert(Choice::DlFloat16);
            if step.int8 && fitted.vertices[node].int8.is_some() {
                *choice = Choice::Int8;
            }
        }
    }
    let mut ratios = HashMap::new();
    for step in steps() {
        let members = vertices(step);
        let run_of = |&node: &NodeId| {
            let choice = on_nnpa.get(&node).copied().unwrap_or(Choice::Cpu);
            let is_absorbed = fitted.vertices[node].absorber.is_some_and(|other| members.contains(&other));
            let does_work = match step.device {
                Device::Cpu => choice != Choice::DlFloat16,
                Device::Nnpa => !is_absorbed,
                _ => false,
            };
            does_work.then_some((node, choice))
        };
        let runs = members.iter().filter_map(run_of).collect_vec();
        let is_in_loop = runs.first().is_some_and(|run| nodes[run.0.index()].op.ancestors().any(is_node));
        let seconds = if is_in_loop && step.calls > 0.0 { step.seconds / step.calls } else { step.seconds };
        let ratio = seconds / runs.iter().map(|&run| fit(fitted, run)).sum::<f64>();
        runs.into_iter().for_each(|run| *ratios.entry(run).or_default() += ratio);
    }
    ratios.retain(|&(_, choice), _| choice == Choice::Cpu || profile.has_real_nnpa());
    ratios
}
