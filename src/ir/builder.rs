//! Creates ops at an insertion point.

use super::{Comparison, Element, Number, Opcode};
use crate::ffi::{Attribute, Block, Context, Location, Op, OpParts, Type, TypeKind, Value};

#[derive(Clone, Copy)]
pub(crate) struct Builder {
    pub context: Context,
    pub location: Location,
    block: Block,
    /// New ops go in front of this one, or else at the block's end.
    anchor: Option<Op>,
}

impl Builder {
    pub fn at_end(block: Block, location: Location) -> Self {
        Self { context: location.context(), location, block, anchor: None }
    }

    /// `op` must be in a block.
    pub fn before(op: Op) -> Self {
        let block = op.block().expect("an insertion point is in a block");
        Self { anchor: Some(op), ..Self::at_end(block, op.location()) }
    }

    pub fn block(&self) -> Block {
        self.block
    }

    pub fn located(self, location: Location) -> Self {
        Self { location, ..self }
    }

    /// Moves an existing op here.
    pub fn insert(&self, op: Op) -> Op {
        match self.anchor {
            Some(anchor) => self.block.insert_before(anchor, op),
            None => self.block.append(op),
        }
        op
    }

    /// Moves all of a block but its terminator here, with these values for its arguments. Returns the
    /// terminator's operands.
    pub fn splice(&self, block: Block, arguments: &[Value]) -> Vec<Value> {
        block.arguments().into_iter().zip(arguments).for_each(|(old, &new)| old.replace_uses_with(new));
        let mut ops = block.ops();
        let terminator = ops.pop();
        ops.into_iter().for_each(|op| _ = self.insert(op));
        terminator.map(Op::operands).unwrap_or_default()
    }

    pub fn create(&self, name: &str, parts: &OpParts<'_>) -> Op {
        self.insert(Op::new(name, self.location, parts))
    }

    /// An op with one result.
    pub fn value(
        &self,
        name: &str,
        operands: &[Value],
        result: Type,
        attributes: &[(&str, Attribute)],
    ) -> Value {
        self.create(name, &OpParts { operands, results: &[result], attributes, regions: &[] }).result()
    }

    /// An op with no result.
    pub fn effect(&self, name: &str, operands: &[Value], attributes: &[(&str, Attribute)]) -> Op {
        self.create(name, &OpParts { operands, attributes, ..OpParts::default() })
    }

    /// A detached block that `fill` fills and `terminator` ends.
    pub fn region(
        &self,
        arguments: &[Type],
        terminator: &str,
        fill: impl FnOnce(&Builder, &[Value]) -> Vec<Value>,
    ) -> Block {
        let block = Block::new(arguments, self.location);
        let inside = Builder::at_end(block, self.location);
        let results = fill(&inside, &block.arguments());
        inside.effect(terminator, &results, &[]);
        block
    }

    pub fn ty(&self, element: Element) -> Type {
        element.signless().ty(self.context)
    }

    /// `element`, or a vector of it if `like` is a vector.
    pub fn shaped_like(&self, like: Value, element: Element) -> Type {
        match like.ty().kind() {
            TypeKind::Vector { lanes, .. } => self.ty(element).vector(lanes),
            _ => self.ty(element),
        }
    }

    pub fn constant(&self, value: Attribute, ty: Type) -> Value {
        self.value("arith.constant", &[], ty, &[("value", value)])
    }

    pub fn number(&self, element: Element, number: impl Into<Number>) -> Value {
        self.constant(element.signless().attribute(self.context, number.into()), self.ty(element))
    }

    pub fn i64(&self, value: i64) -> Value {
        self.number(Element::I64, value)
    }

    pub fn index(&self, value: i64) -> Value {
        let ty = self.context.index_type();
        self.constant(ty.integer(value), ty)
    }

    pub fn as_index(&self, integer: Value) -> Value {
        self.value("arith.index_cast", &[integer], self.context.index_type(), &[])
    }

    pub fn as_i64(&self, index: Value) -> Value {
        self.value("arith.index_cast", &[index], self.ty(Element::I64), &[])
    }

    /// Casts a tensor to a type that differs in the sign of its elements, or in which sizes are static.
    pub fn cast_tensor(&self, mut value: Value, to: Type) -> Value {
        if let (TypeKind::Tensor { element: from, shape }, TypeKind::Tensor { element, .. }) =
            (value.ty().kind(), to.kind())
            && from != element
        {
            let ty = shape.map_or_else(|| element.unranked_tensor(), |shape| element.tensor(shape));
            // No op takes a string or a sub-byte type to its codes. The kernel passes refuse what is left of this one.
            let is_as_wide = |ty| Element::of(ty).is_none_or(|known| known.bits() == 8 || !known.is_coded());
            let keeps_bits = is_as_wide(from) && is_as_wide(element);
            let name = if keeps_bits { "tensor.bitcast" } else { "builtin.unrealized_conversion_cast" };
            value = self.value(name, &[value], ty, &[]);
        }
        if value.ty() == to { value } else { self.value("tensor.cast", &[value], to, &[]) }
    }

    /// Works lane by lane if the last operand is a vector.
    pub fn apply(&self, opcode: Opcode, operands: &[Value], result: Element) -> Value {
        let ty = operands.last().map_or(self.ty(result), |&last| self.shaped_like(last, result));
        let predicate = opcode.predicate().map(|number| ("predicate", self.ty(Element::I64).integer(number)));
        self.value(opcode.name(), operands, ty, predicate.as_slice())
    }

    /// For an opcode whose result has its operands' type.
    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        self.value(opcode.name(), &[left, right], left.ty(), &[])
    }

    pub fn add(&self, left: Value, right: Value) -> Value {
        self.binary(Opcode::AddI, left, right)
    }

    pub fn sub(&self, left: Value, right: Value) -> Value {
        self.binary(Opcode::SubI, left, right)
    }

    pub fn mul(&self, left: Value, right: Value) -> Value {
        self.binary(Opcode::MulI, left, right)
    }

    /// Of signed integers.
    pub fn least(&self, left: Value, right: Value) -> Value {
        self.binary(Opcode::MinS, left, right)
    }

    /// Compares signed integers.
    pub fn compare(&self, left: Value, how: Comparison, right: Value) -> Value {
        self.apply(Opcode::CompareSigned(how), &[left, right], Element::Bool)
    }

    pub fn select(&self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.value(Opcode::Select.name(), &[condition, then, otherwise], then.ty(), &[])
    }

    /// `scf.for`. `body` takes the counter and the carried values, and returns their next values.
    pub fn for_loop(
        &self,
        [start, end, step]: [Value; 3],
        carried: &[Value],
        body: impl FnOnce(&Builder, Value, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let types: Vec<Type> = [start].iter().chain(carried).map(|value| value.ty()).collect();
        let block = self.region(&types, "scf.yield", |b, arguments| body(b, arguments[0], &arguments[1..]));
        let operands = [&[start, end, step], carried].concat();
        self.create(
            "scf.for",
            &OpParts { operands: &operands, results: &types[1..], attributes: &[], regions: &[Some(block)] },
        )
        .results()
    }

    pub fn only_if(&self, condition: Value, then: impl Fn(&Builder)) {
        self.branch(condition, |b, taken| {
            taken.then(|| then(b));
            Vec::new()
        });
    }

    /// `scf.if`. `arm` is called with true and then false, and returns values of the same types.
    pub fn branch(&self, condition: Value, mut arm: impl FnMut(&Builder, bool) -> Vec<Value>) -> Vec<Value> {
        let mut results = Vec::new();
        let regions = [true, false].map(|taken| {
            Some(self.region(&[], "scf.yield", |b, _| {
                let values = arm(b, taken);
                results = values.iter().map(|value| value.ty()).collect();
                values
            }))
        });
        self.create(
            "scf.if",
            &OpParts { operands: &[condition], results: &results, attributes: &[], regions: &regions },
        )
        .results()
    }
}
