//! The element types of tensors, and single values of them.

use std::fmt;

use half::{bf16, f16};

use crate::ffi::{Attribute, Context, FloatKind, NarrowFloat, Signedness, Type, TypeKind, interface_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Element {
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F16,
    BF16,
    F32,
    F64,
    // The rest are kept as codes; see `is_coded`.
    String,
    I4,
    U4,
    I2,
    U2,
    F8E4M3FN,
    F8E4M3FNUZ,
    F8E5M2,
    F8E5M2FNUZ,
    F8E8M0,
    F6E2M3,
    F6E3M2,
    F4E2M1,
}

/// Each element's name, its number in ONNX, and its bits. The names of numbers are MLIR's.
const ELEMENTS: [(Element, &str, i64, u32); 26] = [
    (Element::Bool, "i1", 9, 1),
    (Element::I8, "i8", 3, 8),
    (Element::I16, "i16", 5, 16),
    (Element::I32, "i32", 6, 32),
    (Element::I64, "i64", 7, 64),
    (Element::U8, "ui8", 2, 8),
    (Element::U16, "ui16", 4, 16),
    (Element::U32, "ui32", 12, 32),
    (Element::U64, "ui64", 13, 64),
    (Element::F16, "f16", 10, 16),
    (Element::BF16, "bf16", 16, 16),
    (Element::F32, "f32", 1, 32),
    (Element::F64, "f64", 11, 64),
    (Element::String, "string", 8, 64),
    (Element::I4, "i4", 22, 4),
    (Element::U4, "ui4", 21, 4),
    (Element::I2, "i2", 26, 2),
    (Element::U2, "ui2", 25, 2),
    (Element::F8E4M3FN, "f8E4M3FN", 17, 8),
    (Element::F8E4M3FNUZ, "f8E4M3FNUZ", 18, 8),
    (Element::F8E5M2, "f8E5M2", 19, 8),
    (Element::F8E5M2FNUZ, "f8E5M2FNUZ", 20, 8),
    (Element::F8E8M0, "f8E8M0FNU", 24, 8),
    (Element::F6E2M3, "f6E2M3FN", 27, 6),
    (Element::F6E3M2, "f6E3M2FN", 28, 6),
    (Element::F4E2M1, "f4E2M1FN", 23, 4),
];

const FLOATS: [(Element, FloatKind); 12] = [
    (Element::F32, FloatKind::F32),
    (Element::F64, FloatKind::F64),
    (Element::F16, FloatKind::F16),
    (Element::BF16, FloatKind::BF16),
    (Element::F8E4M3FN, FloatKind::Narrow(NarrowFloat::F8E4M3FN)),
    (Element::F8E4M3FNUZ, FloatKind::Narrow(NarrowFloat::F8E4M3FNUZ)),
    (Element::F8E5M2, FloatKind::Narrow(NarrowFloat::F8E5M2)),
    (Element::F8E5M2FNUZ, FloatKind::Narrow(NarrowFloat::F8E5M2FNUZ)),
    (Element::F8E8M0, FloatKind::Narrow(NarrowFloat::F8E8M0)),
    (Element::F6E2M3, FloatKind::Narrow(NarrowFloat::F6E2M3)),
    (Element::F6E3M2, FloatKind::Narrow(NarrowFloat::F6E3M2)),
    (Element::F4E2M1, FloatKind::Narrow(NarrowFloat::F4E2M1)),
];

/// The dialect and the name of onnx-mlir's `!onnx.String`.
const STRING_TYPE: (&str, &str) = ("onnx", "String");

impl Element {
    pub fn from_onnx(number: i64) -> Option<Self> {
        ELEMENTS.iter().find(|row| row.2 == number).map(|row| row.0)
    }

    pub fn onnx_number(self) -> i64 {
        ELEMENTS[self as usize].2
    }

    /// Its `OM_DATA_TYPE`.
    pub fn interface_number(self) -> i64 {
        interface_number(self.onnx_number())
    }

    /// By the name that it prints as.
    pub fn named(name: &str) -> Option<Self> {
        ELEMENTS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    /// In memory, where no two elements share a byte.
    pub fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    pub fn bits(self) -> u32 {
        ELEMENTS[self as usize].3
    }

    /// Whether it is a string or is narrow. Generated code has only an integer *code* for such an element, which
    /// it can move and convert. It is neither a float nor an integer, and its `Number` is the code.
    pub fn is_coded(self) -> bool {
        self >= Self::String
    }

    /// A float of 8 bits or fewer, or an integer of 4 or 2.
    pub fn is_narrow(self) -> bool {
        self > Self::String
    }

    pub fn is_narrow_float(self) -> bool {
        self >= Self::F8E4M3FN
    }

    /// For a narrow type, the one that holds its values for arithmetic.
    pub fn decoded(self) -> Self {
        match self {
            Self::I4 | Self::I2 => Self::I8,
            Self::U4 | Self::U2 => Self::U8,
            _ if self.is_narrow_float() => Self::F32,
            other => other,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::BF16 | Self::F32 | Self::F64)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    pub fn is_unsigned_integer(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32 | Self::U64)
    }

    pub fn is_integer(self) -> bool {
        self.is_signed_integer() || self.is_unsigned_integer()
    }

    /// The type that upstream dialects use, where the op carries the sign. For a coded type, that of its codes.
    pub fn signless(self) -> Self {
        match self {
            Self::U8 => Self::I8,
            Self::U16 => Self::I16,
            Self::U32 => Self::I32,
            Self::U64 | Self::String => Self::I64,
            _ if self.is_narrow() => Self::I8,
            other => other,
        }
    }

    /// The type that arithmetic is done in.
    pub fn widened(self) -> Self {
        if matches!(self, Self::F16 | Self::BF16) { Self::F32 } else { self }
    }

    /// The least and greatest values, which for floats are the infinities.
    pub fn range(self) -> (Number, Number) {
        let unused = 64 - self.bits();
        if self.is_float() {
            (Number::Float(f64::NEG_INFINITY), Number::Float(f64::INFINITY))
        } else if self.decoded().is_signed_integer() {
            (Number::Int(i64::MIN >> unused), Number::Int(i64::MAX >> unused))
        } else {
            (Number::Int(0), Number::Int((u64::MAX >> unused) as i64))
        }
    }

    pub fn of(ty: Type) -> Option<Self> {
        match ty.kind() {
            TypeKind::Integer(bits, signedness) => ELEMENTS.iter().map(|row| row.0).find(|element| {
                element.bits() == bits
                    && (element.decoded().is_integer() || *element == Self::Bool)
                    && element.decoded().is_unsigned_integer() == (signedness == Signedness::Unsigned)
            }),
            TypeKind::Float(kind) => FLOATS.iter().find(|row| row.1 == kind).map(|row| row.0),
            TypeKind::Other if ty.is_opaque(STRING_TYPE.0, STRING_TYPE.1) => Some(Self::String),
            _ => None,
        }
    }

    /// As `of`, for what scalar ops compute with: an `index` is an i64, and there are no coded types.
    pub fn of_scalar(ty: Type) -> Option<Self> {
        if ty.kind() == TypeKind::Index {
            Some(Self::I64)
        } else {
            Self::of(ty).filter(|element| !element.is_coded())
        }
    }

    pub fn ty(self, context: Context) -> Type {
        match FLOATS.iter().find(|row| row.0 == self) {
            Some(&(_, kind)) => context.float_type(kind),
            _ if self == Self::String => context.opaque_type(STRING_TYPE.0, STRING_TYPE.1),
            _ if self.decoded().is_unsigned_integer() => {
                context.integer_type(self.bits(), Signedness::Unsigned)
            }
            _ => context.integer_type(self.bits(), Signedness::Signless),
        }
    }

    /// Rounds or wraps a number to this type.
    pub fn fit(self, number: Number) -> Number {
        let unused = 64 - self.bits();
        match self {
            Self::F16 => Number::Float(f16::from_f64(number.as_f64()).to_f64()),
            Self::BF16 => Number::Float(bf16::from_f64(number.as_f64()).to_f64()),
            Self::F32 => Number::Float(f64::from(number.as_f64() as f32)),
            Self::F64 => Number::Float(number.as_f64()),
            _ if self.is_signed_integer() => Number::Int(number.as_i64() << unused >> unused),
            _ => Number::Int(((number.as_i64() as u64) << unused >> unused) as i64),
        }
    }

    /// Reads one little-endian element from the start of `bytes`.
    pub fn decode(self, bytes: &[u8]) -> Number {
        let mut word = [0; 8];
        word[..self.bytes()].copy_from_slice(&bytes[..self.bytes()]);
        let bits = u64::from_le_bytes(word);
        match self {
            Self::Bool => Number::Int((bits != 0).into()),
            Self::F16 => Number::Float(f16::from_bits(bits as u16).to_f64()),
            Self::BF16 => Number::Float(bf16::from_bits(bits as u16).to_f64()),
            Self::F32 => Number::Float(f32::from_bits(bits as u32).into()),
            Self::F64 => Number::Float(f64::from_bits(bits)),
            _ => self.fit(Number::Int(bits as i64)),
        }
    }

    /// Appends one little-endian element.
    pub fn encode(self, number: Number, bytes: &mut Vec<u8>) {
        let bits = match self {
            Self::F16 => f16::from_f64(number.as_f64()).to_bits().into(),
            Self::BF16 => bf16::from_f64(number.as_f64()).to_bits().into(),
            Self::F32 => (number.as_f64() as f32).to_bits().into(),
            Self::F64 => number.as_f64().to_bits(),
            _ => self.fit(number).as_i64() as u64,
        };
        bytes.extend_from_slice(&bits.to_le_bytes()[..self.bytes()]);
    }

    /// Not for a coded type.
    pub fn attribute(self, context: Context, number: Number) -> Attribute {
        let ty = self.ty(context);
        if self.is_float() { ty.float(number.as_f64()) } else { ty.integer(self.fit(number).as_i64()) }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ELEMENTS[*self as usize].1)
    }
}

/// Compared and hashed by its bits, so that NaN equals itself and the two zeros differ.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    /// Also a bool, as 0 or 1, and the bits of a `u64`.
    Int(i64),
    Float(f64),
}

impl Number {
    pub fn as_i64(self) -> i64 {
        match self {
            Self::Int(value) => value,
            Self::Float(value) => value as i64,
        }
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    fn identity(self) -> (bool, u64) {
        match self {
            Self::Int(value) => (false, value as u64),
            Self::Float(value) => (true, value.to_bits()),
        }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Number {}

impl std::hash::Hash for Number {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

/// A ranked tensor type of a known element. `None` is a dynamic size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TensorType {
    pub element: Element,
    pub shape: Vec<Option<i64>>,
}

impl TensorType {
    pub fn of(ty: Type) -> Option<Self> {
        let TypeKind::Tensor { element, shape } = ty.kind() else { return None };
        Some(Self { element: Element::of(element)?, shape: shape? })
    }

    /// What a caller passes for an input or output of this type. A scalar is a tensor of rank 0.
    pub fn of_port(ty: Type) -> Option<Self> {
        Self::of(ty).or_else(|| Some(Self { element: Element::of_scalar(ty)?, shape: Vec::new() }))
    }

    pub fn ty(&self, context: Context) -> Type {
        self.element.ty(context).tensor(self.shape.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_declaration_order() {
        assert!(ELEMENTS.iter().enumerate().all(|(position, row)| row.0 as usize == position));
    }

    #[test]
    fn integers_wrap_by_their_sign() {
        assert_eq!(Element::I8.fit(Number::Int(200)), Number::Int(-56));
        assert_eq!(Element::U8.fit(Number::Int(-1)), Number::Int(255));
        assert_eq!(Element::U16.range(), (Number::Int(0), Number::Int(65535)));
    }
}
