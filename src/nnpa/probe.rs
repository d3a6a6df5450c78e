//! Lowers one node for the CPU and for NNPA at once, so that each run can choose between them.
//! `runtime/nnpa/probe.h` is the other half.

use std::collections::HashMap;

use serde::Serialize;

use super::call::Call;
use super::data::Data;
use super::dialect::PROBE;
use super::dlfloat16;
use super::partition::{Lowering, Step};
use crate::error::{Result, bug};
use crate::ffi::{AttributeKind, Op};
use crate::ir::{Constant, Element, Function};
use crate::ops::{Tensor, Walk, is_node};

/// On a function of one node: the number of its probe, then its choices.
const PROBED: &str = "stickler.probed";

/// How a node is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Choice {
    Cpu,
    DlFloat16,
    Int8,
}

impl Choice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "CPU",
            Self::DlFloat16 => "DLFloat16",
            Self::Int8 => "int8",
        }
    }
}

/// Asks for a function of one node to be lowered with these choices, besides the CPU.
pub(crate) fn mark_probed(function: Function, probe: usize, choices: &[Choice]) {
    let numbers: Vec<_> =
        [probe as i64].into_iter().chain(choices.iter().map(|&choice| choice as i64)).collect();
    function.op.set_attribute(PROBED, function.op.context().i64_array(&numbers));
}

/// How many elements of a constant are too large for DLFloat16, and how many too small.
pub(crate) fn count_out_of_range(constant: &Constant) -> (u64, u64) {
    let floats = if constant.element == Element::F32 { constant.bytes().as_chunks().0 } else { &[] };
    let repeats = if constant.is_splat() { constant.count() as u64 } else { 1 };
    let (mut saturated, mut flushed) = (0, 0);
    for &bytes in floats {
        let magnitude = f32::from_le_bytes(bytes).abs();
        if magnitude >= dlfloat16::TOO_LARGE {
            saturated += repeats;
        } else if magnitude < dlfloat16::TOO_SMALL && magnitude > 0.0 {
            flushed += repeats;
        }
    }
    (saturated, flushed)
}

impl Lowering {
    /// Declines a function that `mark_probed` has not marked.
    pub(super) fn probed(&self, walk: &mut Walk<'_>, function: Function) -> Result<bool> {
        let Some(AttributeKind::Sizes(numbers)) = function.op.attribute(PROBED).map(|list| list.kind())
        else {
            return Ok(false);
        };
        let node = function.body.ops().into_iter().find(|&op| is_node(op));
        let (Some(node), Some((&probe, choices))) = (node, numbers.split_first()) else {
            return Err(bug!("a probe has no node"));
        };
        walk.block(function.body)?;
        choices.iter().try_for_each(|&choice| self.alternative(walk, node, [probe, choice]))?;
        Ok(true)
    }

    fn alternative(&self, walk: &mut Walk<'_>, node: Op, when: [i64; 2]) -> Result<()> {
        let operands = node.operands().into_iter();
        let inputs: Vec<_> =
            operands.filter_map(|value| Some((value, walk.tensor(value).ok()?.clone()))).collect();
        let values: HashMap<_, Data> =
            inputs.iter().map(|(value, tensor)| (*value, Data::given(*value, tensor))).collect();
        let mut step = Step::new(walk.builder, self, &values, node).only_when(when);
        let [probe, choice] = when;
        let is_computed = |tensor: &&Tensor| tensor.element == Element::F32 && !tensor.is_constant();
        for input in inputs.iter().map(|input| &input.1).filter(is_computed) {
            step.call("inspect").data(input).sizes("count", &[input.count()]).emit();
        }
        let results = step.run(choice == Choice::Int8 as i64)?;
        for (value, data) in step.bound(results) {
            if !value.is_used() {
                continue;
            }
            let (reference, candidate) = (walk.tensor(value)?.clone(), step.plain(&data));
            let call = Call::new(walk.builder, self.settings.level, "compare", "");
            let call =
                call.int(PROBE, probe).int("choice", choice).int("type", reference.element.onnx_number());
            let call = call.data(&reference).data(&candidate).sizes("count", &[reference.count()]);
            walk.bind(value, call.new_data(reference.element, &reference.shape).emit().remove(0));
        }
        Ok(())
    }
}
