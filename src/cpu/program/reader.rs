//! Reads a function that `convert-onnx-to-linalg` wrote.

use std::cell::RefCell;
use std::collections::HashMap;

use super::control::{is_sole_use_of_carried, is_update};
use super::{Home, Origin, Program, Scope, Step, Tensor, TensorId, reshape};
use crate::error::{Error, Result, invalid, unsupported};
use crate::ffi::{Block, Op, Value};
use crate::ir::{Constant, Dim, Element, Function, NestKind, Symbols, TensorType, read_nest};

impl Program {
    pub fn read(function: Function) -> Result<(Self, Scope)> {
        let mut reader = Reader::default();
        reader.inputs(function)?;
        let returned = function.returned();
        let body = reader.block(function.body, |reader, position, tensor| {
            reader.copy(tensor, Home::Output(position, returned[position]))
        })?;
        Ok((reader.program, body))
    }
}

#[derive(Default)]
pub(super) struct Reader {
    pub program: Program,
    pub symbols: Symbols,
    /// The tensor that each reshaped one was first made from.
    unreshaped: HashMap<TensorId, TensorId>,
    pub steps: Vec<Step>,
    scope: usize,
    scope_count: usize,
    node: Option<String>,
}

pub(super) fn unreadable(op: Op) -> Error {
    unsupported!("{} cannot be compiled", op.name()).at(op.location())
}

pub(super) fn tensor_type(value: Value) -> Result<TensorType> {
    let ty = value.ty();
    TensorType::of(ty).ok_or_else(|| unsupported!("a value has type {ty}, expected a tensor of known rank"))
}

impl Reader {
    fn inputs(&mut self, function: Function) -> Result<()> {
        let mut named = HashMap::new();
        for (position, argument) in function.body.arguments().into_iter().enumerate() {
            let (ty, names) = (tensor_type(argument)?, function.dim_names(position));
            let dim = |(axis, size): (usize, &Option<i64>)| match (size, names.get(&axis)) {
                (Some(size), _) => Dim::from(*size),
                (None, Some(name)) => {
                    named.entry(name.clone()).or_insert_with(|| self.symbols.extent()).clone()
                }
                (None, None) => self.symbols.extent(),
            };
            let shape = ty.shape.iter().enumerate().map(dim).collect();
            let id = self.add(ty.element, shape, Origin::Input(position));
            self.program.ids.insert(argument, id);
        }
        Ok(())
    }

    /// `send` puts the tensor in each position of the terminator where it belongs.
    pub(super) fn block(
        &mut self,
        block: Block,
        send: impl Fn(&mut Self, usize, TensorId) -> TensorId,
    ) -> Result<Scope> {
        self.scope_count += 1;
        let outer = (std::mem::take(&mut self.steps), std::mem::replace(&mut self.scope, self.scope_count));
        let mut ops = block.ops();
        let returned = ops.pop().map(Op::operands).unwrap_or_default();
        for op in ops {
            self.node = op.location().name();
            self.op(op).map_err(|error| error.at(op.location()))?;
        }
        self.node = None;
        let mut results = Vec::new();
        for (position, value) in returned.into_iter().enumerate() {
            let tensor = self.program.ids.get(&value).copied();
            results.push((value, tensor.map(|tensor| send(self, position, tensor))));
        }
        self.scope = outer.1;
        Ok(Scope { first: Vec::new(), steps: std::mem::replace(&mut self.steps, outer.0), results })
    }

    fn op(&mut self, op: Op) -> Result<()> {
        let operands = op.operands();
        let makes_tensor = op.results().iter().any(|result| result.ty().is_tensor());
        let tensor = match op.name() {
            "linalg.generic" => self.nest(op)?,
            "scf.for" if is_update(op) => self.nest(op)?,
            "scf.for" | "scf.while" => return self.repeat(op),
            "linalg.fill" => self.id(operands[1])?,
            "tensor.cast" => self.id(operands[0])?,
            "tensor.reshape" => self.reshape(op)?,
            "tensor.empty" => self.shaped(op.result(), &operands, Origin::Empty)?,
            "tensor.from_elements" => self.shaped(op.result(), &[], Origin::Elements(operands))?,
            "arith.constant" if makes_tensor => {
                let constant = op.attribute("value").and_then(Constant::read).ok_or_else(|| {
                    invalid!("a constant's data is elided, so the model can be placed but not compiled")
                })?;
                self.shaped(op.result(), &[], Origin::Constant(constant))?
            }
            "tensor.dim" => return self.dim(op),
            "scf.if" => return self.branch(op),
            _ => return self.host(op),
        };
        self.program.ids.insert(op.result(), tensor);
        Ok(())
    }

    pub(super) fn add(&mut self, element: Element, shape: Vec<Dim>, origin: Origin) -> TensorId {
        let id = self.program.tensors.len();
        if !matches!(origin, Origin::Host) {
            self.steps.push(Step::Compute(id));
        }
        let (element, node) = (element.signless(), self.node.clone());
        let tensor = Tensor {
            element,
            shape,
            origin,
            home: Home::Own,
            is_pinned: false,
            merged: Vec::new(),
            scope: self.scope,
            node,
        };
        self.program.tensors.push(tensor);
        id
    }

    /// A tensor of `value`'s type, whose dynamic sizes are `dynamic`.
    fn shaped(&mut self, value: Value, dynamic: &[Value], origin: Origin) -> Result<TensorId> {
        let (ty, mut dynamic) = (tensor_type(value)?, dynamic.iter());
        let shape =
            ty.shape.iter().map(|size| size.map(Dim::from).or_else(|| Some(self.size(*dynamic.next()?))));
        let shape = shape.collect::<Option<_>>().ok_or_else(|| unsupported!("a tensor's size is unknown"))?;
        Ok(self.add(ty.element, shape, origin))
    }

    pub(super) fn id(&self, value: Value) -> Result<TensorId> {
        let found = self.program.ids.get(&value).copied();
        found.ok_or_else(|| unsupported!("a value has type {}, expected a tensor", value.ty()))
    }

    fn pin(&mut self, tensor: TensorId) -> TensorId {
        self.program.tensors[tensor].is_pinned = true;
        tensor
    }

    fn size(&mut self, value: Value) -> Dim {
        self.program.sizes.read(value, &self.symbols)
    }

    pub(super) fn copy(&mut self, source: TensorId, home: Home) -> TensorId {
        let Tensor { element, shape, .. } = &self.program.tensors[source];
        let origin = Origin::Nest { nest: reshape::copy(*element, shape), sources: vec![source] };
        let copy = self.add(*element, shape.clone(), origin);
        self.program.tensors[copy].home = home;
        self.pin(copy)
    }

    fn nest(&mut self, op: Op) -> Result<TensorId> {
        let sizes = RefCell::new(std::mem::take(&mut self.program.sizes));
        let read = read_nest(op, &|value| sizes.borrow_mut().read(value, &self.symbols), &|value| {
            Ok(self.program.tensors[self.id(value)?].shape.clone())
        });
        self.program.sizes = sizes.into_inner();
        let (nest, values) = read?;
        let mut sources = values.iter().map(|&source| self.id(source)).collect::<Result<Vec<_>>>()?;
        if !matches!(nest.kind, NestKind::Update { .. }) {
            return Ok(self.add(nest.element(), nest.shape().to_vec(), Origin::Nest { nest, sources }));
        }
        // An update works in place: on what a loop carries, or else on a copy, into which the making
        // of its first values can fuse.
        let home = if is_sole_use_of_carried(op, values[0]) { Home::SlotOf(sources[0]) } else { Home::Own };
        if home == Home::Own {
            sources[0] = self.copy(sources[0], Home::Own);
        }
        let shape = self.program.tensors[sources[0]].shape.clone();
        let updated = self.add(nest.element(), shape, Origin::Nest { nest, sources });
        self.program.tensors[updated].home = home;
        Ok(self.pin(updated))
    }

    fn reshape(&mut self, op: Op) -> Result<TensorId> {
        let (operands, ty) = (op.operands(), tensor_type(op.result())?);
        let source = self.id(operands[0])?;
        let source = self.unreshaped.get(&source).copied().unwrap_or(source);
        let shape: Vec<Dim> = match &self.program.tensors[self.id(operands[1])?].origin {
            Origin::Constant(sizes) => sizes.numbers().map(|size| size.as_i64().into()).collect(),
            Origin::Elements(sizes) => sizes.clone().into_iter().map(|size| self.size(size)).collect(),
            _ => return Err(unreadable(op)),
        };
        if matches!(op.result().users()[..], [user] if user.name() == "func.return") {
            // An output has the same bytes in either shape, so it is made in its place.
            self.program.output_shapes.insert(op.result(), shape);
            return Ok(source);
        }
        let (nest, merged) = reshape::reshape(ty.element, &self.program.tensors[source].shape, &shape);
        self.program.tensors[source].merged.extend(merged);
        let reshaped = self.add(ty.element, shape, Origin::Nest { nest, sources: vec![source] });
        self.unreshaped.insert(reshaped, source);
        Ok(reshaped)
    }

    fn dim(&mut self, op: Op) -> Result<()> {
        let operands = op.operands();
        let (tensor, axis) = (self.id(operands[0])?, self.size(operands[1]).fixed());
        let dim = axis.and_then(|axis| self.program.tensors[tensor].shape.get(axis as usize));
        self.program.sizes.bind(dim.ok_or_else(|| unreadable(op))?, op.result());
        self.steps.push(Step::Host { op, reads: Vec::new(), makes: Vec::new(), scopes: Vec::new() });
        Ok(())
    }

    /// A scalar op, a read of one element, or an accelerator's op, whose last operands are the
    /// empty tensors that its results fill.
    fn host(&mut self, op: Op) -> Result<()> {
        let is_tensor = |value: &Value| value.ty().is_tensor();
        let mut operands: Vec<_> = op.operands().into_iter().filter(is_tensor).collect();
        let results: Vec<_> = op.results().into_iter().filter(is_tensor).collect();
        let takes_tensors = op.name() == "tensor.extract" || op.name().starts_with("stickler.");
        let is_scalar = operands.is_empty() && results.is_empty() && op.name() != "func.call";
        if !(takes_tensors || is_scalar) || !op.blocks().is_empty() || operands.len() < results.len() {
            return Err(unreadable(op));
        }
        let mut makes = Vec::new();
        for (&result, empty) in results.iter().zip(operands.split_off(operands.len() - results.len())) {
            let Tensor { element, shape, .. } = &self.program.tensors[self.id(empty)?];
            let made = self.add(*element, shape.clone(), Origin::Host);
            self.program.ids.insert(result, made);
            makes.push(made);
        }
        let reads = operands.into_iter().map(|operand| self.id(operand).map(|id| self.pin(id)));
        let reads = reads.collect::<Result<_>>()?;
        self.steps.push(Step::Host { op, reads, makes, scopes: Vec::new() });
        Ok(())
    }
}
