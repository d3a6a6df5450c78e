//! `shape-inference`, and `simplify-onnx`, which also folds constants and removes unused nodes.

mod dim_names;
mod guards;
mod leading_ones;
mod ranks;

use std::collections::HashSet;

use crate::error::{Error, Fault, Result};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord, Value};
use crate::ir::{Builder, Element, Function, SymbolTable};
use crate::nnpa::{Level, is_dequantized_product};
use crate::ops::{
    NODE_NAME, Shapes, Tensor, TensorBuilder, has_effects, is_node, is_onnx, mark_nonconforming,
};

const KEEP_QUANTIZED_WEIGHTS: PassOption = PassOption::flag(
    "keep-quantized-weights",
    "Do not fold a DequantizeLinear of weights into floats, which only accelerators need",
);

const KEEP_QUANTIZED_PRODUCTS: PassOption = PassOption::flag(
    "keep-quantized-products",
    "The same, only for the weights of products that z17's NNPA can run in int8",
);

/// Which dequantized weights stay integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeptWeights {
    None,
    OfProducts,
    All,
}

impl KeptWeights {
    const OPTIONS: [(Self, PassOption); 2] =
        [(Self::All, KEEP_QUANTIZED_WEIGHTS), (Self::OfProducts, KEEP_QUANTIZED_PRODUCTS)];

    pub fn pass_options(self) -> PassOptions {
        let with = |options: PassOptions, (kept, option): &(Self, PassOption)| {
            options.with_flag(option.name, *kept == self)
        };
        Self::OPTIONS.iter().fold(PassOptions::default(), with)
    }

    fn keeps(self, weights: Value, shapes: &Shapes) -> bool {
        let takes_codes =
            |user: Op| shapes.node(user).is_ok_and(|node| is_dequantized_product(&node, Level::Z17));
        self == Self::All || self == Self::OfProducts && weights.users().into_iter().all(takes_codes)
    }
}

pub(crate) static PASS: PassRecord = PassRecord {
    name: "simplify-onnx",
    summary: "Splits loose dim names, infers shapes, folds constants and removes unused nodes",
    options: &[KEEP_QUANTIZED_WEIGHTS, KEEP_QUANTIZED_PRODUCTS],
    run: |module, options| {
        let kept = KeptWeights::OPTIONS.iter().find(|(_, option)| options.flag(option.name));
        let simplified = simplify(module, kept.map_or(KeptWeights::None, |found| found.0))?;
        options.attachment().map_or(Ok(()), |SimplifyClient(on_simplified)| on_simplified(module, simplified))
    },
};

pub(crate) static SHAPE_INFERENCE: PassRecord = PassRecord {
    name: "shape-inference",
    summary: "Gives each result its inferred type, and marks the branches that cannot be taken",
    options: &[],
    run: |module, _| infer_types(module).map(|_| mark_nonconforming(module)),
};

/// Attach it to the options of `simplify-onnx`, to be told what the pass found.
pub(crate) struct SimplifyClient(pub Box<dyn Fn(Op, Simplified) -> Result<()> + Send + Sync>);

#[derive(Default)]
pub(crate) struct Simplified {
    /// The names of the nodes that were folded or unused.
    pub removed: Vec<String>,
    /// Nodes that cannot be compiled, in graph order. They stay, so placement still works.
    pub unsupported: Vec<(Op, Error)>,
}

/// Fails on the first invalid node.
fn infer_types(module: Op) -> Result<Shapes> {
    let shapes = ranks::settle(module)?;
    // Only the first failure is reliable. After an unsupported op, inference goes on from the types written in
    // the model, which may be out of date.
    if let Some((_, error)) = shapes.failures.first().filter(|failure| failure.1.fault != Fault::Unsupported)
    {
        return Err(error.clone());
    }
    // A called function keeps its types, which its callers rely on.
    for function in Function::roots(module) {
        for (_, result, tensor) in retypable_results(function, &shapes) {
            result.set_type(tensor.ty().ty(module.context()));
        }
        for result in node_results(function).filter(|&result| is_retypable(result)) {
            shapes
                .collections
                .get(&result)
                .into_iter()
                .for_each(|held| result.set_type(held.ty(module.context())));
        }
        function.update_type();
    }
    Ok(shapes)
}

/// Fails on the first invalid node.
pub(crate) fn simplify(module: Op, kept: KeptWeights) -> Result<Simplified> {
    dim_names::split(module)?;
    let shapes = infer_types(module)?;
    let mut simplified = Simplified::default();
    let symbols = SymbolTable::new(module);
    let mut erased = HashSet::new();
    for function in Function::roots(module) {
        use_standard_return(function);
        fold_constants(function, &shapes, kept);
        for op in function.op.descendants().into_iter().rev().filter(|&op| is_removable(op, &symbols)) {
            erased.extend(op.descendants().into_iter().chain([op]));
            simplified.removed.extend(op.text(NODE_NAME));
            op.erase();
        }
    }
    mark_nonconforming(module);
    simplified.removed.reverse();
    simplified.unsupported =
        shapes.failures.into_iter().filter(|failure| !erased.contains(&failure.0)).collect();
    Ok(simplified)
}

/// An op of another dialect needs the type that it was given.
fn is_retypable(value: Value) -> bool {
    value.users().iter().all(|user| is_onnx(*user) || user.name() == "func.return")
}

fn node_results(function: Function) -> impl Iterator<Item = Value> {
    function.op.descendants().into_iter().filter(|&op| is_node(op)).flat_map(Op::results)
}

/// The results that were inferred to be tensors, and that may take those types.
fn retypable_results(function: Function, shapes: &Shapes) -> impl Iterator<Item = (Op, Value, &Tensor)> {
    let results = node_results(function).filter(|&result| is_retypable(result));
    results.filter_map(|result| Some((result.producer()?, result, shapes.tensor(result)?)))
}

fn fold_constants(function: Function, shapes: &Shapes, kept: KeptWeights) {
    let known = retypable_results(function, shapes).filter(|(_, _, tensor)| tensor.constant().is_some());
    let guarded = guards::relying_on_lost_guards(function, shapes, &known.map(|found| found.1).collect());
    for (op, result, tensor) in retypable_results(function, shapes) {
        // Lowering folds these, and also strings, whose codes mean nothing in IR.
        if guarded.contains(&result) || tensor.element == Element::String {
            continue;
        }
        let deferred = tensor.scaled().filter(|_| tensor.constant().is_none() && !kept.keeps(result, shapes));
        let floats =
            deferred.and_then(|scaled| TensorBuilder::default().compute_floats(scaled, tensor.element).ok());
        if let Some(constant) = floats.as_ref().unwrap_or(tensor).constant().filter(|_| result.is_used()) {
            let value = [("value", constant.attribute(op.context()))];
            result.replace_uses_with(Builder::before(op).value("onnx.Constant", &[], result.ty(), &value));
        }
    }
}

/// As in onnx-mlir, `onnx.Return` becomes `func.return` once the returned types agree with the signature.
fn use_standard_return(function: Function) {
    if let Some(terminator) = function.body.terminator().filter(|op| op.name() == "onnx.Return") {
        Builder::before(terminator).effect("func.return", &terminator.operands(), &[]);
        terminator.erase();
    }
}

fn is_removable(op: Op, symbols: &SymbolTable) -> bool {
    is_onnx(op) && !op.results().is_empty() && !op.is_used() && !has_effects(op, symbols)
}
