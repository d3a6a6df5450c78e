//! Carries schedules out: gives loads their addresses, merges loops, and adds the kernels and constants
//! that packing and Winograd's method need. One kernel op may become several launches, and a chain of
//! them one.
//!
//! Nothing here weighs one choice against another. It only refuses a schedule that cannot work, since a
//! user may have edited it.

mod carried;
mod chain;
mod contraction;
mod derived;
mod dots;
mod draft;
mod offsets;
mod outputs;
mod packing;
mod partials;
mod roles;
mod vectors;
mod winograd;

use std::collections::HashMap;

use index_vec::IndexVec;

pub(super) use self::contraction::Product;
use self::derived::Derivation;
pub(super) use self::draft::Draft;
pub(super) use self::packing::Packed;
pub(super) use self::roles::{Roles, SumOfProducts, overlaps};
pub(super) use self::vectors::{MOST_UNROLLED_STEPS, VectorLoops, in_order_of_memory, worth_keeping};
pub(super) use self::winograd::Convolution;
use super::dataflow::{BlockSteps, Dataflow, Origin, Step, TensorDef};
use super::dialect::KernelOp;
use super::expr::Load;
use super::fused::{Conversion, FusedKernel};
use super::ids::{BufferId, Counter, TensorId};
use super::kernel::{Arrangement, Kernel};
use super::schedule::Schedule;
use super::target::Target;
use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Dim, Element};

/// One run of a kernel's function.
#[derive(Clone)]
pub(crate) struct Launch {
    pub kernel: Kernel,
    /// The result comes first.
    pub buffers: IndexVec<BufferId, TensorId>,
    /// How many of the buffers it writes.
    written: usize,
    /// It is skipped where this is 0.
    pub condition: Dim,
    /// Whether it stands in for the launches after it, when they are skipped.
    is_alternative: bool,
    /// A rough count of cycles for one task.
    pub task_cost: Dim,
    /// The symbols that stand for offsets in the kernel, and their values in this launch.
    pub offsets: Vec<(Dim, Dim)>,
    /// The nodes whose work it does.
    pub nodes: Vec<String>,
    /// See `FusedKernel::converts`.
    pub converts: Option<Conversion>,
}

impl Launch {
    fn new(kernel: Kernel, buffers: IndexVec<BufferId, TensorId>, task_cost: Dim) -> Self {
        Self {
            kernel,
            buffers,
            written: 1,
            condition: Dim::ONE,
            is_alternative: false,
            task_cost,
            offsets: Vec::new(),
            nodes: Vec::new(),
            converts: None,
        }
    }

    pub fn result(&self) -> TensorId {
        self.buffers[BufferId::RESULT]
    }

    /// The tensors that need memory before it runs. An update has none: it works in its first operand's.
    pub fn makes(&self) -> &[TensorId] {
        if self.is_in_place() { &[] } else { &self.buffers.raw[..self.written] }
    }

    pub fn is_in_place(&self) -> bool {
        matches!(self.kernel.arrangement, Arrangement::Update(_))
    }
}

/// What a function of scheduled kernel ops comes to.
#[derive(Default)]
pub(crate) struct Plan {
    /// What makes each kernel op's result. Whatever else they write is temporary.
    launches: HashMap<TensorId, Vec<Launch>>,
    derivations: HashMap<TensorId, Derivation>,
}

impl Plan {
    /// Adds temporaries and derived constants to `flow`.
    pub fn new(flow: &mut Dataflow, body: &BlockSteps, target: &Target) -> Result<Self> {
        let kernels = flow.kernels();
        let mut lowering = Lowering::new(flow, target);
        for (tensor, op) in &kernels {
            lowering.kernel(*tensor, op).map_err(|error| op.blame(error))?;
        }
        lowering.join_marked_chains(&kernels)?;
        let Lowering { mut plan, .. } = lowering;
        outputs::drop_copies(flow, &mut plan);
        carried::check(flow, &plan, body)?;
        offsets::share_kernels(&mut plan);
        Ok(plan)
    }

    pub fn launches(&self, tensor: TensorId) -> &[Launch] {
        self.launches.get(&tensor).map_or(&[], Vec::as_slice)
    }

    /// The tensors that a step needs in memory.
    pub fn touched(&self, step: &Step) -> Vec<TensorId> {
        match step {
            Step::Compute(tensor) => {
                self.launches(*tensor).iter().flat_map(|launch| launch.buffers.iter().copied()).collect()
            }
            Step::Host { reads, blocks, .. } => {
                let nested = blocks.iter().flat_map(|block| &block.steps).flat_map(|step| self.touched(step));
                reads.iter().copied().chain(nested).collect()
            }
        }
    }

    /// The data of a constant tensor. A derived one is computed anew by each call.
    pub fn constant(&self, flow: &Dataflow, tensor: TensorId) -> Constant {
        match &flow.tensors[tensor].origin {
            Origin::Constant(constant) => constant.clone(),
            _ => self.derivations[&tensor].evaluate(|source| self.constant(flow, source)),
        }
    }
}

/// Lowers kernels one by one, in program order. The scheduler uses it too, to see what its choices lead to.
pub(super) struct Lowering<'a> {
    pub flow: &'a mut Dataflow,
    pub target: &'a Target,
    /// Of the kernels' results so far. All other tensors are row-major.
    strides: HashMap<TensorId, Vec<Dim>>,
    /// The inverse of `Plan::derivations`, so that shared weights are stored once.
    derived: HashMap<Derivation, TensorId>,
    plan: Plan,
}

impl<'a> Lowering<'a> {
    pub fn new(flow: &'a mut Dataflow, target: &'a Target) -> Self {
        Self { flow, target, strides: HashMap::new(), derived: HashMap::new(), plan: Plan::default() }
    }

    fn kernel(&mut self, tensor: TensorId, op: &KernelOp) -> Result<()> {
        let schedule = op.choices.schedule.as_ref();
        let schedule = schedule.ok_or_else(|| invalid!("it has no schedule; run schedule-kernels first"))?;
        let mut draft = self.draft(tensor, &op.kernel);
        self.lay_out(&op.kernel, &mut draft, op.choices.layout.as_deref())?;
        self.finish(tensor, op, draft, schedule)
    }

    /// Gives the draft's result its address. Without a layout it is row-major.
    pub fn lay_out(
        &mut self,
        kernel: &FusedKernel,
        draft: &mut Draft,
        layout: Option<&[Counter]>,
    ) -> Result<()> {
        if kernel.target.is_some() {
            return Ok(());
        }
        let result = &self.flow.tensors[draft.result()];
        if let Some(loops) = layout.map(|layout| draft.graph.moving(layout.iter().copied())) {
            ensure!(
                result.pin.is_none() || loops == draft.loops,
                "its layout must be in order, since its result is read outside kernels or is updated"
            );
            draft.loops = loops;
        }
        draft.address = draft.graph.dense_address(&draft.loops);
        let strides = (0..result.shape.len()).map(|axis| draft.address.step(Counter::new(axis)));
        self.strides.insert(draft.result(), strides.collect());
        Ok(())
    }

    /// Adds the launches of a kernel op whose draft has been laid out.
    pub fn finish(
        &mut self,
        tensor: TensorId,
        op: &KernelOp,
        mut draft: Draft,
        schedule: &Schedule,
    ) -> Result<()> {
        let mut launches = match schedule {
            Schedule::Vectors(vectors) => {
                let partials =
                    vectors.partial_terms.map(|terms| self.reduce_pieces(&mut draft, terms)).transpose()?;
                partials.into_iter().flatten().chain([self.vectors(draft, vectors)?]).collect()
            }
            Schedule::Rows(rows) => vec![self.rows(draft, rows)],
            Schedule::Tiles(tiles) => self.tiles(draft, tiles)?,
            Schedule::InOrder {} => vec![draft.into_update(&op.kernel)],
        };
        for launch in &mut launches {
            (launch.nodes, launch.converts) = (op.kernel.nodes.clone(), op.kernel.converts);
        }
        self.plan.launches.insert(tensor, launches);
        Ok(())
    }

    pub fn is_constant(&self, draft: &Draft, load: &Load) -> bool {
        self.flow.tensors[draft.buffers[load.buffer]].is_constant()
    }

    fn strides(&self, tensor: TensorId) -> Vec<Dim> {
        let chosen = self.strides.get(&tensor).cloned();
        chosen.unwrap_or_else(|| Dim::row_major_strides(&self.flow.tensors[tensor].shape))
    }

    fn add_temporary(&mut self, element: Element, shape: Vec<Dim>) -> TensorId {
        self.flow.tensors.push(TensorDef::new(element, shape, Origin::Temporary))
    }
}
