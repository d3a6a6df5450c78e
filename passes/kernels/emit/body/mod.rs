//! The function that runs a model: it checks inputs, finds memory and launches kernels in order.

mod buffers;
mod cache;
mod control;
mod external;
mod handlers;
mod host_ops;

use std::collections::{HashMap, HashSet};

use super::interface::Interface;
use super::slots::{Slots, last_uses};
use super::symbols::ModuleSymbols;
use crate::cpu::{BlockSteps, Dataflow, Home, Launch, Origin, Plan, Step, TensorId};
use crate::ffi::{Block, Value};
use crate::ir::{Builder, Dim, Element, Sizes, WORD_BYTES, node_list};

pub(super) const BODY: &str = "main_graph_body";

/// Returns how many slots of memory the body uses.
pub(super) fn write(
    symbols: &mut ModuleSymbols<'_>,
    flow: &Dataflow,
    plan: &Plan,
    steps: &BlockSteps,
    interface: &Interface,
) -> i64 {
    let module = symbols.module;
    let block = Block::new(&[module.pointer_type()], module.location);
    let b = Builder::at_end(block, module.location);
    let words = b.value("llvm.mlir.zero", &[], b.pointer_type(), &[]);
    let mut body = Body {
        symbols,
        flow,
        plan,
        interface,
        b,
        call: block.arguments()[0],
        words,
        most_words: 1,
        needed: steps.steps.iter().flat_map(|step| plan.touched(step)).collect(),
        sizes: Sizes::default(),
        scalars: HashMap::new(),
        addresses: HashMap::new(),
        weights: HashMap::new(),
        slots: Slots::default(),
    };
    body.inputs(steps.block);
    body.block(steps);
    body.scalar_outputs(steps);

    // Only now is it known how long the lists of arguments get.
    if let Some(placeholder) = words.producer() {
        words.replace_uses_with(Builder::before(placeholder).stack(b.ty(Element::I64), body.most_words));
        placeholder.erase();
    }
    module.procedure(BODY, block);
    body.slots.count()
}

struct Body<'a, 't> {
    symbols: &'a mut ModuleSymbols<'t>,
    flow: &'a Dataflow,
    plan: &'a Plan,
    interface: &'a Interface,
    b: Builder,
    /// The `SticklerCall`.
    call: Value,
    /// Room for the list that a call to the runtime takes.
    words: Value,
    most_words: i64,
    /// The tensors that some step reads or writes in memory.
    needed: HashSet<TensorId>,
    sizes: Sizes,
    /// What each scalar of the old function has become.
    scalars: HashMap<Value, Value>,
    addresses: HashMap<TensorId, Value>,
    /// The global of each constant, by its alignment.
    weights: HashMap<(TensorId, i64), String>,
    slots: Slots,
}

impl Body<'_, '_> {
    fn block(&mut self, block: &BlockSteps) {
        for (step, ended) in block.steps.iter().zip(last_uses(block, self.plan)) {
            let op = match step {
                Step::Compute(tensor) => self.flow.tensors[*tensor].op,
                Step::Host { op, .. } => Some(*op),
            };
            self.b = op.map_or(self.b, |op| self.b.located(op.location()));
            match step {
                Step::Compute(tensor) => self.compute(*tensor),
                Step::Host { op, reads, makes, blocks } => self.host_op(*op, reads, makes, blocks),
            }
            ended.into_iter().for_each(|tensor| self.slots.release(tensor));
        }
    }

    fn compute(&mut self, tensor: TensorId) {
        let (of, is_needed) = (&self.flow.tensors[tensor], self.needed.contains(&tensor));
        match &of.origin {
            Origin::Elements(elements) if is_needed => self.fill(tensor, elements),
            Origin::Empty if is_needed => self.fill(tensor, &[]),
            _ => {}
        }
        let launches = self.plan.launches(tensor);
        // Launches that stand in for each other make the same tensors.
        let mut allocated = HashSet::new();
        for launch in launches {
            let new = launch.makes().iter().filter(|&&made| allocated.insert(made));
            new.for_each(|&made| _ = self.allocate(made));
            if launch.is_in_place() {
                self.addresses.insert(tensor, self.addresses[&launch.result()]);
                if of.home == Home::Own {
                    self.slots.hand_over(launch.result(), tensor);
                }
            }
            self.launch(launch);
        }
        let made = launches.iter().flat_map(Launch::makes);
        made.filter(|&&made| made != tensor).for_each(|&temporary| self.slots.release(temporary));
    }

    fn launch(&mut self, launch: &Launch) {
        let (b, tasks) = (self.b, launch.kernel.tasks() * &launch.condition);
        if tasks.is(0) {
            return;
        }
        let (name, signature) = self.symbols.kernel(&launch.kernel, b.location);
        let (name, sizes) = (name.clone(), signature.sizes.clone());
        let mut arguments: Vec<_> = launch.buffers.iter().map(|&tensor| self.address(tensor)).collect();
        arguments.extend(sizes.iter().map(|size| self.size(&size.substituted(&launch.offsets))));
        let operands = [
            self.call,
            b.address_of(&name),
            self.list(&arguments),
            self.size(&tasks),
            self.size(&launch.task_cost),
            self.symbols.text(&b, launch.converts.map_or(&name, |conversion| conversion.name())),
            self.symbols.text(&b, &node_list(&launch.nodes)),
        ];
        self.symbols.call(&b, "stickler_launch", &operands, None);
    }

    fn size(&mut self, dim: &Dim) -> Value {
        self.sizes.value(&self.b, dim)
    }

    /// The address of a list of pointers and i64, which lasts until the next is made.
    fn list(&mut self, values: &[Value]) -> Value {
        let b = self.b;
        self.most_words = self.most_words.max(values.len() as i64);
        for (position, &value) in (0..).zip(values) {
            b.store(value, b.word_at(self.words, position), WORD_BYTES);
        }
        self.words
    }
}
