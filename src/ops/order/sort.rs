//! A stable argsort of each of several independent lists, called lanes. Keys are `[lane, item]`, and an
//! *order*, `[lane, place]`, has the index of the item at each place.
//!
//! Keys first become *codes*: unsigned integers that ascend in the wanted order. Long lanes are sorted by one
//! digit of those at a time, which takes linear time. In short ones, each item counts those before it.

use crate::error::{Result, unsupported};
use crate::ir::{Dim, Element, Opcode, Scalar};
use crate::ops::reduce::running_counts;
use crate::ops::{Reduction, Store, Tensor, TensorBuilder};

/// Up to here, comparing all pairs in vectors is quicker than going through the digits.
const LONGEST_COUNTED: i64 = 256;
/// The bits of a digit. Wide ones save passes, but their larger table of counts needs a long lane to pay.
const DIGIT_BITS: [i64; 2] = [8, 11];
const LONGEST_FOR_NARROW_DIGITS: i64 = 4096;

pub(super) struct Codes {
    values: Tensor,
    /// How many of the low bits may be set.
    bits: Dim,
}

impl Codes {
    /// NaN is the greatest number, and -0 equals 0.
    pub fn of(b: &TensorBuilder, keys: &Tensor, is_descending: bool) -> Result<Self> {
        if keys.element.is_coded() {
            return Err(unsupported!("ordering elements of type {} is not supported", keys.element));
        }
        let bits = i64::from(keys.element.widened().bits());
        let element = if bits > 32 { Element::U64 } else { Element::U32 };
        let (sign, all) = (1 << (bits - 1), (u64::MAX >> (64 - bits)) as i64);
        let values = b.map([keys], element, |[key]| {
            let code = match key.element {
                float if float.is_float() => {
                    let pattern = key.eq(0).select(key.like(0), key).bitcast(element);
                    key.eq(key).select(key.lt(0).select(!pattern, pattern | sign), all)
                }
                integer if integer.is_signed_integer() => (key.cast(element) ^ sign) & all,
                _ => key.cast(element),
            };
            if is_descending { code ^ all } else { code }
        })?;
        Ok(Self { values, bits: bits.into() })
    }

    /// For keys that are positions in a list of `count`, ascending.
    pub fn of_positions(b: &TensorBuilder, keys: &Tensor, count: &Dim) -> Result<Self> {
        let bytes = (0..6).fold(Dim::ZERO, |bytes, byte| bytes + Dim::from(1 << (8 * byte)).less_than(count));
        Ok(Self { values: b.cast(keys, Element::U64)?, bits: b.abbreviate(&(bytes * 8)) })
    }

    pub fn order(&self, b: &TensorBuilder) -> Result<Tensor> {
        if self.values.count().is(0) {
            return unsorted(b, &self.values.shape);
        }
        let is_long = Dim::from(LONGEST_COUNTED).less_than(&self.values.shape[1]);
        b.either(&is_long, |is_long| if is_long { self.by_digits(b) } else { self.by_counting(b) })
    }

    /// The order in which equal codes come as they do in `earlier`.
    pub fn reorder(&self, b: &TensorBuilder, earlier: &Tensor) -> Result<Tensor> {
        let arranged = Self { values: pick(b, &self.values, earlier)?, bits: self.bits.clone() };
        pick(b, earlier, &arranged.order(b)?)
    }

    fn by_counting(&self, b: &TensorBuilder) -> Result<Tensor> {
        let (codes, shape) = (&self.values, &self.values.shape);
        let places = b.reduce(shape, &shape[1..], Reduction::Sum, |at| {
            let other = at.reduced()[0];
            let (own, rival) = (at.broadcast(codes), at.load(codes, &[at.index(0), other]));
            let is_earlier = other.cast(Element::I32).lt(at.index(1).cast(Element::I32));
            (rival.lt(own) | (rival.eq(own) & is_earlier)).cast(Element::I32)
        })?;
        b.place(&unsorted(b, shape)?, shape, |at| vec![at.index(0), at.broadcast(&places).cast(Element::I64)])
    }

    /// A radix sort, from the lowest digit up.
    fn by_digits(&self, b: &TensorBuilder) -> Result<Tensor> {
        let shape = &self.values.shape;
        let is_wide = Dim::from(LONGEST_FOR_NARROW_DIGITS).less_than(&shape[1]);
        let by_width = |of: &dyn Fn(i64) -> Dim| {
            let [narrow, wide] = DIGIT_BITS.map(of);
            b.select_extent(&is_wide, &wide, &narrow)
        };
        let (width, radix) = (by_width(&Dim::from), by_width(&|bits| (1 << bits).into()));
        let passes = by_width(&|bits| self.bits.ceil_div(bits));
        let mut sorted = b.repeat(&passes, vec![unsorted(b, shape)?], |pass, order| {
            let digits = b.compute(shape, Element::U32, |at| {
                let code = at.load(&self.values, &[at.index(0), at.broadcast(&order[0])]);
                code.shift(Opcode::ShiftRightU, &(pass * &width)) & &(&radix - 1)
            })?;
            Ok(vec![distribute(b, &order[0], &digits, &radix)?])
        })?;
        Ok(sorted.remove(0))
    }
}

/// Sorts `items` by their `digits`, which are below `radix`.
fn distribute(b: &TensorBuilder, items: &Tensor, digits: &Tensor, radix: &Dim) -> Result<Tensor> {
    let [lanes, length] = items.dims("the items")?;
    // A lane has each digit's count, and then each item's rank among those with its digit. An update stores
    // once in a step, so an item takes two: one to note the count so far, and one to raise it.
    let zeros = b.fill(&[lanes.clone(), radix + length], Element::I64, 0)?;
    let tallies = b.update(&zeros, &[lanes.clone(), length.clone(), 2.into()], |at| {
        let (digit, raises) = (at.load(digits, &at.indices()[..2]).cast(Element::I64), at.index(2));
        Store {
            indices: vec![at.index(0), raises.eq(0).select(at.index(1) + radix, digit)],
            value: at.load_updated(None, &[at.index(0), digit]) + raises,
            guard: None,
        }
    })?;
    let counts = b.narrow(&tallies, 1, &Dim::ZERO, radix)?;
    let starts = b.map([&running_counts(b, &counts)?, &counts], Element::I64, |[end, count]| end - count)?;
    b.place(items, &items.shape, |at| {
        let start = at.load(&starts, &[at.index(0), at.broadcast(digits)]);
        vec![at.index(0), start + at.load(&tallies, &[at.index(0), at.index(1) + radix])]
    })
}

/// The order that leaves each item where it is.
pub(super) fn unsorted(b: &TensorBuilder, shape: &[Dim]) -> Result<Tensor> {
    b.compute(shape, Element::I64, |at| at.index(1))
}

/// Each lane's elements at its own positions.
pub(super) fn pick(b: &TensorBuilder, lanes: &Tensor, positions: &Tensor) -> Result<Tensor> {
    b.compute(&positions.shape, lanes.element, |at| at.load(lanes, &[at.index(0), at.broadcast(positions)]))
}

/// Whether two keys have the same code.
pub(super) fn is_same<'t>(x: Scalar<'t>, y: Scalar<'t>) -> Scalar<'t> {
    x.eq(y) | (x.ne(x) & y.ne(y))
}
