//! Keeps 16-bit floats in f32 from one smooth op to the next.
//!
//! A spelled-out LayerNorm squares its input, and 800² is past float16's range although the norm is
//! not. So a smooth op (see `OpRecord::smooth`) computes an f32 tensor, and defers rounding it. The next
//! smooth op reads the f32 values. The rounding is emitted only for other users: an output, a Cast, a
//! comparison, or an op that moves data. These all see the same 16-bit values, so
//! `Equal(x, Gather(x, …))` still finds its matches.

use super::tensor::Content;
use super::{Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::{Element, NestKind};

impl Tensor {
    /// This tensor's f32 values before rounding, if a smooth op made it.
    pub(super) fn unrounded(&self) -> Option<Self> {
        let content = self.content.unrounded.clone()?;
        Some(Self { element: Element::F32, shape: self.shape.clone(), content })
    }
}

impl TensorBuilder {
    /// The f32 `tensor` as the 16-bit float `element`. The rounding is not emitted until it is needed.
    pub(super) fn rounded(&self, tensor: &Tensor, element: Element) -> Result<Tensor> {
        let folded = tensor.constant().map(|_| self.without_emitting(|| self.round(tensor, element)));
        let known = folded.transpose()?.and_then(|folded| folded.content.known.clone());
        let content = Content { known, unrounded: Some(tensor.content.clone()), ..Content::default() };
        Ok(Tensor::new(element, &tensor.shape, content))
    }

    pub(super) fn round(&self, tensor: &Tensor, element: Element) -> Result<Tensor> {
        self.nest(&tensor.shape, &[], None, |at| {
            (at.broadcast(tensor).cast(element).id, NestKind::Map, element)
        })
    }
}
