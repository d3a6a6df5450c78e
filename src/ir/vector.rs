//! Ops that make and take apart vectors.

use super::{Builder, Element};
use crate::ffi::{Type, TypeKind, Value};

impl Type {
    /// `None` unless this is a vector.
    pub fn lanes(self) -> Option<i64> {
        if let TypeKind::Vector { lanes, .. } = self.kind() { Some(lanes) } else { None }
    }

    fn lane_type(self) -> Type {
        if let TypeKind::Vector { element, .. } = self.kind() { element } else { self }
    }
}

impl Builder {
    /// Repeats a scalar in `lanes`, if that is given. A vector is left as it is.
    pub fn spread(&self, value: Value, lanes: Option<i64>) -> Value {
        match lanes.filter(|_| value.ty().lanes().is_none()) {
            Some(lanes) => self.value("vector.broadcast", &[value], value.ty().vector(lanes), &[]),
            None => value,
        }
    }

    /// `0, 1, 2, …`
    pub fn iota(&self, element: Element, lanes: i64) -> Value {
        let (ty, mut bytes) = (self.ty(element).vector(lanes), Vec::new());
        (0..lanes).for_each(|lane| element.encode(lane.into(), &mut bytes));
        self.constant(ty.dense(&bytes).expect("there is a number for each lane"), ty)
    }

    /// Picks from the lanes of `first` followed by those of `second`.
    pub fn shuffle(&self, first: Value, second: Value, picks: &[i64]) -> Value {
        let ty = first.ty().lane_type().vector(picks.len() as i64);
        self.value("vector.shuffle", &[first, second], ty, &[("mask", self.context.i64_array(picks))])
    }

    pub fn first_lane(&self, vector: Value) -> Value {
        let position = [("static_position", self.context.i64_array(&[0]))];
        self.value("vector.extract", &[vector], vector.ty().lane_type(), &position)
    }
}
