//! Tensors of one rank whose number and sizes are known only at run time, held in two tensors.

use std::slice::from_ref;

use super::Part;
use super::list::Located;
use crate::error::Result;
use crate::ir::{Dim, Element};
use crate::ops::{Carried, Store, Tensor, TensorBuilder};

#[derive(Clone)]
pub(crate) struct Run {
    /// What is known of every item.
    pub item: Carried,
    /// Has rank 1. The items lie one after another, from `start` to `end`.
    pub data: Tensor,
    pub start: Dim,
    pub end: Dim,
    /// Has a row for each item, from the row `first` on: where it starts in `data`, and then its sizes.
    pub table: Tensor,
    pub first: Dim,
    pub length: Dim,
}

impl Run {
    /// The run that fills these tensors.
    pub fn new(item: &Carried, data: &Tensor, table: &Tensor) -> Self {
        let (end, length) = (data.shape[0].clone(), table.shape[0].clone());
        let (item, data, table) = (item.clone(), data.clone(), table.clone());
        Self { item, data, start: Dim::ZERO, end, table, first: Dim::ZERO, length }
    }

    /// The types of the data and the table of any run of such items.
    pub fn types(item: &Carried) -> [Carried; 2] {
        [
            Carried { element: item.element, shape: vec![None] },
            Carried { element: Element::I64, shape: vec![None, Some(columns(item))] },
        ]
    }

    /// A run of no items, with room for `length` of them and `count` elements.
    pub fn blank(b: &TensorBuilder, item: &Carried, length: &Dim, count: &Dim) -> Result<[Tensor; 2]> {
        Ok([
            b.fill(from_ref(count), item.element, 0)?,
            b.fill(&[length.clone(), columns(item)], Element::I64, 0)?,
        ])
    }

    /// Copies parts, whose items have the type `item`, into a run that fills its tensors.
    pub fn pack(b: &TensorBuilder, parts: &[Part], item: &Carried) -> Result<Self> {
        let (mut data, mut rows, mut start) = (Vec::new(), Vec::new(), Dim::ZERO);
        for part in parts {
            let [elements, table] = match part {
                Part::Item(tensor) => {
                    let row = Tensor::from_sizes(&[from_ref(&start), &tensor.shape].concat());
                    [b.reshape(tensor, &[tensor.count()])?, b.reshape(&row, &[Dim::ONE, columns(item)])?]
                }
                Part::Slices(slices) => slices.packed(b)?.moved(b, &start)?,
                Part::Run(run) => run.moved(b, &start)?,
            };
            start = b.abbreviate(&(start + &elements.shape[0]));
            data.push(elements);
            rows.push(table);
        }
        let [data, table] = match parts {
            [] => Self::blank(b, item, &Dim::ZERO, &Dim::ZERO)?,
            _ => [b.concat(&data, 0)?, b.concat(&rows, 0)?],
        };
        Ok(Self::new(item, &data, &table))
    }

    /// Just its elements, and just its rows as they would be if it began at `start`.
    fn moved(&self, b: &TensorBuilder, start: &Dim) -> Result<[Tensor; 2]> {
        let table = b.compute(&[self.length.clone(), columns(&self.item)], Element::I64, |at| {
            let entry = at.load(&self.table, &[at.index(0) + &self.first, at.index(1)]);
            at.index(1).eq(0).select(entry + &(start - &self.start), entry)
        })?;
        Ok([b.narrow(&self.data, 0, &self.start, &(&self.end - &self.start).greatest(0))?, table])
    }

    /// This run and then `more`, which is stored in the room after its end. A loop does that in place.
    pub fn extended(&self, b: &TensorBuilder, more: &Self) -> Result<Self> {
        let [elements, rows] = more.moved(b, &self.end)?;
        let store = |into: &Tensor, start: &Dim, new: &Tensor| {
            b.update(into, &new.shape, |at| Store {
                indices: at.indices_with(0, at.index(0) + start),
                value: at.load(new, &at.indices()),
                guard: None,
            })
        };
        Ok(Self {
            data: store(&self.data, &self.end, &elements)?,
            table: store(&self.table, &(&self.first + &self.length), &rows)?,
            end: &self.end + &elements.shape[0],
            length: &self.length + &more.length,
            ..self.clone()
        })
    }

    pub(super) fn locate(&self, b: &TensorBuilder, position: &Dim, is_inside: &Dim) -> Result<Located> {
        if let Some(shape) = self.item.shape.iter().cloned().collect::<Option<Vec<_>>>() {
            return Ok(Located { start: &self.start + position * Dim::product(&shape), shape });
        }
        let row = b.compute(&[columns(&self.item)], Element::I64, |at| {
            at.load_if(at.size(is_inside).ne(0), &self.table, &[at.size(position + &self.first), at.index(0)])
        })?;
        let row = b.sizes("an item's sizes", &row)?;
        let size = |(known, read): (&Option<Dim>, &Dim)| known.clone().unwrap_or_else(|| b.abbreviate(read));
        let shape = self.item.shape.iter().zip(&row[1..]).map(size).collect();
        Ok(Located { shape, start: b.abbreviate(&row[0]) })
    }

    /// The items from `from` up to `to`, in the same tensors.
    pub(super) fn range(&self, b: &TensorBuilder, from: &Dim, to: &Dim) -> Result<Self> {
        let start_of = |position: &Dim| -> Result<Dim> {
            let is_inside = position.less_than(&self.length);
            Ok(b.select_extent(&is_inside, &self.locate(b, position, &is_inside)?.start, &self.end))
        };
        let (first, length) = (&self.first + from, b.abbreviate(&(to - from)));
        Ok(Self { start: start_of(from)?, end: start_of(to)?, first, length, ..self.clone() })
    }
}

fn columns(item: &Carried) -> Dim {
    Dim::from(item.shape.len() as i64 + 1)
}
