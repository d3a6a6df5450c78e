//! `convert-onnx-to-linalg`: lowers every op by its record.

use std::collections::HashMap;

use crate::error::{Result, unsupported};
use crate::ffi::{Attribute, AttributeKind, Block, Op, PassRecord, Type};
use crate::ir::{Builder, Element, Function, TensorType};
use crate::ops::{CallLowering, TensorBuilder, Walk};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-onnx-to-linalg",
    summary: "Lowers the onnx dialect to linalg on tensors, using upstream dialects only",
    options: &[],
    run: |module, _| lower(module, &|_, _| Ok(false)),
};

/// Holds the ONNX element type of an argument or result, where upstream's signless one loses it.
pub(crate) const UNSIGNED_ELEMENT: &str = "onnx.element_type";

/// Calls are inlined, so that a dynamic size keeps one symbol across partitions. `lower_call` is offered each
/// called function first, and returns true if it has lowered that function itself.
pub(crate) fn lower(module: Op, lower_call: CallLowering<'_>) -> Result<()> {
    let functions = Function::by_name(module)?;
    let old: Vec<_> = Function::all_in(module)?
        .into_iter()
        .filter(|function| has_onnx_ops(*function, &functions))
        .collect();
    let callers = module.descendants().into_iter().filter(|op| op.name() == "func.call");
    let kept_callees: Vec<_> = callers
        .filter(|&call| !old.iter().any(|function| call.ancestors().any(|outer| outer == function.op)))
        .filter_map(|call| call.text("callee"))
        .collect();
    let roots = Function::roots(module)?;
    for &function in &old {
        if roots.contains(&function)
            || kept_callees.contains(&function.name())
            || function.op.text("sym_visibility").is_none()
        {
            lower_function(function, &functions, lower_call)?;
        }
    }
    old.iter().for_each(|function| function.op.erase());
    module
        .blocks()
        .into_iter()
        .flat_map(Block::ops)
        .filter(|op| op.name() == "onnx.EntryPoint")
        .for_each(Op::erase);
    Ok(())
}

/// A function of other dialects, such as a test harness, is left as it is.
fn has_onnx_ops(function: Function, functions: &HashMap<String, Function>) -> bool {
    let is_partition_call = |op: &Op| {
        op.text("callee").is_some_and(|name| {
            functions.get(&name).is_some_and(|callee| callee.op.attribute("device").is_some())
        })
    };
    let ops = function.body.ops();
    ops.len() == 1 || ops.iter().any(|op| op.name().starts_with("onnx.") || is_partition_call(op))
}

fn lower_function(
    old: Function,
    functions: &HashMap<String, Function>,
    lower_call: CallLowering<'_>,
) -> Result<()> {
    let outside = Builder::before(old.op);
    let input_type = |(position, ty): (usize, Type)| {
        let complaint = || {
            unsupported!("input {position} has type {ty}, expected a tensor of numbers whose rank is known")
                .at(old.op.location())
        };
        TensorType::of(ty).ok_or_else(complaint)
    };
    let inputs = old
        .body
        .arguments()
        .iter()
        .map(|argument| argument.ty())
        .enumerate()
        .map(input_type)
        .collect::<Result<Vec<_>>>()?;
    let signless: Vec<_> =
        inputs.iter().map(|input| outside.ty(input.element).tensor(input.shape.clone())).collect();
    let new = Function::create(&outside, &old.name(), &signless);
    old.op.attributes().into_iter().for_each(|(name, value)| new.op.set_attribute(&name, value));

    let ir = Builder::at_end(new.body, old.op.location());
    let builder = TensorBuilder::emitting(ir);
    let mut walk = Walk::new(&builder, functions, lower_call);
    walk.bind_arguments(old, &new.body.arguments());
    walk.block(old.body)?;

    let (mut results, mut elements) = (Vec::new(), Vec::new());
    for returned in old.returned() {
        let tensor = walk.tensor(returned).map_err(|error| error.about("an output").at(old.op.location()))?;
        let mut value = builder.value(&ir, tensor);
        // Callers rely on the declared type, so keep it where it fits what was inferred.
        if let Some(declared) = TensorType::of(returned.ty())
            .filter(|declared| *declared != tensor.ty() && is_looser(declared, &tensor.ty()))
        {
            value = ir.value("tensor.cast", &[value], ir.ty(declared.element).tensor(declared.shape), &[]);
        }
        results.push(value);
        elements.push(tensor.element);
    }
    ir.effect("func.return", &results, &[]);
    new.update_type();
    note_unsigned(
        new,
        "arg_attrs",
        &old.argument_attributes(),
        &inputs.iter().map(|input| input.element).collect::<Vec<_>>(),
    );
    note_unsigned(new, "res_attrs", &old.result_attributes(), &elements);
    Ok(())
}

fn is_looser(declared: &TensorType, inferred: &TensorType) -> bool {
    let fits =
        |(declared, inferred): (&Option<i64>, &Option<i64>)| declared.is_none() || declared == inferred;
    declared.element == inferred.element
        && declared.shape.len() == inferred.shape.len()
        && declared.shape.iter().zip(&inferred.shape).all(fits)
}

fn note_unsigned(function: Function, list: &str, old: &[Attribute], elements: &[Element]) {
    if !elements.iter().any(|element| element.is_unsigned_integer()) {
        return;
    }
    let context = function.op.context();
    let dictionaries = elements.iter().enumerate().map(|(position, element)| {
        let kept = match old.get(position).map(|dictionary| dictionary.kind()) {
            Some(AttributeKind::Dictionary(entries)) => entries,
            _ => Vec::new(),
        };
        let mut entries: Vec<_> = kept
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
            .filter(|entry| entry.0 != UNSIGNED_ELEMENT)
            .collect();
        entries.extend(
            element.is_unsigned_integer().then(|| (UNSIGNED_ELEMENT, element.ty(context).attribute())),
        );
        context.dictionary(&entries)
    });
    function.op.set_attribute(list, context.array(&dictionaries.collect::<Vec<_>>()));
}
