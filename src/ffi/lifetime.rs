//! How long handles last: none outlives its IR, and none dangles when an op is erased.

use std::cell::Cell;

use melior::ir::{self, BlockLike};

use super::{Block, Op, Value};

thread_local! {
    /// Where the innermost `with_ir` keeps the ops that were erased.
    static ERASED: Cell<Option<Block>> = const { Cell::new(None) };
}

/// Lends `root` to `work`, then frees the ops that it erased.
///
/// No handle is `Send`, so `work` can neither return one nor store one in what it captures. pyo3 keeps
/// references inside a closure in the same way. Only a `thread_local!` could get around it.
pub(super) fn with_ir<T: Send>(root: Op, work: impl FnOnce(Op) -> T + Send) -> T {
    let _erased = ErasedOps::collect();
    work(root)
}

struct ErasedOps {
    block: Block,
    outer: Option<Block>,
}

impl ErasedOps {
    fn collect() -> Self {
        let block = Block(ir::Block::new(&[]).into_raw());
        Self { block, outer: ERASED.replace(Some(block)) }
    }

    /// Erased ops have no operands, so any use is by an op that is still alive.
    fn are_in_use(&self) -> bool {
        let ops = self.block.ops().into_iter().flat_map(|op| op.descendants().into_iter().chain([op]));
        let arguments = |op: Op| op.blocks().into_iter().flat_map(Block::arguments);
        ops.flat_map(|op| arguments(op).chain(op.results())).any(Value::is_used)
    }
}

impl Drop for ErasedOps {
    fn drop(&mut self) {
        ERASED.set(self.outer);
        // Such a use is a bug. Leaking the ops lets MLIR's verifier report it, where freeing would crash.
        if !self.are_in_use() {
            drop(self.block.take());
        }
    }
}

impl Op {
    /// Takes the op out of the IR. Its results must be unused.
    ///
    /// The op and those inside it lose their operands, so they are nobody's users any more. Their memory
    /// lasts until the pass ends, so a list or map that still holds one is safe to read.
    pub fn erase(self) {
        assert!(!self.is_used(), "{} is erased while in use", self.name());
        for op in self.descendants().into_iter().chain([self]) {
            op.set_operands(&[]);
        }
        match ERASED.get() {
            Some(erased) => _ = erased.view().append_operation(self.take()),
            None => _ = self.detach(),
        }
    }
}
