//! Takes light ops back from NNPA where they only add conversions.
//!
//! An Add costs the CPU about as much as one conversion, and fuses with its neighbors there. So among the light
//! ops that a heuristic has sent to NNPA, those stay that leave the fewest tensors to convert. Ties stay too.

use super::cost_graph::{Sides, Transfer, Vertex};
use super::min_cut::min_cut;
use super::{CostGraph, Side};
use crate::nnpa::Times;

/// What NNPA gains on each node, in conversions. It only breaks ties.
const TIE_BREAKER: f64 = 1e-9;

pub(super) fn with_fewest_crossings(graph: &CostGraph, chosen: &Sides) -> Sides {
    let vertex = |(vertex, &side): (&Vertex, &Side)| Vertex {
        times: Times { cpu: TIE_BREAKER, nnpa: 0.0 },
        fixed: (!vertex.is_light || vertex.fixed.is_some() || side == Side::Cpu).then_some(side),
        absorber: None,
        ..vertex.clone()
    };
    let transfer = |transfer: &Transfer| Transfer { stick: 1.0, unstick: 1.0, ..transfer.clone() };
    min_cut(&CostGraph {
        vertices: graph.vertices.iter().zip(chosen).map(vertex).collect(),
        transfers: graph.transfers.iter().map(transfer).collect(),
    })
}
