//! Operations, blocks and values.

use std::fmt;

use mlir_sys::*;

use super::{Attribute, AttributeKind, Context, Location, Type, bytes_of, handle, printed, string_ref};

unsafe extern "C" {
    fn sticklerAttributeDictionary(op: MlirOperation) -> MlirAttribute;
}

handle!(Op(MlirOperation));
handle!(Block(MlirBlock));
handle!(Value(MlirValue));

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

impl Op {
    /// A detached op, which the caller must insert or erase.
    pub fn new(name: &str, location: Location, parts: &OpParts<'_>) -> Op {
        let attributes = location.context().named(parts.attributes);
        // SAFETY: live handles in transparent wrappers. The op takes the regions and their blocks.
        unsafe {
            let mut state = mlirOperationStateGet(string_ref(name), location.0);
            mlirOperationStateAddOperands(
                &mut state,
                parts.operands.len() as isize,
                parts.operands.as_ptr().cast(),
            );
            mlirOperationStateAddResults(
                &mut state,
                parts.results.len() as isize,
                parts.results.as_ptr().cast(),
            );
            mlirOperationStateAddAttributes(&mut state, attributes.len() as isize, attributes.as_ptr());
            for block in parts.regions {
                let region = mlirRegionCreate();
                if let Some(block) = block {
                    mlirRegionAppendOwnedBlock(region, block.0);
                }
                mlirOperationStateAddOwnedRegions(&mut state, 1, &region);
            }
            Op(mlirOperationCreate(&mut state))
        }
    }

    fn unless_null(raw: MlirOperation) -> Option<Op> {
        (!raw.ptr.is_null()).then_some(Op(raw))
    }

    /// Empty if the name is not UTF-8.
    pub fn name(&self) -> &str {
        // SAFETY: live handles; the context owns the name.
        std::str::from_utf8(unsafe { bytes_of(mlirIdentifierStr(mlirOperationGetName(self.0))) })
            .unwrap_or_default()
    }

    pub fn context(self) -> Context {
        self.location().context()
    }

    pub fn location(self) -> Location {
        // SAFETY: live handles.
        Location(unsafe { mlirOperationGetLocation(self.0) })
    }

    pub fn set_location(self, location: Location) {
        // SAFETY: live handles.
        unsafe { mlirOperationSetLocation(self.0, location.0) }
    }

    pub fn operands(self) -> Vec<Value> {
        // SAFETY: live handles, and positions are in range.
        unsafe {
            (0..mlirOperationGetNumOperands(self.0))
                .map(|n| Value(mlirOperationGetOperand(self.0, n)))
                .collect()
        }
    }

    pub fn set_operands(self, operands: &[Value]) {
        // SAFETY: live handles in transparent wrappers.
        unsafe { mlirOperationSetOperands(self.0, operands.len() as isize, operands.as_ptr().cast()) }
    }

    pub fn results(self) -> Vec<Value> {
        // SAFETY: live handles, and positions are in range.
        unsafe {
            (0..mlirOperationGetNumResults(self.0))
                .map(|n| Value(mlirOperationGetResult(self.0, n)))
                .collect()
        }
    }

    /// The first result of an op that we built or that MLIR has verified.
    pub fn result(self) -> Value {
        // SAFETY: live handles, and the position is checked.
        unsafe {
            assert!(mlirOperationGetNumResults(self.0) > 0, "{} has no result", self.name());
            Value(mlirOperationGetResult(self.0, 0))
        }
    }

    pub fn attribute(self, name: &str) -> Option<Attribute> {
        // SAFETY: live handles.
        let raw = unsafe { mlirOperationGetAttributeByName(self.0, string_ref(name)) };
        (!raw.ptr.is_null()).then_some(Attribute(raw))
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

    pub fn set_attribute(self, name: &str, value: Attribute) {
        // SAFETY: live handles; MLIR copies the name.
        unsafe { mlirOperationSetAttributeByName(self.0, string_ref(name), value.0) }
    }

    pub fn remove_attribute(self, name: &str) {
        // SAFETY: live handles.
        unsafe { mlirOperationRemoveAttributeByName(self.0, string_ref(name)) };
    }

    /// The blocks of all regions, in order.
    pub fn blocks(self) -> Vec<Block> {
        let mut blocks = Vec::new();
        // SAFETY: live handles, and positions are in range.
        unsafe {
            for region in 0..mlirOperationGetNumRegions(self.0) {
                let mut block = mlirRegionGetFirstBlock(mlirOperationGetRegion(self.0, region));
                while !block.ptr.is_null() {
                    blocks.push(Block(block));
                    block = mlirBlockGetNextInRegion(block);
                }
            }
        }
        blocks
    }

    pub fn body(self) -> Option<Block> {
        self.blocks().first().copied()
    }

    /// Every op nested in this one, each before the ops inside it.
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

    /// The block that holds this op.
    pub fn block(self) -> Option<Block> {
        // SAFETY: live handles.
        let raw = unsafe { mlirOperationGetBlock(self.0) };
        (!raw.ptr.is_null()).then_some(Block(raw))
    }

    pub fn parent(self) -> Option<Op> {
        // SAFETY: live handles.
        Op::unless_null(unsafe { mlirOperationGetParentOperation(self.0) })
    }

    /// The ops around this one, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Op> {
        std::iter::successors(self.parent(), |op| op.parent())
    }

    /// A detached copy, regions included, with the same operands.
    pub fn copy(self) -> Op {
        // SAFETY: live handles.
        Op(unsafe { mlirOperationClone(self.0) })
    }

    pub fn detach(self) -> Op {
        if self.block().is_some() {
            // SAFETY: live handles, and the op is in a block.
            unsafe { mlirOperationRemoveFromParent(self.0) }
        }
        self
    }

    pub fn is_used(self) -> bool {
        self.results().into_iter().any(Value::is_used)
    }

    /// Its results must be unused.
    pub fn erase(self) {
        assert!(!self.is_used(), "{} is erased while in use", self.name());
        // SAFETY: live handles, and nothing refers to the op.
        unsafe { mlirOperationDestroy(self.0) }
    }

    /// The printed form, with tensors of more than `limit` elements elided.
    pub fn print(self, limit: Option<usize>) -> String {
        // SAFETY: live handles; the flags are destroyed after their one use.
        printed(|append, sink| unsafe {
            let flags = mlirOpPrintingFlagsCreate();
            if let Some(limit) = limit {
                mlirOpPrintingFlagsElideLargeElementsAttrs(flags, limit as isize);
                mlirOpPrintingFlagsElideLargeResourceString(flags, limit as isize);
            }
            mlirOperationPrintWithFlags(self.0, flags, append, sink);
            mlirOpPrintingFlagsDestroy(flags);
        })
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
        let locations = vec![location.0; arguments.len()];
        // SAFETY: live handles in transparent wrappers, with one location per argument.
        Block(unsafe {
            mlirBlockCreate(arguments.len() as isize, arguments.as_ptr().cast(), locations.as_ptr())
        })
    }

    pub fn arguments(self) -> Vec<Value> {
        // SAFETY: live handles, and positions are in range.
        unsafe {
            (0..mlirBlockGetNumArguments(self.0)).map(|n| Value(mlirBlockGetArgument(self.0, n))).collect()
        }
    }

    pub fn add_argument(self, of: Type, location: Location) -> Value {
        // SAFETY: live handles.
        Value(unsafe { mlirBlockAddArgument(self.0, of.0, location.0) })
    }

    pub fn ops(self) -> Vec<Op> {
        // SAFETY: live handles.
        unsafe {
            let first = Op::unless_null(mlirBlockGetFirstOperation(self.0));
            std::iter::successors(first, |op| Op::unless_null(mlirOperationGetNextInBlock(op.0))).collect()
        }
    }

    pub fn terminator(self) -> Option<Op> {
        // SAFETY: live handles.
        Op::unless_null(unsafe { mlirBlockGetTerminator(self.0) })
    }

    pub fn parent(self) -> Option<Op> {
        // SAFETY: live handles.
        Op::unless_null(unsafe { mlirBlockGetParentOperation(self.0) })
    }

    /// Moves `op` to the end of this block.
    pub fn append(self, op: Op) {
        // SAFETY: live handles; the block takes the detached op.
        unsafe { mlirBlockAppendOwnedOperation(self.0, op.detach().0) }
    }

    /// Moves `op` in front of `anchor`, which must be in this block.
    pub fn insert_before(self, anchor: Op, op: Op) {
        assert_eq!(anchor.block(), Some(self));
        // SAFETY: live handles; the block takes the detached op.
        unsafe { mlirBlockInsertOwnedOperationBefore(self.0, anchor.0, op.detach().0) }
    }
}

impl Value {
    pub fn ty(self) -> Type {
        // SAFETY: live handles.
        Type(unsafe { mlirValueGetType(self.0) })
    }

    pub fn set_type(self, to: Type) {
        // SAFETY: live handles.
        unsafe { mlirValueSetType(self.0, to.0) }
    }

    /// `None` for a block argument.
    pub fn producer(self) -> Option<Op> {
        // SAFETY: live handles; only a result is asked for its op.
        unsafe { mlirValueIsAOpResult(self.0).then(|| Op(mlirOpResultGetOwner(self.0))) }
    }

    pub fn is_used(self) -> bool {
        // SAFETY: live handles.
        unsafe { !mlirOpOperandIsNull(mlirValueGetFirstUse(self.0)) }
    }

    /// One entry per use, in no particular order.
    pub fn users(self) -> Vec<Op> {
        let mut users = Vec::new();
        // SAFETY: live handles; the walk stops at the null use.
        unsafe {
            let mut current = mlirValueGetFirstUse(self.0);
            while !mlirOpOperandIsNull(current) {
                users.push(Op(mlirOpOperandGetOwner(current)));
                current = mlirOpOperandGetNextUse(current);
            }
        }
        users
    }

    /// Redirects the uses by the ops that `is_chosen` accepts.
    pub fn replace_uses_if(self, other: Value, is_chosen: impl Fn(Op) -> bool) {
        // SAFETY: live handles; the next use is read before this one leaves the list.
        unsafe {
            let mut current = mlirValueGetFirstUse(self.0);
            while !mlirOpOperandIsNull(current) {
                let (user, next) = (mlirOpOperandGetOwner(current), mlirOpOperandGetNextUse(current));
                if is_chosen(Op(user)) {
                    mlirOperationSetOperand(user, mlirOpOperandGetOperandNumber(current) as isize, other.0);
                }
                current = next;
            }
        }
    }

    pub fn replace_uses_with(self, other: Value) {
        if self != other {
            // SAFETY: live handles.
            unsafe { mlirValueReplaceAllUsesOfWith(self.0, other.0) }
        }
    }
}
