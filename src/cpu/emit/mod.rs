//! Writes lowered kernels as functions that `stickler_launch` can run.

mod chain;
mod contraction;
mod cursor;
mod dlfloat16;
mod dot;
mod frame;
mod map;
mod math;
mod memory;
mod numbers;
mod reduce;
mod regions;
mod rows;
mod transpose;
mod trigonometry;

use self::cursor::Cursor;
pub(super) use self::dlfloat16::CODES_PER_REGISTER;
use self::frame::{Frame, Prologue};
use super::kernel::{Arrangement, Map};
use super::{Kernel, Target};
use crate::ffi::{Block, Value};
use crate::ir::{Builder, Dim, Element, Opcode};

/// A kernel takes the address of each buffer of its launch, and then these sizes.
pub(crate) struct KernelSignature {
    pub sizes: Vec<Dim>,
}

/// `module` says where the function goes.
pub(crate) fn emit_kernel(module: &Builder, name: &str, kernel: &Kernel, target: &Target) -> KernelSignature {
    let word = module.ty(Element::I64);
    let body = Block::new(&[module.pointer_type(), word, word], module.location);
    let (b, arguments) = (Builder::at_end(body, module.location), body.arguments());
    let prologue = Prologue::new(&b, arguments[0], kernel.buffers);
    let frame = Frame { kernel, target, buffers: prologue.buffers(), prologue: &prologue };
    tasks(&Cursor::new(&frame, b), [arguments[1], arguments[2]]);
    module.procedure(name, body);
    KernelSignature { sizes: prologue.into_sizes() }
}

/// Runs a range of tasks. The grid's last axis has a loop of its own, so that short tasks do not each
/// pay for divisions.
fn tasks(cursor: &Cursor<'_>, [begin, end]: [Value; 2]) {
    let (b, kernel, mut grid) = (cursor.b, cursor.frame.kernel, cursor.frame.kernel.grid());
    let task = |cursor: Cursor<'_>, place: &[Value]| match &kernel.arrangement {
        Arrangement::Map(plan) => map::task(cursor, plan, place),
        Arrangement::Contraction(plan) => contraction::task(cursor, plan, place),
        Arrangement::Update(plan) => map::update_task(cursor, plan, place),
        Arrangement::Chain(chain) => chain::task(&cursor, chain, place, begin),
    };
    let by_rows = match &kernel.arrangement {
        Arrangement::Map(plan) if plan.reduces_rows => plan.outer.last().map(|&row| (plan, row)),
        _ => None,
    };
    let last = by_rows
        .map(|(plan, _)| plan.outer.len() - 1)
        .or_else(|| grid.iter().rposition(|extent| !extent.is(1)));
    let Some(last) = last else { return task(cursor.clone(), &vec![b.i64(0); grid.len()]) };
    let length = cursor.size(std::mem::replace(&mut grid[last], Dim::ONE).greatest(1));
    let lines =
        [begin, b.add(end, b.sub(length, b.i64(1)))].map(|bound| b.binary(Opcode::DivU, bound, length));
    b.for_loop([lines[0], lines[1], b.i64(1)], &[], |b, line, _| {
        let (mut place, passed) = (cursor.inside(b).split(line, &grid), b.mul(line, length));
        let first = b.binary(Opcode::MaxS, b.sub(begin, passed), b.i64(0));
        let end = b.least(b.sub(end, passed), length);
        if let Some((plan, row)) = by_rows {
            rows::tasks(&cursor.inside(b), plan, &place, row, [first, end]);
            return Vec::new();
        }
        b.for_loop([first, end, b.i64(1)], &[], |b, index, _| {
            let cursor = cursor.inside(b);
            place[last] = match kernel.arrangement {
                Arrangement::Map(Map { interleaved: true, inner: None, .. }) => {
                    cursor.interleave(index, [first, end])
                }
                _ => index,
            };
            task(cursor, &place);
            Vec::new()
        })
    });
}
