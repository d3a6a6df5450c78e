//! `convert-onnx-to-linalg`: lowers every op by its record, and leaves the ops of other dialects as they are.

use std::collections::HashSet;

use itertools::Itertools;

use crate::error::{Result, unsupported};
use crate::ffi::{Attribute, AttributeKind, Op, PassRecord, Type, TypeKind, Value};
use crate::ir::{
    Builder, Element, Function, TensorType, is_private, keep_as_entry, members, modules, own_entry,
};
use crate::offload;
use crate::ops::{CallLowering, Inlining, TensorBuilder, Walk, awaits_own_pass, cache, is_node, text};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-onnx-to-linalg",
    summary: "Lowers the onnx dialect to linalg on tensors; all but handlers and caches is in upstream dialects",
    options: &[],
    run: |module, _| lower(module, &|_, _| Ok(false)),
};

/// Holds the ONNX element type of an argument or result, where it is unsigned or is lowered to codes.
pub(crate) const UNSIGNED_ELEMENT: &str = "onnx.element_type";

/// The model's calls are inlined, so that a dynamic size keeps one symbol across partitions. `lower_call` is
/// offered each called function first, and returns true if it has lowered that function itself.
pub(crate) fn lower(module: Op, lower_call: CallLowering<'_>) -> Result<()> {
    let lower_call: CallLowering<'_> =
        &|walk, function| Ok(offload::lower_call(walk, function)? || lower_call(walk, function)?);
    let inlining = Inlining::new(module)?;
    let entries = modules(module).into_iter().filter_map(|module| own_entry(module).ok()?).collect_vec();
    let (markers, members): (Vec<_>, Vec<_>) =
        members(module).into_iter().partition(|op| op.name() == "onnx.EntryPoint");
    if let Some(node) = members.iter().find(|&&op| is_node(op)) {
        return Err(unsupported!("{} is outside any function", node.name()).at(node.location()));
    }
    // A model without nodes only returns its inputs, and gets the signature that any other would.
    let is_empty_model = |op: &Op| entries.contains(op) && op.descendants().len() == 1;
    let old =
        members.iter().copied().filter(|op| inlining.must_lower(*op) || is_empty_model(op)).collect_vec();
    let uses = Uses::new(&members, &old, &inlining);

    for &member in &old {
        let has_users = uses.kept.contains(&member);
        match Function::of(member) {
            _ if uses.inlined.contains(&member)
                && !has_users
                && is_private(member)
                && !entries.contains(&member) => {}
            Some(function) => lower_function(function, has_users, &inlining, lower_call)?,
            None => {
                let before = Builder::before(member);
                let builder = TensorBuilder::emitting(before);
                Walk::new(&builder, &inlining, lower_call).foreign_regions(before.insert(member.copy()))?;
            }
        }
    }
    let entries =
        entries.iter().filter_map(|entry| Some((entry.parent()?, entry.text("sym_name")?))).collect_vec();
    // A private function that is inlined everywhere lives on in its callers.
    let is_absorbed = |op: &&Op| is_private(**op) && uses.inlined.contains(op) && !uses.kept.contains(op);
    let absorbed = members.iter().filter(is_absorbed).copied();
    old.iter().copied().chain(absorbed).chain(markers).unique().for_each(Op::erase);
    entries.iter().for_each(|(module, name)| keep_as_entry(*module, name));
    Ok(())
}

/// How the symbols of a module are used.
#[derive(Default)]
struct Uses {
    /// By a call that lowering inlines.
    inlined: HashSet<Op>,
    /// By an op that is still there afterwards.
    kept: HashSet<Op>,
}

impl Uses {
    fn new(members: &[Op], lowered: &[Op], inlining: &Inlining) -> Self {
        let (mut uses, lowered) = (Self::default(), lowered.iter().collect::<HashSet<_>>());
        for member in members {
            for op in member.with_descendants() {
                match inlining
                    .callee(op)
                    .filter(|callee| lowered.contains(member) && !awaits_own_pass(callee.op))
                {
                    Some(callee) => _ = uses.inlined.insert(callee.op),
                    None => uses.kept.extend(inlining.symbols.named_by(op)),
                }
            }
        }
        uses
    }
}

/// A function that `has_users` keeps its signature. Any other takes signless tensors, and returns ranked ones.
fn lower_function(
    old: Function,
    has_users: bool,
    inlining: &Inlining,
    lower_call: CallLowering<'_>,
) -> Result<()> {
    text::note_labels(old, &inlining.symbols);
    let (outside, arguments) = (Builder::before(old.op), old.body.arguments());
    for (position, argument) in arguments.iter().enumerate() {
        let ty = argument.ty();
        if ty.is_tensor() && TensorType::of(ty).is_none() && argument.users().into_iter().any(is_node) {
            return Err(unsupported!(
                "input {position} has type {ty}, expected a tensor of numbers whose rank is known"
            )
            .at(old.op.location()));
        }
    }
    let (passed, given_back) = (cache::passed_arguments(old), cache::passed_results(old));
    let has_caches = passed.len() < arguments.len() || given_back.len() < old.returned().len();
    if has_caches && has_users {
        return Err(unsupported!("function '{}' has caches, so it cannot be called", old.name())
            .at(old.op.location()));
    }
    let (arguments, returned) = (chosen(&arguments, &passed), chosen(&old.returned(), &given_back));
    let argument_attributes = chosen(&old.argument_attributes(), &passed);
    let result_attributes = chosen(&old.result_attributes(), &given_back);

    let exposed = |ty: Type| if has_users { ty } else { signless(ty) };
    let inputs = arguments.iter().map(|argument| exposed(argument.ty())).collect_vec();
    let new = Function::create(&outside, &old.name(), &inputs);
    old.op.attributes().into_iter().for_each(|(name, value)| new.op.set_attribute(&name, value));
    for (list, kept) in [("arg_attrs", &argument_attributes), ("res_attrs", &result_attributes)] {
        if has_caches && new.op.attribute(list).is_some() {
            new.op.set_attribute(list, outside.context.array(kept));
        }
    }

    let ir = Builder::at_end(new.body, old.op.location());
    let builder = TensorBuilder::emitting(ir);
    let mut walk = Walk::new(&builder, inlining, lower_call);
    walk.function(old, &new.body.arguments())?;

    let types = match has_users {
        true => old.result_types(),
        false => returned.iter().map(|&returned| result_type(&walk, returned)).collect(),
    };
    let results = returned.into_iter().zip(&types).map(|(value, &ty)| walk.lowered(value, exposed(ty)));
    let results: Result<Vec<_>> = results.collect();
    ir.effect("func.return", &results.map_err(|error| error.about("an output").at(old.op.location()))?, &[]);
    new.update_type();
    builder.strings.write(new);
    if !has_users {
        let inputs = arguments.iter().map(|argument| argument.ty()).collect_vec();
        note_unsigned(new, "arg_attrs", &argument_attributes, &inputs);
        note_unsigned(new, "res_attrs", &result_attributes, &types);
    }
    Ok(())
}

fn chosen<T: Copy>(list: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().filter_map(|&position| list.get(position).copied()).collect()
}

fn signless(ty: Type) -> Type {
    let signless = |ty: TensorType| TensorType { element: ty.element.signless(), ..ty };
    TensorType::of(ty).filter(|_| !ty.has_encoding()).map_or(ty, |known| signless(known).ty(ty.context()))
}

/// The declared type if it fits what was inferred, and otherwise the inferred one.
fn result_type(walk: &Walk<'_>, returned: Value) -> Type {
    let Ok(inferred) = walk.tensor(returned).map(|tensor| tensor.ty()) else { return returned.ty() };
    let declared = TensorType::of(returned.ty()).filter(|declared| is_looser(declared, &inferred));
    declared.unwrap_or(inferred).ty(returned.ty().context())
}

fn is_looser(declared: &TensorType, inferred: &TensorType) -> bool {
    let fits =
        |(declared, inferred): (&Option<i64>, &Option<i64>)| declared.is_none() || declared == inferred;
    declared.element == inferred.element
        && declared.shape.len() == inferred.shape.len()
        && declared.shape.iter().zip(&inferred.shape).all(fits)
}

fn note_unsigned(function: Function, list: &str, old: &[Attribute], types: &[Type]) {
    let unsigned = |ty: &Type| match ty.kind() {
        TypeKind::Tensor { element, shape: Some(_) } => {
            Element::of(element).is_some_and(|known| known.signless() != known).then_some(element)
        }
        _ => None,
    };
    if types.iter().all(|ty| unsigned(ty).is_none()) {
        return;
    }
    let context = function.op.context();
    let dictionaries = types.iter().enumerate().map(|(position, ty)| {
        let kept = match old.get(position).map(|dictionary| dictionary.kind()) {
            Some(AttributeKind::Dictionary(entries)) => entries,
            _ => Vec::new(),
        };
        let mut entries: Vec<_> = kept
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
            .filter(|entry| entry.0 != UNSIGNED_ELEMENT)
            .collect();
        entries.extend(unsigned(ty).map(|element| (UNSIGNED_ELEMENT, element.attribute())));
        context.dictionary(&entries)
    });
    function.op.set_attribute(list, context.array(&dictionaries.collect::<Vec<_>>()));
}
