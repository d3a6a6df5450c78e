//! How a step gets its values into and out of sticks: at compile time, as loop nests, or by calls of the runtime.

use super::call::Sticks;
use super::inline::{self, Overflow};
use super::layout::{Arrangement, Format, StickShape};
use super::step::NnpaStep;
use super::value::NnpaValue;
use super::weights::{Packed, StickView};
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::Tensor;

/// A constant is broadcast at compile time only up to this many elements, to keep the library small.
const MOST_BROADCAST: i64 = 1 << 16;
/// The same for one whose elements are all alike, in codes with their padding.
const MOST_FILLED_CODES: i64 = 1 << 21;

impl NnpaStep<'_> {
    /// The value as a plain tensor.
    pub fn plain(&self, value: &NnpaValue) -> Tensor {
        value.plain_or(|arrangement, sticks| {
            let shape = &value.shape;
            let may_inline = self.inlines_conversions() && sticks.shape == arrangement.feature(shape);
            // A shape that no nest can have is left to the runtime, which refuses it when it is run.
            let inlined = may_inline.then(|| inline::unstick(self.b, sticks, shape, arrangement).ok());
            inlined.flatten().unwrap_or_else(|| {
                let call = self.call("unstick").sticks(sticks).new_data(Element::F32, shape);
                call.sizes("strides", &arrangement.strides(shape)).emit().remove(0)
            })
        })
    }

    /// The value in DLFloat16 sticks.
    pub fn sticks(&self, value: &NnpaValue, arrangement: &Arrangement) -> Result<Sticks> {
        self.broadcast_sticks(value, &value.shape, arrangement)
    }

    /// The value in DLFloat16 sticks, broadcast to `shape`.
    pub fn broadcast_sticks(
        &self,
        value: &NnpaValue,
        shape: &[Dim],
        arrangement: &Arrangement,
    ) -> Result<Sticks> {
        value.sticks_or(shape, arrangement, || {
            let overflow = self.overflow(value.may_be_mask);
            self.convert(&self.plain(value), shape, arrangement, Format::Feature, overflow)
        })
    }

    /// Sticks whose elements are all `number`.
    pub fn filled(&self, shape: &StickShape, number: f64) -> Result<Sticks> {
        self.broadcast_sticks(&NnpaValue::scalar(number), &shape.dims, &Arrangement::IN_ORDER)
    }

    /// Signed bytes, broadcast to `shape`, as the first matrix of a quantized product.
    pub fn int8_sticks(&self, codes: &Tensor, shape: &[Dim], arrangement: &Arrangement) -> Result<Sticks> {
        self.convert(codes, shape, arrangement, Format::Int8, self.overflow(false))
    }

    fn overflow(&self, is_mask: bool) -> Overflow {
        match (self.settings().saturates, is_mask) {
            (false, _) => Overflow::Nan,
            (true, false) => Overflow::Saturate,
            (true, true) => Overflow::Headroom,
        }
    }

    fn convert(
        &self,
        tensor: &Tensor,
        shape: &[Dim],
        arrangement: &Arrangement,
        format: Format,
        overflow: Overflow,
    ) -> Result<Sticks> {
        let by_runtime = || {
            let (source, view) = self.view(tensor, shape, arrangement, format)?;
            self.stick(&source, StickView { leaves_headroom: overflow == Overflow::Headroom, ..view }, None)
        };
        match tensor.splat() {
            Some(number) if !self.is_probed() => {
                let sticks = StickShape { format, dims: arrangement.dims(shape) };
                self.shared().fill_or(self.b, (number, overflow, sticks), by_runtime)
            }
            _ if self.inlines_conversions() && !tensor.is_constant() => {
                inline::stick(self.b, tensor, shape, arrangement, format, overflow)
            }
            _ => by_runtime(),
        }
    }

    /// What to give [`Self::stick`] for `tensor` broadcast to `shape`. Strides of 0 do the broadcasting
    /// where they can. Otherwise the CPU first makes a copy at full size.
    pub fn view(
        &self,
        tensor: &Tensor,
        shape: &[Dim],
        arrangement: &Arrangement,
        format: Format,
    ) -> Result<(Tensor, StickView)> {
        let strides = tensor.splat().map(|_| [Dim::ZERO; 4]);
        let (source, strides) =
            match strides.or_else(|| arrangement.broadcasting_strides(&tensor.shape, shape)) {
                Some(strides) => (tensor.clone(), strides),
                None => (
                    self.b.compute(shape, tensor.element, |at| at.broadcast(tensor))?,
                    arrangement.strides(shape),
                ),
            };
        Ok((source, StickView::new(StickShape { format, dims: arrangement.dims(shape) }, strides)))
    }

    /// Converts a constant at compile time if it can, and anything else by a call of the runtime.
    pub fn stick(&self, tensor: &Tensor, view: StickView, scale: Option<&Tensor>) -> Result<Sticks> {
        match self.packed(tensor, &view) {
            Some(packed) => {
                Ok(Sticks { codes: packed.codes.into(), shape: view.shape, scale: scale.cloned() })
            }
            None => self.stick_at_run_time(tensor, view, scale),
        }
    }

    /// Unlike packing, this does not reorder the gates of an LSTM, so they must be in zDNN's order.
    pub fn stick_at_run_time(
        &self,
        tensor: &Tensor,
        view: StickView,
        scale: Option<&Tensor>,
    ) -> Result<Sticks> {
        let [batch, _, rows, columns] = view.strides.clone();
        let mut strides = match view.shape.format.gate_order().len() {
            1 => view.strides.clone(),
            _ => [view.gate_stride(), batch, rows, columns],
        };
        let source = match tensor.splat() {
            Some(number) => {
                strides.fill(Dim::ZERO);
                Tensor::scalar(tensor.element.widened(), number)
            }
            None => self.widened(tensor)?,
        };
        let call =
            self.call("stick").new_sticks(&view.shape, scale).int("type", source.element.onnx_number());
        let call = call.data(&source).sizes("strides", &strides);
        Ok(call.int("saturate", self.overflow(view.leaves_headroom) as i64).emit_sticks().remove(0))
    }

    /// The runtime takes no float16.
    pub fn widened(&self, tensor: &Tensor) -> Result<Tensor> {
        self.b.cast(tensor, tensor.element.widened())
    }

    /// A constant in sticks. `None` for a large broadcast, which is better made at run time.
    pub fn packed(&self, tensor: &Tensor, view: &StickView) -> Option<Packed> {
        let count = |dims: &[Dim]| Some(Dim::all_fixed(dims)?.into_iter().fold(1, i64::saturating_mul));
        let (constant, mut view) = (tensor.constant()?, view.clone());
        let mut is_modest =
            (1..=MOST_BROADCAST.max(constant.count() as i64)).contains(&count(&view.shape.dims)?);
        if constant.is_splat() {
            view.strides.fill(Dim::ZERO);
            is_modest = (1..=MOST_FILLED_CODES).contains(&count(&view.shape.storage())?);
        }
        is_modest.then(|| self.weights().pack(constant, view, self.op().context()))
    }

    /// The reciprocal scale and the offset that take an activation to int8.
    pub fn activation_scale(&self, value: &NnpaValue) -> Result<Tensor> {
        value.scale_or(|| self.choose_scale(&self.plain(value), self.settings().has_symmetric_activations))
    }

    /// Finds a reciprocal scale and an offset at run time, from the tensor's range.
    pub fn choose_scale(&self, tensor: &Tensor, is_symmetric: bool) -> Result<Tensor> {
        let call = self.call("choose_scale").data(&self.widened(tensor)?).sizes("count", &[tensor.count()]);
        Ok(call.int("symmetric", is_symmetric).new_data(Element::F32, &[2.into()]).emit().remove(0))
    }
}
