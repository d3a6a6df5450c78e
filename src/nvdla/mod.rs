//! The NVDLA sidecar: the chains of layers that NVDLA can run, as JSON files beside the model.
//!
//! `ops` says what each node does as a layer, `chain` joins those within the limits of `hardware`, and
//! `json` and `files` write the result. `stand_in` is how the CPU runs a chain. `docs/nvdla.md` describes it.

mod boundary;
mod buffer;
mod chain;
mod files;
mod hardware;
mod json;
mod layer;
mod ops;
mod stand_in;
mod weights;

use std::collections::HashMap;

pub(crate) use chain::ChainId;
use chain::{Chain, ChainFinder};
use clap::ValueEnum;
pub(crate) use hardware::Hardware;
use itertools::Itertools;
pub(crate) use ops::NvdlaOp;

use crate::error::{Result, invalid};
use crate::ffi::{Op, Value};
use crate::ir::Function;
use crate::ops::{NODE_NAME, Shapes, is_node, standard_name};

/// The dialect of JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Form {
    /// The layers and their attributes, as the format's description has them
    #[default]
    Described,
    /// With edges and weights too, for NVDLA's compiler
    Compilable,
}

impl Form {
    /// Whether `value` is a function argument, perhaps transposed, that can count as a weight. The
    /// described form stores only the shapes of weights, so it does not need their values.
    fn is_parameter(self, value: Value) -> bool {
        let transpose = value.producer().filter(|op| standard_name(op.name()) == "Transpose");
        let source = transpose.and_then(|op| op.operands().first().copied()).unwrap_or(value);
        self == Self::Described && source.producer().is_none() && source.users().len() == 1
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub form: Form,
    pub hardware: Hardware,
    /// Whether the chains are the library's partitions. Only then do they take in Pads, so that a sidecar
    /// alone stays as released.
    pub is_device: bool,
}

/// Gives the reason why a node must be in no chain, if there is one.
pub(crate) type Exclusion<'a> = &'a dyn Fn(Op) -> Option<String>;

/// What became of one node.
pub(crate) struct Verdict {
    pub name: String,
    pub op: String,
    /// `None` if the node stays on the host.
    pub chain: Option<ChainId>,
    pub reason: String,
}

/// The chains of a model, and a verdict on each node.
///
/// It stays valid while the IR's context lives, whatever later passes do to the ops.
pub(crate) struct Sidecar {
    settings: Settings,
    chains: Vec<Chain>,
    /// In graph order.
    verdicts: Vec<Verdict>,
    positions: HashMap<Op, usize>,
}

impl Sidecar {
    /// The IR is unchanged.
    pub fn plan(module: Op, shapes: &Shapes, settings: Settings, exclusion: Exclusion<'_>) -> Result<Self> {
        // A device must be able to compile its chains, however they are spelt.
        let form = if settings.is_device { Form::Compilable } else { settings.form };
        let mut finder = ChainFinder::new(shapes, Settings { form, ..settings }, exclusion);
        let (mut verdicts, mut positions) = (Vec::new(), HashMap::new());
        for function in Function::all_in(module) {
            for op in function.op.descendants().into_iter().filter(|&op| is_node(op)) {
                let (chain, reason) = finder.decide(op);
                positions.insert(op, verdicts.len());
                verdicts.push(Verdict { name: node_name(op), op: op.name().to_owned(), chain, reason });
            }
        }
        Ok(Self { settings, chains: finder.chains.raw, verdicts, positions })
    }

    pub fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.chains.iter()
    }

    /// `op` must be from the IR as it was planned.
    pub fn verdict(&self, op: Op) -> Option<&Verdict> {
        self.positions.get(&op).map(|&position| &self.verdicts[position])
    }

    /// What to tell the user if there is no chain.
    pub fn warning(&self) -> Option<String> {
        const MOST_REASONS: usize = 5;
        if !self.chains.is_empty() {
            return None;
        }
        // A reason that the user can act on says more than an op that NVDLA lacks.
        let ranked = self
            .verdicts
            .iter()
            .sorted_by_key(|verdict| NvdlaOp::find(&verdict.op).is_none_or(|row| row.name == "Pad"));
        let examples = ranked.unique_by(|verdict| &verdict.op).take(MOST_REASONS);
        let reasons: String = examples
            .map(|verdict| {
                format!("\n  {} '{}': {}", verdict.op, verdict.name.escape_debug(), verdict.reason)
            })
            .collect();
        let hardware = self.settings.hardware;
        Some(format!("nothing to offload to NVDLA ({hardware}), so no sidecar is written{reasons}"))
    }
}

fn node_name(op: Op) -> String {
    op.text(NODE_NAME).unwrap_or_default()
}

/// Reads a [`Form`] or a [`Hardware`]. Empty text gives the default.
pub(crate) fn choice<T: ValueEnum + Default>(text: &str) -> Result<T> {
    let choices = || T::value_variants().iter().map(spelling).join(", ");
    match text {
        "" => Ok(T::default()),
        _ => T::from_str(text, true).map_err(|_| invalid!("found {text:?}, expected one of {}", choices())),
    }
}

/// How a flag spells one of its values.
fn spelling(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
