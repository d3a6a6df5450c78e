//! A value of a partition, in each form that it has been converted to so far.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::call::Sticks;
use super::layout::Arrangement;
use crate::ffi::Value;
use crate::ir::{Dim, Element};
use crate::ops::{Tensor, standard_name};

/// Ops that combine or scale attention masks. If only these use a value, its elements that are too far below
/// zero for DLFloat16 become -6.7e7, so that sums of masks do not overflow. Max is not among them, since
/// `Max(-inf, -1e9)` would then be wrong.
const MASK_OPS: &[&str] = &["Add", "Div", "Min", "Mul", "Sub", "Sum"];

/// It always has at least one form. Clones share their forms, so none is converted twice.
#[derive(Clone)]
pub(super) struct NnpaValue {
    pub shape: Vec<Dim>,
    forms: Rc<Forms>,
    /// Whether it comes from outside the partition, and only `MASK_OPS` use it.
    pub may_be_mask: bool,
}

#[derive(Default)]
struct Forms {
    plain: OnceCell<Tensor>,
    sticks: RefCell<Vec<(Arrangement, Sticks)>>,
    /// The reciprocal scale and the offset that take it to int8.
    scale: OnceCell<Tensor>,
}

impl From<Tensor> for NnpaValue {
    fn from(tensor: Tensor) -> Self {
        Self {
            shape: tensor.shape.clone(),
            forms: Rc::new(Forms { plain: tensor.into(), ..Forms::default() }),
            may_be_mask: false,
        }
    }
}

impl NnpaValue {
    /// An argument or a constant of a partition.
    pub fn given(value: Value, tensor: &Tensor) -> Self {
        let may_be_mask = value.users().iter().all(|user| MASK_OPS.contains(&standard_name(user.name())));
        Self { may_be_mask, ..tensor.clone().into() }
    }

    /// The result of a call.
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

    /// A tensor for planning only: it has the type, and the elements of a constant, but maybe no IR value.
    pub fn described(&self) -> Tensor {
        self.forms.plain.get().cloned().unwrap_or_else(|| Tensor::from_value(Element::F32, &self.shape, None))
    }

    pub fn is_constant(&self) -> bool {
        self.forms.plain.get().is_some_and(Tensor::is_constant)
    }

    /// The arrangement of its first form in sticks.
    pub fn arrangement(&self) -> Option<Arrangement> {
        self.forms.sticks.borrow().first().map(|form| form.0.clone())
    }

    pub fn existing_sticks(&self, arrangement: &Arrangement) -> Option<Sticks> {
        let forms = self.forms.sticks.borrow();
        forms.iter().find(|form| form.0.is_like(arrangement, &self.shape)).map(|form| form.1.clone())
    }

    /// The plain form. If there is none yet, `unstick` makes it from the first form in sticks.
    pub fn plain_or(&self, unstick: impl FnOnce(&Arrangement, &Sticks) -> Tensor) -> Tensor {
        let make = || {
            let (arrangement, sticks) = &self.forms.sticks.borrow()[0];
            unstick(arrangement, sticks)
        };
        self.forms.plain.get_or_init(make).clone()
    }

    /// The form in this arrangement. If there is none yet, `stick` makes it.
    pub fn sticks_or(&self, arrangement: &Arrangement, stick: impl FnOnce() -> Sticks) -> Sticks {
        self.existing_sticks(arrangement).unwrap_or_else(|| {
            let sticks = stick();
            self.forms.sticks.borrow_mut().push((arrangement.clone(), sticks.clone()));
            sticks
        })
    }

    /// Its scale for int8. If there is none yet, `choose` makes it.
    pub fn scale_or(&self, choose: impl FnOnce() -> Tensor) -> Tensor {
        self.forms.scale.get_or_init(choose).clone()
    }
}
