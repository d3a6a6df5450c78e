//! Runs a loop nest at compile time, on constants and on symbolic sizes.

use std::rc::Rc;

use index_vec::{IndexVec, index_vec};

use super::{Comparison, Constant, Dim, Element, LoopNest, NestKind, Number, Opcode, Term, TermId};

/// Folding takes no more steps than this.
const MOST_STEPS: usize = 1 << 22;
/// A result may be larger than its sources up to this many elements.
const MOST_NEW_ELEMENTS: usize = 1 << 16;
/// Tensors of symbolic sizes are shapes and the like, so they are short.
const MOST_SYMBOLIC_STEPS: usize = 256;

/// What is known of a tensor's elements at compile time.
#[derive(Clone)]
pub(crate) enum Known {
    Constant(Constant),
    /// Integers or bools, in row-major order.
    Sizes(Rc<[Dim]>),
}

impl Constant {
    /// Whether an elementwise formula over this would be folded.
    pub fn is_foldable(&self) -> bool {
        self.count() <= MOST_STEPS
    }
}

#[derive(Clone)]
enum Item {
    Number(Number),
    Size(Dim),
}

impl Item {
    fn from_size(dim: Dim) -> Self {
        dim.fixed().map_or(Self::Size(dim), |value| Self::Number(value.into()))
    }

    fn number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    fn size(&self) -> Option<Dim> {
        match self {
            Self::Number(Number::Int(value)) => Some(Dim::from(*value)),
            Self::Number(Number::Float(_)) => None,
            Self::Size(dim) => Some(dim.clone()),
        }
    }
}

type Source<'a> = (Box<dyn Fn(usize) -> Item + 'a>, Vec<i64>);

impl LoopNest {
    /// The result, of type `element`, unless that is costly or needs run-time data. `sources` are
    /// what is known of each, with its shape.
    pub fn evaluate(&self, element: Element, sources: &[(&Known, &[Dim])]) -> Option<Known> {
        let shape = Dim::all_fixed(self.shape())?;
        let terms = self.live_terms();
        if let (NestKind::Map, Some(number)) = (&self.kind, self.formula.constant(self.value)) {
            return Some(Known::Constant(Constant::new(element, &shape, [number])));
        }
        if let Some(sums) = self.sum_bytes(element, sources) {
            return Some(Known::Constant(sums));
        }
        let extents = Dim::all_fixed(&self.extents)?;
        let steps = count(&extents)?;
        let is_symbolic = sources.iter().any(|source| matches!(source.0, Known::Sizes(_)))
            || terms.iter().any(|&id| matches!(self.formula[id], Term::Size(_)));
        let stored = |source: &(&Known, _)| {
            if let Known::Constant(data) = source.0 { data.bytes().len() / data.element.bytes() } else { 0 }
        };
        if matches!(self.kind, NestKind::Update { .. } | NestKind::Place { .. })
            || steps > if is_symbolic { MOST_SYMBOLIC_STEPS } else { MOST_STEPS }
            || count(&shape)? > sources.iter().map(stored).sum::<usize>().max(MOST_NEW_ELEMENTS)
        {
            return None;
        }

        let sources: Vec<Source<'_>> = sources
            .iter()
            .map(|&(known, shape)| Some((reader(known), Dim::all_fixed(shape)?)))
            .collect::<Option<_>>()?;
        let mut evaluator = Evaluator {
            nest: self,
            sources,
            counters: vec![0; extents.len()],
            items: index_vec![Item::Number(0.into()); self.value.index() + 1],
        };
        let reduced = count(&extents[shape.len()..])?;
        let results = (0..count(&shape)?).map(|_| match self.kind {
            NestKind::Reduce { combiner, .. } => {
                // A long sum in f32 would round its later terms away.
                let wide = if combiner == Opcode::AddF { Element::F64 } else { self.element() };
                (0..reduced).try_fold(Item::Number(combiner.identity(wide)?), |total, _| {
                    apply(combiner, &[&total, &evaluator.step(&terms, &extents)?], wide, wide)
                })
            }
            _ => evaluator.step(&terms, &extents),
        });
        if is_symbolic {
            let items: Vec<Item> = results.collect::<Option<_>>()?;
            return match items.iter().map(Item::number).collect::<Option<Vec<_>>>() {
                Some(numbers) => Some(Known::Constant(Constant::new(element, &shape, numbers))),
                None => items.iter().map(Item::size).collect::<Option<_>>().map(Known::Sizes),
            };
        }
        let mut bytes = Vec::new();
        for item in results {
            element.encode(item?.number()?, &mut bytes);
        }
        Constant::from_bytes(element, &shape, bytes.into()).map(Known::Constant)
    }
}

fn count(extents: &[i64]) -> Option<usize> {
    extents.iter().try_fold(1usize, |count, &extent| count.checked_mul(usize::try_from(extent).ok()?))
}

fn reader(known: &Known) -> Box<dyn Fn(usize) -> Item + '_> {
    match known {
        Known::Constant(constant) => {
            let (read, signless) = (constant.reader(), constant.element.signless());
            Box::new(move |position| Item::Number(signless.fit(read(position))))
        }
        Known::Sizes(dims) => Box::new(|position| Item::from_size(dims[position].clone())),
    }
}

struct Evaluator<'a> {
    nest: &'a LoopNest,
    sources: Vec<Source<'a>>,
    counters: Vec<i64>,
    items: IndexVec<TermId, Item>,
}

impl Evaluator<'_> {
    /// The value at the current counters, which then advance.
    fn step(&mut self, terms: &[TermId], extents: &[i64]) -> Option<Item> {
        for &id in terms {
            self.items[id] = self.term(id)?;
        }
        for (counter, &extent) in self.counters.iter_mut().zip(extents).rev() {
            *counter += 1;
            if *counter < extent {
                break;
            }
            *counter = 0;
        }
        Some(self.items[self.nest.value].clone())
    }

    fn term(&self, id: TermId) -> Option<Item> {
        let formula = &self.nest.formula;
        let integer = |id: TermId| self.items[id].number().map(Number::as_i64);
        match &formula[id] {
            Term::Constant(number) => Some(Item::Number(*number)),
            Term::Counter(position) => Some(Item::Number(self.counters[*position].into())),
            Term::Size(dim) => Some(Item::Size(dim.clone())),
            Term::Apply(opcode, operands) => {
                let items: [&Item; 3] =
                    std::array::from_fn(|n| &self.items[operands[n.min(operands.len() - 1)]]);
                apply(*opcode, &items[..operands.len()], formula.element(operands[0]), formula.element(id))
            }
            Term::Load { guard: Some(guard), .. } if integer(*guard)? == 0 => {
                Some(Item::Number(formula.element(id).fit(0.into())))
            }
            Term::Load { source, indices, .. } => {
                let (read, shape) = &self.sources[*source];
                let position = indices.iter().zip(shape).try_fold(0, |position, (&index, &extent)| {
                    integer(index)
                        .filter(|index| (0..extent).contains(index))
                        .map(|index| position * extent + index)
                })?;
                Some(read(position as usize))
            }
        }
    }
}

fn apply(opcode: Opcode, operands: &[&Item], from: Element, to: Element) -> Option<Item> {
    if operands.iter().all(|item| item.number().is_some()) {
        let numbers: [Number; 3] =
            std::array::from_fn(|n| operands.get(n).and_then(|item| item.number()).unwrap_or(0.into()));
        return opcode.evaluate(&numbers, from, to).map(Item::Number);
    }
    let dims: Vec<Dim> = operands.iter().map(|item| item.size()).collect::<Option<_>>()?;
    // Sizes are taken to fit 32 bits, as exporters that cast them assume.
    let holds_sizes = |element| matches!(element, Element::I64 | Element::I32 | Element::Bool);
    let are_natural = dims.iter().all(|dim| dim.bounds().0 >= 0);
    Some(Item::from_size(match (opcode, dims.as_slice()) {
        _ if !holds_sizes(from) || !holds_sizes(to) => return None,
        (Opcode::AddI, [a, b]) => a + b,
        (Opcode::SubI, [a, b]) => a - b,
        (Opcode::MulI, [a, b]) => a * b,
        (Opcode::DivS, [a, b]) if are_natural => a.floor_div(b),
        (Opcode::RemS, [a, b]) if are_natural => a - a.floor_div(b) * b,
        (Opcode::MinS, [a, b]) => a.least(b),
        (Opcode::MaxS, [a, b]) => a.greatest(b),
        (Opcode::And, [a, b]) if to == Element::Bool => a.least(b),
        (Opcode::Or, [a, b]) if to == Element::Bool => a.greatest(b),
        (Opcode::Xor, [a, b]) if to == Element::Bool => Dim::ONE - a.equals(b),
        (Opcode::Select, [condition, a, b]) => condition.select(a, b),
        (Opcode::ExtendS | Opcode::Truncate, [a]) => a.clone(),
        (Opcode::ExtendU, [a]) if are_natural => a.clone(),
        (Opcode::CompareSigned(how), [a, b]) => match how {
            Comparison::Equal => a.equals(b),
            Comparison::NotEqual => Dim::ONE - a.equals(b),
            Comparison::Less => a.less_than(b),
            Comparison::LessOrEqual => Dim::ONE - b.less_than(a),
            Comparison::Greater => b.less_than(a),
            Comparison::GreaterOrEqual => Dim::ONE - a.less_than(b),
        },
        _ => return None,
    }))
}
