//! One step of depth: loads the factors, and adds their products to a tile's sums.

use itertools::{Itertools, iproduct};

use super::{Task, TileAt};
use crate::cpu::dot::Dot;
use crate::cpu::emit::cursor::Cursor;
use crate::cpu::emit::{dot, numbers};
use crate::cpu::expr::{Affine, Expr};
use crate::cpu::kernel::{Contraction, Operand};
use crate::ffi::Value;
use crate::ir::Element;

impl Task<'_> {
    /// Adds one product, or one group of them, to each sum, for each field of the right operand's elements.
    /// `depth` counts the steps before this one.
    pub(super) fn step(
        &self,
        mut cursor: Cursor<'_>,
        at: &TileAt<'_>,
        depth: Value,
        mut sums: Vec<Value>,
    ) -> Vec<Value> {
        let (b, Contraction { right, tile, dot, field, .. }) = (cursor.b, self.plan);
        let (start, count) = (b.mul(depth, b.i64(tile.columns())), tile.lanes * Dot::group(*dot));
        let element = cursor.graph.element(right.load);
        let columns = iproduct!(&self.panels, 0..tile.vectors)
            .map(|(panel, vector)| {
                self.load(&cursor, element, panel.start, b.add(start, b.i64(vector * count)), count)
            })
            .collect_vec();
        let mut add_products = |cursor: &mut Cursor<'_>| self.add_products(cursor, at, &columns, &mut sums);
        match field {
            Some(field) => cursor.unroll(*field, &mut add_products),
            None => add_products(&mut cursor),
        }
        sums
    }

    fn add_products(&self, cursor: &Cursor<'_>, at: &TileAt<'_>, columns: &[Value], sums: &mut [Value]) {
        let (b, Contraction { left, right, tile, depth, field, .. }) = (cursor.b, self.plan);
        let columns = columns.iter().map(|&loaded| self.factor(cursor, *right, loaded)).collect_vec();
        let address = &left.load_in(cursor.graph).address;
        let within_row =
            Affine::sum_of(depth.iter().chain(field).map(|&counter| (counter, address.step(counter))));
        let index = cursor.first_index(&within_row);
        for (number, sums) in sums.chunks_mut(columns.len()).enumerate() {
            let repeated = match at.rows.get(number) {
                Some(row) => self.factor(cursor, *left, self.load_repeated(cursor, row.left, index)),
                None => vec![b.spread(b.number(Element::I8, 0), Some(4 * tile.lanes))],
            };
            for (sum, column) in sums.iter_mut().zip(&columns) {
                *sum = self.multiply_add(cursor, &repeated, column, *sum);
            }
        }
    }

    pub(super) fn load(
        &self,
        cursor: &Cursor<'_>,
        element: Element,
        start: Value,
        index: Value,
        count: i64,
    ) -> Value {
        let (b, stored) = (cursor.b, cursor.b.ty(numbers::stored_as(element)));
        b.load(b.offset(start, stored, index), stored.vector(count), element.bytes())
    }

    /// An element of the left operand, or a group of them, in every lane.
    fn load_repeated(&self, cursor: &Cursor<'_>, row: Value, index: Value) -> Value {
        let (b, element) = (cursor.b, cursor.graph.element(self.plan.left.load));
        let address = b.offset(row, b.ty(numbers::stored_as(element)), index);
        let lane = self.plan.dot.map_or(numbers::stored_as(element), |_| Element::I32);
        let repeated = b.spread(b.load(address, b.ty(lane), element.bytes()), Some(self.plan.tile.lanes));
        self.plan.dot.map_or(repeated, |_| dot::view(&b, repeated, element))
    }

    /// What an operand's `loaded` elements come to, in the parts that `multiply_add` takes.
    fn factor(&self, cursor: &Cursor<'_>, operand: Operand, loaded: Value) -> Vec<Value> {
        let (mut cursor, graph) = (cursor.clone(), cursor.graph);
        cursor.provide(operand.load, loaded);
        match (&graph[operand.factor], self.plan.dot) {
            (Expr::Apply(extension, codes), Some(dot)) => {
                let (b, element) = (cursor.b, graph.element(codes[0]));
                dot::unpack(&b, dot, cursor.value(codes[0]), element, *extension)
            }
            _ => vec![cursor.value(operand.factor)],
        }
    }

    fn multiply_add(&self, cursor: &Cursor<'_>, left: &[Value], right: &[Value], sum: Value) -> Value {
        let b = cursor.b;
        match self.plan.dot {
            Some(dot) => dot::multiply_add(&b, dot, left, right, sum),
            None if cursor.graph.element(self.plan.sum).is_float() => {
                numbers::multiply_add(&b, cursor.frame.target, left[0], right[0], sum)
            }
            None => b.add(sum, b.mul(left[0], right[0])),
        }
    }
}
