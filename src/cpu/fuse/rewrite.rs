//! Replaces a function's loop nests with kernel ops, in place.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::cpu::dataflow::{BlockSteps, Dataflow, Origin, Passed, Step};
use crate::cpu::dialect::{symbols_of, write_kernel};
use crate::cpu::fused::FusedKernel;
use crate::cpu::ids::TensorId;
use crate::ffi::{Location, Op, Type, Value};
use crate::ir::{Builder, Check, Comparison, Dim, Sizes, TensorType};

/// `kernels` has the kernel that makes each tensor that is stored, and where it comes from.
pub(super) fn rewrite(
    flow: &Dataflow,
    body: &BlockSteps,
    kernels: &HashMap<TensorId, (FusedKernel, Location)>,
) {
    let mut measured = HashMap::new();
    for (tensor, of) in flow.tensors.iter_enumerated() {
        for (axis, size) in of.shape.iter().enumerate().filter(|(_, size)| size.is_extent_symbol()) {
            measured.entry(size).or_insert((tensor, axis));
        }
    }
    Rewriter {
        flow,
        kernels,
        measured,
        values: HashMap::new(),
        checked: HashSet::new(),
        sizes: Sizes::default(),
    }
    .block(body);
    erase_unused(body);
}

struct Rewriter<'a> {
    flow: &'a Dataflow,
    kernels: &'a HashMap<TensorId, (FusedKernel, Location)>,
    /// For each symbol that is the size of an axis, the tensor that it was made for.
    measured: HashMap<&'a Dim, (TensorId, usize)>,
    /// What holds each tensor at the current step. A carried tensor has one value in its loop, and one after.
    values: HashMap<TensorId, Value>,
    /// The ops whose operands' sizes have been compared.
    checked: HashSet<Op>,
    /// The sizes that have been computed, and can be seen from the current step.
    sizes: Sizes,
}

impl Rewriter<'_> {
    fn block(&mut self, steps: &BlockSteps) {
        let outer_sizes = self.sizes.clone();
        self.define(steps.block.arguments());
        for step in &steps.steps {
            match step {
                Step::Compute(tensor) => self.compute(*tensor),
                Step::Host { op, reads, blocks, .. } => self.host_op(*op, reads, blocks),
            }
        }
        if let Some(terminator) = steps.block.ops().pop() {
            self.pass(terminator, &steps.results);
        }
        self.sizes = outer_sizes;
    }

    fn define(&mut self, values: Vec<Value>) {
        self.values.extend(values.into_iter().filter_map(|value| Some((*self.flow.ids.get(&value)?, value))));
    }

    fn compute(&mut self, tensor: TensorId) {
        let op = self.flow.tensors[tensor].op.expect("a computed tensor has an op");
        self.check_sizes(op);
        let of = &self.flow.tensors[tensor];
        let value = match (self.kernels.get(&tensor), &of.origin) {
            (Some((kernel, location)), _) => {
                let b = Builder::before(op).located(*location);
                let sizes: Vec<_> = symbols_of(kernel).iter().map(|symbol| self.size(&b, symbol)).collect();
                write_kernel(&b, kernel, |source| signless(&b, self.values[&source]), &sizes)
            }
            (None, Origin::Nest { .. }) => return,
            (None, Origin::Elements(captured)) if op.name() != "tensor.from_elements" => {
                Builder::before(op).value("tensor.from_elements", captured, captured[0].ty().tensor([]), &[])
            }
            (None, _) => op.result(),
        };
        self.values.insert(tensor, value);
    }

    /// A kernel would read past the end of an operand that is smaller than the others.
    fn check_sizes(&mut self, op: Op) {
        let Some(pairs) = self.flow.equal_sizes.get(&op).filter(|_| self.checked.insert(op)) else { return };
        let b = Builder::before(op);
        for pair in pairs.iter().unique() {
            let sizes: Vec<_> = pair.iter().map(|size| self.size(&b, size)).collect();
            let parts =
                vec![format!("{}: its operands' sizes differ: ", op.name()), " and ".into(), String::new()];
            Check { holds: b.compare(sizes[0], Comparison::Equal, sizes[1]), parts, sizes }.write(&b);
        }
    }

    fn host_op(&mut self, op: Op, reads: &[TensorId], blocks: &[BlockSteps]) {
        if op.name() == "tensor.dim" {
            return self.dim(op);
        }
        let (b, mut reads) = (Builder::before(op), reads.iter());
        let rewire = |operand: Value| match operand.ty().is_tensor().then(|| reads.next()).flatten() {
            Some(&tensor) => self.replacement(&b, operand, tensor),
            None => operand,
        };
        op.set_operands(&op.operands().into_iter().map(rewire).collect::<Vec<_>>());
        for steps in blocks {
            self.pass(op, &steps.first);
            self.block(steps);
        }
        self.define(op.results());
    }

    /// The tensor may be gone, so its size is computed from symbols.
    fn dim(&mut self, op: Op) {
        let (b, of) = (Builder::before(op), &self.flow.tensors[self.flow.ids[&op.operands()[0]]]);
        if matches!(of.origin, Origin::Nest { .. } | Origin::Empty) {
            let size = self.flow.sizes.held_by(op.result()).expect("the reader binds each tensor.dim");
            op.result().replace_uses_with(b.as_index(self.size(&b, size)));
        }
    }

    /// Makes the last operands of a loop or terminator the tensors that are handed over to it.
    fn pass(&self, op: Op, passed: &[Passed]) {
        let (b, mut operands) = (Builder::before(op), op.operands());
        for (operand, (_, tensor)) in operands.iter_mut().rev().zip(passed.iter().rev()) {
            let Some(tensor) = *tensor else { continue };
            match operand.producer().filter(|_| self.flow.output_shapes.contains_key(operand)) {
                Some(reshape) => {
                    let source = with_element_of(&b, self.values[&tensor], reshape.result().ty());
                    b.insert(reshape).set_operands(&[source, reshape.operands()[1]]);
                }
                None => *operand = self.replacement(&b, *operand, tensor),
            }
        }
        op.set_operands(&operands);
    }

    /// What to use for `old`, which holds `tensor`.
    fn replacement(&self, b: &Builder, old: Value, tensor: TensorId) -> Value {
        if !self.is_nest(tensor) {
            return old;
        }
        b.cast_tensor(self.values[&tensor], old.ty())
    }

    fn is_nest(&self, tensor: TensorId) -> bool {
        self.flow.tensors[tensor].nest().is_some()
    }

    fn size(&mut self, b: &Builder, size: &Dim) -> Value {
        for symbol in size.factors() {
            if self.sizes.holder(&symbol).is_none() {
                let value = self.symbol(b, &symbol);
                self.sizes.bind(
                    &symbol,
                    if value.ty() == b.context.index_type() { b.as_i64(value) } else { value },
                );
            }
        }
        self.sizes.value(b, size)
    }

    fn symbol(&self, b: &Builder, symbol: &Dim) -> Value {
        let Some((tensor, axis)) = self.measured.get(symbol) else {
            return self.flow.sizes.holder(symbol).expect("any other symbol was made for a value");
        };
        b.value("tensor.dim", &[self.values[tensor], b.index(*axis as i64)], b.context.index_type(), &[])
    }
}

fn signless(b: &Builder, tensor: Value) -> Value {
    let ty = TensorType::of(tensor.ty()).expect("the reader has checked the type");
    b.cast_tensor(tensor, b.ty(ty.element).tensor(ty.shape))
}

fn with_element_of(b: &Builder, tensor: Value, other: Type) -> Value {
    let [ty, other] =
        [tensor.ty(), other].map(|ty| TensorType::of(ty).expect("the reader has checked the type"));
    b.cast_tensor(tensor, TensorType { element: other.element, ..ty }.ty(b.context))
}

/// Erases the nests, and what only they needed.
fn erase_unused(steps: &BlockSteps) {
    let mut host_ops = HashSet::new();
    for step in &steps.steps {
        if let Step::Host { op, blocks, .. } = step {
            host_ops.insert(*op);
            blocks.iter().for_each(erase_unused);
        }
    }
    for op in steps.block.ops().into_iter().rev() {
        let is_erasable = match op.name().split_once('.') {
            // Reading an element keeps its tensor in row-major order, which fusion has relied on.
            Some(("tensor", "extract")) | None => false,
            Some(("scf", "for")) => !host_ops.contains(&op),
            Some((dialect, _)) => ["affine", "arith", "linalg", "math", "tensor"].contains(&dialect),
        };
        if is_erasable && !op.is_used() {
            op.erase();
        }
    }
}
