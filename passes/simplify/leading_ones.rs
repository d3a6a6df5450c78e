//! Finds whether ones in front of a tensor's shape could change the model's results.
//!
//! They cannot if every path from the tensor goes through ops that only pass them on, and ends in one that
//! removes the difference: a broadcast against a tensor of at least that rank, or an op that ignores the
//! shape.

use std::collections::{BTreeMap, HashMap};
use std::iter::zip;

use crate::ffi::{Op, Value};
use crate::ops::{Node, Shapes, TensorBuilder, standard_name};

/// Their result has the shape that their inputs broadcast to.
const BROADCASTING: &str = "Add And BitShift BitwiseAnd BitwiseOr BitwiseXor Div Equal Greater \
    GreaterOrEqual Less LessOrEqual Max Mean Min Mod Mul Or Pow Sub Sum Where Xor";

/// They work on each element of their first input.
const ELEMENTWISE: &str = "Abs Acos Acosh Asin Asinh Atan Atanh BitwiseNot Cast Ceil Celu Clip \
    Cos Cosh Elu Erf Exp Floor Gelu HardSigmoid HardSwish Identity IsInf IsNaN LeakyRelu Log Mish Neg Not \
    Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Swish Tan Tanh \
    ThresholdedRelu";

/// The tensors that may have extra ones in front, each with its rank then.
pub(super) struct Padded<'a> {
    shapes: &'a Shapes,
    order: &'a HashMap<Op, usize>,
    ranks: HashMap<Value, usize>,
}

/// What a node does with the extra ones of its inputs.
enum Effect {
    Removes,
    /// Its result has them too, and this rank.
    Passes(usize),
}

impl<'a> Padded<'a> {
    /// `order` has each op's place in the program.
    pub fn new(shapes: &'a Shapes, order: &'a HashMap<Op, usize>) -> Self {
        Self { shapes, order, ranks: HashMap::new() }
    }

    /// Pads these values to these ranks, if nothing can tell.
    pub fn try_add(&mut self, values: impl Iterator<Item = (Value, usize)>) -> bool {
        let (mut added, mut pending) = (HashMap::new(), BTreeMap::new());
        let mut new: Vec<_> = values.collect();
        loop {
            for (value, rank) in new.drain(..) {
                added.insert(value, rank);
                pending.extend(value.users().into_iter().map(|user| (self.order[&user], user)));
            }
            let Some((_, op)) = pending.pop_first() else { break };
            let padded = |value: Value| added.get(&value).or(self.ranks.get(&value)).copied();
            let ranks: Vec<_> = op.operands().into_iter().map(padded).collect();
            if let Some(outer) = self.if_that_always_takes(op) {
                new.extend(zip(outer.results(), ranks).filter_map(|(result, rank)| Some((result, rank?))));
                continue;
            }
            match self.shapes.node(op).ok().and_then(|node| effect(&node, &ranks)) {
                Some(Effect::Passes(rank)) => new.extend(op.results().first().map(|&result| (result, rank))),
                Some(Effect::Removes) => {}
                None => return false,
            }
        }
        self.ranks.extend(added);
        true
    }

    /// The If around a terminator, if its condition is constant.
    fn if_that_always_takes(&self, terminator: Op) -> Option<Op> {
        let outer = terminator.parent().filter(|outer| outer.name() == "onnx.If")?;
        let condition = self.shapes.tensor(*outer.operands().first()?)?;
        (terminator.is_terminator() && condition.constant().is_some()).then_some(outer)
    }
}

/// `padded` has the rank of each input that has extra ones. `None` if they matter to the node.
fn effect(node: &Node, padded: &[Option<usize>]) -> Option<Effect> {
    let name = standard_name(node.op.name());
    let is_among = |names: &str| names.split(' ').any(|other| other == name);
    if is_among(BROADCASTING) {
        let highest = padded.iter().flatten().copied().max()?;
        let covers = |position: usize| {
            padded[position].is_none() && node.optional(position).is_some_and(|other| other.rank() >= highest)
        };
        return Some(if (0..padded.len()).any(covers) { Effect::Removes } else { Effect::Passes(highest) });
    }
    if name == "CastLike" {
        return Some(padded.first()?.map_or(Effect::Removes, Effect::Passes));
    }
    let rank = padded.first()?.filter(|_| padded[1..].iter().all(Option::is_none))?;
    let has_one_result = node.op.results().iter().skip(1).all(|result| !result.is_used());
    let is_on_last_axis = || !node.op.name().ends_with("V11") && node.int_or("axis", -1).ok() == Some(-1);
    match name {
        _ if is_among(ELEMENTWISE) => Some(Effect::Passes(rank)),
        "MatMul" if node.optional(1)?.rank() == 2 => Some(Effect::Passes(rank)),
        "Softmax" | "LogSoftmax" | "LayerNormalization" | "RMSNormalization" => {
            (has_one_result && is_on_last_axis()).then_some(Effect::Passes(rank))
        }
        "Size" => Some(Effect::Removes),
        // A 0 would copy a size by its position.
        "Reshape" => {
            let sizes = TensorBuilder::default().sizes("the shape", node.optional(1)?).ok()?;
            let is_no_copy =
                sizes.iter().all(|size| size.fixed().map_or(size.bounds().0 >= 0, |size| size != 0));
            (is_no_copy || node.flag("allowzero", false).ok()?).then_some(Effect::Removes)
        }
        _ if name.starts_with("Reduce") => {
            let reduces_all = node.ints_or_input("axes", 1).ok()?.is_none()
                && !node.flag("noop_with_empty_axes", false).ok()?;
            (reduces_all && !node.flag("keepdims", true).ok()?).then_some(Effect::Removes)
        }
        _ => None,
    }
}
