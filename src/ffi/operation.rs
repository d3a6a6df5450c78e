//! Operations, blocks and values.

use std::fmt;
use std::iter::successors;

use itertools::Itertools;
use melior::IrRewriter;
use melior::ir::block::BlockArgument;
use melior::ir::operation::{
    OperationBuilder, OperationLike, OperationMutLike, OperationPrintingFlags, OperationResult,
};
use melior::ir::{self, BlockLike, RegionLike, ValueLike};
use mlir_sys::{
    MlirAttribute, MlirOperation, mlirOpOperandGetNextUse, mlirOpOperandGetOperandNumber,
    mlirOpOperandGetOwner, mlirOpPrintingFlagsElideLargeResourceString, mlirOperationPrintWithFlags,
    mlirValueGetFirstUse,
};

use super::{
    Attribute, AttributeKind, Block, Context, Location, Op, Type, TypeKind, Value, bytes_of, printed,
};
use crate::error::Error;

unsafe extern "C" {
    /// melior's `attributes` leaves out properties.
    fn sticklerAttributeDictionary(op: MlirOperation) -> MlirAttribute;
    fn sticklerIsPure(op: MlirOperation) -> bool;
}

/// What an operation is made of.
#[derive(Default)]
pub(crate) struct OpParts<'a> {
    pub operands: &'a [Value],
    pub results: &'a [Type],
    /// The names must differ from each other.
    pub attributes: &'a [(&'a str, Attribute)],
    /// One region each, which takes the detached block or stays empty.
    pub regions: &'a [Option<Block>],
}

fn region_of(block: &Option<Block>) -> ir::Region<'_> {
    let region = ir::Region::new();
    if let Some(block) = block {
        region.append_block(block.take());
    }
    region
}

impl Op {
    /// A detached op, which the caller must insert or erase.
    pub fn new(name: &str, location: Location, parts: &OpParts<'_>) -> Op {
        let context = location.context();
        let built = OperationBuilder::new(name, location.view())
            .add_operands(Value::views(parts.operands))
            .add_results(Type::views(parts.results))
            .add_attributes(&context.named(parts.attributes))
            .add_regions_vec(parts.regions.iter().map(region_of).collect())
            .build();
        Op(built.expect("only the inference of result types can fail").into_raw())
    }

    /// Empty if the name is not UTF-8.
    pub fn name(&self) -> &str {
        // SAFETY: live handles. The context owns the name, though melior ties it to the identifier.
        let name = unsafe { bytes_of(self.view().name().as_string_ref().to_raw()) };
        std::str::from_utf8(name).unwrap_or_default()
    }

    pub fn context(self) -> Context {
        Context::of(self.view().context())
    }

    pub fn location(self) -> Location {
        Location::of(self.view().location())
    }

    pub fn set_location(self, location: Location) {
        self.view_mut().set_location(location.view());
    }

    /// Emits `error` as a diagnostic, at this op unless it has a location of its own.
    pub(super) fn emit_error(self, error: &Error) {
        let location = error.location.as_ref().map_or(self.location(), |saved| self.context().restore(saved));
        location.error(&error.to_string());
    }

    pub fn operands(self) -> Vec<Value> {
        self.view().operands().map(Value::of).collect()
    }

    pub fn set_operands(self, operands: &[Value]) {
        self.view_mut().set_operands(Value::views(operands));
    }

    pub fn results(self) -> Vec<Value> {
        self.view().results().map(Value::of).collect()
    }

    /// The first result of an op that we built or that MLIR has verified.
    pub fn result(self) -> Value {
        Value::of(self.view().result(0).unwrap_or_else(|_| panic!("{} has no result", self.name())))
    }

    pub fn attribute(self, name: &str) -> Option<Attribute> {
        self.view().attribute(name).ok().map(Attribute::of)
    }

    /// A string or symbol attribute.
    pub fn text(self, name: &str) -> Option<String> {
        self.attribute(name)?.as_text()
    }

    /// All attributes, properties included, sorted by name.
    pub fn attributes(self) -> Vec<(String, Attribute)> {
        // SAFETY: live handles.
        match Attribute(unsafe { sticklerAttributeDictionary(self.0) }).kind() {
            AttributeKind::Dictionary(entries) => entries,
            _ => Vec::new(),
        }
    }

    /// Whether an attribute that this op has is printed in `<{...}>`.
    pub fn has_property(self, name: &str) -> bool {
        self.view().has_inherent_attribute(name)
    }

    pub fn set_attribute(self, name: &str, value: Attribute) {
        self.view_mut().set_attribute(name, value.view());
    }

    pub fn remove_attribute(self, name: &str) {
        let _may_be_absent = self.view_mut().remove_attribute(name);
    }

    /// The blocks of all regions, in order.
    pub fn blocks(self) -> Vec<Block> {
        let op = self.view();
        let blocks =
            op.regions().flat_map(|region| successors(region.first_block(), BlockLike::next_in_region));
        blocks.map(Block::of).collect()
    }

    pub fn body(self) -> Option<Block> {
        self.view().regions().find_map(|region| region.first_block()).map(Block::of)
    }

    /// Every op nested in this one, each before the ops inside it. A panic inside melior's `walk` would
    /// abort the process.
    pub fn descendants(self) -> Vec<Op> {
        let children = |op: Op| op.blocks().into_iter().flat_map(Block::ops).rev();
        let mut pending: Vec<Op> = children(self).collect();
        let mut found = Vec::new();
        while let Some(op) = pending.pop() {
            found.push(op);
            pending.extend(children(op));
        }
        found
    }

    /// This op, and then its descendants.
    pub fn with_descendants(self) -> impl Iterator<Item = Op> {
        std::iter::once(self).chain(self.descendants())
    }

    /// Whether any value that it or an op inside it defines is a tensor, or it declares a function on tensors.
    pub fn holds_tensors(self) -> bool {
        let arguments = |op: Op| op.blocks().into_iter().flat_map(Block::arguments);
        let values = self.with_descendants().flat_map(|op| arguments(op).chain(op.results()));
        let (inputs, results) = self.signature().unwrap_or_default();
        values.map(Value::ty).chain(inputs).chain(results).any(Type::is_tensor)
    }

    /// The input and result types of a `func.func`.
    pub fn signature(self) -> Option<(Vec<Type>, Vec<Type>)> {
        let AttributeKind::Type(ty) = self.attribute("function_type")?.kind() else { return None };
        if let TypeKind::Function { inputs, results } = ty.kind() { Some((inputs, results)) } else { None }
    }

    /// Whether MLIR knows that it and the ops inside it have no side effects.
    pub fn is_pure(self) -> bool {
        // SAFETY: live handles. The C API cannot ask an op for its effects.
        unsafe { sticklerIsPure(self.0) }
    }

    /// The block that holds this op.
    pub fn block(self) -> Option<Block> {
        self.view().block().map(Block::of)
    }

    pub fn parent(self) -> Option<Op> {
        self.view().parent_operation().map(Op::of)
    }

    pub fn is_terminator(self) -> bool {
        self.block().and_then(Block::terminator) == Some(self)
    }

    /// The ops around this one, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Op> {
        successors(self.parent(), |op| op.parent())
    }

    /// A detached copy, regions included, with the same operands.
    pub fn copy(self) -> Op {
        Op(ir::Operation::clone(&self.view()).into_raw())
    }

    pub fn detach(self) -> Op {
        if self.block().is_some() {
            self.view_mut().remove_from_parent();
        }
        self
    }

    pub fn is_used(self) -> bool {
        self.view().results().any(|result| Value::of(result).is_used())
    }

    /// The printed form, with tensors of more than `limit` elements elided.
    pub fn print(self, limit: Option<usize>) -> String {
        self.print_with(limit, false)
    }

    /// Runs MLIR's verifier, which reports what is wrong as diagnostics.
    pub fn is_valid(self) -> bool {
        self.view().verify()
    }

    pub fn print_with(self, limit: Option<usize>, shows_locations: bool) -> String {
        let mut flags = OperationPrintingFlags::new().enable_debug_info(shows_locations, false);
        if let Some(limit) = limit {
            flags = flags.elide_large_elements_attributes(limit);
            // SAFETY: the flags are alive. melior lacks this one.
            unsafe { mlirOpPrintingFlagsElideLargeResourceString(flags.to_raw(), limit as isize) };
        }
        // SAFETY: live handles; the callback and its sink belong together.
        printed(|append, sink| unsafe { mlirOperationPrintWithFlags(self.0, flags.to_raw(), append, sink) })
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.print(None))
    }
}

impl Block {
    /// A detached block, which the caller must give to an op.
    pub fn new(arguments: &[Type], location: Location) -> Block {
        let arguments: Vec<_> = arguments.iter().map(|ty| (ty.view(), location.view())).collect();
        Block(ir::Block::new(&arguments).into_raw())
    }

    pub fn arguments(self) -> Vec<Value> {
        let block = self.view();
        (0..block.argument_count()).flat_map(|position| block.argument(position)).map(Value::of).collect()
    }

    pub fn add_argument(self, of: Type, location: Location) -> Value {
        Value::of(self.view().add_argument(of.view(), location.view()))
    }

    pub fn ops(self) -> Vec<Op> {
        successors(self.view().first_operation(), OperationLike::next_in_block).map(Op::of).collect()
    }

    pub fn terminator(self) -> Option<Op> {
        self.view().terminator().map(Op::of)
    }

    pub fn parent(self) -> Option<Op> {
        self.view().parent_operation().map(Op::of)
    }

    /// Moves `op` to the end of this block.
    pub fn append(self, op: Op) {
        self.view().append_operation(op.take());
    }

    /// Moves `op` in front of `anchor`, which must be another op in this block.
    pub fn insert_before(self, anchor: Op, op: Op) {
        assert!(anchor.block() == Some(self) && anchor != op);
        self.view().insert_operation_before(anchor.view(), op.take());
    }
}

impl Value {
    pub fn ty(self) -> Type {
        Type::of(self.view().r#type())
    }

    pub fn set_type(self, to: Type) {
        self.view().set_type(to.view());
    }

    /// `None` for a block argument.
    pub fn producer(self) -> Option<Op> {
        // A failed `try_from` would print the value, which is slow.
        let result = self.view().is_operation_result().then(|| OperationResult::try_from(self.view()))?;
        Some(Op::of(result.ok()?.owner()))
    }

    /// The block that defines it.
    pub fn block(self) -> Option<Block> {
        match self.producer() {
            Some(op) => op.block(),
            None => Some(Block::of(BlockArgument::try_from(self.view()).ok()?.owner())),
        }
    }

    /// Each user, with the position of this value among its operands. melior has no use lists.
    fn uses(self) -> impl Iterator<Item = (Op, usize)> {
        // SAFETY: live handles. The walk stops at the null use, and callers change no IR during it.
        unsafe {
            let first = Some(mlirValueGetFirstUse(self.0)).filter(|first| !first.ptr.is_null());
            successors(first, |&at| Some(mlirOpOperandGetNextUse(at)).filter(|next| !next.ptr.is_null()))
                .map(|at| (Op(mlirOpOperandGetOwner(at)), mlirOpOperandGetOperandNumber(at) as usize))
        }
    }

    pub fn is_used(self) -> bool {
        self.uses().next().is_some()
    }

    /// One entry per use, in no particular order.
    pub fn users(self) -> Vec<Op> {
        self.uses().map(|(user, _)| user).collect()
    }

    /// `None` unless it has exactly one use.
    pub fn only_user(self) -> Option<Op> {
        self.uses().map(|(user, _)| user).exactly_one().ok()
    }

    /// Redirects the uses by the ops that `is_chosen` accepts.
    pub fn replace_uses_if(self, other: Value, is_chosen: impl Fn(Op) -> bool) {
        // `is_chosen` runs only once the walk is over, since it might change the list.
        let uses: Vec<_> = self.uses().collect();
        for (user, position) in uses.into_iter().filter(|&(user, _)| is_chosen(user)) {
            assert!(position < user.view().operand_count());
            user.view_mut().set_operand(position, other.view());
        }
    }

    pub fn replace_uses_with(self, other: Value) {
        if self != other {
            let context = self.ty().context();
            IrRewriter::new(context.view())
                .as_rewriter_base()
                .replace_all_uses_with(self.view(), other.view());
        }
    }
}
