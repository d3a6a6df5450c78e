//! The ways to place a node that NNPA takes and that no rule has placed.

use super::cost_graph::{Sides, Vertex};
use super::min_cut::min_cut;
use super::rounds::{self, Margins};
use super::{CostGraph, Side};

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

    /// The device of every node. Fixed nodes keep theirs.
    pub fn choose(self, graph: &CostGraph) -> Sides {
        let one_by_one = |prefers_nnpa: fn(&Vertex) -> bool| {
            let preferred = |vertex| if prefers_nnpa(vertex) { Side::Nnpa } else { Side::Cpu };
            graph.vertices.iter().map(|vertex| vertex.fixed.unwrap_or(preferred(vertex))).collect()
        };
        match self {
            Self::QualifyingOps => one_by_one(|_| true),
            Self::FasterOps => one_by_one(|vertex| vertex.times.nnpa < vertex.times.cpu),
            Self::FasterOpsWsu => rounds::place(graph, Margins { win: 1.1, seed: 3.0, give_up: 2.0 }),
            Self::MuchFasterOpsWsu => rounds::place(graph, Margins { win: 3.0, seed: 8.0, give_up: 2.0 }),
            Self::MinCut => min_cut(graph),
        }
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
        let remedy = if device == Side::Cpu { r#"; a rule with "device": "nnpa" would move it"# } else { "" };
        format!("{}: {verdict}{remedy}", self.name())
    }
}
