//! Partitions that a handler may run: a function that the user registers with the compiled model.
//!
//! Such a partition is lowered to an offer, and a branch on the answer:
//!
//! ```text
//! %handled = "offload.offer"(%x) {device = "tpu", partition = 0, elements = [f32], results = 1}
//! %y = scf.if %handled {
//!   %rows = "offload.size"() {result = 0, rank = 2, axis = 0}
//!   "offload.take"(tensor.empty(%rows)) {result = 0, element = f32}
//! } else {
//!   the partition's nodes, on the CPU
//! }
//! ```
//!
//! `size` and `take` read the results of the latest offer. `size` is needed only where a size depends on data.

mod dialect;

pub(crate) use dialect::{OFFLOAD_DIALECT, OffloadOp};

use itertools::Itertools;

use crate::error::{Result, invalid, unsupported};
use crate::ffi::{Attribute, Op, Value};
use crate::ir::{Builder, Dim, Element, Function, members};
use crate::ops::sequence::Held;
use crate::ops::{Carried, HANDLED, NODE_NAME, PARTITION, Tensor, TensorBuilder, Walk, describe};

/// Whether `use-device-handlers` has marked a function.
pub(crate) fn is_handled(function: Op) -> bool {
    function.attribute(HANDLED).is_some()
}

/// The number by which a handler knows a partition.
pub(crate) fn partition_number(function: Op) -> Option<i64> {
    function.attribute(PARTITION).and_then(Attribute::as_integer)
}

/// If so, the module's nodes are no longer in the order that gave NVDLA's chains their numbers.
pub(crate) fn has_numbered_partitions(module: Op) -> bool {
    members(module).into_iter().any(|member| partition_number(member).is_some())
}

/// Lowers a handled function whose arguments are bound. Returns false, and does nothing, for any other.
pub(crate) fn lower_call(walk: &mut Walk<'_>, function: Function) -> Result<bool> {
    let b = walk.builder;
    let Some(ir) = b.ir().filter(|_| is_handled(function.op)) else { return Ok(false) };
    let (device, partition) = Option::zip(function.op.text("device"), partition_number(function.op))
        .ok_or_else(|| invalid!("function '{}' needs a device and a '{PARTITION}'", function.name()))?;
    let ir = ir.located(function.op.location());
    let mut passed = function.body.arguments().into_iter().chain(function.returned());
    if let Some((value, noun)) = passed.find_map(|value| Some((value, Held::noun_of(value.ty())?))) {
        let node = value.producer().or(value.users().first().copied()).map_or(function.name(), describe);
        return Err(unsupported!(
            "{node}: passing {noun} to or from the handler for '{device}' is not supported; place the node on the CPU"
        ));
    }
    let foreseen = walk.foresee(function)?;

    // A stand-in leaves unused the arguments that it has folded into its weights.
    let inputs = function.body.arguments().into_iter().filter(|argument| argument.is_used());
    let inputs = inputs.map(|argument| walk.tensor(argument)).collect::<Result<Vec<_>>>()?;
    let elements = inputs.iter().map(|input| input.element).collect_vec();
    if elements.contains(&Element::String) || foreseen.iter().any(|of| of.ty.element == Element::String) {
        return Err(unsupported!(
            "passing strings to or from the handler for '{device}' is not supported; place their nodes on the CPU"
        ));
    }
    let nodes = function.op.descendants().into_iter().filter_map(|op| op.text(NODE_NAME)).unique().collect();
    let offer = OffloadOp::Offer { device, partition, elements, results: foreseen.len() as i64, nodes };
    let handled = offer.write(&ir, &inputs.iter().map(|input| b.value(&ir, input)).collect::<Vec<_>>());

    let mut outcome = Ok(());
    let values = ir.branch(handled, |inside, is_handled| {
        b.nested(*inside, || {
            let taken = || (0..).zip(&foreseen).map(|(result, of)| take(b, inside, result, &of.ty)).collect();
            if is_handled {
                return taken();
            }
            let fitted = |results: Vec<Tensor>| {
                results
                    .iter()
                    .zip(&foreseen)
                    .map(|(result, of)| of.ty.fit(inside, b.value(inside, result)))
                    .collect()
            };
            // After an error, the branch still needs values of the right types.
            walk.results_of(function).map(fitted).unwrap_or_else(|error| {
                outcome = Err(error);
                taken()
            })
        })
    });
    outcome?;
    for ((returned, of), value) in function.returned().into_iter().zip(foreseen).zip(values) {
        walk.bind(returned, of.known.unwrap_or_else(|| b.receive(&of.ty, Some(value))));
    }
    Ok(true)
}

fn take(b: &TensorBuilder, ir: &Builder, result: i64, ty: &Carried) -> Value {
    let asked = |axis: i64| {
        let symbol = b.symbols.extent();
        b.bind(&symbol, OffloadOp::Size { result, rank: ty.shape.len() as i64, axis }.write(ir, &[]));
        symbol
    };
    let shape: Vec<Dim> =
        (0..).zip(&ty.shape).map(|(axis, size)| size.clone().unwrap_or_else(|| asked(axis))).collect();
    OffloadOp::Take { result, element: ty.element }.write(ir, &[b.empty(ir, ty.element, &shape)])
}
