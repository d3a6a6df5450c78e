//! ZipMap, which pairs each row's scores with labels. The model gives the scores as they are, and the labels go
//! into its signature.

use crate::error::{Result, invalid, unsupported};
use crate::ffi::{Attribute, AttributeKind, Op, Value};
use crate::ir::{Function, SymbolTable};
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder};

pub(super) const NAME: &str = "ZipMap";

/// On a result of a function: the strings or integers that label its last axis.
pub(crate) const LABELS: &str = "onnx.labels";

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    if !is_final(node.op.result()) {
        return Err(unsupported!(
            "a ZipMap whose result is not just an output of the model is not supported"
        ));
    }
    let scores = node.input(0)?.expect_rank("the input", 1..=2)?;
    let labels = labels_of(node.op).and_then(Attribute::as_array).ok_or_else(|| {
        invalid!("expected labels in exactly one of 'classlabels_int64s' and 'classlabels_strings'")
    })?;
    let (columns, count) = (&scores.shape[scores.rank() - 1], labels.len() as i64);
    b.require_equal(columns, &count.into(), || format!("there are {columns} scores for {count} labels"))?;
    // Never a constant, since folding the node would lose its labels.
    Ok(vec![Tensor::from_value(scores.element, &scores.shape, b.ir().map(|ir| b.value(&ir, scores)))])
}

fn is(op: Op, name: &str) -> bool {
    OpRecord::of(op).is_some_and(|record| record.name == name)
}

/// Whether functions return `result`, and nothing else needs it.
fn is_final(result: Value) -> bool {
    let mut users = result.users();
    while let Some(user) = users.pop() {
        if is(user, "Identity") {
            users.extend(user.result().users());
        } else if user.parent().and_then(Function::of).and_then(|of| of.body.terminator()) != Some(user) {
            return false;
        }
    }
    true
}

fn labels_of(zip_map: Op) -> Option<Attribute> {
    let has_items = |list: &Attribute| list.as_array().is_some_and(|items| !items.is_empty());
    let [integers, strings] =
        ["classlabels_int64s", "classlabels_strings"].map(|name| zip_map.attribute(name).filter(has_items));
    integers.xor(strings)
}

/// Gives `LABELS` to each result of `function` that a ZipMap makes, there or in a function that it calls.
pub(crate) fn note_labels(function: Function, symbols: &SymbolTable) {
    let (context, mut dictionaries) = (function.op.context(), function.result_attributes());
    for (position, returned) in function.returned().into_iter().enumerate() {
        let zip_map = source(returned, symbols, 0).producer().filter(|&op| is(op, NAME));
        let Some(labels) = zip_map.and_then(labels_of) else { continue };
        dictionaries.resize(function.result_types().len(), context.dictionary(&[]));
        let AttributeKind::Dictionary(old) = dictionaries[position].kind() else { continue };
        let kept = old.iter().map(|(name, value)| (name.as_str(), *value)).filter(|entry| entry.0 != LABELS);
        dictionaries[position] = context.dictionary(&kept.chain([(LABELS, labels)]).collect::<Vec<_>>());
        function.op.set_attribute("res_attrs", context.array(&dictionaries));
    }
}

/// The value that reaches `value` unchanged, through Identity nodes and calls.
fn source(mut value: Value, symbols: &SymbolTable, depth: usize) -> Value {
    // A function may call itself.
    const DEEPEST_CALL: usize = 8;
    while let Some(op) = value.producer() {
        if is(op, "Identity") {
            value = op.operands()[0];
            continue;
        }
        let callee = symbols.callee(op).and_then(Function::of).filter(|_| depth < DEEPEST_CALL);
        let position = op.results().iter().position(|&result| result == value);
        let Some((callee, position)) = callee.zip(position) else { break };
        let inner = source(callee.returned()[position], symbols, depth + 1);
        match callee.body.arguments().iter().position(|&argument| argument == inner) {
            Some(position) => value = op.operands()[position],
            None => return inner,
        }
    }
    value
}
