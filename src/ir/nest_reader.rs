//! Reads back the loop nests that `nest_writer` writes.

use std::collections::HashMap;

use super::{Dim, Element, Formula, LoopNest, NestKind, Number, Opcode, TensorType, Term, TermId};
use crate::error::{Error, Result, unsupported};
use crate::ffi::{AffineIndex, AffineMap, Attribute, AttributeKind, Block, Op, Value};

/// Reads a `linalg.generic`, or `scf.for` loops that update a tensor. Also returns the sources.
/// `size_of` takes integers from outside the nest, and `shape_of` takes tensors.
pub(crate) fn read_nest(
    op: Op,
    size_of: &dyn Fn(Value) -> Dim,
    shape_of: &dyn Fn(Value) -> Result<Vec<Dim>>,
) -> Result<(LoopNest, Vec<Value>)> {
    let mut reader =
        Reader { formula: Formula::default(), sources: Vec::new(), ids: HashMap::new(), size_of };
    let (extents, value, kind) =
        if op.name() == "scf.for" { reader.update(op)? } else { reader.generic(op, shape_of)? };
    Ok((LoopNest { extents, formula: reader.formula, value, kind }, reader.sources))
}

impl LoopNest {
    /// Reads a `linalg.fill` of a constant, whose result has this shape.
    pub fn of_fill(op: Op, shape: Vec<Dim>) -> Result<Self> {
        let (number, element) = filled_with(op).ok_or_else(|| unreadable(op))?;
        let mut formula = Formula::default();
        let value = formula.add(Term::Constant(number), element);
        Ok(Self { extents: shape, formula, value, kind: NestKind::Map })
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

/// The constant that a `linalg.fill` fills its result with.
fn filled_with(fill: Op) -> Option<(Number, Element)> {
    let value = *fill.operands().first().filter(|_| fill.name() == "linalg.fill")?;
    let element = TensorType::of(fill.results().first()?.ty())?.element;
    let number = constant_number(value.producer()?).filter(|_| Element::of(value.ty()) == Some(element))?;
    Some((element.fit(number), element))
}

fn unreadable(op: Op) -> Error {
    unsupported!("this form of {} cannot be compiled", op.name()).at(op.location())
}

/// A block's ops before its terminator, and the one value that it yields.
fn split(op: Op, block: Option<Block>) -> Result<(Vec<Op>, Value)> {
    let mut ops = block.map(Block::ops).unwrap_or_default();
    match ops.pop().map(Op::operands).as_deref() {
        Some(&[yielded]) => Ok((ops, yielded)),
        _ => Err(unreadable(op)),
    }
}

/// The op in the first arm of an `scf.if`, and its condition; or else the op itself.
fn unguarded(op: Op) -> Result<(Op, Option<Value>)> {
    if op.name() != "scf.if" {
        return Ok((op, None));
    }
    match split(op, op.body())?.0.as_slice() {
        &[inner] => Ok((inner, op.operands().pop())),
        _ => Err(unreadable(op)),
    }
}

struct Reader<'a> {
    formula: Formula,
    sources: Vec<Value>,
    ids: HashMap<Value, TermId>,
    size_of: &'a dyn Fn(Value) -> Dim,
}

impl Reader<'_> {
    fn generic(
        &mut self,
        op: Op,
        shape_of: &dyn Fn(Value) -> Result<Vec<Dim>>,
    ) -> Result<(Vec<Dim>, TermId, NestKind)> {
        let as_map =
            |map: Attribute| if let AttributeKind::AffineMap(map) = map.kind() { Some(map) } else { None };
        let maps = op.attribute("indexing_maps").and_then(Attribute::as_array).unwrap_or_default();
        let maps: Vec<AffineMap> =
            maps.into_iter().map(as_map).collect::<Option<_>>().ok_or_else(|| unreadable(op))?;
        let is_in_order = |map: &&AffineMap| {
            map.results.iter().enumerate().all(|(axis, index)| index.as_dim() == Some(axis))
        };
        let output = maps.last().filter(is_in_order).ok_or_else(|| unreadable(op))?;
        let (mut ops, mut yielded) = split(op, op.body())?;
        let arguments = op.body().map(Block::arguments).unwrap_or_default();

        let mut extents = vec![Dim::ZERO; output.dims];
        for (position, (tensor, map)) in op.operands().into_iter().zip(&maps).enumerate() {
            for (index, extent) in map.results.iter().zip(shape_of(tensor)?) {
                index.as_dim().into_iter().for_each(|counter| extents[counter] = extent.clone());
            }
            if position + 1 < maps.len() && arguments[position].is_used() {
                let indices = map.results.iter().map(|index| self.affine(index)).collect();
                let load = Term::Load { source: self.source(tensor), indices, guard: None };
                self.define(op, arguments[position], load)?;
            }
        }

        let mut kind = NestKind::Map;
        if arguments[maps.len() - 1].is_used() {
            let last = ops.pop().filter(|last| last.results() == [yielded]).ok_or_else(|| unreadable(op))?;
            let combiner = Opcode::from_op(last.name(), None).ok_or_else(|| unreadable(last))?;
            let start = op.operands().pop().and_then(Value::producer).and_then(filled_with);
            if start.is_none_or(|(number, element)| combiner.identity(element) != Some(number)) {
                return Err(unsupported!("a reduction must start from a linalg.fill of its identity"));
            }
            yielded = last.operands().pop().ok_or_else(|| unreadable(last))?;
            kind = NestKind::Reduce { combiner, rank: output.results.len() };
        }
        ops.into_iter().try_for_each(|op| self.scalar(op))?;
        Ok((extents, self.id(yielded), kind))
    }

    fn update(&mut self, outermost: Op) -> Result<(Vec<Dim>, TermId, NestKind)> {
        let (mut extents, mut innermost, mut body) = (Vec::new(), outermost, Vec::new());
        while innermost.name() == "scf.for" {
            let arguments = innermost.body().map(Block::arguments).unwrap_or_default();
            let (&[counter, tensor], &[_, end, ..]) = (arguments.as_slice(), innermost.operands().as_slice())
            else {
                return Err(unreadable(innermost));
            };
            self.ids.insert(counter, self.formula.add(Term::Counter(extents.len()), Element::I64));
            extents.push((self.size_of)(end));
            self.sources = vec![tensor];
            body = split(innermost, innermost.body())?.0;
            innermost = body.pop().ok_or_else(|| unreadable(innermost))?;
        }
        body.into_iter().try_for_each(|op| self.scalar(op))?;
        let (store, guard) = unguarded(innermost)?;
        if store.name() != "tensor.insert" {
            return Err(unreadable(store));
        }
        let operands = store.operands();
        let kind =
            NestKind::Update { indices: self.ids(&operands[2..]), guard: guard.map(|guard| self.id(guard)) };
        self.sources[0] = outermost.operands()[3];
        Ok((extents, self.id(operands[0]), kind))
    }

    fn scalar(&mut self, outer: Op) -> Result<()> {
        let (op, guard) = unguarded(outer)?;
        let operands = op.operands();
        let integer = |name| op.attribute(name).and_then(Attribute::as_integer);
        let term = match op.name() {
            "tensor.extract" => Term::Load {
                source: self.source(operands[0]),
                indices: self.ids(&operands[1..]),
                guard: guard.map(|guard| self.id(guard)),
            },
            _ if guard.is_some() => return Err(unreadable(outer)),
            "arith.index_cast" => {
                let same = self.id(operands[0]);
                self.formula[same].clone()
            }
            "linalg.index" => Term::Counter(integer("dim").unwrap_or(0) as usize),
            "arith.constant" => Term::Constant(constant_number(op).ok_or_else(|| unreadable(op))?),
            name => Term::Apply(
                Opcode::from_op(name, integer("predicate")).ok_or_else(|| unreadable(op))?,
                self.ids(&operands),
            ),
        };
        self.define(op, outer.result(), term)
    }

    fn define(&mut self, op: Op, value: Value, term: Term) -> Result<()> {
        let is_index = value.ty() == op.context().index_type();
        let element =
            if is_index { Element::I64 } else { Element::of(value.ty()).ok_or_else(|| unreadable(op))? };
        self.ids.insert(value, self.formula.add(term, element));
        Ok(())
    }

    fn id(&mut self, value: Value) -> TermId {
        match self.ids.get(&value) {
            Some(&id) => id,
            None => self.formula.add(Term::Size((self.size_of)(value)), Element::I64),
        }
    }

    fn ids(&mut self, values: &[Value]) -> Vec<TermId> {
        values.iter().map(|&value| self.id(value)).collect()
    }

    fn source(&mut self, tensor: Value) -> usize {
        self.sources.iter().position(|&source| source == tensor).unwrap_or_else(|| {
            self.sources.push(tensor);
            self.sources.len() - 1
        })
    }

    fn affine(&mut self, index: &AffineIndex) -> TermId {
        let mut add = |term| self.formula.add(term, Element::I64);
        let offset = add(Term::Constant(index.offset.into()));
        index.terms.iter().fold(offset, |sum, &(counter, scale)| {
            let factors = vec![add(Term::Counter(counter)), add(Term::Constant(scale.into()))];
            let product = add(Term::Apply(Opcode::MulI, factors));
            add(Term::Apply(Opcode::AddI, vec![sum, product]))
        })
    }
}
