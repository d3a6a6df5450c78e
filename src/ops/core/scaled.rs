//! Floats that stand for integers, as the result of a DequantizeLinear does.
//!
//! A model in QDQ form wraps float ops in conversions. Each float tensor between them remembers its
//! integers, so a product or pool can work on those instead. The floats are then never computed.

use std::rc::Rc;

use super::tensor::Content;
use super::{Point, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ffi::Op;
use crate::ir::{Element, Scalar};

/// `(codes - zero) · scale + offset`. The others broadcast to `codes`, except along the axis of `blocks`.
#[derive(Clone)]
pub(crate) struct Scaled {
    pub codes: Tensor,
    pub zero: Tensor,
    pub scale: Tensor,
    pub offset: Option<Tensor>,
    /// An axis, and how many codes along it share each zero point and scale.
    pub blocks: Option<(usize, i64)>,
    /// Whether the codes are sums of products, so that the model does not say how the floats are rounded.
    pub is_of_products: bool,
}

impl Scaled {
    pub fn of_products(sums: Tensor, scale: Tensor, offset: Option<Tensor>) -> Self {
        Self {
            zero: Tensor::scalar(sums.element, 0),
            codes: sums,
            scale,
            offset,
            blocks: None,
            is_of_products: true,
        }
    }

    /// Whether the codes are bytes with no offset, and the parameters vary along no axis but `axis`.
    pub fn has_bytes_scaled_along(&self, axis: Option<usize>) -> bool {
        let suits = |parameter: &Tensor| {
            let first = self.codes.rank() - parameter.rank();
            (first..).zip(&parameter.shape).all(|(own, size)| size.is(1) || Some(own) == axis)
        };
        matches!(self.codes.element, Element::I8 | Element::U8)
            && self.offset.is_none()
            && self.blocks.is_none()
            && suits(&self.zero)
            && suits(&self.scale)
    }
}

impl Tensor {
    pub fn scaled(&self) -> Option<&Scaled> {
        self.content.scaled.as_deref().filter(|scaled| scaled.codes.shape == self.shape)
    }
}

impl<'t> Point<'t> {
    /// This point's scale or zero point. See `Scaled::blocks`.
    pub fn parameter(self, given: &Tensor, blocks: Option<(usize, i64)>) -> Scalar<'t> {
        match blocks.filter(|_| given.rank() > 0) {
            Some((axis, block)) => self.load(given, &self.indices_with(axis, self.index(axis) / block)),
            None => self.broadcast(given),
        }
    }
}

impl TensorBuilder {
    /// The floats of `scaled`, as the result of `op`. They are computed at once, and so folded if they are
    /// constant, unless `takes_codes` holds for each op that uses them.
    pub fn floats_of(
        &self,
        scaled: Scaled,
        element: Element,
        op: Op,
        takes_codes: impl Fn(Op) -> bool,
    ) -> Result<Tensor> {
        let (shape, mut content) = (scaled.codes.shape.clone(), Content::default());
        let users = op.results()[0].users();
        if users.is_empty() || !users.into_iter().all(takes_codes) {
            let floats = self.compute_floats(&scaled, element)?;
            content.known.clone_from(&floats.content.known);
            content.unrounded.clone_from(&floats.content.unrounded);
            content.value.set(floats.content.value.get());
        }
        Ok(Tensor::new(element, &shape, Content { scaled: Some(Rc::new(scaled)), ..content }))
    }

    pub fn compute_floats(&self, scaled: &Scaled, element: Element) -> Result<Tensor> {
        let Scaled { codes, zero, scale, offset, blocks, .. } = scaled;
        self.compute(&codes.shape, element, |at| {
            let parameter = |given: &Tensor| at.parameter(given, *blocks);
            let (scale, integer) = (parameter(scale), at.broadcast(codes).cast(Element::I32));
            let steps = (integer - parameter(zero).cast(Element::I32)).cast(scale.element);
            offset.as_ref().map_or(steps * scale, |offset| steps * scale + parameter(offset))
        })
    }
}
