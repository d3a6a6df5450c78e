//! Reads a function of upstream's ops on tensors, or one that `fuse-kernels` wrote.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::control::is_last_use_of_carried;
use super::normalize::normalize;
use super::reshape::is_shape_of_indices;
use super::{BlockSteps, Dataflow, Home, Origin, Pin, Step, TensorDef};
use crate::cpu::dialect::{KernelOp, is_kernel};
use crate::cpu::fused::KernelKind;
use crate::cpu::ids::TensorId;
use crate::error::{Error, Result, ensure, invalid, unsupported};
use crate::ffi::{Attribute, Block, Op, Value};
use crate::ir::{Constant, Dim, Element, Function, Opcode, Symbols, TensorType};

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
        normalize(function)?;
        let (returned, mut resizing_loops) = (function.returned(), HashSet::new());
        // A loop is taken to keep its tensors' sizes. If one turns out not to, the function is read again.
        loop {
            let known = resizing_loops.len();
            let mut reader = Reader { form, resizing_loops, ..Reader::default() };
            reader.inputs(function).map_err(|error| error.at(function.op.location()))?;
            let body = reader.block(function.body, |reader, position, tensor| {
                reader.hand_over(tensor, Home::Output(position, returned[position]))
            })?;
            if reader.resizing_loops.len() == known {
                return Ok((reader.flow, body));
            }
            resizing_loops = reader.resizing_loops;
        }
    }
}

#[derive(Default)]
pub(super) struct Reader {
    pub form: FunctionForm,
    pub flow: Dataflow,
    pub symbols: Symbols,
    /// The tensor that each reshaped one was first made from.
    pub unreshaped: HashMap<TensorId, TensorId>,
    /// The tensors that are made element by element from sticks, and so need no memory of their own.
    pub decoded: HashSet<TensorId>,
    /// The `scf.for` loops whose tensors may change size from step to step.
    pub resizing_loops: HashSet<Op>,
    /// The tensors that a kernel or host op has read so far.
    pub read: HashSet<TensorId>,
    /// Of the block that is being read.
    pub steps: Vec<Step>,
    /// The op that is being read, and its node.
    pub op: Option<Op>,
    node: Option<String>,
}

pub(super) fn unreadable(op: Op) -> Error {
    let advice = if op.name().starts_with("onnx.") { "; run convert-onnx-to-linalg first" } else { "" };
    unsupported!("{} cannot be compiled{advice}", op.name()).at(op.location())
}

/// Names the op in an error that does not.
fn about(op: Op, error: Error) -> Error {
    if error.location.is_some() || error.message.starts_with(op.name()) {
        error
    } else {
        error.about(op.name())
    }
}

pub(super) fn tensor_type(value: Value) -> Result<TensorType> {
    let ty = value.ty();
    let found = TensorType::of(ty).filter(|found| !ty.has_encoding() && !found.element.is_coded());
    found.ok_or_else(|| {
        unsupported!("a value has type {ty}, expected a plain tensor of numbers whose rank is known")
    })
}

impl Reader {
    fn inputs(&mut self, function: Function) -> Result<()> {
        let mut named = HashMap::new();
        let arguments = function.body.arguments().into_iter().enumerate();
        for (position, argument) in arguments.filter(|(_, argument)| argument.ty().is_tensor()) {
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
            self.op(op).map_err(|error| about(op, error).at(op.location()))?;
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
            "tensor.cast" => self.id(operands[0])?,
            "tensor.bitcast" if keeps_element(op) => self.id(operands[0])?,
            "tensor.reshape" | "tensor.collapse_shape" | "tensor.expand_shape" => self.reshape(op)?,
            _ if makes_tensor && is_shape_of_indices(op) => return Ok(()),
            "tensor.empty" | "ub.poison" if makes_tensor => {
                self.shaped(op.result(), &operands, Origin::Empty)?
            }
            "tensor.from_elements" => self.shaped(op.result(), &[], Origin::Elements(operands))?,
            "arith.constant" if makes_tensor => {
                let constant = op.attribute("value").and_then(Constant::read).ok_or_else(|| {
                    invalid!("a constant's data is elided, so the model can be placed but not compiled")
                })?;
                self.shaped(op.result(), &[], Origin::Constant(constant))?
            }
            "tensor.dim" => return self.dim(op),
            name if name.starts_with("cache.") => return self.cache(op),
            "scf.if" => return self.branch(op),
            _ if self.nests(op)? => return Ok(()),
            "scf.for" | "scf.while" => return self.repeat(op),
            "func.call" => return self.call(op),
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
        let shape = self.shape_of(value, dynamic)?;
        Ok(self.add(tensor_type(value)?.element, shape, origin))
    }

    pub(super) fn shape_of(&mut self, value: Value, dynamic: &[Value]) -> Result<Vec<Dim>> {
        self.sizes(tensor_type(value)?.shape, &mut dynamic.iter())
    }

    /// Reads attributes such as `static_sizes`, whose dynamic entries are `dynamic`, in order.
    pub(super) fn size_lists<const N: usize>(
        &mut self,
        op: Op,
        names: [&str; N],
        dynamic: &[Value],
    ) -> Result<[Vec<Dim>; N]> {
        let (mut lists, mut dynamic) = ([const { Vec::new() }; N], dynamic.iter());
        for (list, name) in lists.iter_mut().zip(names) {
            let sizes =
                op.attribute(name).and_then(Attribute::as_mixed_sizes).ok_or_else(|| unreadable(op))?;
            *list = self.sizes(sizes, &mut dynamic)?;
        }
        Ok(lists)
    }

    fn sizes(
        &mut self,
        sizes: Vec<Option<i64>>,
        dynamic: &mut std::slice::Iter<'_, Value>,
    ) -> Result<Vec<Dim>> {
        let sizes =
            sizes.into_iter().map(|size| size.map(Dim::from).or_else(|| Some(self.size(*dynamic.next()?))));
        sizes.collect::<Option<_>>().ok_or_else(|| unsupported!("a tensor's size is unknown"))
    }

    pub(super) fn id(&self, value: Value) -> Result<TensorId> {
        let found = self.flow.ids.get(&value).copied();
        found.ok_or_else(|| unsupported!("a value has type {}, expected a tensor", value.ty()))
    }

    fn ids(&self, values: &[Value]) -> Result<Vec<TensorId>> {
        values.iter().map(|&value| self.id(value)).collect()
    }

    /// Pins the tensors, since the host reads them from memory.
    pub(super) fn read_by_host(&mut self, tensors: &[Value]) -> Result<Vec<TensorId>> {
        let reads = self.ids(tensors)?;
        for &tensor in &reads {
            self.note_read(tensor)?;
            self.flow.tensors[tensor].pin.get_or_insert(Pin::ReadByHost);
        }
        Ok(reads)
    }

    pub(super) fn size(&mut self, value: Value) -> Dim {
        self.flow.sizes.read(value, &self.symbols)
    }

    fn kernel(&mut self, op: Op) -> Result<TensorId> {
        let (values, sizes) = KernelOp::operands(op);
        let (mut sources, sizes): (_, Vec<_>) =
            (self.ids(&values)?, sizes.into_iter().map(|size| self.size(size)).collect());
        let read = Rc::new(KernelOp::read(op, &sources, &sizes)?);
        let (kernel, origin) = (&read.kernel, Origin::Kernel(read.clone()));
        let is_update = kernel.kind == KernelKind::Update;
        sources[usize::from(is_update)..].iter().try_for_each(|&source| self.note_read(source))?;
        if kernel.is_placed() {
            ensure!(
                matches!(self.flow.tensors[sources[0]].origin, Origin::Empty),
                "only kernel.update can store to a tensor that is no tensor.empty"
            );
            return Ok(self.add_placed(sources[0], origin));
        }
        if !is_update {
            return Ok(self.add(kernel.element(), kernel.shape().to_vec(), origin));
        }
        let home = self.update_home(values[0], &mut sources[0])?;
        Ok(self.add_update(sources[0], home, origin))
    }

    /// An update works in place: on what a loop carries, or else on a tensor that is handed over to it.
    pub(super) fn update_home(&mut self, value: Value, updated: &mut TensorId) -> Result<Home> {
        if self.op.is_some_and(|op| is_last_use_of_carried(op, value)) {
            return Ok(Home::SlotOf(*updated));
        }
        *updated = self.hand_over(*updated, Home::Own)?;
        Ok(Home::Own)
    }

    pub(super) fn add_update(&mut self, updated: TensorId, home: Home, origin: Origin) -> TensorId {
        let TensorDef { element, shape, .. } = &self.flow.tensors[updated];
        let result = self.add(*element, shape.clone(), origin);
        self.flow.tensors[result].home = home;
        self.flow.tensors[result].pin = Some(Pin::Updated);
        result
    }

    /// A tensor whose elements are stored at indices of their own, in the place of the tensor `empty`.
    pub(super) fn add_placed(&mut self, empty: TensorId, origin: Origin) -> TensorId {
        let TensorDef { element, shape, .. } = &self.flow.tensors[empty];
        let result = self.add(*element, shape.clone(), origin);
        self.flow.tensors[result].pin = (self.form == FunctionForm::Kernels).then_some(Pin::Updated);
        result
    }

    fn dim(&mut self, op: Op) -> Result<()> {
        let operands = op.operands();
        let (tensor, axis) = (self.id(operands[0])?, self.size(operands[1]).fixed());
        let dim = axis.and_then(|axis| self.flow.tensors[tensor].shape.get(axis as usize));
        self.flow.sizes.bind(dim.ok_or_else(|| unreadable(op))?, op.result());
        self.steps.push(Step::Host { op, reads: Vec::new(), makes: Vec::new(), blocks: Vec::new() });
        Ok(())
    }

    /// A call that was not inlined. The callee gets copies of its tensors, since it may write to them.
    fn call(&mut self, op: Op) -> Result<()> {
        if op.results().len() > 1
            && op.results().iter().any(|result| !result.ty().is_tensor())
            && passes_tensors(op)
        {
            return Err(unsupported!("a function on tensors must return only tensors, or one scalar"));
        }
        let mut reads = Vec::new();
        for operand in op.operands().into_iter().filter(|operand| operand.ty().is_tensor()) {
            tensor_type(operand)?;
            reads.push(self.hand_over(self.id(operand)?, Home::Own)?);
        }
        let makes = self.region_values(&op.results())?.into_iter().flatten().collect();
        self.steps.push(Step::Host { op, reads, makes, blocks: Vec::new() });
        Ok(())
    }

    /// A scalar op, a read of one element, or an accelerator's op, whose last operands are the
    /// empty tensors that its results fill.
    fn host(&mut self, op: Op) -> Result<()> {
        let is_tensor = |value: &Value| value.ty().is_tensor();
        let mut operands: Vec<_> = op.operands().into_iter().filter(is_tensor).collect();
        let results: Vec<_> = op.results().into_iter().filter(is_tensor).collect();
        let takes_tensors = op.name() == "tensor.extract"
            || ["stickler.", "offload."].iter().any(|start| op.name().starts_with(start));
        let needs_kernel = Opcode::from_op(op.name(), None).and_then(Opcode::dlfloat16_types).is_some();
        if needs_kernel
            || passes_tensors(op) && !takes_tensors
            || !op.blocks().is_empty()
            || operands.len() < results.len()
        {
            return Err(unreadable(op));
        }
        let mut makes = Vec::new();
        for (&result, empty) in results.iter().zip(operands.split_off(operands.len() - results.len())) {
            let TensorDef { element, shape, .. } = &self.flow.tensors[self.id(empty)?];
            let made = self.add(*element, shape.clone(), Origin::Host);
            self.flow.ids.insert(result, made);
            makes.push(made);
        }
        let reads = self.read_by_host(&operands)?;
        self.steps.push(Step::Host { op, reads, makes, blocks: Vec::new() });
        Ok(())
    }
}

fn passes_tensors(op: Op) -> bool {
    op.operands().into_iter().chain(op.results()).any(|value| value.ty().is_tensor())
}

/// Whether a cast changes at most the sign.
fn keeps_element(cast: Op) -> bool {
    let element = |value: Value| TensorType::of(value.ty()).map(|ty| ty.element.signless());
    element(cast.operands()[0]) == element(cast.result())
}
