//! Orders the ops of a block into as few stages as their dependences allow.
//!
//! A stage is a set of ops for one device, which becomes one function. Picture a row of slots that go to the
//! devices in turn, with a slot for ops of other dialects between each two. Every op takes the earliest slot
//! of its device that is not before any of its producers. The occupied slots are the stages.
//!
//! Values only flow forwards along the row, so the stages cannot form a cycle. Each device is tried as the first.
//! With two devices, no acyclic grouping has fewer stages.
//!
//! For example, with NNPA first:
//!
//! | Op | Device | Slot |
//! | --- | --- | --- |
//! | `a = Relu(x)` | NNPA | 1 |
//! | `b = Cos(a)` | CPU | 3 |
//! | `c = Exp(a)` | NNPA | 1, since it does not wait for `b` |
//! | `d = Add(b, c)` | NNPA | 5 |

use index_vec::{IndexSlice, IndexVec, define_index_type, index_vec};
use itertools::Itertools;

use crate::ir::DisjointSets;
use crate::passes::placement::Device;

define_index_type! {
    /// The position of an op in its block.
    pub(super) struct Position = usize;
}

/// A place in the row of slots.
type Slot = usize;
type PerOp<T> = IndexVec<Position, T>;
type BlockOps = IndexSlice<Position, [BlockOp]>;

pub(super) struct BlockOp {
    /// `None` for an op of another dialect, which stays where it is.
    pub device: Option<Device>,
    /// The earlier ops whose results it reads.
    pub producers: Vec<Position>,
}

/// The ops of each stage, in their original order. A stage's ops share a device.
pub(super) fn stages(ops: &BlockOps) -> Vec<Vec<Position>> {
    let outlined_count = |slots: &PerOp<Slot>| slots.iter().filter(|&&slot| slot % 2 == 1).unique().count();
    let mut turns = ops.iter().filter_map(|op| op.device).sorted().dedup().collect_vec();
    if turns.is_empty() {
        return vec![ops.indices().collect()];
    }
    let tries = (0..turns.len()).map(|_| {
        let slots = earliest_slots(ops, &turns);
        turns.rotate_left(1);
        slots
    });
    let mut slots = tries.min_by_key(outlined_count).expect("there is a device");
    delay_sources(ops, &mut slots, 2 * turns.len());
    let mut stages = vec![Vec::new(); slots.iter().max().map_or(0, |last| last + 1)];
    for (op, &slot) in slots.iter_enumerated() {
        stages[slot].push(op);
    }
    stages.retain(|stage| !stage.is_empty());
    stages
}

/// Slots repeat as: other dialects, the first device, other dialects, the second device, and so on.
fn earliest_slots(ops: &BlockOps, turns: &[Device]) -> PerOp<Slot> {
    let round = 2 * turns.len();
    let mut slots = PerOp::<Slot>::with_capacity(ops.len());
    let mut last_foreign = 0;
    for op in ops {
        let ready = op.producers.iter().map(|&producer| slots[producer]).max().unwrap_or(0);
        slots.push(match op.device {
            Some(device) => {
                let turn = 2 * turns.iter().position(|&other| other == device).expect("it has a turn") + 1;
                ready + (turn + round - ready % round) % round
            }
            None => {
                // These may have side effects, so they keep their order.
                last_foreign = ready.next_multiple_of(2).max(last_foreign);
                last_foreign
            }
        });
    }
    slots
}

/// Delays each connected group of ops that depends on no other stage, to the last stage of its device before
/// its first use. Otherwise every layer's weights would be prepared in the first stage, and held at once.
fn delay_sources(ops: &BlockOps, slots: &mut PerOp<Slot>, round: usize) {
    let edges = || ops.iter_enumerated().flat_map(|(user, op)| op.producers.iter().map(move |&p| (p, user)));
    let mut groups = DisjointSets::new(ops.len());
    for (producer, user) in edges().filter(|&(producer, user)| slots[producer] == slots[user]) {
        groups.join(producer.index(), user.index());
    }
    let mut waits: PerOp<bool> = index_vec![false; ops.len()];
    let mut first_use: PerOp<Option<Slot>> = index_vec![None; ops.len()];
    for (producer, user) in edges().filter(|&(producer, user)| slots[producer] != slots[user]) {
        waits[groups.leader(user.index())] = true;
        let first = &mut first_use[groups.leader(producer.index())];
        *first = Some(first.map_or(slots[user], |first| first.min(slots[user])));
    }
    let occupied: Vec<Slot> = slots.iter().copied().sorted_unstable().dedup().collect();
    for (op, slot) in slots.iter_mut_enumerated().filter(|&(op, _)| ops[op].device.is_some()) {
        let group = groups.leader(op.index());
        if let (false, Some(first_use)) = (waits[group], first_use[group]) {
            let latest = *slot + (first_use - *slot) / round * round;
            if occupied.binary_search(&latest).is_ok() {
                *slot = latest;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_graphs(devices: &[Option<Device>]) -> impl Iterator<Item = PerOp<BlockOp>> {
        (0..300).map(fastrand::Rng::with_seed).map(|mut rng| {
            let positions = 0..rng.usize(1..24);
            let op = |position: usize| BlockOp {
                device: devices[rng.usize(..devices.len())],
                producers: (0..rng.usize(..3).min(position))
                    .map(|_| Position::new(rng.usize(..position)))
                    .collect(),
            };
            positions.map(op).collect()
        })
    }

    /// Whether the groups can be run one after another, found by peeling off those that are ready.
    fn is_acyclic(ops: &BlockOps, group_of: &[usize]) -> bool {
        let mut left: Vec<usize> = group_of.iter().copied().unique().collect();
        let waits = |group: usize, left: &[usize]| {
            let members = ops.iter().zip(group_of).filter(|member| *member.1 == group);
            let mut needed = members.flat_map(|member| &member.0.producers).map(|&p| group_of[p.index()]);
            needed.any(|other| other != group && left.contains(&other))
        };
        while let Some(ready) = left.iter().position(|&group| !waits(group, &left)) {
            left.remove(ready);
        }
        left.is_empty()
    }

    #[test]
    fn each_op_runs_once_after_its_producers() {
        for ops in random_graphs(&[Some(Device::Cpu), Some(Device::Nnpa), Some(Device::Nvdla), None]) {
            let stages = stages(&ops);
            let order = stages.concat();
            assert!(order.iter().copied().sorted().eq(ops.indices()));
            for (position, &op) in order.iter().enumerate() {
                assert!(ops[op].producers.iter().all(|producer| order[..position].contains(producer)));
            }
            assert!(stages.iter().all(|stage| stage.iter().map(|&op| ops[op].device).all_equal()));
            assert!(order.iter().filter(|&&op| ops[op].device.is_none()).is_sorted());
        }
    }

    #[test]
    fn merging_two_stages_of_a_device_makes_a_cycle() {
        for ops in random_graphs(&[Some(Device::Cpu), Some(Device::Nnpa)]) {
            let stages = stages(&ops);
            let stage_of = |op| stages.iter().position(|stage| stage.contains(&op)).unwrap();
            let group_of: Vec<usize> = ops.indices().map(stage_of).collect();
            assert!(is_acyclic(&ops, &group_of));
            let device = |stage: usize| ops[stages[stage][0]].device;
            for one in 0..stages.len() {
                for other in (0..one).filter(|&other| device(other) == device(one)) {
                    let merged = group_of.iter().map(|&group| if group == other { one } else { group });
                    assert!(!is_acyclic(&ops, &merged.collect::<Vec<_>>()));
                }
            }
        }
    }
}
