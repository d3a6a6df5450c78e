//! The scalar ops of `arith` and `math` that formulas use, and their values at compile time.

use super::{Element, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::Less, Self::LessOrEqual, Self::Greater, Self::GreaterOrEqual];

    fn holds<T: PartialOrd>(self, a: T, b: T) -> Number {
        Number::Int([a == b, a != b, a < b, a <= b, a > b, a >= b][self as usize].into())
    }
}

macro_rules! opcodes {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Opcode {
            CompareSigned(Comparison),
            CompareUnsigned(Comparison),
            /// Only `NotEqual` holds for a NaN.
            CompareFloat(Comparison),
            /// Any other predicate of `arith.cmpf`, by MLIR's number.
            CompareFloatBy(u8),
            $($variant,)*
        }

        impl Opcode {
            pub fn name(self) -> &'static str {
                match self {
                    Self::CompareSigned(_) | Self::CompareUnsigned(_) => "arith.cmpi",
                    Self::CompareFloat(_) | Self::CompareFloatBy(_) => "arith.cmpf",
                    $(Self::$variant => $name,)*
                }
            }

            fn plain(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

opcodes! {
    AddF "arith.addf", SubF "arith.subf", MulF "arith.mulf", DivF "arith.divf", RemF "arith.remf",
    NegF "arith.negf", MinF "arith.minimumf", MaxF "arith.maximumf",
    AddI "arith.addi", SubI "arith.subi", MulI "arith.muli",
    DivS "arith.divsi", DivU "arith.divui", RemS "arith.remsi", RemU "arith.remui",
    MinS "arith.minsi", MinU "arith.minui", MaxS "arith.maxsi", MaxU "arith.maxui",
    And "arith.andi", Or "arith.ori", Xor "arith.xori",
    ShiftLeft "arith.shli", ShiftRightS "arith.shrsi", ShiftRightU "arith.shrui",
    Select "arith.select", Bitcast "arith.bitcast",
    ExtendS "arith.extsi", ExtendU "arith.extui", Truncate "arith.trunci",
    ExtendF "arith.extf", TruncateF "arith.truncf",
    SignedToFloat "arith.sitofp", UnsignedToFloat "arith.uitofp",
    FloatToSigned "arith.fptosi", FloatToUnsigned "arith.fptoui",
    Abs "math.absf", Sqrt "math.sqrt", Pow "math.powf", Fma "math.fma", CopySign "math.copysign",
    Floor "math.floor", Ceil "math.ceil", RoundEven "math.roundeven",
    Exp "math.exp", ExpM1 "math.expm1", Log "math.log", Log1p "math.log1p", Erf "math.erf",
    Sin "math.sin", Cos "math.cos", Tan "math.tan", Asin "math.asin", Acos "math.acos", Atan "math.atan",
    Sinh "math.sinh", Cosh "math.cosh", Tanh "math.tanh", Asinh "math.asinh", Acosh "math.acosh", Atanh "math.atanh",
    // Between f32 and the i16 codes of DLFloat16.
    Encode "stickler.encode", EncodeSaturating "stickler.encode_saturating", Decode "stickler.decode",
    // No op of ONNX lowers to these, but other tools' linalg has them.
    MinNumF "arith.minnumf", MaxNumF "arith.maxnumf",
    FloorDivS "arith.floordivsi", CeilDivS "arith.ceildivsi", CeilDivU "arith.ceildivui",
    AbsI "math.absi", LeadingZeros "math.ctlz", TrailingZeros "math.cttz", CountOnes "math.ctpop",
    Round "math.round", RoundToZero "math.trunc", IsNan "math.isnan", IsFinite "math.isfinite",
    Rsqrt "math.rsqrt", Cbrt "math.cbrt", Exp2 "math.exp2", Log2 "math.log2", Log10 "math.log10",
    Erfc "math.erfc", Atan2 "math.atan2",
}

impl Opcode {
    pub fn from_op(name: &str, predicate: Option<i64>) -> Option<Self> {
        let comparisons = Comparison::ALL
            .into_iter()
            .flat_map(|how| [Self::CompareSigned(how), Self::CompareUnsigned(how), Self::CompareFloat(how)])
            .chain((0..16).map(Self::CompareFloatBy));
        Self::plain(name).or_else(|| {
            comparisons.into_iter().find(|opcode| opcode.name() == name && opcode.predicate() == predicate)
        })
    }

    /// MLIR's number for a comparison.
    pub fn predicate(self) -> Option<i64> {
        match self {
            Self::CompareSigned(how) => Some([0, 1, 2, 3, 4, 5][how as usize]),
            Self::CompareUnsigned(how) => Some([0, 1, 6, 7, 8, 9][how as usize]),
            Self::CompareFloat(how) => Some([1, 13, 4, 5, 2, 3][how as usize]),
            Self::CompareFloatBy(predicate) => Some(predicate.into()),
            _ => None,
        }
    }

    /// Whether it converts to a wider type of the same kind, and so loses nothing.
    pub fn is_widening(self) -> bool {
        matches!(self, Self::ExtendF | Self::ExtendS | Self::ExtendU)
    }

    /// Whether it helps to make a number of a stored element, its first operand: it converts that, or picks
    /// some of its bits.
    pub fn is_decoding(self) -> bool {
        self.is_widening()
            || matches!(self, Self::SignedToFloat | Self::UnsignedToFloat | Self::And | Self::ShiftRightU)
    }

    /// For a conversion to or from DLFloat16, the types of its operand and of its result.
    pub fn dlfloat16_types(self) -> Option<[Element; 2]> {
        match self {
            Self::Encode | Self::EncodeSaturating => Some([Element::F32, Element::I16]),
            Self::Decode => Some([Element::I16, Element::F32]),
            _ => None,
        }
    }

    /// For an integer division or remainder, whether it is signed.
    pub fn division_sign(self) -> Option<bool> {
        match self {
            Self::DivS | Self::RemS | Self::FloorDivS | Self::CeilDivS => Some(true),
            Self::DivU | Self::RemU | Self::CeilDivU => Some(false),
            _ => None,
        }
    }

    /// The value that a reduction by this opcode starts from.
    pub fn identity(self, element: Element) -> Option<Number> {
        Some(element.fit(match self {
            Self::AddF | Self::AddI | Self::MaxU | Self::Or | Self::Xor => Number::Int(0),
            Self::MinNumF | Self::MaxNumF => Number::Float(f64::NAN),
            Self::MulF | Self::MulI => Number::Int(1),
            Self::MaxF | Self::MaxS => element.range().0,
            Self::MinF | Self::MinS => element.range().1,
            Self::MinU | Self::And => Number::Int(-1),
            _ => return None,
        }))
    }

    /// `from` is the signless type of the first operand. `None` where the op is undefined, or is left to run time.
    pub fn evaluate(self, operands: &[Number], from: Element, to: Element) -> Option<Number> {
        let float = |n: usize| operands[n].as_f64();
        let signed =
            |n: usize| if from == Element::Bool { -operands[n].as_i64() } else { operands[n].as_i64() };
        let unsigned = |n: usize| signed(n) as u64 & (u64::MAX >> (64 - from.bits()));
        let of_float = |function: fn(f64) -> f64| Number::Float(function(float(0)));
        let of_unsigned = |value: u64| Number::Int(value as i64);
        let distance = || u32::try_from(unsigned(1)).ok().filter(|&bits| bits < from.bits());
        let either = |first: bool| if first || float(0).is_nan() { operands[0] } else { operands[1] };
        Some(to.fit(match self {
            Self::CompareSigned(how) => how.holds(signed(0), signed(1)),
            Self::CompareUnsigned(how) => how.holds(unsigned(0), unsigned(1)),
            Self::CompareFloat(how) => how.holds(float(0), float(1)),
            Self::AddF => (float(0) + float(1)).into(),
            Self::SubF => (float(0) - float(1)).into(),
            Self::MulF => (float(0) * float(1)).into(),
            Self::DivF => (float(0) / float(1)).into(),
            Self::RemF => (float(0) % float(1)).into(),
            Self::NegF => (-float(0)).into(),
            Self::MinF => either(float(0) < float(1)),
            Self::MaxF => either(float(0) > float(1)),
            Self::AddI => signed(0).wrapping_add(signed(1)).into(),
            Self::SubI => signed(0).wrapping_sub(signed(1)).into(),
            Self::MulI => signed(0).wrapping_mul(signed(1)).into(),
            Self::DivS => signed(0).checked_div(signed(1))?.into(),
            Self::DivU => of_unsigned(unsigned(0).checked_div(unsigned(1))?),
            Self::RemS => signed(0).checked_rem(signed(1))?.into(),
            Self::RemU => of_unsigned(unsigned(0).checked_rem(unsigned(1))?),
            Self::MinS => signed(0).min(signed(1)).into(),
            Self::MinU => of_unsigned(unsigned(0).min(unsigned(1))),
            Self::MaxS => signed(0).max(signed(1)).into(),
            Self::MaxU => of_unsigned(unsigned(0).max(unsigned(1))),
            Self::And => (signed(0) & signed(1)).into(),
            Self::Or => (signed(0) | signed(1)).into(),
            Self::Xor => (signed(0) ^ signed(1)).into(),
            Self::ShiftLeft => (signed(0) << distance()?).into(),
            Self::ShiftRightS => (signed(0) >> distance()?).into(),
            Self::ShiftRightU => of_unsigned(unsigned(0) >> distance()?),
            Self::Select => operands[if signed(0) != 0 { 1 } else { 2 }],
            Self::Bitcast => {
                let mut bytes = Vec::new();
                from.encode(operands[0], &mut bytes);
                to.decode(&bytes)
            }
            Self::ExtendU => of_unsigned(unsigned(0)),
            Self::ExtendS | Self::SignedToFloat => signed(0).into(),
            Self::Truncate | Self::ExtendF | Self::TruncateF | Self::FloatToSigned => operands[0],
            Self::UnsignedToFloat => (unsigned(0) as f64).into(),
            Self::FloatToUnsigned => of_unsigned(float(0) as u64),
            Self::Pow => libm::pow(float(0), float(1)).into(),
            Self::Fma => float(0).mul_add(float(1), float(2)).into(),
            Self::CopySign => float(0).copysign(float(1)).into(),
            Self::Abs => of_float(f64::abs),
            Self::Sqrt => of_float(f64::sqrt),
            Self::Floor => of_float(f64::floor),
            Self::Ceil => of_float(f64::ceil),
            Self::RoundEven => of_float(f64::round_ties_even),
            Self::Exp => of_float(libm::exp),
            Self::ExpM1 => of_float(libm::expm1),
            Self::Log => of_float(libm::log),
            Self::Log1p => of_float(libm::log1p),
            Self::Erf => of_float(libm::erf),
            Self::Sin => of_float(libm::sin),
            Self::Cos => of_float(libm::cos),
            Self::Tan => of_float(libm::tan),
            Self::Asin => of_float(libm::asin),
            Self::Acos => of_float(libm::acos),
            Self::Atan => of_float(libm::atan),
            Self::Sinh => of_float(libm::sinh),
            Self::Cosh => of_float(libm::cosh),
            Self::Tanh => of_float(libm::tanh),
            Self::Asinh => of_float(libm::asinh),
            Self::Acosh => of_float(libm::acosh),
            Self::Atanh => of_float(libm::atanh),
            _ => return None,
        }))
    }
}
