//! The placement whose estimated time is least.
//!
//! Nodes on the source's side of a cut run on NNPA, and the others on the CPU. The network is built
//! so that a cut's capacity is the time of that placement, less a constant:
//!
//! - A node that is faster on NNPA has an edge from the source, whose capacity is the gain. It is cut if the
//!   node stays on the CPU. A node that is slower there has an edge to the sink in the same way.
//! - A tensor has an edge from its producer to its user, with the time to unstick it, and one back, with the
//!   time to stick it. One of the two is cut if the nodes are on different devices.
//! - A node that another absorbs gains all its time. It has an edge to that other, with its own time on NNPA.
//! - Fixed nodes, and the graph's inputs and outputs, are merged into the source or the sink, and followers
//!   into their leaders.
//!
//! Take input → MatMul → Relu → output, where NNPA gains 10 on the MatMul and loses 1 on the Relu, and each
//! conversion takes 2. Keeping both on the CPU cuts 10, moving both cuts 2 + 1 + 2, and moving only the MatMul
//! cuts 2 + 2, which is least.

use index_vec::IndexVec;
use itertools::Itertools;

use super::cost_graph::{NodeId, Sides, Vertex};
use super::flow_network::{Capacity, FlowNetwork, Point, SINK, SOURCE};
use super::{CostGraph, Side};

const UNCUTTABLE: Capacity = Capacity::MAX / 2;

/// Whole numbers keep the flow exact.
fn femtoseconds(seconds: f64) -> Capacity {
    const MOST: f64 = 1e30;
    (seconds * 1e15).round().min(MOST) as Capacity
}

/// A tie goes to the placement with the fewest nodes on NNPA, since the CPU is more accurate.
pub(super) fn min_cut(graph: &CostGraph) -> Sides {
    let mut network = FlowNetwork::new();
    let own_points: IndexVec<NodeId, Point> = (graph.vertices.iter())
        .map(|vertex| match vertex.fixed {
            Some(Side::Nnpa) => SOURCE,
            Some(Side::Cpu) => SINK,
            None => network.add_point(),
        })
        .collect();
    let points: IndexVec<NodeId, Point> = graph
        .vertices
        .iter_enumerated()
        .map(|(node, vertex)| own_points[vertex.leader.unwrap_or(node)])
        .collect();
    let takes_plain = |node: NodeId| graph.vertices[node].takes_plain();
    for (&point, &Vertex { times, absorber, .. }) in points.iter().zip(&graph.vertices) {
        let gain = match absorber {
            Some(absorber) if takes_plain(absorber) => 0.0,
            Some(absorber) => {
                network.connect(point, points[absorber], femtoseconds(times.nnpa));
                times.cpu
            }
            None => times.cpu - times.nnpa,
        };
        let (from, to) = if gain > 0.0 { (SOURCE, point) } else { (point, SINK) };
        network.connect(from, to, femtoseconds(gain.abs()));
    }
    let end = |node: NodeId| {
        let is_plain = takes_plain(node) || graph.vertices[node].absorber.is_some_and(takes_plain);
        if is_plain { SINK } else { points[node] }
    };
    for transfer in &graph.transfers {
        let producer = transfer.producer.map_or(SINK, end);
        let users =
            transfer.users.iter().copied().map(end).chain(graph.is_needed_plain(transfer).then_some(SINK));
        let users: Vec<Point> = users.filter(|&user| user != producer).sorted().dedup().collect();
        let (unstuck, stuck) = match users[..] {
            [] => continue,
            [user] => (user, user),
            _ => meeting_points(&mut network, &users),
        };
        // A node that NNPA runs only as part of a user is tied to that user. A cut cannot express "at least
        // one of several users", so with more than one, `recall_stranded` corrects the result afterwards.
        let is_tied = transfer.producer.is_some_and(|node| graph.vertices[node].needs_user)
            && users.len() == 1
            && producer != SOURCE;
        network.connect(producer, unstuck, if is_tied { UNCUTTABLE } else { femtoseconds(transfer.unstick) });
        network.connect(stuck, producer, femtoseconds(transfer.stick));
    }
    let is_with_source = network.minimum_cut();
    points.into_iter().map(|point| if is_with_source[point] { Side::Nnpa } else { Side::Cpu }).collect()
}

/// A tensor is converted once for all its users. Of these two points, the first is on the CPU if any
/// user is, and the second on NNPA if any user is.
fn meeting_points(network: &mut FlowNetwork, users: &[Point]) -> (Point, Point) {
    let (unstuck, stuck) = (network.add_point(), network.add_point());
    for &user in users {
        network.connect(unstuck, user, UNCUTTABLE);
        network.connect(user, stuck, UNCUTTABLE);
    }
    (unstuck, stuck)
}
