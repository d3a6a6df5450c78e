//! Orders the ops of a block into as few stages as their dependences allow.
//!
//! Stages take turns by device and values only flow forwards, so the stages cannot form a cycle.
//! No acyclic grouping has fewer, so no two of them could be merged.

use itertools::Itertools;

use crate::passes::placement::Device;

/// An op, known by its position in the block.
pub(super) struct Step {
    /// `None` for an op of another dialect, which stays where it is.
    pub device: Option<Device>,
    /// The earlier steps whose results it reads.
    pub producers: Vec<usize>,
}

/// The steps of each stage, in their original order. A stage's steps share a device.
pub(super) fn stages(steps: &[Step]) -> Vec<Vec<usize>> {
    let outlined_count = |slots: &[usize]| slots.iter().filter(|&&slot| slot % 2 == 1).unique().count();
    let [cpu_first, nnpa_first] = [Device::Cpu, Device::Nnpa].map(|first| earliest_slots(steps, first));
    let mut slots =
        if outlined_count(&nnpa_first) < outlined_count(&cpu_first) { nnpa_first } else { cpu_first };
    delay_sources(steps, &mut slots);
    let mut stages = vec![Vec::new(); slots.iter().max().map_or(0, |last| last + 1)];
    for (step, &slot) in slots.iter().enumerate() {
        stages[slot].push(step);
    }
    stages.retain(|stage| !stage.is_empty());
    stages
}

/// Slots repeat as: other dialects, the first device, other dialects, the second device.
const ROUND: usize = 4;

fn earliest_slots(steps: &[Step], first: Device) -> Vec<usize> {
    let mut slots: Vec<usize> = Vec::with_capacity(steps.len());
    let mut last_foreign = 0;
    for step in steps {
        let ready = step.producers.iter().map(|&producer| slots[producer]).max().unwrap_or(0);
        slots.push(match step.device {
            Some(device) => {
                let turn = if device == first { 1 } else { 3 };
                ready + (turn + ROUND - ready % ROUND) % ROUND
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

/// Moves each connected group that waits for no other step up to its first user. Otherwise every
/// layer's preparation of its weights would run in the first stage, and all would be held at once.
fn delay_sources(steps: &[Step], slots: &mut [usize]) {
    let edges =
        || steps.iter().enumerate().flat_map(|(user, step)| step.producers.iter().map(move |&p| (p, user)));
    let mut groups = Groups((0..steps.len()).collect());
    for (producer, user) in edges().filter(|&(producer, user)| slots[producer] == slots[user]) {
        groups.join(producer, user);
    }
    let (mut waits, mut first_use) = (vec![false; steps.len()], vec![None::<usize>; steps.len()]);
    for (producer, user) in edges().filter(|&(producer, user)| slots[producer] != slots[user]) {
        waits[groups.leader(user)] = true;
        let first = &mut first_use[groups.leader(producer)];
        *first = Some(first.map_or(slots[user], |first| first.min(slots[user])));
    }
    let occupied: Vec<usize> = slots.iter().copied().sorted_unstable().dedup().collect();
    for (step, slot) in slots.iter_mut().enumerate().filter(|&(step, _)| steps[step].device.is_some()) {
        let group = groups.leader(step);
        if let (false, Some(first_use)) = (waits[group], first_use[group]) {
            let latest = *slot + (first_use - *slot) / ROUND * ROUND;
            if occupied.binary_search(&latest).is_ok() {
                *slot = latest;
            }
        }
    }
}

/// Disjoint sets: each entry leads towards its set's leader.
struct Groups(Vec<usize>);

impl Groups {
    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[other] = one;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_graphs(devices: &[Option<Device>]) -> impl Iterator<Item = Vec<Step>> {
        (0..300).map(fastrand::Rng::with_seed).map(|mut rng| {
            let positions = 0..rng.usize(1..24);
            let step = |position: usize| Step {
                device: devices[rng.usize(..devices.len())],
                producers: (0..rng.usize(..3).min(position)).map(|_| rng.usize(..position)).collect(),
            };
            positions.map(step).collect()
        })
    }

    /// Whether the groups can be run one after another, found by peeling off those that are ready.
    fn is_acyclic(steps: &[Step], group_of: &[usize]) -> bool {
        let mut left: Vec<usize> = group_of.iter().copied().unique().collect();
        let waits = |group: usize, left: &[usize]| {
            let members = steps.iter().zip(group_of).filter(|member| *member.1 == group);
            let mut needed = members.flat_map(|member| &member.0.producers).map(|&p| group_of[p]);
            needed.any(|other| other != group && left.contains(&other))
        };
        while let Some(ready) = left.iter().position(|&group| !waits(group, &left)) {
            left.remove(ready);
        }
        left.is_empty()
    }

    #[test]
    fn each_step_runs_once_after_its_producers() {
        for steps in random_graphs(&[Some(Device::Cpu), Some(Device::Nnpa), None]) {
            let stages = stages(&steps);
            let order = stages.concat();
            assert!(order.iter().copied().sorted().eq(0..steps.len()));
            for (position, &step) in order.iter().enumerate() {
                assert!(steps[step].producers.iter().all(|producer| order[..position].contains(producer)));
            }
            assert!(stages.iter().all(|stage| stage.iter().map(|&step| steps[step].device).all_equal()));
            assert!(order.iter().filter(|&&step| steps[step].device.is_none()).is_sorted());
        }
    }

    #[test]
    fn merging_two_stages_of_a_device_makes_a_cycle() {
        for steps in random_graphs(&[Some(Device::Cpu), Some(Device::Nnpa)]) {
            let stages = stages(&steps);
            let stage_of = |step| stages.iter().position(|stage| stage.contains(&step)).unwrap();
            let group_of: Vec<usize> = (0..steps.len()).map(stage_of).collect();
            assert!(is_acyclic(&steps, &group_of));
            let device = |stage: usize| steps[stages[stage][0]].device;
            for one in 0..stages.len() {
                for other in (0..one).filter(|&other| device(other) == device(one)) {
                    let merged = group_of.iter().map(|&group| if group == other { one } else { group });
                    assert!(!is_acyclic(&steps, &merged.collect::<Vec<_>>()));
                }
            }
        }
    }
}
