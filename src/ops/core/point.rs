//! One iteration of a loop nest, as an op's formula sees it.

use std::cell::RefCell;
use std::rc::Rc;

use super::Tensor;
use crate::error::invalid;
use crate::ir::{Dim, Element, Number, Opcode, Scalar, Tape, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reduction {
    Sum,
    Product,
    Min,
    Max,
}

impl Reduction {
    /// The result of reducing nothing.
    pub fn identity(self, element: Element) -> Number {
        self.combiner(element).identity(element).expect("every combiner has one")
    }

    pub(super) fn combiner(self, element: Element) -> Opcode {
        let [float, signed, unsigned] = match self {
            Self::Sum => [Opcode::AddF, Opcode::AddI, Opcode::AddI],
            Self::Product => [Opcode::MulF, Opcode::MulI, Opcode::MulI],
            Self::Min => [Opcode::MinF, Opcode::MinS, Opcode::MinU],
            Self::Max => [Opcode::MaxF, Opcode::MaxS, Opcode::MaxU],
        };
        match element {
            _ if element.is_float() => float,
            _ if element.is_signed_integer() => signed,
            _ => unsigned,
        }
    }
}

/// What one step of `TensorBuilder::update` writes.
pub(crate) struct Store<'t> {
    pub indices: Vec<Scalar<'t>>,
    pub value: Scalar<'t>,
    /// Nothing is written where this is false.
    pub guard: Option<Scalar<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Point<'t> {
    pub(super) tape: &'t Tape,
    pub(super) sources: &'t RefCell<Vec<Tensor>>,
    pub(super) extents: &'t [Dim],
    /// How many of the loops index the result. Those after them are reduced.
    pub(super) rank: usize,
    /// Whether loads see the f32 values behind 16-bit floats; see `unrounded.rs`.
    pub(super) reads_unrounded: bool,
}

impl<'t> Point<'t> {
    pub fn index(self, axis: usize) -> Scalar<'t> {
        let term = if self.extents[axis].is(1) { Term::Constant(0.into()) } else { Term::Counter(axis) };
        self.tape.term(term, Element::I64)
    }

    /// The indices of the element being computed.
    pub fn indices(self) -> Vec<Scalar<'t>> {
        (0..self.rank).map(|axis| self.index(axis)).collect()
    }

    /// The indices of the element being computed, with `index` on `axis`.
    pub fn indices_with(self, axis: usize, index: Scalar<'t>) -> Vec<Scalar<'t>> {
        let mut indices = self.indices();
        indices[axis] = index;
        indices
    }

    /// The induction variables of the reduced loops.
    pub fn reduced(self) -> Vec<Scalar<'t>> {
        (self.rank..self.extents.len()).map(|axis| self.index(axis)).collect()
    }

    pub fn size(self, dim: impl Into<Dim>) -> Scalar<'t> {
        self.tape.term(Term::Size(dim.into()), Element::I64)
    }

    pub fn number(self, element: Element, number: impl Into<Number>) -> Scalar<'t> {
        self.tape.number(element.widened(), number)
    }

    /// The indices must be in bounds. 16-bit floats are widened to f32.
    pub fn load(self, tensor: &Tensor, indices: &[Scalar<'t>]) -> Scalar<'t> {
        if let Some(unrounded) = tensor.unrounded().filter(|_| self.reads_unrounded) {
            return self.load(&unrounded, indices);
        }
        match tensor.splat() {
            Some(number) => self.number(tensor.element, number),
            None => self.guarded(tensor, indices, None, self.source(tensor)),
        }
    }

    /// A load that gives zero where `guard` is false. There the indices may be out of bounds.
    pub fn load_if(self, guard: Scalar<'t>, tensor: &Tensor, indices: &[Scalar<'t>]) -> Scalar<'t> {
        self.guarded(tensor, indices, Some(guard), self.source(tensor))
    }

    /// Inside `TensorBuilder::update`, loads from the tensor being updated, and so sees earlier stores.
    pub fn load_updated(self, guard: Option<Scalar<'t>>, indices: &[Scalar<'t>]) -> Scalar<'t> {
        let updated = self.sources.borrow()[0].clone();
        self.guarded(&updated, indices, guard, 0)
    }

    /// Loads this point's element of a tensor that broadcasts to the result.
    pub fn broadcast(self, tensor: &Tensor) -> Scalar<'t> {
        self.load(tensor, &self.broadcast_indices(&tensor.shape, self.rank))
    }

    /// Indices into `shape`, which broadcasts to the result's first `rank` axes.
    pub fn broadcast_indices(self, shape: &[Dim], rank: usize) -> Vec<Scalar<'t>> {
        let axes = rank.saturating_sub(shape.len())..rank;
        let index = |(axis, dim): (usize, &Dim)| match *dim == self.extents[axis] {
            true => self.index(axis),
            false => self.index(axis) * &(dim - 1).clamped(0, 1),
        };
        axes.zip(shape).map(index).collect()
    }

    fn source(self, tensor: &Tensor) -> usize {
        let mut sources = self.sources.borrow_mut();
        sources.iter().position(|source| Rc::ptr_eq(&source.content, &tensor.content)).unwrap_or_else(|| {
            sources.push(tensor.clone());
            sources.len() - 1
        })
    }

    fn guarded(
        self,
        tensor: &Tensor,
        indices: &[Scalar<'t>],
        guard: Option<Scalar<'t>>,
        source: usize,
    ) -> Scalar<'t> {
        let element = tensor.element;
        if indices.len() != tensor.rank() {
            return self.tape.reject(
                invalid!("an input has rank {}, expected {}", tensor.rank(), indices.len()),
                element.widened(),
            );
        }
        if tensor.shape.iter().any(|dim| dim.is(0)) {
            return self.number(element, 0);
        }
        let indices = indices.iter().map(|index| index.cast(Element::I64).id).collect();
        self.tape
            .term(Term::Load { source, indices, guard: guard.map(|guard| guard.id) }, element)
            .cast(element.widened())
    }
}
