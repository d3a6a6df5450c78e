//! If.

use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::{Block, Op, OpParts};
use crate::ir::{Builder, Comparison, show_shape};
use crate::ops::{Carried, Node, Tensor, Walk};

pub(super) fn verify(op: Op) -> Result<()> {
    let wanted = op.results().len();
    for branch in op.blocks() {
        ensure!(branch.arguments().is_empty(), "a branch has inputs, expected none");
        let found = branch.terminator().map_or(0, |terminator| terminator.operands().len());
        ensure!(found == wanted, "a branch has {found} outputs, expected {wanted}");
    }
    Ok(())
}

pub(super) fn lower(node: &Node, walk: &mut Walk<'_>) -> Result<Vec<Tensor>> {
    let b = walk.builder;
    let &[then, otherwise] = node.op.blocks().as_slice() else {
        return Err(invalid!("expected two branches"));
    };
    let condition = b.integer("the condition", node.input(0)?)?;
    if let Some(fixed) = condition.fixed() {
        return walk.subgraph(if fixed != 0 { then } else { otherwise }, &[]);
    }

    let Some(ir) = b.ir() else {
        let merged = merge(&walk.subgraph(then, &[])?, &walk.subgraph(otherwise, &[])?)?;
        return Ok(merged.iter().map(|result| b.receive(result, None)).collect());
    };

    let holds = ir.compare(b.size(&ir, &condition), Comparison::NotEqual, ir.i64(0));
    let blocks = [(); 2].map(|()| Block::new(&[], ir.location));
    let insides = blocks.map(|block| Builder::at_end(block, ir.location));
    let mut emit = |arm, inside: Builder| -> Result<_> {
        b.nested(inside, || {
            let tensors = walk.subgraph(arm, &[])?;
            Ok((tensors.iter().map(|tensor| b.value(&inside, tensor)).collect::<Vec<_>>(), tensors))
        })
    };
    let arms = emit(then, insides[0]).and_then(|first| Ok([first, emit(otherwise, insides[1])?]));
    let merged = arms.and_then(|arms| Ok((merge(&arms[0].1, &arms[1].1)?, arms)));
    // The op is made even after an error, so that the module owns the blocks and frees them.
    let results: Vec<_> = merged.iter().flat_map(|(merged, _)| merged).map(|result| result.ty(&ir)).collect();
    let parts =
        OpParts { operands: &[holds], results: &results, attributes: &[], regions: &blocks.map(Some) };
    let op = ir.create("scf.if", &parts);
    let (merged, arms) = merged?;
    for ((values, _), inside) in arms.into_iter().zip(insides) {
        let yielded: Vec<_> =
            merged.iter().zip(values).map(|(result, value)| result.fit(&inside, value)).collect();
        inside.effect("scf.yield", &yielded, &[]);
    }
    Ok(merged.iter().zip(op.results()).map(|(result, value)| b.receive(result, Some(value))).collect())
}

fn merge(first: &[Tensor], second: &[Tensor]) -> Result<Vec<Carried>> {
    ensure!(first.len() == second.len(), "the branches have {} and {} outputs", first.len(), second.len());
    let merge = |(first, second): (&Tensor, &Tensor)| {
        let (one, other) = (first.element, second.element);
        ensure!(one == other, "the branches give element types {one} and {other}, expected the same");
        Carried::like(first).loosened_for(second).ok_or_else(|| {
            let (one, other) = (show_shape(&first.shape), show_shape(&second.shape));
            unsupported!("the branches give shapes {one} and {other}, expected the same rank")
        })
    };
    first.iter().zip(second).map(merge).collect()
}
