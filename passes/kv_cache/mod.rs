//! `keep-kv-cache`: marks each `past_key_values.*` input and its `present.*` output as state of a sequence.
//!
//! It runs after placement, so rules and reports see the same nodes with it as without.

mod extension;
mod sizes;

use itertools::Itertools;

use self::extension::Extension;
use crate::error::{Error, Result, ensure, unsupported};
use crate::ffi::{Attribute, AttributeKind, Op, PassRecord};
use crate::import::VALUE_NAME;
use crate::ir::{Element, Function};
use crate::ops::cache::{CACHE_AXIS, CACHE_EXTENDS, CACHE_KEPT, is_cache_op, passed_arguments};
use crate::ops::{Shapes, describe};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "keep-kv-cache",
    summary: "Marks past_key_values.* inputs and present.* outputs as state, which lowering appends to in place",
    options: &[],
    run: |module, _| keep(module).map_err(|error| error.about("--kv-cache")),
};

const PAST: &str = "past_key_values.";
const PRESENT: &str = "present.";

struct Pair {
    /// Of the past.
    name: String,
    argument: usize,
    result: usize,
}

fn keep(module: Op) -> Result<()> {
    let function = Function::entry(module)?;
    let is_marked = passed_arguments(function).len() < function.body.arguments().len();
    if is_marked || function.op.descendants().into_iter().any(is_cache_op) {
        return Ok(());
    }
    let pairs = pairs(function);
    ensure!(!pairs.is_empty(), "the model has no input {PAST}NAME with an output {PRESENT}NAME");
    let (shapes, context) = (Shapes::infer(module)?, module.context());
    let (arguments, returned) = (function.body.arguments(), function.returned());
    let inputs =
        (0..arguments.len()).filter(|&at| pairs.iter().all(|pair| pair.argument != at)).collect_vec();

    let mut extensions = Vec::new();
    for pair in &pairs {
        let about_pair = |error: Error| error.about(format!("'{}'", pair.name.escape_debug()));
        let extension =
            Extension::find(arguments[pair.argument], returned[pair.result], &shapes).map_err(about_pair)?;
        sizes::settle(function, pair.argument, &extension, &inputs, &shapes).map_err(about_pair)?;
        let axis = Element::I64.ty(context).integer(extension.axis as i64);
        set_entry(function, Side::Argument(pair.argument), CACHE_AXIS, axis);
        set_entry(function, Side::Result(pair.result), CACHE_KEPT, context.unit());
        extensions.push((extension, &pair.name));
    }
    for (node, mut extended) in extensions.into_iter().into_group_map_by(|(extension, _)| extension.node) {
        if extended.len() != extended[0].0.caches_of_node() {
            let message = "needs both its past keys and its past values to be caches";
            return Err(unsupported!("{} {message}", describe(node)).at(node.location()));
        }
        extended.sort_by_key(|(extension, _)| extension.operand);
        let names = context.array(&extended.iter().map(|(_, name)| context.text(name)).collect_vec());
        [node].into_iter().chain(extended[0].0.pad).for_each(|op| op.set_attribute(CACHE_EXTENDS, names));
    }
    function.update_type();
    Ok(())
}

/// A past without a present, such as an encoder's, stays an input.
fn pairs(function: Function) -> Vec<Pair> {
    let name = |attributes: Attribute| attributes.entry(VALUE_NAME)?.as_text();
    let results = function.result_attributes().into_iter().map(name).collect_vec();
    let pair = |(argument, attributes)| {
        let name = name(attributes)?;
        let present = Some(format!("{PRESENT}{}", name.strip_prefix(PAST)?));
        Some(Pair { name, argument, result: results.iter().position(|result| *result == present)? })
    };
    function.argument_attributes().into_iter().enumerate().filter_map(pair).collect()
}

enum Side {
    Argument(usize),
    Result(usize),
}

/// Sets one attribute of an argument or result. The function has a dictionary for each, since some have names.
fn set_entry(function: Function, side: Side, name: &str, value: Attribute) {
    let (list, mut dictionaries, position) = match side {
        Side::Argument(position) => ("arg_attrs", function.argument_attributes(), position),
        Side::Result(position) => ("res_attrs", function.result_attributes(), position),
    };
    let AttributeKind::Dictionary(old) = dictionaries[position].kind() else { return };
    let kept = old.iter().map(|(name, value)| (name.as_str(), *value)).filter(|entry| entry.0 != name);
    let context = function.op.context();
    dictionaries[position] = context.dictionary(&kept.chain([(name, value)]).collect_vec());
    function.op.set_attribute(list, context.array(&dictionaries));
}

/// Whether the pass takes the input of this name as state.
pub(crate) fn is_past(input: &str) -> bool {
    input.starts_with(PAST)
}
