//! One entry of `nnpa_ops_config`, and whether a node meets it.

use std::fmt;

use itertools::Itertools;

use super::constraint::Constraint;
use super::diagnostic::{Diagnostic, Position};
use super::pattern::{MatchError, Matcher, Pattern};
use super::{NodeView, Rewrite, RuleId, TensorView, onnx_mlir};

/// The JSON path of a rule.
pub(super) fn path(rule: RuleId) -> String {
    format!("nnpa_ops_config[{rule}]")
}

/// The JSON path of `field` in a rule's `match`.
pub(super) fn match_path(rule: RuleId, field: &str) -> String {
    format!("{}.pattern.match.{field}", path(rule))
}

#[derive(Clone, Debug)]
pub(super) struct Located<T> {
    pub(super) value: T,
    pub(super) position: Position,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) position: Position,
    pub(super) node_type: Located<Pattern>,
    pub(super) name: Option<Located<Pattern>>,
    /// The syntax error, if `name` is not a valid regex. onnx-mlir saves names unescaped, so `name` is then
    /// taken literally, and the error is reported only if no node has that name.
    pub(super) name_error: Option<Box<Diagnostic>>,
    pub(super) tests: Box<[TensorTest]>,
    pub(super) rewrite: Rewrite,
    pub(super) device_position: Position,
    pub(super) comment: Option<Box<str>>,
}

impl Rule {
    /// Whether the rule spells out the type and rank of its first output, as saved rules do.
    pub(super) fn looks_saved(&self) -> bool {
        let demands = || self.tests.iter().filter(|test| test.is_on_first_output()).map(|test| &test.demand);
        demands().any(|demand| matches!(demand, Demand::ElementType(_)))
            && demands().any(|demand| matches!(demand, Demand::Rank(Constraint::Equal(_))))
    }

    /// A key that is equal for rules whose `match` differs only in the name.
    pub(super) fn type_and_tensors(&self) -> String {
        format!("{:?} {}", self.node_type.value.source(), self.tests.iter().format(", "))
    }

    pub(super) fn matches_name(&self, node: &NodeView, matcher: &mut Matcher) -> Result<bool, MatchError> {
        match &self.name {
            Some(name) => name.value.matches(node.name_or_empty(), matcher),
            None => Ok(true),
        }
    }

    pub(super) fn matches_type(&self, node: &NodeView, matcher: &mut Matcher) -> Result<bool, MatchError> {
        for op in node.op_names() {
            if self.node_type.value.matches(op, matcher)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The index of the first test that the node fails.
    pub(super) fn failed_test(&self, node: &NodeView) -> Option<usize> {
        self.tests.iter().position(|test| !test.accepts(node))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.node_type.value.source())?;
        self.name.iter().try_for_each(|name| write!(f, " named {}", name.value.source()))?;
        self.tests.iter().try_for_each(|test| write!(f, ", {test}"))?;
        let device = self.rewrite.device.map(|device| format!("device {:?}", device.as_str()));
        let quantize = self.rewrite.quantize.map(|quantize| format!("quantize {quantize}"));
        let keys: Vec<String> = device.into_iter().chain(quantize).collect();
        write!(f, " → {}", if keys.is_empty() { "no change".to_owned() } else { keys.join(", ") })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Input,
    Output,
}

impl Side {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }

    pub(super) fn of(self, node: &NodeView) -> &[Option<TensorView>] {
        match self {
            Self::Input => &node.inputs,
            Self::Output => &node.outputs,
        }
    }
}

/// One demand on one of a node's tensors.
#[derive(Clone, Debug)]
pub(super) struct TensorTest {
    pub(super) side: Side,
    pub(super) index: i64,
    pub(super) demand: Demand,
    pub(super) position: Position,
}

#[derive(Clone, Debug)]
pub(super) enum Demand {
    /// An entry with no constraints needs the op to have that operand or result, even if omitted.
    Present,
    Rank(Constraint),
    ElementType(Box<str>),
    Dim {
        axis: i64,
        size: Constraint,
    },
}

impl TensorTest {
    pub(super) fn is_on_first_output(&self) -> bool {
        self.side == Side::Output && self.index == 0
    }

    pub(super) fn accepts(&self, node: &NodeView) -> bool {
        let tensor = match from_either_end(self.side.of(node), self.index) {
            Some(Some(tensor)) => tensor,
            slot => {
                let is_omitted = slot.is_some() || onnx_mlir::has_optional(node, self.side, self.index);
                return is_omitted && matches!(self.demand, Demand::Present);
            }
        };
        let dims = tensor.dims.as_deref();
        match &self.demand {
            Demand::Present => true,
            Demand::Rank(rank) => dims.is_some_and(|dims| rank.accepts(dims.len() as i64)),
            Demand::ElementType(name) => name.eq_ignore_ascii_case(&tensor.element_type),
            Demand::Dim { axis, size } => {
                dims.and_then(|dims| from_either_end(dims, *axis)).is_some_and(|&dim| size.accepts(dim))
            }
        }
    }

    /// The JSON path of this test, from the rule's `match` on.
    pub(super) fn field(&self) -> String {
        let tensor = format!("{}s[\"{}\"]", self.side.noun(), self.index);
        match &self.demand {
            Demand::Present => tensor,
            Demand::Rank(_) => format!("{tensor}.rank"),
            Demand::ElementType(_) => format!("{tensor}.type"),
            Demand::Dim { axis, .. } => format!("{tensor}.dims[\"{axis}\"]"),
        }
    }
}

impl fmt::Display for TensorTest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.field())?;
        match &self.demand {
            Demand::Present => Ok(()),
            Demand::ElementType(name) => write!(f, " {name}"),
            Demand::Rank(wanted) | Demand::Dim { size: wanted, .. } => write!(f, " {wanted}"),
        }
    }
}

/// Negative indices count from the end.
pub(super) fn from_either_end<T>(items: &[T], index: i64) -> Option<&T> {
    let index = if index < 0 { index + items.len() as i64 } else { index };
    items.get(usize::try_from(index).ok()?)
}
