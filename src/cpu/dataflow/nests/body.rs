//! Reads scalar ops into the formula of a nest.

use std::collections::HashMap;

use crate::cpu::dataflow::Origin;
use crate::cpu::dataflow::reader::Reader;
use crate::cpu::ids::TensorId;
use crate::error::{Error, Result, unsupported};
use crate::ffi::{Attribute, Block, Division, IndexExpr, IndexMap, Op, Value};
use crate::ir::{Dim, Element, Number, Opcode, Scalar, Tape, Term, constant_number};

pub(super) struct Body<'r, 't> {
    pub reader: &'r mut Reader,
    pub tape: &'t Tape,
    pub sources: Vec<TensorId>,
    /// How many of the first sources are tensors that the op writes. Loads of an operand never share these.
    reserved: usize,
    pub scalars: HashMap<Value, Scalar<'t>>,
    /// What `linalg.index` gives for each loop.
    pub loops: Vec<Scalar<'t>>,
    /// In an update, the value that stands for source 0 with all stores so far.
    pub updated: Option<Value>,
    /// The condition under which the current op runs.
    pub guard: Option<Scalar<'t>>,
}

fn refusal(op: Op) -> Error {
    unsupported!("{} cannot be compiled inside a loop nest", op.name()).at(op.location())
}

fn element_of(value: Value) -> Result<Element> {
    let element = Element::of_scalar(value.ty()).map(Element::signless);
    element.ok_or_else(|| unsupported!("a loop nest cannot compute with the type {}", value.ty()))
}

impl<'r, 't> Body<'r, 't> {
    pub fn new(reader: &'r mut Reader, tape: &'t Tape) -> Self {
        let (sources, scalars, loops) = Default::default();
        Self { reader, tape, sources, reserved: 0, scalars, loops, updated: None, guard: None }
    }

    pub fn counter(&self, position: usize) -> Scalar<'t> {
        self.tape.term(Term::Counter(position), Element::I64)
    }

    pub fn counters(&self, count: usize) -> Vec<Scalar<'t>> {
        (0..count).map(|position| self.counter(position)).collect()
    }

    pub fn size(&self, size: &Dim) -> Scalar<'t> {
        self.tape.term(Term::Size(size.clone()), Element::I64)
    }

    pub fn apply(&self, opcode: Opcode, operands: &[Scalar<'t>], result: Element) -> Scalar<'t> {
        self.tape.term(Term::Apply(opcode, operands.iter().map(|operand| operand.id).collect()), result)
    }

    /// Must come before any load. Returns the source's position.
    pub fn reserve_source(&mut self, tensor: TensorId) -> usize {
        self.sources.push(tensor);
        self.reserved += 1;
        self.reserved - 1
    }

    pub fn load(&mut self, tensor: TensorId, indices: &[Scalar<'t>]) -> Scalar<'t> {
        let known = self.sources[self.reserved..].iter().position(|&source| source == tensor);
        let source = known.map_or(self.sources.len(), |position| self.reserved + position);
        self.sources.extend(known.is_none().then_some(tensor));
        self.load_source(source, indices)
    }

    pub fn load_source(&self, source: usize, indices: &[Scalar<'t>]) -> Scalar<'t> {
        let (indices, guard) =
            (indices.iter().map(|index| index.id).collect(), self.guard.map(|guard| guard.id));
        let element = self.reader.flow.tensors[self.sources[source]].element;
        self.tape.term(Term::Load { source, indices, guard }, element)
    }

    /// An operand's element, or the operand itself if it is a scalar.
    pub fn element_at(&mut self, operand: Value, indices: &[Scalar<'t>]) -> Result<Scalar<'t>> {
        if operand.ty().is_tensor() {
            Ok(self.load(self.reader.id(operand)?, indices))
        } else {
            self.scalar(operand)
        }
    }

    /// Runs `work` for the points at which `condition` holds. Its loads read nothing at the others.
    pub fn only_if<T>(&mut self, condition: Scalar<'t>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.guard;
        self.guard = Some(outer.map_or(condition, |outer| outer & condition));
        let result = work(self);
        self.guard = outer;
        result
    }

    /// A value of the body, or one that it captures.
    pub fn scalar(&mut self, value: Value) -> Result<Scalar<'t>> {
        if let Some(&known) = self.scalars.get(&value) {
            return Ok(known);
        }
        let element = element_of(value)?;
        if let Some(number) = value.producer().and_then(constant_number) {
            return Ok(self.tape.number(element, number));
        }
        let captured = if element == Element::I64 {
            let size = self.reader.size(value);
            self.size(&size)
        } else {
            // Only tensors and sizes pass into a kernel.
            let tensor = self.reader.add(element, Vec::new(), Origin::Elements(vec![value]));
            let guard = self.guard.take();
            let loaded = self.load(tensor, &[]);
            self.guard = guard;
            loaded
        };
        self.scalars.insert(value, captured);
        Ok(captured)
    }

    pub fn all(&mut self, values: &[Value]) -> Result<Vec<Scalar<'t>>> {
        values.iter().map(|&value| self.scalar(value)).collect()
    }

    /// Reads a block whose arguments are defined, and returns what it yields.
    pub fn block(&mut self, block: Block) -> Result<Vec<Scalar<'t>>> {
        let mut ops = block.ops();
        let yielded = ops.pop().map(Op::operands).unwrap_or_default();
        ops.into_iter().try_for_each(|op| self.op(op))?;
        self.all(&yielded)
    }

    pub fn op(&mut self, op: Op) -> Result<()> {
        let (operands, results) = (op.operands(), op.results());
        let values = match (op.name(), results.as_slice()) {
            ("scf.if", _) => self.branch(op)?,
            (_, &[result]) => {
                let element = element_of(result).map_err(|_| refusal(op))?;
                vec![self.single(op, &operands, element).map_err(|error| error.at(op.location()))?]
            }
            _ => return Err(refusal(op)),
        };
        self.scalars.extend(results.into_iter().zip(values));
        Ok(())
    }

    fn single(&mut self, op: Op, operands: &[Value], element: Element) -> Result<Scalar<'t>> {
        match op.name() {
            "tensor.extract" => {
                let indices = self.all(&operands[1..])?;
                match self.updated == Some(operands[0]) {
                    true => Ok(self.load_source(0, &indices)),
                    false => self.element_at(operands[0], &indices),
                }
            }
            "tensor.dim" => {
                let axis = operands[1].producer().and_then(constant_number).map(Number::as_i64);
                let shape = &self.reader.tensor(operands[0])?.shape;
                Ok(self.size(axis.and_then(|axis| shape.get(axis as usize)).ok_or_else(|| refusal(op))?))
            }
            "linalg.index" => {
                let position = op.attribute("dim").and_then(Attribute::as_integer).unwrap_or_default();
                self.loops.get(position as usize).copied().ok_or_else(|| refusal(op))
            }
            "affine.apply" | "affine.min" | "affine.max" => {
                let map = op.attribute("map").and_then(IndexMap::read).ok_or_else(|| refusal(op))?;
                let inputs = self.all(operands)?;
                let results = self.indices(&map, &inputs).into_iter();
                let pick = if op.name() == "affine.max" { Scalar::max } else { Scalar::min };
                results.reduce(pick).ok_or_else(|| refusal(op))
            }
            "arith.constant" => {
                Ok(self.tape.number(element, constant_number(op).ok_or_else(|| refusal(op))?))
            }
            "ub.poison" => Ok(self.tape.number(element, 0)),
            _ if op.blocks().is_empty() && operands.iter().all(|operand| !operand.ty().is_tensor()) => {
                let operands = self.all(operands)?;
                self.arithmetic(op, &operands, element)
            }
            _ => Err(refusal(op)),
        }
    }

    /// An op of `arith` or `math`, on these operands in place of its own.
    pub fn arithmetic(&self, op: Op, operands: &[Scalar<'t>], result: Element) -> Result<Scalar<'t>> {
        let predicate = op.attribute("predicate").and_then(Attribute::as_integer);
        let opcode = match op.name() {
            "arith.index_cast" | "arith.index_castui" if operands[0].element == result => {
                return Ok(operands[0]);
            }
            "arith.index_cast" | "arith.index_castui" if result != Element::I64 => Some(Opcode::Truncate),
            "arith.index_cast" => Some(Opcode::ExtendS),
            "arith.index_castui" => Some(Opcode::ExtendU),
            "tensor.bitcast" => Some(Opcode::Bitcast),
            name => Opcode::from_op(name, predicate).filter(|_| op.attribute("roundingmode").is_none()),
        };
        Ok(self.apply(opcode.ok_or_else(|| refusal(op))?, operands, result))
    }

    /// Both arms are computed, and a select picks from them.
    fn branch(&mut self, op: Op) -> Result<Vec<Scalar<'t>>> {
        let condition = self.scalar(op.operands()[0])?;
        let mut arms = Vec::new();
        for (arm, holds) in op.blocks().into_iter().zip([condition, !condition]) {
            arms.push(self.only_if(holds, |body| body.block(arm))?);
        }
        let [then, otherwise] = arms.as_slice() else { return Ok(Vec::new()) };
        Ok(then
            .iter()
            .zip(otherwise)
            .map(|(&then, &otherwise)| self.choose(condition, then, otherwise))
            .collect())
    }

    /// A load that `condition` guards is zero where it fails, and so may need no select.
    pub fn choose(&self, condition: Scalar<'t>, then: Scalar<'t>, otherwise: Scalar<'t>) -> Scalar<'t> {
        let is_guarded = matches!(then.term(), Term::Load { guard, .. } if guard == Some(condition.id));
        let is_zero = otherwise.id == then.like(0).id;
        if is_guarded && is_zero { then } else { condition.select(then, otherwise) }
    }

    /// The results of an affine map. `inputs` are its dims, and then its symbols.
    pub fn indices(&self, map: &IndexMap, inputs: &[Scalar<'t>]) -> Vec<Scalar<'t>> {
        map.results.iter().map(|result| self.index(result, inputs.split_at(map.dims))).collect()
    }

    fn index(&self, expression: &IndexExpr, inputs: (&[Scalar<'t>], &[Scalar<'t>])) -> Scalar<'t> {
        let number = |value: i64| self.tape.number(Element::I64, value);
        match expression {
            IndexExpr::Dim(position) => inputs.0[*position],
            IndexExpr::Symbol(position) => inputs.1[*position],
            IndexExpr::Constant(value) => number(*value),
            IndexExpr::Sum(terms) => terms.iter().fold(number(0), |sum, term| sum + self.index(term, inputs)),
            IndexExpr::Product(factors) => {
                factors.iter().fold(number(1), |product, factor| product * self.index(factor, inputs))
            }
            IndexExpr::Divide(how, sides) => {
                let [dividend, divisor] = [&sides[0], &sides[1]].map(|side| self.index(side, inputs));
                let quotient = |opcode| self.apply(opcode, &[dividend, divisor], Element::I64);
                match how {
                    Division::Floor => quotient(Opcode::FloorDivS),
                    Division::Ceil => quotient(Opcode::CeilDivS),
                    Division::Remainder => dividend - quotient(Opcode::FloorDivS) * divisor,
                }
            }
        }
    }
}
