//! Probes, which let `stickler verify` and `stickler tune` try many placements with one compilation.
//!
//! A probed node is lowered for the CPU, and again for each way in which NNPA could compute it. A table
//! that is given to each run picks one for each node. `runtime/nnpa/probe.h` describes that table.

use serde::Serialize;

use crate::error::{Result, invalid};
use crate::ffi::AttributeKind;
use crate::ir::dlfloat16;
use crate::ir::{Constant, Element, Function};

/// On a function of one node: the number of its probe, then its choices.
const PROBED: &str = "stickler.probed";

/// A position in the table of probes.
#[derive(Clone, Copy)]
pub(crate) struct ProbeId(pub usize);

impl From<ProbeId> for i64 {
    fn from(probe: ProbeId) -> Self {
        probe.0 as i64
    }
}

/// One way in which NNPA can compute a probed node.
#[derive(Clone, Copy)]
pub(super) struct Alternative {
    pub probe: ProbeId,
    pub choice: Choice,
}

/// How a node is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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
pub(crate) fn mark_probed(function: Function, probe: ProbeId, choices: &[Choice]) {
    let numbers: Vec<_> =
        [probe.into()].into_iter().chain(choices.iter().map(|&choice| choice as i64)).collect();
    function.op.set_attribute(PROBED, function.op.context().i64_array(&numbers));
}

/// What `mark_probed` asked for, or `None` if it has not marked the function.
pub(super) fn alternatives(function: Function) -> Result<Option<Vec<Alternative>>> {
    let Some(mark) = function.op.attribute(PROBED) else { return Ok(None) };
    let read = || {
        let AttributeKind::Sizes(numbers) = mark.kind() else { return None };
        let (&probe, choices) = numbers.split_first()?;
        let probe = ProbeId(probe.try_into().ok()?);
        let choice =
            |number| [Choice::DlFloat16, Choice::Int8].into_iter().find(|&choice| choice as i64 == number);
        choices.iter().map(|&number| Some(Alternative { probe, choice: choice(number)? })).collect()
    };
    read()
        .map(Some)
        .ok_or_else(|| invalid!("'{PROBED}' is not a probe and its choices").at(function.op.location()))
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
