//! The placement whose estimated time is least.
//!
//! Nodes on the source's side of a cut run on NNPA, and the others on the CPU. The network is built
//! so that a cut's capacity is the time of that placement, less a constant.

use itertools::Itertools;

use super::flow_network::{Capacity, FlowNetwork, SINK, SOURCE};
use super::{Device, Graph};

const UNCUTTABLE: Capacity = Capacity::MAX / 2;

/// Whole numbers keep the flow exact.
fn femtoseconds(seconds: f64) -> Capacity {
    const MOST: f64 = 1e30;
    (seconds * 1e15).round().min(MOST) as Capacity
}

/// Of equally fast placements it gives the one with the fewest nodes on NNPA, which is the most exact.
pub(super) fn min_cut(graph: &Graph) -> Vec<Device> {
    let mut network = FlowNetwork::new();
    let mut points = Vec::with_capacity(graph.vertices.len());
    for vertex in &graph.vertices {
        points.push(match vertex.fixed {
            Some(Device::Nnpa) => SOURCE,
            Some(Device::Cpu) => SINK,
            None => {
                let (point, gain) = (network.add_point(), vertex.times.cpu - vertex.times.nnpa);
                let (from, to) = if gain > 0.0 { (SOURCE, point) } else { (point, SINK) };
                network.connect(from, to, femtoseconds(gain.abs()));
                point
            }
        });
    }
    for flow in &graph.flows {
        let producer = flow.producer.map_or(SINK, |producer| points[producer]);
        let users = flow.users.iter().map(|&user| points[user]).chain(flow.is_output.then_some(SINK));
        let users: Vec<usize> = users.filter(|&user| user != producer).sorted().dedup().collect();
        let (unstuck, stuck) = match users[..] {
            [] => continue,
            [user] => (user, user),
            _ => meeting_points(&mut network, &users),
        };
        // A cut cannot say "with one of several users", so such a node is left free.
        let is_tied = flow.producer.is_some_and(|node| graph.vertices[node].needs_user)
            && users.len() == 1
            && producer != SOURCE;
        network.connect(producer, unstuck, if is_tied { UNCUTTABLE } else { femtoseconds(flow.unstick) });
        network.connect(stuck, producer, femtoseconds(flow.stick));
    }
    let is_with_source = network.minimum_cut();
    points.into_iter().map(|point| if is_with_source[point] { Device::Nnpa } else { Device::Cpu }).collect()
}

/// A tensor is converted once for all its users. Of these two points, the first is on the CPU if any
/// user is, and the second on NNPA if any user is.
fn meeting_points(network: &mut FlowNetwork, users: &[usize]) -> (usize, usize) {
    let (unstuck, stuck) = (network.add_point(), network.add_point());
    for &user in users {
        network.connect(unstuck, user, UNCUTTABLE);
        network.connect(user, stuck, UNCUTTABLE);
    }
    (unstuck, stuck)
}
