//! Reads a function that `convert-onnx-to-linalg` or `fuse-kernels` wrote.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::control::{is_sole_use_of_carried, is_update_loop};
use super::{BlockSteps, Dataflow, Home, Origin, Pin, Step, TensorDef, reshape};
use crate::cpu::dialect::{KernelOp, is_kernel};
use crate::cpu::fused::KernelKind;
use crate::cpu::ids::TensorId;
use crate::error::{Error, Result, invalid, unsupported};
use crate::ffi::{Block, Op, Value};
use crate::ir::{Constant, Dim, Element, Function, LoopNest, NestKind, Symbols, TensorType, read_nest};

/// What a function computes its tensors with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum FunctionForm {
    #[default]
    Nests,
    Kernels,
}

impl Dataflow {
    /// Reads a function of loop nests. Also returns the steps of its body.
    pub fn of_nests(function: Function) -> Result<(Self, BlockSteps)> {
        Self::read(function, FunctionForm::Nests)
    }

    /// Reads a function of kernel ops. Also returns the steps of its body.
    pub fn of_kernels(function: Function) -> Result<(Self, BlockSteps)> {
        Self::read(function, FunctionForm::Kernels)
    }

    fn read(function: Function, form: FunctionForm) -> Result<(Self, BlockSteps)> {
        let mut reader = Reader { form, ..Reader::default() };
        reader.inputs(function)?;
        let returned = function.returned();
        let body = reader.block(function.body, |reader, position, tensor| {
            reader.hand_over(tensor, Home::Output(position, returned[position]))
        })?;
        Ok((reader.flow, body))
    }
}

#[derive(Default)]
pub(super) struct Reader {
    pub form: FunctionForm,
    pub flow: Dataflow,
    pub symbols: Symbols,
    /// The tensor that each reshaped one was first made from.
    unreshaped: HashMap<TensorId, TensorId>,
    /// The tensors that a kernel or host op has read so far.
    pub read: HashSet<TensorId>,
    /// Of the block that is being read.
    pub steps: Vec<Step>,
    /// The op that is being read, and its node.
    pub op: Option<Op>,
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
            self.flow.ids.insert(argument, id);
        }
        Ok(())
    }

    /// `send` puts the tensor in each position of the terminator where it belongs.
    pub(super) fn block(
        &mut self,
        block: Block,
        send: impl Fn(&mut Self, usize, TensorId) -> Result<TensorId>,
    ) -> Result<BlockSteps> {
        let outer = std::mem::take(&mut self.steps);
        let mut ops = block.ops();
        let terminator = ops.pop().ok_or_else(|| invalid!("a block has no terminator"))?;
        for op in ops {
            (self.op, self.node) = (Some(op), op.location().name());
            self.op(op).map_err(|error| error.at(op.location()))?;
        }
        (self.op, self.node) = (Some(terminator), None);
        let mut results = Vec::new();
        for (position, value) in terminator.operands().into_iter().enumerate() {
            let sent = self.flow.ids.get(&value).copied().map(|tensor| send(self, position, tensor));
            results.push((value, sent.transpose().map_err(|error| error.at(terminator.location()))?));
        }
        Ok(BlockSteps { block, first: Vec::new(), steps: std::mem::replace(&mut self.steps, outer), results })
    }

    fn op(&mut self, op: Op) -> Result<()> {
        let operands = op.operands();
        let makes_tensor = op.results().iter().any(|result| result.ty().is_tensor());
        let tensor = match op.name() {
            _ if is_kernel(op) => self.kernel(op)?,
            "linalg.generic" => self.nest(op)?,
            "scf.for" if is_update_loop(op) => self.nest(op)?,
            "scf.for" | "scf.while" => return self.repeat(op),
            "linalg.fill" => self.fill(op)?,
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
        self.flow.ids.insert(op.result(), tensor);
        Ok(())
    }

    /// A tensor that the current op makes.
    pub(super) fn add(&mut self, element: Element, shape: Vec<Dim>, origin: Origin) -> TensorId {
        let is_computed = !matches!(origin, Origin::Host);
        let tensor =
            TensorDef { op: self.op, node: self.node.clone(), ..TensorDef::new(element, shape, origin) };
        let id = self.flow.tensors.push(tensor);
        self.steps.extend(is_computed.then_some(Step::Compute(id)));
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
        let found = self.flow.ids.get(&value).copied();
        found.ok_or_else(|| unsupported!("a value has type {}, expected a tensor", value.ty()))
    }

    fn ids(&self, values: &[Value]) -> Result<Vec<TensorId>> {
        values.iter().map(|&value| self.id(value)).collect()
    }

    fn size(&mut self, value: Value) -> Dim {
        self.flow.sizes.read(value, &self.symbols)
    }

    fn nest(&mut self, op: Op) -> Result<TensorId> {
        self.expect_nests(op)?;
        let sizes = RefCell::new(std::mem::take(&mut self.flow.sizes));
        let read = read_nest(op, &|value| sizes.borrow_mut().read(value, &self.symbols), &|value| {
            Ok(self.flow.tensors[self.id(value)?].shape.clone())
        });
        self.flow.sizes = sizes.into_inner();
        let (nest, values) = read?;
        let mut sources = self.ids(&values)?;
        if !matches!(nest.kind, NestKind::Update { .. }) {
            return self.add_nest(op, nest, sources);
        }
        let home = self.update_home(op, values[0], &mut sources[0])?;
        Ok(self.add_update(sources[0], home, Origin::Nest { nest, sources }))
    }

    fn fill(&mut self, op: Op) -> Result<TensorId> {
        let shape = self.flow.tensors[self.id(op.operands()[1])?].shape.clone();
        self.add_nest(op, LoopNest::of_fill(op, shape)?, Vec::new())
    }

    /// For a nest that is no update.
    fn add_nest(&mut self, op: Op, nest: LoopNest, sources: Vec<TensorId>) -> Result<TensorId> {
        self.expect_nests(op)?;
        Ok(self.add(nest.element(), nest.shape().to_vec(), Origin::Nest { nest, sources }))
    }

    fn expect_nests(&self, op: Op) -> Result<()> {
        match self.form {
            FunctionForm::Nests => Ok(()),
            FunctionForm::Kernels => {
                Err(invalid!("{} is not in a kernel; run fuse-kernels first", op.name()))
            }
        }
    }

    fn kernel(&mut self, op: Op) -> Result<TensorId> {
        let (values, sizes) = KernelOp::operands(op);
        let (mut sources, sizes): (_, Vec<_>) =
            (self.ids(&values)?, sizes.into_iter().map(|size| self.size(size)).collect());
        let read = Rc::new(KernelOp::read(op, &sources, &sizes)?);
        let (kernel, origin) = (&read.kernel, Origin::Kernel(read.clone()));
        let is_update = kernel.kind == KernelKind::Update;
        sources[usize::from(is_update)..].iter().try_for_each(|&source| self.note_read(source))?;
        if !is_update {
            return Ok(self.add(kernel.element(), kernel.shape().to_vec(), origin));
        }
        let home = self.update_home(op, values[0], &mut sources[0])?;
        Ok(self.add_update(sources[0], home, origin))
    }

    /// An update works in place: on what a loop carries, or else on a tensor that is handed over to it.
    fn update_home(&mut self, op: Op, value: Value, updated: &mut TensorId) -> Result<Home> {
        if is_sole_use_of_carried(op, value) {
            return Ok(Home::SlotOf(*updated));
        }
        *updated = self.hand_over(*updated, Home::Own)?;
        Ok(Home::Own)
    }

    fn add_update(&mut self, updated: TensorId, home: Home, origin: Origin) -> TensorId {
        let TensorDef { element, shape, .. } = &self.flow.tensors[updated];
        let result = self.add(*element, shape.clone(), origin);
        self.flow.tensors[result].home = home;
        self.flow.tensors[result].pin = Some(Pin::Updated);
        result
    }

    fn reshape(&mut self, op: Op) -> Result<TensorId> {
        let (operands, ty) = (op.operands(), tensor_type(op.result())?);
        let source = self.id(operands[0])?;
        let source = self.unreshaped.get(&source).copied().unwrap_or(source);
        let shape: Vec<Dim> = match &self.flow.tensors[self.id(operands[1])?].origin {
            Origin::Constant(sizes) => sizes.numbers().map(|size| size.as_i64().into()).collect(),
            Origin::Elements(sizes) => sizes.clone().into_iter().map(|size| self.size(size)).collect(),
            _ => return Err(unreadable(op)),
        };
        if matches!(op.result().users()[..], [user] if user.name() == "func.return") {
            // An output has the same bytes in either shape, so it is made in its place.
            self.flow.output_shapes.insert(op.result(), shape);
            return Ok(source);
        }
        let (nest, merged) = reshape::reshape(ty.element, &self.flow.tensors[source].shape, &shape);
        self.flow.tensors[source].merged.extend(merged);
        let reshaped = self.add_nest(op, nest, vec![source])?;
        self.unreshaped.insert(reshaped, source);
        Ok(reshaped)
    }

    fn dim(&mut self, op: Op) -> Result<()> {
        let operands = op.operands();
        let (tensor, axis) = (self.id(operands[0])?, self.size(operands[1]).fixed());
        let dim = axis.and_then(|axis| self.flow.tensors[tensor].shape.get(axis as usize));
        self.flow.sizes.bind(dim.ok_or_else(|| unreadable(op))?, op.result());
        self.steps.push(Step::Host { op, reads: Vec::new(), makes: Vec::new(), blocks: Vec::new() });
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
            let TensorDef { element, shape, .. } = &self.flow.tensors[self.id(empty)?];
            let made = self.add(*element, shape.clone(), Origin::Host);
            self.flow.ids.insert(result, made);
            makes.push(made);
        }
        let reads = self.ids(&operands)?;
        for &tensor in &reads {
            self.note_read(tensor)?;
            self.flow.tensors[tensor].pin.get_or_insert(Pin::ReadByHost);
        }
        self.steps.push(Step::Host { op, reads, makes, blocks: Vec::new() });
        Ok(())
    }
}
