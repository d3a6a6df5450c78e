//! The values of a partition, and their way into and out of sticks.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::call::Sticks;
use super::layout::{Arrangement, Format, StickShape};
use super::partition::Step;
use super::weights::{Packed, View};
use crate::error::Result;
use crate::ffi::Value;
use crate::ir::{Dim, Element};
use crate::ops::{Tensor, standard_name};

/// A constant that broadcasts is stored at full size only up to this many elements.
const MOST_STRETCHED: i64 = 1 << 16;

/// `STICKLER_SATURATE_WITH_HEADROOM` of `runtime/nnpa/nnpa.h`.
const WITH_HEADROOM: i64 = 2;

/// Ops that combine or scale masks. None of them can give a right result from a value that is too
/// far below zero, as Max can, so it matters little which large number stands for that value.
const MASK_OPS: &[&str] = &["Add", "Div", "Min", "Mul", "Sub", "Sum"];

/// A value, in each form that it has been given so far. Clones share them.
#[derive(Clone)]
pub(super) struct Data {
    pub shape: Vec<Dim>,
    forms: Rc<Forms>,
    /// Whether only `MASK_OPS` use it.
    may_be_mask: bool,
}

#[derive(Default)]
struct Forms {
    plain: OnceCell<Tensor>,
    sticks: RefCell<Vec<(Arrangement, Sticks)>>,
    scale: OnceCell<Tensor>,
}

impl From<Tensor> for Data {
    fn from(tensor: Tensor) -> Self {
        Self {
            shape: tensor.shape.clone(),
            forms: Rc::new(Forms { plain: tensor.into(), ..Forms::default() }),
            may_be_mask: false,
        }
    }
}

impl Data {
    /// An argument or a constant of a partition.
    pub fn given(value: Value, tensor: &Tensor) -> Self {
        let may_be_mask = value.users().iter().all(|user| MASK_OPS.contains(&standard_name(user.name())));
        Self { may_be_mask, ..tensor.clone().into() }
    }

    pub fn in_sticks(shape: &[Dim], arrangement: Arrangement, sticks: Sticks) -> Self {
        let sticks = RefCell::new(vec![(arrangement, Sticks { scale: None, ..sticks })]);
        Self {
            shape: shape.to_vec(),
            forms: Rc::new(Forms { sticks, ..Forms::default() }),
            may_be_mask: false,
        }
    }

    pub fn scalar(value: f64) -> Self {
        Tensor::scalar(Element::F32, value).into()
    }

    /// What a plan may look at: the type, and the elements of a constant.
    pub fn described(&self) -> Tensor {
        self.forms.plain.get().cloned().unwrap_or_else(|| Tensor::from_value(Element::F32, &self.shape, None))
    }

    pub fn is_constant(&self) -> bool {
        self.forms.plain.get().is_some_and(Tensor::is_constant)
    }

    /// That of the sticks that it was first given.
    pub fn arrangement(&self) -> Option<Arrangement> {
        self.forms.sticks.borrow().first().map(|form| form.0.clone())
    }

    pub fn existing_sticks(&self, arrangement: &Arrangement) -> Option<Sticks> {
        let forms = self.forms.sticks.borrow();
        forms.iter().find(|form| form.0.is_like(arrangement, &self.shape)).map(|form| form.1.clone())
    }
}

impl Step<'_> {
    /// The value as an ordinary tensor.
    pub fn plain(&self, data: &Data) -> Tensor {
        let unstick = || {
            let (arrangement, sticks) = &data.forms.sticks.borrow()[0];
            let call = self.call("unstick").sticks(sticks).new_data(Element::F32, &data.shape);
            call.sizes("strides", &arrangement.strides(&data.shape)).emit().remove(0)
        };
        data.forms.plain.get_or_init(unstick).clone()
    }

    /// The value in DLFloat16.
    pub fn sticks(&self, data: &Data, arrangement: &Arrangement) -> Sticks {
        data.existing_sticks(arrangement).unwrap_or_else(|| {
            let view = View::new(arrangement.feature(&data.shape), arrangement.strides(&data.shape));
            let sticks = self.stick(&self.plain(data), self.view_of(data, view), None);
            data.forms.sticks.borrow_mut().push((arrangement.clone(), sticks.clone()));
            sticks
        })
    }

    /// The value in DLFloat16, broadcast to `shape`.
    pub fn stretched_sticks(&self, data: &Data, shape: &[Dim], arrangement: &Arrangement) -> Result<Sticks> {
        if data.shape == shape {
            return Ok(self.sticks(data, arrangement));
        }
        let (tensor, view) = self.view(&self.plain(data), shape, arrangement, Format::Feature)?;
        Ok(self.stick(&tensor, self.view_of(data, view), None))
    }

    fn view_of(&self, data: &Data, view: View) -> View {
        View { leaves_headroom: data.may_be_mask && self.settings().saturates, ..view }
    }

    /// A tensor and a way through it that together broadcast `tensor` to `shape`.
    pub fn view(
        &self,
        tensor: &Tensor,
        shape: &[Dim],
        arrangement: &Arrangement,
        format: Format,
    ) -> Result<(Tensor, View)> {
        let (source, strides) = match arrangement.stretching_strides(&tensor.shape, shape) {
            Some(strides) => (tensor.clone(), strides),
            None => (
                self.b.compute(shape, tensor.element, |at| at.broadcast(tensor))?,
                arrangement.strides(shape),
            ),
        };
        Ok((source, View::new(StickShape { format, dims: arrangement.dims(shape) }, strides)))
    }

    /// Converts a constant now, and anything else at run time.
    pub fn stick(&self, tensor: &Tensor, view: View, scale: Option<&Tensor>) -> Sticks {
        match self.packed(tensor, &view) {
            Some(packed) => Sticks { codes: packed.codes.into(), shape: view.shape, scale: scale.cloned() },
            None => self.stick_at_run_time(tensor, view, scale),
        }
    }

    /// Gates must be in zDNN's order.
    pub fn stick_at_run_time(&self, tensor: &Tensor, view: View, scale: Option<&Tensor>) -> Sticks {
        let [batch, _, rows, columns] = view.strides.clone();
        let mut strides = match view.shape.format.parts().len() {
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
        let saturation = if view.leaves_headroom { WITH_HEADROOM } else { self.settings().saturates.into() };
        let call = call.data(&source).sizes("strides", &strides).int("saturate", saturation);
        call.emit_sticks().remove(0)
    }

    /// The sticks of a constant, unless they would mostly be repeats.
    pub fn packed(&self, tensor: &Tensor, view: &View) -> Option<Packed> {
        let constant = tensor.constant().filter(|constant| !constant.is_splat())?;
        let count: i64 = Dim::all_fixed(&view.shape.dims)?.into_iter().fold(1, i64::saturating_mul);
        let is_modest = (1..=MOST_STRETCHED.max(constant.count() as i64)).contains(&count);
        is_modest.then(|| self.weights().pack(constant, view.clone(), self.op().context()))
    }

    /// The reciprocal scale and the offset that take an activation to int8.
    pub fn activation_scale(&self, data: &Data) -> Tensor {
        let choose = || self.choose_scale(&self.plain(data), self.settings().has_symmetric_activations);
        data.forms.scale.get_or_init(choose).clone()
    }

    pub fn choose_scale(&self, tensor: &Tensor, is_symmetric: bool) -> Tensor {
        let call = self.call("choose_scale").data(tensor).sizes("count", &[tensor.count()]);
        call.int("symmetric", is_symmetric).new_data(Element::F32, &[2.into()]).emit().remove(0)
    }
}
