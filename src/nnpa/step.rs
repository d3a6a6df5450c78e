//! What a plan writes through: the nodes that it covers, their inputs, and conversions to and from sticks.

use std::collections::HashMap;

use super::call::{CallBuilder, Sticks};
use super::dialect::{PROBE, WHEN};
use super::layout::{Arrangement, Format, StickShape};
use super::level::Level;
use super::probe::Alternative;
use super::value::NnpaValue;
use super::weights::{Packed, PackedWeights, StickView};
use crate::error::{Result, bug};
use crate::ffi::{Op, TypeKind, Value};
use crate::ir::{Dim, Element};
use crate::ops::{Tensor, TensorBuilder, is_node, standard_name};

/// A constant is broadcast at compile time only up to this many elements, to keep the library small.
const MOST_BROADCAST: i64 = 1 << 16;

/// `STICKLER_SATURATE_WITH_HEADROOM` of `runtime/nnpa/nnpa.h`.
const WITH_HEADROOM: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub level: Level,
    /// Whether activations are quantized without an offset.
    pub has_symmetric_activations: bool,
    /// Whether data past DLFloat16's range becomes its largest value, and not NaN.
    pub saturates: bool,
}

/// The lowering of one node, and of any that it absorbs.
pub(super) struct NnpaStep<'a> {
    /// For work that the CPU does around the calls.
    pub b: &'a TensorBuilder,
    settings: Settings,
    weights: &'a PackedWeights,
    /// The values that earlier steps computed.
    values: &'a HashMap<Value, NnpaValue>,
    /// The node, then those that it has absorbed.
    covered: Vec<Op>,
    /// In a probed function: the calls run only if this alternative is chosen.
    when: Option<Alternative>,
}

/// The nodes and their inputs.
impl<'a> NnpaStep<'a> {
    pub fn new(
        b: &'a TensorBuilder,
        settings: Settings,
        weights: &'a PackedWeights,
        values: &'a HashMap<Value, NnpaValue>,
        op: Op,
    ) -> Self {
        Self { b, settings, weights, values, covered: vec![op], when: None }
    }

    pub fn only_when(self, alternative: Alternative) -> Self {
        Self { when: Some(alternative), ..self }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn covered(&self) -> &[Op] {
        &self.covered
    }

    /// The node that was planned.
    pub fn op(&self) -> Op {
        self.covered[0]
    }

    /// The node whose results the plan must return: the last that was absorbed, or else [`Self::op`].
    pub fn last(&self) -> Op {
        self.covered[self.covered.len() - 1]
    }

    /// Pairs a plan's results with the IR values that they replace. Omitted outputs are left out.
    pub fn pair_with_values(&self, results: Vec<NnpaValue>) -> Vec<(Value, NnpaValue)> {
        let values = self.last().results().into_iter().zip(results);
        values.filter(|(value, _)| value.ty().kind() != TypeKind::None).collect()
    }

    /// `None` for an omitted input, and for a value that is computed later.
    pub fn value(&self, value: Value) -> Option<NnpaValue> {
        self.values.get(&value).cloned()
    }

    pub fn optional(&self, position: usize) -> Option<NnpaValue> {
        self.value(*self.op().operands().get(position)?)
    }

    pub fn input(&self, position: usize) -> Result<NnpaValue> {
        self.optional(position).ok_or_else(|| bug!("a plan needs the missing input {position}"))
    }

    /// The only user of the result, if it has this op name. It is in this partition, so it is on NNPA too.
    pub fn follower(&self, name: &str) -> Option<Op> {
        let [user] = self.last().result().users()[..] else { return None };
        (is_node(user) && standard_name(user.name()) == name).then_some(user)
    }

    /// Makes the plan responsible for `follower` too, which then gets no step of its own.
    pub fn absorb(&mut self, follower: Op) {
        self.covered.push(follower);
    }

    /// Absorbs the [`Self::follower`] with this op name, and says whether there was one.
    pub fn absorbs(&mut self, name: &str) -> bool {
        self.follower(name).map(|follower| self.absorb(follower)).is_some()
    }

    /// Begins the op `stickler.NAME`.
    pub fn call(&self, name: &str) -> CallBuilder<'a> {
        let call = CallBuilder::new(self.b, self.settings.level, name, &self.covered);
        match self.when {
            Some(Alternative { probe, choice }) => call.int(PROBE, probe).int(WHEN, choice as i64),
            None => call,
        }
    }
}

/// Conversions.
impl NnpaStep<'_> {
    /// The value as a plain tensor.
    pub fn plain(&self, value: &NnpaValue) -> Tensor {
        value.plain_or(|arrangement, sticks| {
            let call = self.call("unstick").sticks(sticks).new_data(Element::F32, &value.shape);
            call.sizes("strides", &arrangement.strides(&value.shape)).emit().remove(0)
        })
    }

    /// The value in DLFloat16 sticks.
    pub fn sticks(&self, value: &NnpaValue, arrangement: &Arrangement) -> Sticks {
        value.sticks_or(arrangement, || {
            let view = StickView::new(arrangement.feature(&value.shape), arrangement.strides(&value.shape));
            self.stick(&self.plain(value), self.with_headroom_if_mask(value, view), None)
        })
    }

    /// The value in DLFloat16 sticks, broadcast to `shape`.
    pub fn broadcast_sticks(
        &self,
        value: &NnpaValue,
        shape: &[Dim],
        arrangement: &Arrangement,
    ) -> Result<Sticks> {
        if value.shape == shape {
            return Ok(self.sticks(value, arrangement));
        }
        let (tensor, view) = self.view(&self.plain(value), shape, arrangement, Format::Feature)?;
        Ok(self.stick(&tensor, self.with_headroom_if_mask(value, view), None))
    }

    fn with_headroom_if_mask(&self, value: &NnpaValue, view: StickView) -> StickView {
        StickView { leaves_headroom: value.may_be_mask && self.settings.saturates, ..view }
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
        let (source, strides) = match arrangement.broadcasting_strides(&tensor.shape, shape) {
            Some(strides) => (tensor.clone(), strides),
            None => (
                self.b.compute(shape, tensor.element, |at| at.broadcast(tensor))?,
                arrangement.strides(shape),
            ),
        };
        Ok((source, StickView::new(StickShape { format, dims: arrangement.dims(shape) }, strides)))
    }

    /// Converts a constant at compile time if it can, and anything else at run time.
    pub fn stick(&self, tensor: &Tensor, view: StickView, scale: Option<&Tensor>) -> Sticks {
        match self.packed(tensor, &view) {
            Some(packed) => Sticks { codes: packed.codes.into(), shape: view.shape, scale: scale.cloned() },
            None => self.stick_at_run_time(tensor, view, scale),
        }
    }

    /// Unlike packing, this does not reorder the gates of an LSTM, so they must be in zDNN's order.
    pub fn stick_at_run_time(&self, tensor: &Tensor, view: StickView, scale: Option<&Tensor>) -> Sticks {
        let [batch, _, rows, columns] = view.strides.clone();
        let mut strides = match view.shape.format.gate_order().len() {
            1 => view.strides.clone(),
            _ => [view.gate_stride(), batch, rows, columns],
        };
        let mut source = tensor.clone();
        if let Some(number) = tensor.splat() {
            source = Tensor::scalar(tensor.element, number);
            strides.fill(Dim::ZERO);
        }
        let call =
            self.call("stick").new_sticks(&view.shape, scale).int("type", source.element.onnx_number());
        let saturation = if view.leaves_headroom { WITH_HEADROOM } else { self.settings.saturates.into() };
        let call = call.data(&source).sizes("strides", &strides).int("saturate", saturation);
        call.emit_sticks().remove(0)
    }

    /// A constant in sticks. `None` for a splat or a large broadcast, which are better made at run time.
    pub fn packed(&self, tensor: &Tensor, view: &StickView) -> Option<Packed> {
        let constant = tensor.constant().filter(|constant| !constant.is_splat())?;
        let count: i64 = Dim::all_fixed(&view.shape.dims)?.into_iter().fold(1, i64::saturating_mul);
        let is_modest = (1..=MOST_BROADCAST.max(constant.count() as i64)).contains(&count);
        is_modest.then(|| self.weights.pack(constant, view.clone(), self.op().context()))
    }

    /// The reciprocal scale and the offset that take an activation to int8.
    pub fn activation_scale(&self, value: &NnpaValue) -> Tensor {
        value.scale_or(|| self.choose_scale(&self.plain(value), self.settings.has_symmetric_activations))
    }

    /// Finds a reciprocal scale and an offset at run time, from the tensor's range.
    pub fn choose_scale(&self, tensor: &Tensor, is_symmetric: bool) -> Tensor {
        let call = self.call("choose_scale").data(tensor).sizes("count", &[tensor.count()]);
        call.int("symmetric", is_symmetric).new_data(Element::F32, &[2.into()]).emit().remove(0)
    }
}
