//! The `cache` dialect.

use crate::error::{Error, Result, ensure, invalid};
use crate::ffi::{Attribute, DialectTable, Op, OpForm, Type, Value};
use crate::ir::{Builder, Element, TensorType};

pub(crate) static CACHE_DIALECT: DialectTable =
    DialectTable::new("cache", ops, |op| CacheOp::read(op).map(drop)).refusing_unknown_ops();

const LENGTH: &str = "cache.length";
const READ: &str = "cache.read";
const WRITE: &str = "cache.write";

fn ops() -> Vec<(String, OpForm)> {
    [LENGTH, READ, WRITE].map(|name| (name.to_owned(), OpForm::Effectful)).into()
}

pub(crate) fn is_cache_op(op: Op) -> bool {
    [LENGTH, READ, WRITE].contains(&op.name())
}

/// One of a sequence's caches, and the axis along which it grows.
pub(crate) struct Place {
    pub name: String,
    pub axis: usize,
}

/// A cache's *storage* has the shape of the op's first operand, but its capacity along the axis.
pub(crate) enum CacheOp {
    /// Gives the length that the sequence had when the call began.
    Length,
    /// Gives the storage as it was then. The operand is an empty tensor of the past's shape.
    Read(Place),
    /// Takes rows and the cache's new length, and gives the storage with the rows at its end. If a third operand
    /// has a position for each batch entry, the rows go there, and what else is new is zero.
    Write(Place),
}

impl CacheOp {
    pub fn read(op: Op) -> Result<Self> {
        let read = || {
            let (found, b) = (Self::from_attributes(op)?, Builder::before(op));
            let ty = found.result_type(&b, &op.operands())?;
            ensure!(matches!(op.results()[..], [result] if result.ty() == ty), "it must give one {ty}");
            ensure!(op.blocks().is_empty(), "it must have no region");
            Ok(found)
        };
        read().map_err(|error: Error| error.about(op.name()))
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Length => None,
            Self::Read(place) | Self::Write(place) => Some(place),
        }
    }

    fn from_attributes(op: Op) -> Result<Self> {
        if op.name() == LENGTH {
            return Ok(Self::Length);
        }
        let axis = op.attribute("axis").and_then(Attribute::as_integer).and_then(|axis| axis.try_into().ok());
        let place = Place {
            name: op.text("name").ok_or_else(|| invalid!("attribute 'name' must be a string"))?,
            axis: axis.ok_or_else(|| invalid!("attribute 'axis' must be an integer that is not negative"))?,
        };
        Ok(if op.name() == READ { Self::Read(place) } else { Self::Write(place) })
    }

    /// Also checks the operands.
    fn result_type(&self, b: &Builder, operands: &[Value]) -> Result<Type> {
        let word = b.ty(Element::I64);
        let is_list = |value: &Value| {
            TensorType::of(value.ty()).is_some_and(|ty| ty.element == Element::I64 && ty.shape.len() == 1)
        };
        let (first, axis) = match (self, operands) {
            (Self::Length, []) => return Ok(word),
            (Self::Read(place), [past]) => (past, place.axis),
            (Self::Write(place), [rows, length]) if length.ty() == word => (rows, place.axis),
            (Self::Write(place), [rows, length, starts]) if length.ty() == word && is_list(starts) => {
                ensure!(place.axis > 0, "the axis is 0, which is the batch");
                (rows, place.axis)
            }
            (Self::Length, _) => return Err(invalid!("it must have no operands")),
            (Self::Read(_), _) => return Err(invalid!("it must have one operand")),
            (Self::Write(_), _) => {
                return Err(invalid!("it takes a tensor, an i64 and perhaps a list of i64"));
            }
        };
        let mut ty = TensorType::of(first.ty()).filter(|ty| axis < ty.shape.len()).ok_or_else(|| {
            invalid!("its first operand has type {}, expected a tensor with an axis {axis}", first.ty())
        })?;
        ty.shape[axis] = None;
        Ok(ty.ty(b.context))
    }

    pub(super) fn write(&self, b: &Builder, operands: &[Value]) -> Result<Value> {
        let name = match self {
            Self::Length => LENGTH,
            Self::Read(_) => READ,
            Self::Write(_) => WRITE,
        };
        let attributes = self.place().map(|Place { name, axis }| {
            vec![("name", b.context.text(name)), ("axis", b.ty(Element::I64).integer(*axis as i64))]
        });
        Ok(b.value(name, operands, self.result_type(b, operands)?, &attributes.unwrap_or_default()))
    }
}
