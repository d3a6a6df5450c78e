//! Tensors whose memory passes to someone else: the caller, a branch's or loop's slot, or an update.
//!
//! Such a tensor must be made in that memory, and for no other use. Before fusion the reader adds a copy
//! to ensure it, and the producer fuses into the copy where it can. After fusion that copy is a kernel op
//! in the IR, and the reader claims its result.

use super::reader::{FunctionForm, Reader};
use super::{Home, Origin, Pin, TensorDef, reshape};
use crate::cpu::fused::KernelKind;
use crate::cpu::ids::TensorId;
use crate::error::{Result, ensure};
use crate::ffi::Op;

impl Reader {
    /// Returns a tensor with the elements of `source`, which is made in `home`.
    pub(super) fn hand_over(&mut self, source: TensorId, home: Home) -> Result<TensorId> {
        let tensor = match self.form {
            FunctionForm::Nests => self.copy(source),
            FunctionForm::Kernels => self.claim(source)?,
        };
        self.flow.tensors[tensor].home = home;
        self.flow.tensors[tensor].pin = Some(Pin::HandedOver);
        Ok(tensor)
    }

    /// Notes that an op reads the tensor's elements.
    pub(super) fn note_read(&mut self, tensor: TensorId) -> Result<()> {
        ensure!(
            self.flow.tensors[tensor].pin != Some(Pin::HandedOver),
            "an operand has been given to a loop or update to overwrite, so it cannot be read"
        );
        self.read.insert(tensor);
        Ok(())
    }

    fn copy(&mut self, source: TensorId) -> TensorId {
        let TensorDef { element, shape, .. } = &self.flow.tensors[source];
        let origin = Origin::Nest { nest: reshape::copy(*element, shape), sources: vec![source] };
        self.add(*element, shape.clone(), origin)
    }

    fn claim(&self, tensor: TensorId) -> Result<TensorId> {
        let of = &self.flow.tensors[tensor];
        let is_new = matches!(&of.origin, Origin::Kernel(made) if made.kernel.kind != KernelKind::Update);
        let is_private = of.pin.is_none() && !self.read.contains(&tensor);
        ensure!(
            is_new && is_private && of.block() == self.op.and_then(Op::block),
            "a tensor that is returned, yielded, carried into a loop or updated must come from a kernel \
             of the same block that is no update, and have no other use"
        );
        Ok(tensor)
    }
}
