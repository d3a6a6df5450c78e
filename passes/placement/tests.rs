//! The heuristics, on graphs of made-up costs.

use fastrand::Rng;
use index_vec::index_vec;

use super::cost_graph::{NodeId, Sides, Transfer, Vertex};
use super::{CostGraph, Heuristic, Side};
use crate::nnpa::{ConversionTimes, Times};

const CPU: Side = Side::Cpu;
const NNPA: Side = Side::Nnpa;

fn vertex(cpu: f64, nnpa: f64, fixed: Option<Side>) -> Vertex {
    Vertex { times: Times { cpu, nnpa }, fixed, ..Vertex::default() }
}

/// Whole costs make sums exact, and ties common.
fn random_graph(rng: &mut Rng) -> CostGraph {
    let count = rng.usize(1..=10);
    let cost = |rng: &mut Rng| f64::from(rng.u8(0..12));
    let fixed = [Some(CPU), Some(NNPA), None, None, None, None];
    let random_vertex = |node| Vertex {
        absorber: (node > 0 && rng.u8(..4) == 0).then(|| NodeId::new(node - 1)),
        ..vertex(cost(rng), cost(rng), fixed[rng.usize(..fixed.len())])
    };
    let vertices = (0..count).map(random_vertex).collect();
    let producers = [None, None].into_iter().chain((0..count).map(Some));
    let transfers = producers.map(|producer| Transfer {
        producer: producer.map(NodeId::new),
        users: (producer.map_or(0, |node| node + 1)..count)
            .filter(|_| rng.u8(..3) == 0)
            .map(NodeId::new)
            .collect(),
        is_needed_plain: rng.u8(..5) == 0,
        stick: cost(rng) / 2.0,
        unstick: cost(rng) / 2.0,
        alone: ConversionTimes { stick: cost(rng), unstick: cost(rng) },
    });
    CostGraph { vertices, transfers: transfers.collect() }
}

/// Input, nodes, output, with every conversion taking `conversion`.
fn chain(vertices: Vec<Vertex>, conversion: f64) -> CostGraph {
    let count = vertices.len();
    let transfers = (0..=count).map(|next| Transfer {
        producer: next.checked_sub(1).map(NodeId::new),
        users: (next..count).take(1).map(NodeId::new).collect(),
        is_needed_plain: next == count,
        stick: conversion,
        unstick: conversion,
        alone: ConversionTimes { stick: conversion, unstick: conversion },
    });
    CostGraph { vertices: vertices.into(), transfers: transfers.collect() }
}

fn keeps_pins(graph: &CostGraph, devices: &Sides) -> bool {
    let keeps = |(vertex, &device): (&Vertex, &Side)| vertex.fixed.is_none_or(|fixed| fixed == device);
    devices.len() == graph.vertices.len() && graph.vertices.iter().zip(devices).all(keeps)
}

#[test]
fn min_cut_equals_brute_force() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let graph = random_graph(&mut rng);
        let count = graph.vertices.len();
        let all = (0..1 << count).map(|bits| (0..count).map(|node| [CPU, NNPA][bits >> node & 1]).collect());
        let allowed = all.filter(|devices: &Sides| keeps_pins(&graph, devices));
        let least = allowed.map(|devices| graph.time(&devices)).fold(f64::INFINITY, f64::min);
        assert_eq!(graph.time(&Heuristic::MinCut.choose(&graph)), least);
    }
}

#[test]
fn every_heuristic_keeps_pins() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let graph = random_graph(&mut rng);
        assert!(Heuristic::ALL.iter().all(|heuristic| keeps_pins(&graph, &heuristic.choose(&graph))));
    }
}

#[test]
fn a_tensor_is_converted_once_for_all_its_users() {
    let transfer =
        Transfer { users: vec![NodeId::new(0), NodeId::new(1)], stick: 5.0, ..Transfer::default() };
    let graph = CostGraph {
        vertices: index_vec![vertex(4.0, 1.0, None), vertex(4.0, 1.0, None)],
        transfers: index_vec![transfer],
    };
    assert_eq!(graph.time(&index_vec![NNPA, NNPA]), 7.0);
    assert_eq!(Heuristic::MinCut.choose(&graph), [NNPA, NNPA]);
}

#[test]
fn min_cut_moves_a_transpose_only_with_its_product() {
    let before = |product| chain(vec![Vertex { needs_user: true, ..vertex(9.0, 1.0, None) }, product], 1.0);
    assert_eq!(Heuristic::MinCut.choose(&before(vertex(1.0, 20.0, None))), [CPU, CPU]);
    assert_eq!(Heuristic::MinCut.choose(&before(vertex(1.0, 2.0, None))), [NNPA, NNPA]);
}

#[test]
fn min_cut_handles_a_very_long_chain() {
    let graph =
        chain((0..50_000).map(|node| vertex(2.0 + f64::from(node % 2) * 2.5, 3.0, None)).collect(), 4.0);
    assert_eq!(Heuristic::MinCut.choose(&graph).raw[1..], vec![NNPA; 49_999]);
}

#[test]
fn a_winner_draws_in_a_slower_neighbour() {
    let graph = chain(vec![vertex(100.0, 1.0, None), vertex(2.0, 3.0, None), vertex(100.0, 1.0, None)], 4.0);
    assert_eq!(Heuristic::FasterOps.choose(&graph), [NNPA, CPU, NNPA]);
    assert_eq!(Heuristic::FasterOpsWsu.choose(&graph), [NNPA, NNPA, NNPA]);
}

#[test]
fn conversions_keep_a_lone_node_on_the_cpu_unless_its_neighbours_are_neutral() {
    let between = |is_neutral| {
        let neighbour = || Vertex { is_neutral, ..vertex(1.0, 1.0, Some(CPU)) };
        chain(vec![neighbour(), vertex(8.0, 1.0, None), neighbour()], 4.0)
    };
    assert_eq!(Heuristic::FasterOps.choose(&between(false))[1], NNPA);
    assert_eq!(Heuristic::FasterOpsWsu.choose(&between(false))[1], CPU);
    assert_eq!(Heuristic::FasterOpsWsu.choose(&between(true))[1], NNPA);
}

#[test]
fn much_faster_needs_a_gain_of_three() {
    let alone = |cpu| chain(vec![vertex(cpu, 1.0, None)], 1.0);
    assert_eq!(Heuristic::FasterOpsWsu.choose(&alone(5.9)), [NNPA]);
    assert_eq!(Heuristic::MuchFasterOpsWsu.choose(&alone(5.9)), [CPU]);
    assert_eq!(Heuristic::MuchFasterOpsWsu.choose(&alone(6.0)), [NNPA]);
}

#[test]
fn a_light_op_leaves_nnpa_only_if_that_saves_conversions() {
    let between = |before, after| {
        let light = Vertex { is_light: true, ..vertex(1.0, 0.5, None) };
        let graph = chain(vec![vertex(1.0, 1.0, Some(before)), light, vertex(1.0, 1.0, Some(after))], 1.0);
        Heuristic::QualifyingOps.choose(&graph)[1]
    };
    assert_eq!([between(CPU, CPU), between(CPU, NNPA), between(NNPA, CPU)], [CPU, NNPA, NNPA]);
}
