//! Writes planned kernels as functions that `stickler_launch` can run.

mod bytes;
mod chain;
mod contraction;
mod frame;
mod lanes;
mod map;
mod math;
mod memory;
mod numbers;
mod reduce;
mod transpose;

use self::frame::{Frame, Prologue};
use self::lanes::Scope;
use super::kernel::Schedule;
use super::{Kernel, Target};
use crate::ffi::{Block, Value};
use crate::ir::{Builder, Dim, Element, Opcode};

/// A kernel takes the address of each buffer of its launch, and then these sizes.
pub(crate) struct Signature {
    pub sizes: Vec<Dim>,
}

/// `module` says where the function goes.
pub(crate) fn emit_kernel(module: &Builder, name: &str, kernel: &Kernel, target: &Target) -> Signature {
    let word = module.ty(Element::I64);
    let body = Block::new(&[module.pointer_type(), word, word], module.location);
    let (b, arguments) = (Builder::at_end(body, module.location), body.arguments());
    let prologue = Prologue::new(&b, arguments[0], kernel.buffers);
    let frame = Frame { kernel, target, buffers: prologue.buffers(), prologue: &prologue };
    tasks(&Scope::new(&frame, b), [arguments[1], arguments[2]]);
    module.procedure(name, body);
    Signature { sizes: prologue.into_sizes() }
}

fn tasks(scope: &Scope<'_>, range: [Value; 2]) {
    each_task(scope, range, |scope, place| match &scope.frame.kernel.schedule {
        Schedule::Map(plan) => map::task(scope, plan, place),
        Schedule::Contraction(plan) => contraction::task(scope, plan, place),
        Schedule::Update(plan) => map::update(scope, plan, &plan.counters),
        Schedule::Chain(chain) => chain::task(&scope, chain, place, range[0]),
    });
}

/// Runs `task` at each place of the grid in a range. The last axis has a loop of its own, so that
/// short tasks do not each pay for divisions.
fn each_task(scope: &Scope<'_>, [begin, end]: [Value; 2], task: impl Fn(Scope<'_>, &[Value])) {
    let (b, mut grid) = (scope.b, scope.frame.kernel.grid());
    let Some(last) = grid.iter().rposition(|extent| !extent.is(1)) else {
        return task(scope.clone(), &vec![b.i64(0); grid.len()]);
    };
    let length = scope.size(std::mem::replace(&mut grid[last], Dim::ONE).greatest(1));
    let rows =
        [begin, b.add(end, b.sub(length, b.i64(1)))].map(|bound| b.binary(Opcode::DivU, bound, length));
    b.for_loop([rows[0], rows[1], b.i64(1)], &[], |b, row, _| {
        let (mut place, passed) = (scope.inside(b).split(row, &grid), b.mul(row, length));
        let first = b.binary(Opcode::MaxS, b.sub(begin, passed), b.i64(0));
        b.for_loop(
            [first, b.binary(Opcode::MinS, b.sub(end, passed), length), b.i64(1)],
            &[],
            |b, index, _| {
                place[last] = index;
                task(scope.inside(b), &place);
                Vec::new()
            },
        )
    });
}
