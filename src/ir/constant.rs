//! Tensor data known at compile time.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Element, Number, TensorType};
use crate::ffi::{Attribute, AttributeKind, Bytes, Context, Op};

/// Larger data becomes a resource, which MLIR neither copies nor hashes.
const LARGEST_INLINE_BYTES: usize = 1024;

/// Row-major, little-endian elements, or one element that repeats. Cloning copies no data.
#[derive(Clone)]
pub(crate) struct Constant {
    pub element: Element,
    pub shape: Vec<i64>,
    storage: Storage,
}

#[derive(Clone)]
enum Storage {
    Attribute(Attribute),
    Bytes(Bytes),
}

impl Constant {
    /// `None` unless `bytes` holds every element.
    pub fn from_bytes(element: Element, shape: &[i64], bytes: Bytes) -> Option<Self> {
        let wanted = shape
            .iter()
            .try_fold(element.bytes(), |size, &dim| size.checked_mul(usize::try_from(dim).ok()?))?;
        (bytes.len() == wanted).then(|| Self {
            element,
            shape: shape.to_vec(),
            storage: Storage::Bytes(bytes),
        })
    }

    /// `numbers` must give every element, or one to repeat.
    pub fn new(
        element: Element,
        shape: &[i64],
        numbers: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Self {
        let mut bytes = Vec::new();
        numbers.into_iter().for_each(|number| element.encode(number.into(), &mut bytes));
        let constant = Self { element, shape: shape.to_vec(), storage: Storage::Bytes(bytes.into()) };
        assert!(constant.is_splat() || constant.bytes().len() == constant.count() * element.bytes());
        constant
    }

    /// `None` if the data is elided, sparse, cut short, or not of numbers that we know.
    pub fn read(attribute: Attribute) -> Option<Self> {
        let AttributeKind::Elements(ty) = attribute.kind() else { return None };
        let TensorType { element, shape } = TensorType::of(ty)?;
        let shape = shape.into_iter().collect::<Option<Vec<_>>>()?;
        let count = shape.iter().try_fold(1usize, |count, &dim| count.checked_mul(dim as usize))?;
        let bytes = attribute.bytes().filter(|_| element != Element::String)?;
        if element == Element::Bool && !attribute.is_resource() {
            let stored = if bytes.len() * 8 < count { 1 } else { count };
            let bit = |position: usize| i64::from(bytes[position / 8] >> (position % 8) & 1);
            return Some(Self::new(element, &shape, (0..stored).map(bit)));
        }
        let is_whole = Some(bytes.len()) == count.checked_mul(element.bytes());
        let is_splat = bytes.len() == element.bytes() && !attribute.is_resource();
        (is_whole || is_splat).then_some(Self { element, shape, storage: Storage::Attribute(attribute) })
    }

    pub fn count(&self) -> usize {
        self.shape.iter().fold(1, |count: usize, &dim| count.saturating_mul(dim as usize))
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Attribute(attribute) => attribute.bytes().unwrap_or_default(),
            Storage::Bytes(bytes) => bytes,
        }
    }

    /// Whether a single stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes().len() == self.element.bytes()
    }

    /// A reader of elements by row-major position.
    pub fn reader(&self) -> impl Fn(usize) -> Number {
        let (element, bytes) = (self.element, self.bytes());
        let step = if self.is_splat() { 0 } else { element.bytes() };
        move |position| element.decode(&bytes[position * step..])
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        (0..self.count()).map(self.reader())
    }

    /// The same data, which must have as many elements as `shape`.
    pub fn reshaped(&self, shape: &[i64]) -> Self {
        Self { shape: shape.to_vec(), ..self.clone() }
    }

    pub fn signless(&self) -> Self {
        Self { element: self.element.signless(), ..self.clone() }
    }

    /// The values of a narrow type times `factor`, as the bytes `element`, which must hold them. Weights can be huge,
    /// so this is not left to the general folder.
    pub fn narrow_to_bytes(&self, element: Element, factor: f64) -> Option<Self> {
        let byte = |value: &Number| (value.as_f64() * factor) as i64 as u8;
        let table: Vec<_> = self.element.values_by_code()?.iter().map(byte).collect();
        let bytes: Vec<_> = self.bytes().iter().map(|&code| table[usize::from(code)]).collect();
        Some(Self { element, shape: self.shape.clone(), storage: Storage::Bytes(bytes.into()) })
    }

    /// Not for strings, whose codes mean nothing without their table.
    pub fn attribute(&self, context: Context) -> Attribute {
        let ty = self.element.ty(context).tensor(self.shape.iter().map(|&dim| Some(dim)));
        let bytes = self.bytes();
        let made = match &self.storage {
            Storage::Attribute(same) if same.kind() == AttributeKind::Elements(ty) => Some(*same),
            _ if self.count() == 0 => ty.dense(&[]),
            _ if self.is_splat() && !self.element.is_narrow() => {
                Some(ty.splat(self.element.attribute(context, self.element.decode(bytes))))
            }
            _ if self.element == Element::Bool => {
                let pack =
                    |eight: &[u8]| eight.iter().rev().fold(0, |bits, &byte| bits << 1 | u8::from(byte != 0));
                ty.dense(&bytes.chunks(8).map(pack).collect::<Vec<_>>())
            }
            _ if bytes.len() <= LARGEST_INLINE_BYTES => ty.dense(bytes),
            Storage::Attribute(original) => ty.alias(&resource_name(), *original),
            Storage::Bytes(bytes) => Some(ty.resource(&resource_name(), bytes.clone())),
        };
        made.expect("a constant holds as many bytes as its type needs")
    }
}

/// The value of a scalar `arith.constant`.
pub(crate) fn constant_number(op: Op) -> Option<Number> {
    match op.attribute("value").filter(|_| op.name() == "arith.constant")?.kind() {
        AttributeKind::Bool(value) => Some(Number::Int(value.into())),
        AttributeKind::Integer(value) => Some(Number::Int(value)),
        AttributeKind::Float(value) => Some(Number::Float(value)),
        _ => None,
    }
}

/// MLIR makes a name unique by a linear search, so names must not repeat, even for equal data.
fn resource_name() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    format!("weights_{}", COUNT.fetch_add(1, Ordering::Relaxed))
}
