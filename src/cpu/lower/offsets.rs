//! Makes kernels that differ only in offsets equal, so that they are compiled once. The steps of an unrolled
//! loop are such, since each reads its own slice of the input. Each launch then passes the offsets that differ.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Launch, Plan};
use crate::cpu::expr::OffsetOf;
use crate::cpu::kernel::Kernel;
use crate::ir::{Dim, Symbols};

/// An unknown offset in an address costs an addition. One in an index can cost the copies of a loop's body for
/// the parts of a Concat, or whole vectors from sticks. So up to this many kernels keep those fixed.
const MOST_WITH_FIXED_INDICES: usize = 8;

pub(super) fn share_kernels(plan: &mut Plan) {
    let launches = plan.launches.values_mut().flatten().collect();
    for mut family in families(launches, |_| true).into_values() {
        if family.iter().map(|launch| &launch.kernel).unique().count() > MOST_WITH_FIXED_INDICES {
            pass_offsets(&mut family);
        } else {
            families(family, |of| of == OffsetOf::Address)
                .values_mut()
                .for_each(|family| pass_offsets(family));
        }
    }
}

/// Groups launches by their kernel without the offsets that `may_differ`.
fn families(
    launches: Vec<&mut Launch>,
    may_differ: impl Fn(OffsetOf) -> bool,
) -> HashMap<Kernel, Vec<&mut Launch>> {
    launches.into_iter().into_group_map_by(|launch| {
        let mut kernel = launch.kernel.clone();
        let erased = kernel.offsets_mut().into_iter().filter(|(of, _)| may_differ(*of));
        erased.for_each(|(_, offset)| *offset = Dim::ZERO);
        kernel
    })
}

/// Puts a symbol in the place of each offset that differs within the family.
fn pass_offsets(family: &mut [&mut Launch]) {
    let mut offsets = family.iter_mut().map(|launch| launch.kernel.offsets_mut()).collect_vec();
    let (symbols, mut passed) = (Symbols::reserved(), vec![Vec::new(); offsets.len()]);
    for position in 0..offsets[0].len() {
        if !offsets.iter().map(|own| &*own[position].1).all_equal() {
            let symbol = symbols.integer();
            for (own, passed) in offsets.iter_mut().zip(&mut passed) {
                passed.push((symbol.clone(), std::mem::replace(own[position].1, symbol.clone())));
            }
        }
    }
    family.iter_mut().zip(passed).for_each(|(launch, passed)| launch.offsets = passed);
}
