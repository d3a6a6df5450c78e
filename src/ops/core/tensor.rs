//! A tensor as ops see it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Scaled;
use crate::error::{Result, ensure};
use crate::ffi::{Attribute, Value};
use crate::ir::{Constant, Dim, Element, Known, Number, TensorType, show_shape};

#[derive(Clone)]
pub(crate) struct Tensor {
    pub element: Element,
    pub shape: Vec<Dim>,
    pub(super) content: Rc<Content>,
}

/// What is known of a tensor's elements. Clones of a tensor share it, and so share its caches.
#[derive(Default)]
pub(super) struct Content {
    pub known: Option<Known>,
    /// The value of every element, in a tensor that is no constant only because its shape is dynamic.
    pub filler: Option<Number>,
    /// A constant whose data was left out of the file.
    pub elided: Option<Attribute>,
    /// For 16-bit floats, the f32 values before rounding; see `unrounded.rs`.
    pub unrounded: Option<Rc<Content>>,
    /// The integers that floats stand for; see `scaled.rs`.
    pub scaled: Option<Rc<Scaled>>,
    /// Set once the tensor exists in the lowered IR.
    pub value: Cell<Option<Value>>,
    /// Caches `TensorBuilder::sizes`: a symbol for each element, which is read at run time.
    pub sizes: RefCell<Option<Vec<Dim>>>,
}

impl Tensor {
    /// The most elements that a list of sizes, axes or the like may have.
    pub const MOST_SIZES: usize = 1 << 16;

    pub(super) fn new(element: Element, shape: &[Dim], content: Content) -> Self {
        Self { element, shape: shape.to_vec(), content: Rc::new(content) }
    }

    pub(super) fn from_known(element: Element, shape: &[Dim], known: Known) -> Self {
        Self::new(element, shape, Content { known: Some(known), ..Content::default() })
    }

    /// A tensor that the lowered IR holds in `value`, which is `None` during inference.
    pub fn from_value(element: Element, shape: &[Dim], value: Option<Value>) -> Self {
        Self::new(element, shape, Content { value: Cell::new(value), ..Content::default() })
    }

    pub fn elided(element: Element, shape: &[Dim], attribute: Attribute) -> Self {
        Self::new(element, shape, Content { elided: Some(attribute), ..Content::default() })
    }

    pub fn scalar(element: Element, number: impl Into<Number>) -> Self {
        Constant::new(element, &[], [number]).into()
    }

    /// A list of i64.
    pub fn from_sizes(sizes: &[Dim]) -> Self {
        let length = sizes.len() as i64;
        match Dim::all_fixed(sizes) {
            Some(numbers) => Constant::new(Element::I64, &[length], numbers).into(),
            None => Self::from_known(Element::I64, &[length.into()], Known::Sizes(sizes.into())),
        }
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    /// Whether the two are clones of one tensor.
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.content, &other.content) && self.shape == other.shape
    }

    pub fn count(&self) -> Dim {
        Dim::product(&self.shape)
    }

    pub fn ty(&self) -> TensorType {
        TensorType { element: self.element, shape: self.shape.iter().map(Dim::fixed).collect() }
    }

    pub fn constant(&self) -> Option<&Constant> {
        if let Some(Known::Constant(constant)) = &self.content.known { Some(constant) } else { None }
    }

    /// True also for a constant whose data is elided.
    pub fn is_constant(&self) -> bool {
        self.constant().is_some() || self.content.elided.is_some()
    }

    /// The one value that all elements are known to have.
    pub fn splat(&self) -> Option<Number> {
        self.constant().filter(|constant| constant.is_splat()).map(|constant| constant.reader()(0))
    }

    /// As `splat`, also for a tensor of a dynamic shape.
    pub fn filler(&self) -> Option<Number> {
        self.splat().or(self.content.filler)
    }

    /// The shape, which must have rank `N`. `role` names the tensor in the error.
    pub fn dims<const N: usize>(&self, role: &str) -> Result<[&Dim; N]> {
        self.expect_rank(role, N..=N)?;
        Ok(std::array::from_fn(|axis| &self.shape[axis]))
    }

    /// `role` names the tensor in the error.
    pub fn expect_rank(&self, role: &str, ranks: std::ops::RangeInclusive<usize>) -> Result<&Self> {
        let wanted = match (*ranks.start(), *ranks.end()) {
            (low, high) if low == high => format!("{low}"),
            (low, usize::MAX) => format!("at least {low}"),
            (low, high) => format!("{low} to {high}"),
        };
        ensure!(
            ranks.contains(&self.rank()),
            "{role} has shape {}, expected rank {wanted}",
            show_shape(&self.shape)
        );
        Ok(self)
    }
}

impl From<Constant> for Tensor {
    fn from(constant: Constant) -> Self {
        let shape: Vec<Dim> = constant.shape.iter().map(|&dim| dim.into()).collect();
        Self::from_known(constant.element, &shape, Known::Constant(constant))
    }
}
