//! A Gelu that an exporter wrote as several nodes, run as one call of zDNN's.
//!
//! Exporters order the factors in many ways. So the nodes are not matched one by one: they are multiplied out,
//! as polynomials in the input `x` and in the result `t` of the Erf or Tanh, and those are compared with Gelu's.

use std::collections::{BTreeMap, HashSet};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use itertools::Itertools;

use super::elementwise::{any_arrangement, shared_arrangement};
use super::graph::{Lookup, is};
use crate::error::{Result, bug};
use crate::ffi::{Op, Value};
use crate::ir::Element;
use crate::nnpa::level::Level;
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::standard_name;

/// On either side of the Erf or Tanh.
const MOST_STEPS: usize = 7;
/// Constants in float16 have three digits.
const TOLERANCE: f64 = 1e-3;
const TANH_SCALE: f64 = FRAC_2_SQRT_PI * FRAC_1_SQRT_2;

/// The coefficient of each product of a power of `x` and a power of `t`.
type Polynomial = BTreeMap<(u32, u32), f64>;

const ERF_ARGUMENT: &[((u32, u32), f64)] = &[((1, 0), FRAC_1_SQRT_2)];
const TANH_ARGUMENT: &[((u32, u32), f64)] = &[((1, 0), TANH_SCALE), ((3, 0), TANH_SCALE * 0.044715)];
const GELU: &[((u32, u32), f64)] = &[((1, 0), 0.5), ((1, 1), 0.5)];

pub(crate) struct SpelledGelu {
    input: Value,
    /// Each comes after its operands. Only the last one's result is used elsewhere.
    pub nodes: Vec<Op>,
}

impl SpelledGelu {
    /// The Gelu that `core` is the Erf or Tanh of, if there is one and NNPA takes it.
    pub fn around(core: Op, tensor: Lookup<'_>, level: Level) -> Option<Self> {
        let wanted = match standard_name(core.name()) {
            "Erf" if level >= Level::Z17 => ERF_ARGUMENT,
            "Tanh" if level >= Level::Z17 => TANH_ARGUMENT,
            _ => return None,
        };
        let (&[argument], &[curve]) = (&core.operands()[..], &core.results()[..]) else { return None };
        let is_computed = |value: &Value| !tensor(*value).is_some_and(|known| known.is_constant());
        let earlier = |value: &Value| value.producer()?.operands().into_iter().rfind(is_computed);
        let later = |value: &Value| value.only_user()?.results().first().copied();
        std::iter::successors(Some(argument), earlier).take(MOST_STEPS).find_map(|input| {
            let mut ends = std::iter::successors(later(&curve), later).take(MOST_STEPS);
            ends.find_map(|end| {
                let mut algebra = Algebra { input, core, tensor, nodes: Vec::new() };
                let is_gelu = is_close(&algebra.of(argument, MOST_STEPS)?, wanted) && {
                    algebra.nodes.push(core);
                    is_close(&algebra.of(end, MOST_STEPS)?, GELU)
                };
                let found = Self { input, nodes: algebra.nodes.into_iter().unique().collect() };
                (is_gelu && found.is_private()).then_some(found)
            })
        })
    }

    fn is_private(&self) -> bool {
        let members: HashSet<Op> = self.nodes.iter().copied().collect();
        let inner = &self.nodes[..self.nodes.len() - 1];
        self.nodes.iter().map(|op| op.block()).all_equal()
            && inner.iter().flat_map(|op| op.result().users()).all(|user| members.contains(&user))
    }

    /// Whether NNPA takes its input.
    pub fn fits(&self, tensor: Lookup<'_>, level: Level) -> bool {
        tensor(self.input).is_some_and(|input| {
            matches!(input.element, Element::F32 | Element::F16)
                && (1..=4).contains(&input.rank())
                && any_arrangement(&input.shape, level).is_ok()
        })
    }

    /// `step` begins at the first node.
    pub(in crate::nnpa) fn write(&self, step: &mut NnpaStep<'_>) -> Result<NnpaValue> {
        self.nodes[1..].iter().for_each(|&op| step.absorb(op));
        let input = step.value(self.input).ok_or_else(|| bug!("a Gelu's input is not computed yet"))?;
        let arrangement = shared_arrangement(step, &[&input], &input.shape);
        let x = step.sticks(&input, &arrangement)?;
        Ok(NnpaValue::in_sticks(&input.shape, arrangement, step.call("gelu").sticks(&x).gives(&x.shape)))
    }
}

struct Algebra<'a> {
    input: Value,
    core: Op,
    tensor: Lookup<'a>,
    /// Those that were multiplied out, each after its operands.
    nodes: Vec<Op>,
}

impl Algebra<'_> {
    fn of(&mut self, value: Value, depth: usize) -> Option<Polynomial> {
        if value == self.input {
            return Some([((1, 0), 1.0)].into());
        }
        let op = value.producer()?;
        if op == self.core {
            return Some([((0, 1), 1.0)].into());
        }
        if is(op, "Constant") {
            // With more axes, it could add some to the result.
            let constant =
                (self.tensor)(value).filter(|constant| constant.count().is(1) && constant.rank() <= 1)?;
            return Some([((0, 0), constant.splat()?.as_f64())].into());
        }
        let name =
            Some(standard_name(op.name())).filter(|name| ["Add", "Div", "Mul", "Pow"].contains(name))?;
        let [left, right] = op.operands()[..] else { return None };
        let (left, right) = (self.of(left, depth.checked_sub(1)?)?, self.of(right, depth - 1)?);
        self.nodes.push(op);
        let number = right.get(&(0, 0)).filter(|_| right.len() == 1).copied();
        match (name, number) {
            ("Add", _) => Some(sum(left.into_iter().chain(right))),
            ("Mul", _) => Some(product(&left, &right)),
            ("Div", Some(divisor)) => Some(product(&left, &[((0, 0), divisor.recip())].into())),
            ("Pow", Some(2.0)) => Some(product(&left, &left)),
            ("Pow", Some(3.0)) => Some(product(&product(&left, &left), &left)),
            _ => None,
        }
        .filter(|found| found.keys().all(|&(of_x, of_t)| of_x <= 3 && of_t <= 1))
    }
}

fn sum(terms: impl Iterator<Item = ((u32, u32), f64)>) -> Polynomial {
    terms.into_grouping_map().sum().into_iter().collect()
}

fn product(left: &Polynomial, right: &Polynomial) -> Polynomial {
    sum(left.iter().cartesian_product(right).map(|((a, x), (b, y))| ((a.0 + b.0, a.1 + b.1), x * y)))
}

fn is_close(found: &Polynomial, wanted: &[((u32, u32), f64)]) -> bool {
    let has = |(powers, factor): &((u32, u32), f64)| {
        found.get(powers).is_some_and(|own| (own / factor - 1.0).abs() < TOLERANCE)
    };
    found.len() == wanted.len() && wanted.iter().all(has)
}
