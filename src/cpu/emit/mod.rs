//! Writes planned kernels as functions that `stickler_launch` can run.

mod contraction;
mod frame;
mod lanes;
mod map;
mod math;
mod memory;
mod numbers;
mod reduce;

use self::frame::Frame;
use self::lanes::Scope;
use super::kernel::Schedule;
use super::{Kernel, Target};
use crate::ffi::Block;
use crate::ir::{Builder, Dim, Element};

/// A kernel takes the address of each buffer of its launch, and then these sizes.
pub(crate) struct Signature {
    pub sizes: Vec<Dim>,
}

/// `module` says where the function goes.
pub(crate) fn emit_kernel(module: &Builder, name: &str, kernel: &Kernel, target: &Target) -> Signature {
    let word = module.ty(Element::I64);
    let body = Block::new(&[module.pointer_type(), word, word], module.location);
    let (b, arguments) = (Builder::at_end(body, module.location), body.arguments());
    let frame = Frame::new(&b, arguments[0], kernel, target);
    b.for_loop([arguments[1], arguments[2], b.i64(1)], &[], |b, task, _| {
        let scope = Scope::new(&frame, *b);
        let place = scope.split(task, &kernel.grid());
        match &kernel.schedule {
            Schedule::Map(plan) => map::task(scope, plan, &place),
            Schedule::Contraction(plan) => contraction::task(scope, plan, &place),
            Schedule::Update(plan) => map::update(scope, plan, &plan.counters),
        }
        Vec::new()
    });
    module.procedure(name, body);
    Signature { sizes: frame.into_sizes() }
}
