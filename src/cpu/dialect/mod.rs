//! The `kernel` dialect, which is all that the three kernel passes share. `docs/kernels.md` specifies it.
//!
//! A kernel op makes one tensor. Its operands are the tensors that it reads, which are also its block's
//! arguments, and then the i64 values of the symbols in its affine maps. Its body gives one element:
//!
//! ```mlir
//! %y = "kernel.contract"(%x, %w, %n) <{extents = affine_map<()[s0] -> (s0, 64, 32)>}> ({
//! ^bb0(%left: tensor<?x32xf32>, %right: tensor<32x64xf32>):
//!   %0 = "kernel.load"(%left) <{at = affine_map<(d0, d1, d2)[s0] -> (d0, d2)>}> : ...
//!   %1 = "kernel.load"(%right) <{at = affine_map<(d0, d1, d2)[s0] -> (d2, d1)>}> : ...
//!   %2 = arith.mulf %0, %1 : f32
//!   %3 = "kernel.combine"(%2) <{combiner = "arith.addf", loops = [2]}> : (f32) -> f32
//!   kernel.yield %3 : f32
//! }) : (tensor<?x32xf32>, tensor<32x64xf32>, i64) -> tensor<?x64xf32>
//! ```
//!
//! To verify a kernel is to read it, so the passes can rely on all that the verifier checks.

mod attributes;
mod maps;
mod read;
mod rules;
mod write;

use self::attributes::{read_attribute, write_attribute};
pub(super) use self::write::{symbols_of, write_kernel};
use super::fused::{Conversion, FusedKernel, KernelKind};
use super::ids::TensorId;
use super::schedule::Choices;
use super::target::TargetName;
use crate::error::{Error, Result, ensure};
use crate::ffi::{DialectTable, Op, OpForm, Value};
use crate::ir::Symbols;

pub(crate) static KERNEL_DIALECT: DialectTable =
    DialectTable::new("kernel", ops, verify).refusing_unknown_ops();

const KERNELS: [(&str, KernelKind); 5] = [
    ("kernel.map", KernelKind::Map),
    ("kernel.reduce", KernelKind::Reduce),
    ("kernel.contract", KernelKind::Contract),
    ("kernel.rows", KernelKind::Rows),
    ("kernel.update", KernelKind::Update),
];

const INDEX: &str = "kernel.index";
const LOAD: &str = "kernel.load";
const COMBINE: &str = "kernel.combine";
const YIELD: &str = "kernel.yield";
const STORE: &str = "kernel.store";

/// The attribute that says which CPU schedules or emitted kernels are for.
const TARGET: &str = "kernel.target";

fn ops() -> Vec<(String, OpForm)> {
    let kernels = KERNELS.map(|(name, _)| (name, OpForm::Isolated));
    let scalars = [INDEX, LOAD, COMBINE].map(|name| (name, OpForm::Pure));
    let terminators = [YIELD, STORE].map(|name| (name, OpForm::Terminator));
    kernels.into_iter().chain(scalars).chain(terminators).map(|(name, form)| (name.into(), form)).collect()
}

fn kind_of(op: Op) -> Option<KernelKind> {
    KERNELS.iter().find(|(name, _)| *name == op.name()).map(|&(_, kind)| kind)
}

fn name_of(kind: KernelKind) -> &'static str {
    KERNELS.iter().find(|(_, known)| *known == kind).expect("each kind has an op").0
}

pub(crate) fn is_kernel(op: Op) -> bool {
    kind_of(op).is_some()
}

/// What a kernel converts, if that is all that it does.
pub(crate) fn lone_conversion_of(op: Op) -> Option<Conversion> {
    read_attribute(op, "converts").ok()?.filter(|_| is_kernel(op))
}

/// The ops of a body are checked with their kernel.
fn verify(op: Op) -> Result<()> {
    if !is_kernel(op) {
        ensure!(op.parent().is_some_and(is_kernel), "{}: it must be directly inside a kernel", op.name());
        return Ok(());
    }
    let ((sources, sizes), symbols) = (KernelOp::operands(op), Symbols::default());
    let sources: Vec<_> = (0..sources.len()).map(TensorId::new).collect();
    let sizes: Vec<_> = sizes.iter().map(|_| symbols.integer()).collect();
    KernelOp::read(op, &sources, &sizes).map(drop)
}

/// A kernel op that has been read and checked.
pub(crate) struct KernelOp {
    pub op: Op,
    pub kernel: FusedKernel,
    pub choices: Choices,
}

impl KernelOp {
    /// The tensors that a kernel op reads, and the values of its symbols.
    pub fn operands(op: Op) -> (Vec<Value>, Vec<Value>) {
        let mut sources = op.operands();
        let sizes = sources.split_off(sources.iter().take_while(|source| source.ty().is_tensor()).count());
        (sources, sizes)
    }

    pub fn set_choices(&self, choices: &Choices) {
        write_attribute(self.op, "layout", &choices.layout);
        write_attribute(self.op, "schedule", &choices.schedule);
        write_attribute(self.op, "chain", &choices.chain);
    }

    /// Says that an error is about this kernel.
    pub fn blame(&self, error: Error) -> Error {
        blame(self.op, &self.kernel.nodes, error)
    }
}

fn blame(op: Op, nodes: &[String], error: Error) -> Error {
    let node = nodes.first().map(|node| format!(" '{node}'")).unwrap_or_default();
    error.about(format!("{}{node}", op.name())).at(op.location())
}

/// The target that is recorded on a scheduled function, or on a module of emitted kernels.
pub(crate) fn read_target(op: Op) -> Result<Option<TargetName>> {
    read_attribute(op, TARGET).map_err(|error| error.at(op.location()))
}

pub(crate) fn write_target(op: Op, target: &TargetName) {
    write_attribute(op, TARGET, target);
}
