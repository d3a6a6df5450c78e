//! The few primitives that all ops are made of.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::comparisons::Comparisons;
use super::tensor::Content;
use super::{MOST_ELEMENTS, NODE_NAME, Point, Reduction, Store, Tensor, describe};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::{Op, Value};
use crate::ir::{
    Builder, Check, Comparison, Dim, Element, Known, LoopNest, NestKind, Number, Scalar, Sizes, StringTable,
    Symbols, Tape, TermId, empty_tensor, show_shape, split_at_sizes, write_nest,
};

/// The highest rank that a tensor may have.
pub(super) const MOST_AXES: usize = 64;

/// Builds tensors from loop nests. A nest whose inputs are constant is folded. Any other is emitted as
/// linalg by a builder from `emitting`, while a default builder only infers its shape.
#[derive(Default)]
pub(crate) struct TensorBuilder {
    pub symbols: Symbols,
    pub strings: StringTable,
    ir: Cell<Option<Builder>>,
    /// The op that is being lowered.
    pub(super) node: Cell<Option<Op>>,
    /// Set while inferring a node that has an input known only at run time. Its results cannot be
    /// constant, so folding a large intermediate tensor would be wasted work.
    pub(super) skips_long_folds: Cell<bool>,
    /// Set while lowering an op whose record is smooth.
    pub(super) is_smooth: Cell<bool>,
    sizes: RefCell<Sizes>,
    /// The conditions that already have a run-time check.
    checked: RefCell<HashSet<Dim>>,
    pub(super) abbreviations: RefCell<HashMap<Dim, Dim>>,
    pub(super) comparisons: RefCell<Comparisons>,
    /// In a nested region, the tensors' caches that were filled there. They are cleared on leaving it.
    cached: RefCell<Option<Vec<Cached>>>,
}

/// A region that has been left, with the sizes that are known at its end.
pub(crate) struct Scope {
    ir: Option<Builder>,
    sizes: Sizes,
}

enum Cached {
    Value(Rc<Content>),
    Sizes(Rc<Content>),
}

impl TensorBuilder {
    pub fn emitting(ir: Builder) -> Self {
        Self { ir: Cell::new(Some(ir)), ..Self::default() }
    }

    /// Where lowered ops go, unless this builder only infers.
    pub fn ir(&self) -> Option<Builder> {
        self.ir.get()
    }

    /// Lowers `work` into a region. Constants, sizes and checks that are first made there are forgotten
    /// afterwards, since the code that follows cannot see them.
    pub fn nested<T>(&self, inside: Builder, work: impl FnOnce() -> T) -> T {
        self.within(Some(inside), work)
    }

    /// Infers the shapes of what `work` builds, and emits no IR.
    pub fn without_emitting<T>(&self, work: impl FnOnce() -> T) -> T {
        self.within(None, work)
    }

    pub fn scope(&self) -> Scope {
        Scope { ir: self.ir(), sizes: self.ir().map(|_| self.sizes.borrow().clone()).unwrap_or_default() }
    }

    /// Lowers `work` at the end of a region that has been left.
    pub fn resume<T>(&self, scope: &Scope, work: impl FnOnce() -> T) -> T {
        self.within(scope.ir, || {
            self.sizes.replace(scope.sizes.clone());
            work()
        })
    }

    fn within<T>(&self, inside: Option<Builder>, work: impl FnOnce() -> T) -> T {
        let (ir, cached) = (self.ir.replace(inside), self.cached.replace(Some(Vec::new())));
        let (sizes, checked) = (self.sizes.borrow().clone(), self.checked.borrow().clone());
        let abbreviations = self.abbreviations.borrow().clone();
        let result = work();
        for entry in self.cached.replace(cached).into_iter().flatten() {
            match entry {
                Cached::Value(content) => content.value.set(None),
                Cached::Sizes(content) => drop(content.sizes.take()),
            }
        }
        self.ir.set(ir);
        self.sizes.replace(sizes);
        self.checked.replace(checked);
        self.abbreviations.replace(abbreviations);
        result
    }

    fn note(&self, entry: Cached) {
        if let Some(cached) = &mut *self.cached.borrow_mut() {
            cached.push(entry);
        }
    }

    /// Names `op` in the locations and run-time errors of what follows.
    pub fn begin_node(&self, op: Op) {
        self.node.set(Some(op));
        let location =
            |op: Op| op.location().named(&op.text(NODE_NAME).unwrap_or_else(|| op.name().to_owned()));
        self.ir.set(self.ir().map(|ir| ir.located(location(op))));
    }

    /// A tensor whose element at each point is `body`'s value, converted to `element`.
    pub fn compute(
        &self,
        shape: &[Dim],
        element: Element,
        body: impl for<'t> FnOnce(Point<'t>) -> Scalar<'t>,
    ) -> Result<Tensor> {
        let tensor = self.nest(shape, &[], None, |at| {
            let value = body(at);
            // Values that are only moved, such as transposed weights, keep their width.
            let stays_wide = self.is_smooth.get() && !value.is_extension_of(element);
            let made = if stays_wide { element.widened() } else { element };
            (value.cast(made).id, NestKind::Map, made)
        })?;
        if tensor.element == element { Ok(tensor) } else { self.rounded(&tensor, element) }
    }

    /// Reduces `body`'s values over `extents`, for each element of `shape`. The result has the type of
    /// those values, which is f32 if they are loaded from 16-bit floats.
    pub fn reduce(
        &self,
        shape: &[Dim],
        extents: &[Dim],
        how: Reduction,
        body: impl for<'t> FnOnce(Point<'t>) -> Scalar<'t>,
    ) -> Result<Tensor> {
        self.nest(shape, extents, None, |at| {
            let value = body(at).for_arithmetic();
            let reduce = NestKind::Reduce { combiner: how.combiner(value.element), rank: shape.len() };
            (value.id, if extents.is_empty() { NestKind::Map } else { reduce }, value.element)
        })
    }

    /// A copy of `initial` after one store for each point of `extents`, in row-major order.
    pub fn update(
        &self,
        initial: &Tensor,
        extents: &[Dim],
        body: impl for<'t> FnOnce(Point<'t>) -> Store<'t>,
    ) -> Result<Tensor> {
        // A separate tensor, so that `Point::load` of `initial` still sees the values before any store.
        let updated =
            Tensor::from_value(initial.element, &initial.shape, self.ir().map(|ir| self.value(&ir, initial)));
        let one_step = [Dim::ONE];
        self.nest(extents, if extents.is_empty() { &one_step } else { &[] }, Some(updated), |at| {
            let Store { indices, value, guard } = body(at);
            let indices = indices.iter().map(|index| index.cast(Element::I64).id).collect();
            (
                value.cast(initial.element).id,
                NestKind::Update { indices, guard: guard.map(|guard| guard.id) },
                initial.element,
            )
        })
    }

    /// A tensor of `shape` that holds each element of `source` at the `indices` of its point, which must differ
    /// from all others. The rest of its elements may be anything.
    pub fn place(
        &self,
        source: &Tensor,
        shape: &[Dim],
        indices: impl for<'t> FnOnce(Point<'t>) -> Vec<Scalar<'t>>,
    ) -> Result<Tensor> {
        let empty = self.ir().map(|ir| self.empty(&ir, source.element, shape));
        let one_step = [Dim::ONE];
        let extents = if source.rank() == 0 { &one_step[..] } else { &source.shape };
        self.nest(extents, &[], Some(Tensor::from_value(source.element, shape, empty)), |at| {
            let indices = indices(at).iter().map(|index| index.id).collect();
            (at.broadcast(source).id, NestKind::Place { indices }, source.element)
        })
    }

    pub(super) fn nest(
        &self,
        shape: &[Dim],
        reduced: &[Dim],
        updated: Option<Tensor>,
        body: impl for<'t> FnOnce(Point<'t>) -> (TermId, NestKind, Element),
    ) -> Result<Tensor> {
        self.check_shape(shape)?;
        self.check_shape(reduced)?;
        let extents = [shape, reduced].concat();
        let (tape, sources) = (Tape::default(), RefCell::new(Vec::from_iter(updated.clone())));
        let (rank, reads_unrounded) = (shape.len(), self.is_smooth.get());
        let (value, kind, element) =
            body(Point { tape: &tape, sources: &sources, extents: &extents, rank, reads_unrounded });
        let (nest, sources) =
            (LoopNest { extents, formula: tape.finish()?, value, kind }, sources.into_inner());

        let known: Option<Vec<_>> =
            sources.iter().map(|source| Some((source.content.known.as_ref()?, &*source.shape))).collect();
        let steps = nest.extents.iter().filter_map(Dim::fixed).fold(1, i64::saturating_mul);
        let known = known.filter(|_| !self.skips_long_folds.get() || steps <= Tensor::MOST_SIZES as i64);
        if let Some(folded) = known.and_then(|known| nest.evaluate(element, &known)) {
            return Ok(Tensor::from_known(element, shape, folded));
        }
        let value = self.ir().map(|ir| {
            let sources: Vec<_> =
                sources.iter().map(|source| (self.value(&ir, source), &*source.shape)).collect();
            write_nest(&ir, &mut self.sizes.borrow_mut(), &nest, &sources)
        });
        let filler = nest.formula.constant(nest.value).filter(|_| nest.kind == NestKind::Map);
        let content = Content { value: Cell::new(value), filler, ..Content::default() };
        Ok(Tensor::new(element, updated.as_ref().map_or(shape, |updated| &updated.shape), content))
    }

    /// Requires that a tensor can have this shape.
    pub fn check_shape(&self, shape: &[Dim]) -> Result<()> {
        let count =
            shape.iter().try_fold(1i64, |count, dim| count.checked_mul(dim.fixed().unwrap_or(1).max(1)));
        if shape.len() > MOST_AXES || count.is_none_or(|count| count > MOST_ELEMENTS) {
            return Err(unsupported!(
                "shape {} is past the limit of {MOST_AXES} axes and 2^48 elements",
                show_shape(shape)
            ));
        }
        shape.iter().try_for_each(|dim| {
            self.require_at_most(&Dim::ZERO, dim, || {
                format!("shape {} has a negative size", show_shape(shape))
            })
        })?;
        if !shape.iter().any(Dim::depends_on_data) {
            return Ok(());
        }
        // The limit is divided by each size, since their product could overflow to a small number.
        let room = shape.iter().fold(Dim::from(MOST_ELEMENTS), |room, dim| room.floor_div(dim.greatest(1)));
        self.require_at_most(&Dim::ONE, &room, || {
            format!("shape {} is past the limit of 2^48 elements", show_shape(shape))
        })
    }

    pub fn reshape(&self, tensor: &Tensor, shape: &[Dim]) -> Result<Tensor> {
        if tensor.shape == shape {
            return Ok(tensor.clone());
        }
        if let Some(unrounded) = tensor.unrounded() {
            return self.rounded(&self.reshape(&unrounded, shape)?, tensor.element);
        }
        self.check_shape(shape)?;
        let complaint = || format!("cannot reshape {} to {}", show_shape(&tensor.shape), show_shape(shape));
        self.require_equal(&tensor.count(), &Dim::product(shape), complaint)?;
        match (&tensor.content.known, Dim::all_fixed(shape)) {
            (Some(Known::Constant(constant)), Some(fixed)) => return Ok(constant.reshaped(&fixed).into()),
            (Some(sizes), Some(_)) => return Ok(Tensor::from_known(tensor.element, shape, sizes.clone())),
            _ => {}
        }
        if tensor.rank() == 0 || shape.is_empty() {
            return self
                .compute(shape, tensor.element, |at| at.load(tensor, &vec![at.size(0); tensor.rank()]));
        }
        let value = self.ir().map(|ir| {
            let operands = [self.value(&ir, tensor), self.value(&ir, &Tensor::from_sizes(shape))];
            ir.value(
                "tensor.reshape",
                &operands,
                ir.ty(tensor.element).tensor(shape.iter().map(Dim::fixed)),
                &[],
            )
        });
        Ok(Tensor::from_value(tensor.element, shape, value))
    }

    /// The elements of a short integer or bool tensor, as sizes. `role` names it in errors.
    pub fn sizes(&self, role: &str, tensor: &Tensor) -> Result<Vec<Dim>> {
        ensure!(
            !tensor.element.is_float(),
            "{role} has element type {}, expected an integer",
            tensor.element
        );
        let count = tensor.count().fixed().filter(|&count| count as usize <= Tensor::MOST_SIZES);
        let count = count.ok_or_else(|| {
            unsupported!("{role} has shape {}, expected a short one that is fixed", show_shape(&tensor.shape))
        })?;
        match (&tensor.content.known, &*tensor.content.sizes.borrow()) {
            (Some(Known::Constant(constant)), _) => {
                return Ok(constant.numbers().map(|number| Number::as_i64(number).into()).collect());
            }
            (Some(Known::Sizes(sizes)), _) => return Ok(sizes.to_vec()),
            (None, Some(sizes)) => return Ok(sizes.clone()),
            (None, None) => {}
        }
        let list = self.cast(&self.reshape(tensor, &[count.into()])?, Element::I64)?;
        let read = |position| {
            let symbol = self.symbols.integer();
            if let Some(ir) = self.ir() {
                let element = ir.value(
                    "tensor.extract",
                    &[self.value(&ir, &list), ir.index(position)],
                    ir.ty(Element::I64),
                    &[],
                );
                self.sizes.borrow_mut().bind(&symbol, element);
            }
            symbol
        };
        let sizes: Vec<_> = (0..count).map(read).collect();
        tensor.content.sizes.replace(Some(sizes.clone()));
        self.note(Cached::Sizes(tensor.content.clone()));
        Ok(sizes)
    }

    /// Requires that the condition `holds` is 1. If it is known to be 0, this fails now, and if it is not
    /// known, a run-time check is emitted. That check's message shows the actual value of each `Dim` that
    /// `complaint` formats.
    pub fn require(&self, holds: &Dim, complaint: impl FnOnce() -> String) -> Result<()> {
        match (holds.fixed(), self.ir()) {
            (Some(0), _) => return Err(invalid!("{}", complaint())),
            (None, Some(ir)) if self.checked.borrow_mut().insert(holds.clone()) => {
                let holds = ir.compare(self.size(&ir, holds), Comparison::NotEqual, ir.i64(0));
                let (mut parts, dims) = split_at_sizes(complaint);
                parts[0].insert_str(0, &self.node.get().map_or(String::new(), |op| describe(op) + ": "));
                Check { holds, parts, sizes: dims.iter().map(|dim| self.size(&ir, dim)).collect() }
                    .write(&ir);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn require_equal(&self, a: &Dim, b: &Dim, complaint: impl FnOnce() -> String) -> Result<()> {
        self.note_comparison(a, b);
        self.require(&a.equals(b), complaint)
    }

    pub fn require_at_most(&self, a: &Dim, b: &Dim, complaint: impl FnOnce() -> String) -> Result<()> {
        self.require(&(Dim::ONE - b.less_than(a)), complaint)
    }

    /// Fails unless `holds` is true at every point of `extents`. Call it before loading at indices
    /// that come from data.
    pub fn require_all(
        &self,
        extents: &[Dim],
        holds: impl for<'t> FnOnce(Point<'t>) -> Scalar<'t>,
        complaint: impl FnOnce() -> String,
    ) -> Result<()> {
        let failed = self.reduce(&[], extents, Reduction::Max, |at| {
            (!holds(Point { rank: extents.len(), ..at })).cast(Element::U32)
        })?;
        self.require(&(Dim::ONE - &self.sizes("a check", &failed)?[0]), complaint)
    }

    /// The tensor in the lowered IR, with a signless element type.
    pub fn value(&self, ir: &Builder, tensor: &Tensor) -> Value {
        if let Some(value) = tensor.content.value.get() {
            return value;
        }
        let ty = ir.ty(tensor.element).tensor(tensor.shape.iter().map(Dim::fixed));
        let value = match (&tensor.content.known, tensor.content.elided) {
            (Some(Known::Constant(constant)), _) => {
                ir.constant(constant.signless().attribute(ir.context), ty)
            }
            (Some(Known::Sizes(sizes)), _) => {
                let narrow = |size| match tensor.element.signless() {
                    Element::I64 => size,
                    narrower => ir.apply(crate::ir::Opcode::Truncate, &[size], narrower),
                };
                let elements: Vec<_> = sizes.iter().map(|size| narrow(self.size(ir, size))).collect();
                ir.value("tensor.from_elements", &elements, ty, &[])
            }
            (None, Some(elided)) => ir.constant(elided, ty),
            (None, None) => {
                let current = self.ir.replace(Some(*ir));
                let deferred = match (tensor.unrounded(), &tensor.content.scaled) {
                    (Some(unrounded), _) => self.round(&unrounded, tensor.element).ok(),
                    (None, Some(scaled)) => self.compute_floats(scaled, tensor.element).ok(),
                    (None, None) => None,
                };
                self.ir.set(current);
                self.value(ir, &deferred.expect("a tensor that was only inferred is being lowered"))
            }
        };
        tensor.content.value.set(Some(value));
        self.note(Cached::Value(tensor.content.clone()));
        value
    }

    /// A size in the lowered IR, as an i64.
    pub fn size(&self, ir: &Builder, dim: &Dim) -> Value {
        self.sizes.borrow_mut().value(ir, dim)
    }

    /// Records that the i64 `value` is the run-time value of `symbol`.
    pub fn bind(&self, symbol: &Dim, value: Value) {
        self.sizes.borrow_mut().bind(symbol, value);
    }

    /// `tensor.empty`, as the destination of an op outside linalg.
    pub fn empty(&self, ir: &Builder, element: Element, shape: &[Dim]) -> Value {
        empty_tensor(ir, &mut self.sizes.borrow_mut(), element, shape)
    }
}
