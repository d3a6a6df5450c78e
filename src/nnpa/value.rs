//! A value of a partition, in each form that it has been converted to so far.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::rc::Rc;

use super::call::Sticks;
use super::inline::Overflow;
use super::layout::{Arrangement, StickShape};
use super::scaled::{RowsKey, ScaledRows};
use crate::error::Result;
use crate::ffi::{Block, Value};
use crate::ir::{Dim, Element, Number};
use crate::ops::{Tensor, TensorBuilder, standard_name};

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
    /// In f32, or in the model's type if it was not made of sticks.
    plain: OnceCell<Tensor>,
    sticks: RefCell<Vec<InSticks>>,
    /// The reciprocal scale and the offset that take it to int8.
    scale: OnceCell<Tensor>,
    /// In int8, with a scale for each row.
    rows: RefCell<HashMap<RowsKey, ScaledRows>>,
}

struct InSticks {
    /// The value's own, or one that it was broadcast to.
    shape: Vec<Dim>,
    arrangement: Arrangement,
    /// Whether it was converted as a mask, and so suits only `MASK_OPS`.
    is_mask: bool,
    sticks: Sticks,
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
    /// The same forms, for the argument or constant `value` of a partition.
    pub fn given_as(self, value: Value) -> Self {
        let may_be_mask = value.users().iter().all(|user| MASK_OPS.contains(&standard_name(user.name())));
        Self { may_be_mask, ..self }
    }

    /// The result of a call.
    pub fn in_sticks(shape: &[Dim], arrangement: Arrangement, sticks: Sticks) -> Self {
        let sticks = Sticks { scale: None, ..sticks };
        let form = InSticks { shape: shape.to_vec(), arrangement, is_mask: false, sticks };
        Self {
            shape: shape.to_vec(),
            forms: Rc::new(Forms { sticks: RefCell::new(vec![form]), ..Forms::default() }),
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
        let forms = self.forms.sticks.borrow();
        forms.iter().find(|form| form.shape == self.shape).map(|form| form.arrangement.clone())
    }

    pub fn existing_sticks(&self, arrangement: &Arrangement) -> Option<Sticks> {
        self.find(&self.shape, arrangement)
    }

    fn find(&self, shape: &[Dim], arrangement: &Arrangement) -> Option<Sticks> {
        let suits = |form: &&InSticks| {
            form.shape == shape
                && form.arrangement.is_like(arrangement, shape)
                && (self.may_be_mask || !form.is_mask)
        };
        self.forms.sticks.borrow().iter().find(suits).map(|form| form.sticks.clone())
    }

    /// The plain form. If there is none yet, `unstick` makes it from the first form in sticks.
    pub fn plain_or(&self, unstick: impl FnOnce(&Arrangement, &Sticks) -> Tensor) -> Tensor {
        let make = || {
            let InSticks { arrangement, sticks, .. } = &self.forms.sticks.borrow()[0];
            unstick(arrangement, sticks)
        };
        self.forms.plain.get_or_init(make).clone()
    }

    /// The form that is broadcast to `shape`, in this arrangement. If there is none yet, `stick` makes it.
    pub fn sticks_or(
        &self,
        shape: &[Dim],
        arrangement: &Arrangement,
        stick: impl FnOnce() -> Result<Sticks>,
    ) -> Result<Sticks> {
        if let Some(sticks) = self.find(shape, arrangement) {
            return Ok(sticks);
        }
        let (sticks, arrangement, is_mask) = (stick()?, arrangement.clone(), self.may_be_mask);
        let form = InSticks { shape: shape.to_vec(), arrangement, is_mask, sticks: sticks.clone() };
        self.forms.sticks.borrow_mut().push(form);
        Ok(sticks)
    }

    /// Its rows in int8. If there are none yet, `quantize` makes them.
    pub fn rows_or(&self, key: RowsKey, quantize: impl FnOnce() -> Result<ScaledRows>) -> Result<ScaledRows> {
        get_or_make(&self.forms.rows, key, quantize)
    }

    /// Its scale for int8. If there is none yet, `choose` makes it.
    pub fn scale_or(&self, choose: impl FnOnce() -> Result<Tensor>) -> Result<Tensor> {
        let scale = self.forms.scale.get().cloned().map_or_else(choose, Ok)?;
        Ok(self.forms.scale.get_or_init(|| scale).clone())
    }
}

/// Sticks whose elements are all one number.
pub(super) type Fill = (Number, Overflow, StickShape);

/// The forms that later partitions can use again, so that a residual stays in sticks and a mask is converted
/// once for all layers. They are kept by block, since a form that a branch made does not exist outside it.
#[derive(Default)]
pub(super) struct SharedForms {
    /// By the plain tensor that enters or leaves a partition, in the lowered IR.
    values: RefCell<HashMap<(Block, Value), NnpaValue>>,
    fills: RefCell<HashMap<(Option<Block>, Fill), Sticks>>,
}

impl SharedForms {
    /// A tensor that enters a partition, with the forms that it has had in others.
    pub fn entering(&self, b: &TensorBuilder, tensor: &Tensor) -> NnpaValue {
        let mut values = self.values.borrow_mut();
        match Self::key(b, tensor).map(|key| values.entry(key).or_insert_with(|| tensor.clone().into())) {
            Some(known) if known.shape == tensor.shape => known.clone(),
            _ => tensor.clone().into(),
        }
    }

    pub fn note_leaving(&self, b: &TensorBuilder, tensor: &Tensor, value: &NnpaValue) {
        self.values.borrow_mut().extend(Self::key(b, tensor).map(|key| (key, value.clone())));
    }

    fn key(b: &TensorBuilder, tensor: &Tensor) -> Option<(Block, Value)> {
        let ir = b.ir().filter(|_| !tensor.is_constant() && tensor.scaled().is_none())?;
        Some((ir.block(), b.value(&ir, tensor)))
    }

    /// If there are no such sticks yet, `make` makes them.
    pub fn fill_or(
        &self,
        b: &TensorBuilder,
        fill: Fill,
        make: impl FnOnce() -> Result<Sticks>,
    ) -> Result<Sticks> {
        get_or_make(&self.fills, (b.ir().map(|ir| ir.block()), fill), make)
    }
}

fn get_or_make<K: Eq + Hash, V: Clone>(
    known: &RefCell<HashMap<K, V>>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<V> {
    Ok(match known.borrow_mut().entry(key) {
        Entry::Occupied(found) => found.get().clone(),
        Entry::Vacant(room) => room.insert(make()?).clone(),
    })
}
