//! DequantizePacked: the blocks of GGUF's formats, as ONNX's docs/DequantizePacked.md lays them out.

use crate::error::{Result, ensure, invalid, unsupported};
use crate::ir::{Constant, Dim, Element, Opcode, Scalar, show_shape};
use crate::ops::{Node, Point, Tensor, TensorBuilder};

struct Format {
    name: &'static str,
    /// Of a block.
    elements: i64,
    bytes: i64,
    /// The f32 at a position in a block.
    decode: for<'a, 't> fn(Block<'a, 't>, Scalar<'t>) -> Scalar<'t>,
}

const fn format(
    name: &'static str,
    [elements, bytes]: [i64; 2],
    decode: for<'a, 't> fn(Block<'a, 't>, Scalar<'t>) -> Scalar<'t>,
) -> Format {
    Format { name, elements, bytes, decode }
}

const FORMATS: [Format; 20] = [
    format("q1_0", [128, 18], |x, n| x.half(0) * float(x.field(2, 1, 1, n) * 2 - 1)),
    format("q2_0", [64, 18], |x, n| x.half(0) * float(x.field(2, 2, 1, n) - 1)),
    format("q4_0", [32, 18], |x, n| x.half(0) * float(x.field(2, 4, 16, n) - 8)),
    format("q4_1", [32, 20], |x, n| x.half(0) * float(x.field(4, 4, 16, n)) + x.half(2)),
    format("q5_0", [32, 22], |x, n| x.half(0) * float(x.field(6, 4, 16, n) + x.field(2, 1, 1, n) * 16 - 16)),
    format("q5_1", [32, 24], |x, n| {
        x.half(0) * float(x.field(8, 4, 16, n) + x.field(4, 1, 1, n) * 16) + x.half(2)
    }),
    format("q8_0", [32, 34], |x, n| x.half(0) * x.signed(n + 2)),
    format("q8_1", [32, 36], |x, n| x.half(0) * x.signed(n + 4)),
    format("q2_k", [256, 84], |x, n| {
        let pair = x.byte(quotient(n, 16));
        x.half(80) * float(pair & 15) * float(x.field(16, 2, 32, n)) - x.half(82) * float(shifted(pair, 4))
    }),
    format("q3_k", [256, 110], |x, n| {
        let scale = x.field(96, 4, 8, quotient(n, 16)) + x.field(104, 2, 4, quotient(n, 16)) * 16 - 32;
        x.half(108) * float(scale) * float(x.field(32, 2, 32, n) + x.field(0, 1, 32, n) * 4 - 4)
    }),
    format("q4_k", [256, 144], |x, n| with_scale_and_minimum(x, n, x.field(16, 4, 32, n))),
    format("q5_k", [256, 176], |x, n| {
        with_scale_and_minimum(x, n, x.field(48, 4, 32, n) + x.field(16, 1, 32, n) * 16)
    }),
    format("q6_k", [256, 210], |x, n| {
        x.half(208)
            * x.signed(quotient(n, 16) + 192)
            * float(x.field(0, 4, 64, n) + x.field(128, 2, 32, n) * 16 - 32)
    }),
    format("q8_k", [256, 292], |x, n| x.word(0, 4).bitcast(Element::F32) * x.signed(n + 4)),
    format("iq4_nl", [32, 18], |x, n| x.half(0) * x.entry(&IQ4_LEVELS, x.field(2, 4, 16, n))),
    format("iq4_xs", [256, 136], |x, n| {
        let scale = x.field(4, 4, 1, quotient(n, 32)) + x.field(2, 2, 1, quotient(n, 32)) * 16 - 32;
        x.half(0) * float(scale) * x.entry(&IQ4_LEVELS, x.field(8, 4, 16, n))
    }),
    format("tq1_0", [256, 54], |x, n| x.half(52) * float(trit(x, n) - 1)),
    format("tq2_0", [256, 66], |x, n| x.half(64) * float(x.field(0, 2, 32, n) - 1)),
    format("mxfp4", [32, 17], |x, n| {
        half_of_e8m0(x.byte(n.like(0))) * x.entry(&TWICE_E2M1, x.field(1, 4, 16, n))
    }),
    format("nvfp4", [64, 36], |x, n| {
        half_of_e4m3(x.byte(quotient(n, 16))) * x.entry(&TWICE_E2M1, x.field(4, 4, 8, n))
    }),
];

/// These look their elements up in large codebooks.
const WITH_CODEBOOKS: [&str; 7] = ["iq1_m", "iq1_s", "iq2_s", "iq2_xs", "iq2_xxs", "iq3_s", "iq3_xxs"];

const IQ4_LEVELS: [i64; 16] = [-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113];
const TWICE_E2M1: [i64; 16] = [0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12];

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let Format { elements, bytes, decode, .. } = *find_format(&node.text("format")?.unwrap_or_default())?;
    let shape: Vec<Dim> = node.ints("shape")?.unwrap_or_default().into_iter().map(Dim::from).collect();
    b.check_shape(&shape)?;
    let has_whole_blocks = shape.last().and_then(Dim::fixed).is_some_and(|last| last % elements == 0);
    ensure!(has_whole_blocks, "shape {} does not end with a multiple of {elements}", show_shape(&shape));
    let element = node.element("output_dtype")?.unwrap_or(Element::F32);
    ensure!(element.is_float(), "attribute 'output_dtype' is {element}, expected a float");

    let (packed, blocks) = (node.input(0)?, Dim::product(&shape).floor_div(elements));
    b.require_shape("the input", packed, &[&blocks * bytes])?;
    let decoded = b.compute(&[blocks, elements.into()], element, |at| {
        decode(Block { at, packed, start: at.index(0) * bytes }, at.index(1))
    })?;
    Ok(vec![b.reshape(&decoded, &shape)?])
}

fn find_format(given: &str) -> Result<&'static Format> {
    let name = given.strip_prefix("gguf:").unwrap_or_default();
    FORMATS.iter().find(|format| format.name == name).ok_or_else(|| match WITH_CODEBOOKS.contains(&name) {
        true => unsupported!("the format {given} is not supported"),
        false => invalid!("attribute 'format' is {given:?}, expected one such as \"gguf:q4_0\""),
    })
}

/// The bytes of one block. The integers that it gives are i32.
#[derive(Clone, Copy)]
struct Block<'a, 't> {
    at: Point<'t>,
    packed: &'a Tensor,
    start: Scalar<'t>,
}

impl<'t> Block<'_, 't> {
    fn byte(self, offset: Scalar<'t>) -> Scalar<'t> {
        self.at.load(self.packed, &[self.start + offset]).cast(Element::I32)
    }

    /// A signed byte, as an f32.
    fn signed(self, offset: Scalar<'t>) -> Scalar<'t> {
        float(self.byte(offset).cast(Element::I8))
    }

    /// Little-endian.
    fn word(self, offset: i64, length: i64) -> Scalar<'t> {
        let bytes = (offset..offset + length).rev().map(|offset| self.byte(self.at.size(offset)));
        bytes.fold(self.at.number(Element::I32, 0), |high, low| high.shift(Opcode::ShiftLeft, 8) | low)
    }

    /// A float16, as an f32.
    fn half(self, offset: i64) -> Scalar<'t> {
        self.word(offset, 2).cast(Element::U16).bitcast(Element::F16).cast(Element::F32)
    }

    /// Number `n` of the fields of `bits` bits from `offset` on. They fill the low bits of a run of `run` bytes
    /// first, then its next bits, and so on, and then the next run.
    fn field(self, offset: i64, bits: i64, run: i64, n: Scalar<'t>) -> Scalar<'t> {
        let [planes, within] = n.split(&run.into());
        let [runs, plane] = planes.split(&(8 / bits).into());
        self.byte(runs * run + within + offset).field(plane, bits)
    }

    /// As an f32.
    fn entry(self, table: &[i64], position: Scalar<'t>) -> Scalar<'t> {
        let table = Constant::new(Element::F32, &[table.len() as i64], table.iter().copied());
        self.at.load(&table.into(), &[position])
    }
}

fn float(integer: Scalar<'_>) -> Scalar<'_> {
    integer.cast(Element::F32)
}

fn quotient(position: Scalar<'_>, size: i64) -> Scalar<'_> {
    position.split(&size.into())[0]
}

fn shifted(integer: Scalar<'_>, bits: i64) -> Scalar<'_> {
    integer.shift(Opcode::ShiftRightU, bits)
}

/// For q4_k and q5_k, whose eight groups each have a scale and a minimum of 6 bits. Those of the last four
/// have their high bits above those of the first four.
fn with_scale_and_minimum<'t>(block: Block<'_, 't>, n: Scalar<'t>, code: Scalar<'t>) -> Scalar<'t> {
    let [later, within] = quotient(n, 32).split(&4.into());
    let [scale, minimum] = [0, 1].map(|which| {
        let first = block.byte(within + (4 + 4 * which));
        let low = block.byte(within + 12).field(n.like(which), 4);
        float(later.eq(0).select(first & 63, low + shifted(first, 6) * 16))
    });
    block.half(0) * scale * float(code) - block.half(2) * minimum
}

/// A byte is a fraction whose digits in base 3 are elements. Runs of 32, 16 and 4 bytes hold 160, 80 and 16.
fn trit<'t>(block: Block<'_, 't>, n: Scalar<'t>) -> Scalar<'t> {
    let choose = |[first, second, third]: [i64; 3]| {
        n.lt(160).select(n.like(first), n.lt(240).select(n.like(second), third))
    };
    let (rest, run) = (n - choose([0, 160, 240]), choose([32, 16, 4]));
    let power = block.entry(&[1, 3, 9, 27, 81], rest / run).cast(Element::I32);
    shifted(((block.byte(choose([0, 32, 48]) + rest % run) * power) & 255) * 3, 8)
}

/// `2^(exponent − 128)`, whose two least values are subnormal.
fn half_of_e8m0(exponent: Scalar<'_>) -> Scalar<'_> {
    let subnormal = (exponent + 1).shift(Opcode::ShiftLeft, 21);
    exponent.lt(2).select(subnormal, (exponent - 1).shift(Opcode::ShiftLeft, 23)).bitcast(Element::F32)
}

/// Its sign is ignored, and its NaN is 0.
fn half_of_e4m3(bits: Scalar<'_>) -> Scalar<'_> {
    let (exponent, mantissa) = (shifted(bits, 3) & 15, bits & 7);
    let steps = exponent.eq(0).select(mantissa * 2, (mantissa + 8).shift(Opcode::ShiftLeft, exponent));
    float(bits.ne(127).select(steps, 0)) * 0.5f64.powi(11)
}
