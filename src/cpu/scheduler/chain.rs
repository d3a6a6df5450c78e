//! Chooses which kernels run as one chain. `lower::chain` says which can.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Scheduler;
use crate::cpu::dialect::KernelOp;
use crate::cpu::ids::TensorId;
use crate::cpu::schedule::{Choices, PackingTime, Schedule, Tiles};

/// A block has about this many rows: enough to repay fetching the right operands.
const BLOCK_ROWS: i64 = 48;

impl Scheduler<'_> {
    /// A kernel that came with a schedule stays as it is, so that removing its `chain` lasts.
    pub(super) fn chain(
        &mut self,
        kernels: &[(TensorId, Rc<KernelOp>)],
        chosen: &mut HashMap<TensorId, Choices>,
    ) {
        let is_new = |op: &KernelOp| op.choices.schedule.is_none() && op.choices.chain.is_none();
        let new: HashSet<_> =
            kernels.iter().filter(|(_, op)| is_new(op)).map(|(tensor, _)| *tensor).collect();
        let taken: HashSet<_> = kernels.iter().filter_map(|(_, op)| op.choices.chain).collect();
        let (mut numbers, readers) =
            ((0..).filter(|number| !taken.contains(number)), self.lowering.readers());
        for (last, _) in kernels {
            let found = self.lowering.find_chain(&readers, *last);
            let Some(members) = found.filter(|members| members.iter().all(|member| new.contains(member)))
            else {
                continue;
            };
            let products: Vec<_> = members.iter().filter_map(|member| tiles_of(&chosen[member])).collect();
            // Weights would have to be fetched again for each block.
            if products.iter().any(|tiles| matches!(tiles.packing, PackingTime::CompileTime)) {
                continue;
            }
            let fits_tiles = |rows: &i64| products.iter().all(|tiles| rows % tiles.tile[0] == 0);
            let block_rows = (1..=BLOCK_ROWS).rev().chain(BLOCK_ROWS..).find(fits_tiles).unwrap_or(1);
            let number = numbers.next();
            for member in &members {
                let choices = chosen.get_mut(member).expect("every kernel has choices");
                choices.chain = number;
                if let Some(Schedule::Tiles(tiles)) = &mut choices.schedule {
                    tiles.block_rows = block_rows;
                }
            }
            self.lowering.join_chain(&members);
        }
    }
}

fn tiles_of(choices: &Choices) -> Option<&Tiles> {
    if let Some(Schedule::Tiles(tiles)) = &choices.schedule { Some(tiles) } else { None }
}
