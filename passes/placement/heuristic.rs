//! The ways to place a node that NNPA takes and that no rule has placed.

use super::cost_graph::{Sides, Vertex};
use super::crossings::with_fewest_crossings;
use super::min_cut::min_cut;
use super::rounds::{self, Margins};
use super::{CostGraph, Side};

pub(super) const MOVES_IT: &str = r#"a rule with "device": "nnpa" would move it"#;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Heuristic {
    #[default]
    QualifyingOps,
    FasterOps,
    /// "WSU" is onnx-mlir's for "with stick and unstick".
    FasterOpsWsu,
    MuchFasterOpsWsu,
    MinCut,
}

impl Heuristic {
    pub const ALL: [Self; 5] =
        [Self::QualifyingOps, Self::FasterOps, Self::FasterOpsWsu, Self::MuchFasterOpsWsu, Self::MinCut];

    /// As `--nnpa-placement-heuristic` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::QualifyingOps => "QualifyingOps",
            Self::FasterOps => "FasterOps",
            Self::FasterOpsWsu => "FasterOpsWSU",
            Self::MuchFasterOpsWsu => "MuchFasterOpsWSU",
            Self::MinCut => "MinCut",
        }
    }

    /// The device of every node. Fixed nodes keep theirs, and followers take their leader's.
    pub fn choose(self, graph: &CostGraph) -> Sides {
        let mut sides = match self {
            Self::QualifyingOps | Self::FasterOps => {
                let preferred =
                    |vertex: &Vertex| if self.prefers_nnpa(vertex) { Side::Nnpa } else { Side::Cpu };
                let one_by_one =
                    graph.vertices.iter().map(|vertex| vertex.fixed.unwrap_or(preferred(vertex)));
                with_fewest_crossings(graph, &one_by_one.collect())
            }
            Self::FasterOpsWsu => rounds::place(graph, Margins { win: 1.1, seed: 3.0, give_up: 2.0 }),
            Self::MuchFasterOpsWsu => rounds::place(graph, Margins { win: 3.0, seed: 8.0, give_up: 2.0 }),
            Self::MinCut => min_cut(graph),
        };
        for (node, vertex) in graph.vertices.iter_enumerated() {
            sides[node] = sides[vertex.leader.unwrap_or(node)];
        }
        sides
    }

    /// Whether it would send the node to NNPA without a look at its neighbors.
    pub(super) fn prefers_nnpa(self, vertex: &Vertex) -> bool {
        self == Self::QualifyingOps || self == Self::FasterOps && vertex.times.nnpa < vertex.times.cpu
    }

    pub(super) fn explanation(self, device: Side) -> String {
        let verdict = match (self, device) {
            (Self::QualifyingOps, _) => "NNPA can run it",
            (Self::FasterOps, Side::Nnpa) => "estimated to be faster on NNPA",
            (Self::FasterOps, Side::Cpu) => "estimated to be no faster on NNPA",
            (Self::MinCut, _) => "the estimated total is least this way",
            (_, Side::Nnpa) => "its estimated gain on NNPA pays for the conversions",
            (_, Side::Cpu) => "its estimated gain on NNPA is too small, counting conversions",
        };
        match device {
            Side::Cpu => format!("{}: {verdict}; {MOVES_IT}", self.name()),
            Side::Nnpa => format!("{}: {verdict}", self.name()),
        }
    }
}
