//! A sequence as a list of parts, which exists only while compiling.

use std::rc::Rc;

use itertools::Itertools;

use super::Run;
use super::slices::Slices;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ir::{Dim, Element, Scalar};
use crate::ops::{Carried, Point, Tensor, TensorBuilder};

/// The most slices that are made into tensors of their own, which keep their exact shapes.
pub(super) const MOST_SEPARATE_SLICES: i64 = 256;

#[derive(Clone)]
pub(crate) struct Sequence {
    pub element: Element,
    pub parts: Vec<Part>,
}

/// Some neighbouring items of a sequence. Two parts are equal only if they are the very same.
#[derive(Clone)]
pub(crate) enum Part {
    Item(Tensor),
    Slices(Rc<Slices>),
    Run(Rc<Run>),
}

/// Where an item is in its part.
pub(super) struct Located {
    pub shape: Vec<Dim>,
    /// Along the axis of [`Slices`], or in the data of a [`Run`].
    pub start: Dim,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Item(one), Self::Item(other)) => one.is_same(other),
            (Self::Slices(one), Self::Slices(other)) => Rc::ptr_eq(one, other),
            (Self::Run(one), Self::Run(other)) => Rc::ptr_eq(one, other),
            _ => false,
        }
    }
}

impl From<Run> for Part {
    fn from(run: Run) -> Self {
        Self::Run(Rc::new(run))
    }
}

impl Part {
    pub fn as_item(&self) -> Option<&Tensor> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn item_type(&self) -> Carried {
        match self {
            Self::Item(item) => Carried::like(item),
            Self::Slices(slices) => slices.item_type(),
            Self::Run(run) => run.item.clone(),
        }
    }

    fn length(&self) -> Dim {
        match self {
            Self::Item(_) => Dim::ONE,
            Self::Slices(slices) => slices.length.clone(),
            Self::Run(run) => run.length.clone(),
        }
    }

    /// The position may be out of range where `is_inside` is 0, and the answer then means nothing.
    fn locate(&self, b: &TensorBuilder, position: &Dim, is_inside: &Dim) -> Result<Located> {
        match self {
            Self::Item(item) => Ok(Located { shape: item.shape.clone(), start: Dim::ZERO }),
            Self::Slices(slices) => slices.locate(b, position, is_inside),
            Self::Run(run) => run.locate(b, position, is_inside),
        }
    }

    /// The tensor that holds an item, and the indices there of the element at `at`.
    fn address<'t>(&self, at: Point<'t>, item: &Located) -> (&Tensor, Vec<Scalar<'t>>) {
        match self {
            Self::Item(tensor) => (tensor, at.indices()),
            Self::Slices(slices) => (&slices.source, slices.indices(at, item)),
            Self::Run(run) => (&run.data, vec![at.ravel(&at.indices(), &item.shape) + &item.start]),
        }
    }

    /// The position must be in range.
    fn item(&self, b: &TensorBuilder, position: &Dim) -> Result<Tensor> {
        if let Self::Item(item) = self {
            return Ok(item.clone());
        }
        let item = self.locate(b, position, &Dim::ONE)?;
        b.compute(&item.shape, self.item_type().element, |at| {
            let (tensor, indices) = self.address(at, &item);
            at.load(tensor, &indices)
        })
    }
}

/// The type that admits all of `types`, if there are any.
pub(crate) fn common_type(types: impl IntoIterator<Item = Carried>) -> Result<Option<Carried>> {
    let mut types = types.into_iter();
    let Some(first) = types.next() else { return Ok(None) };
    let join = |all: Carried, one: Carried| {
        all.joined(&one).ok_or_else(|| {
            unsupported!(
                "a sequence holds tensors of ranks {} and {}, so its length and positions must be constant",
                all.shape.len(),
                one.shape.len()
            )
        })
    };
    types.try_fold(first, join).map(Some)
}

impl Sequence {
    pub fn length(&self) -> Dim {
        self.parts.iter().fold(Dim::ZERO, |length, part| length + part.length())
    }

    /// `None` if it has no parts.
    pub(super) fn item_type(&self) -> Result<Option<Carried>> {
        common_type(self.parts.iter().map(Part::item_type))
    }

    /// Checks a position, which may count from the end, and counts it from the front. `spare` is 1 if it may
    /// be the length itself.
    fn normalize(&self, b: &TensorBuilder, position: &Dim, spare: i64) -> Result<Dim> {
        let length = self.length();
        let complaint = || format!("position {position} is out of range for a sequence of length {length}");
        b.require_at_most(&-&length, position, complaint)?;
        b.require_at_most(position, &(&length + spare - 1), complaint)?;
        Ok(match position.less_than(0).fixed() {
            Some(0) => position.clone(),
            Some(_) => position + &length,
            None => b.abbreviate(&(position + position.less_than(0) * &length)),
        })
    }

    /// Where each part starts, and then the length.
    fn starts(&self) -> Vec<Dim> {
        let mut starts = vec![Dim::ZERO];
        self.parts.iter().for_each(|part| starts.push(&starts[starts.len() - 1] + part.length()));
        starts
    }

    pub fn at(&self, b: &TensorBuilder, position: &Dim) -> Result<Tensor> {
        let (position, starts) = (self.normalize(b, position, 0)?, self.starts());
        // The parts that may hold it, each with the position there.
        let candidates = (self.parts.iter().zip(&starts))
            .map(|(part, start)| (part, &position - start))
            .filter(|(part, local)| !local.is_at_most(&Dim::from(-1)) && !part.length().is_at_most(local))
            .collect_vec();
        if let [(part, local)] = &candidates[..] {
            return part.item(b, local);
        }
        let ty = common_type(candidates.iter().map(|(part, _)| part.item_type()))?;
        let ty = ty.ok_or_else(|| invalid!("the sequence is empty"))?;
        let locate = |(part, local): &(&Part, Dim)| {
            let is_inside =
                b.abbreviate(&Dim::from(-1).less_than(local).least(local.less_than(part.length())));
            Ok((part.locate(b, local, &is_inside)?, is_inside))
        };
        let found = candidates.iter().map(locate).collect::<Result<Vec<_>>>()?;
        let size = |(axis, size): (usize, &Option<Dim>)| {
            let chosen = |sum, (item, is_inside): &(Located, Dim)| sum + is_inside * &item.shape[axis];
            size.clone().unwrap_or_else(|| b.abbreviate(&found.iter().fold(Dim::ZERO, chosen)))
        };
        let shape = ty.shape.iter().enumerate().map(size).collect_vec();
        let mut result = b.fill(&shape, self.element, 0)?;
        for ((part, _), (item, is_inside)) in candidates.iter().zip(&found) {
            result = b.compute(&shape, self.element, |at| {
                let (is_inside, (tensor, indices)) = (at.size(is_inside).ne(0), part.address(at, item));
                is_inside.select(at.load_if(is_inside, tensor, &indices), at.load(&result, &at.indices()))
            })?;
        }
        Ok(result)
    }

    pub fn push(&mut self, item: &Tensor) -> Result<()> {
        let (found, wanted) = (item.element, self.element);
        ensure!(
            found == wanted,
            "a tensor has element type {found}, expected {wanted} to match the sequence"
        );
        self.parts.push(Part::Item(item.clone()));
        Ok(())
    }

    pub(super) fn inserted(&self, b: &TensorBuilder, position: &Dim, item: &Tensor) -> Result<Self> {
        let position = self.normalize(b, position, 1)?;
        let (mut front, back) = self.around(b, &position, &position)?;
        front.push(item)?;
        front.parts.extend(back);
        Ok(front)
    }

    pub(super) fn erased(&self, b: &TensorBuilder, position: &Dim) -> Result<Self> {
        let position = self.normalize(b, position, 0)?;
        let (mut front, back) = self.around(b, &position, &(&position + 1))?;
        front.parts.extend(back);
        Ok(front)
    }

    /// The items before `end`, and those from `start` on.
    fn around(&self, b: &TensorBuilder, end: &Dim, start: &Dim) -> Result<(Self, Vec<Part>)> {
        let cut = |whole: &Self| {
            let starts = whole.starts();
            let [end, start] = [end, start].map(|place| starts.iter().rposition(|start| start == place));
            Some((whole.parts[..end?].to_vec(), whole.parts[start?..].to_vec()))
        };
        let (front, back) = match cut(self) {
            Some(sides) => sides,
            None => match cut(&self.separated(b)?) {
                Some(sides) => sides,
                None => {
                    let run = self.packed(b)?;
                    let (front, back) = (run.range(b, &Dim::ZERO, end)?, run.range(b, start, &run.length)?);
                    let side = |run: Run| Vec::from_iter((!run.length.is(0)).then(|| run.into()));
                    (side(front), side(back))
                }
            },
        };
        Ok((Self { element: self.element, parts: front }, back))
    }

    /// The same sequence, with each short series of slices made into items.
    pub(super) fn separated(&self, b: &TensorBuilder) -> Result<Self> {
        let mut parts = Vec::new();
        for part in &self.parts {
            match (part, part.length().fixed()) {
                (Part::Slices(_), Some(length @ ..=MOST_SEPARATE_SLICES)) => {
                    for position in 0..length {
                        parts.push(Part::Item(part.item(b, &position.into())?));
                    }
                }
                _ => parts.push(part.clone()),
            }
        }
        Ok(Self { element: self.element, parts })
    }

    /// All items in one run.
    pub(super) fn packed(&self, b: &TensorBuilder) -> Result<Run> {
        if let [Part::Run(run)] = &self.parts[..] {
            return Ok(Run::clone(run));
        }
        Run::pack(b, &self.parts, &self.item_type()?.ok_or_else(|| invalid!("the sequence is empty"))?)
    }
}
