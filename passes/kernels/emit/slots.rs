//! The liveness plan: tensors whose lives do not overlap share a slot of memory.

use std::collections::{BTreeMap, HashMap};

use crate::cpu::{BlockSteps, Plan, Step, TensorId};

#[derive(Default)]
pub(super) struct Slots {
    /// The estimated bytes of the largest tensor that each has held.
    sizes: Vec<i64>,
    /// By size. Within one, the last was freed last, and so is likeliest to be in the cache.
    free: BTreeMap<i64, Vec<i64>>,
    held: HashMap<TensorId, i64>,
}

impl Slots {
    pub fn count(&self) -> i64 {
        self.sizes.len() as i64
    }

    /// The tensor's slot. One that has none gets the smallest that fits, or else the largest.
    pub fn take(&mut self, tensor: TensorId, bytes: i64) -> i64 {
        if let Some(&slot) = self.held.get(&tensor) {
            return slot;
        }
        let chosen = self.free.range(bytes..).next().or(self.free.last_key_value()).map(|(&size, _)| size);
        let slot = chosen.and_then(|size| self.pop_free(size)).unwrap_or_else(|| {
            self.sizes.push(0);
            self.count() - 1
        });
        self.sizes[slot as usize] = self.sizes[slot as usize].max(bytes);
        self.held.insert(tensor, slot);
        slot
    }

    pub fn hand_over(&mut self, from: TensorId, to: TensorId) {
        if let Some(slot) = self.held.remove(&from) {
            self.held.insert(to, slot);
        }
    }

    pub fn release(&mut self, tensor: TensorId) {
        if let Some(slot) = self.held.remove(&tensor) {
            self.free.entry(self.sizes[slot as usize]).or_default().push(slot);
        }
    }

    fn pop_free(&mut self, size: i64) -> Option<i64> {
        let mut slots = self.free.remove(&size)?;
        let slot = slots.pop();
        if !slots.is_empty() {
            self.free.insert(size, slots);
        }
        slot
    }
}

/// For each step, the tensors of this block that no later one touches.
pub(super) fn last_uses(block: &BlockSteps, plan: &Plan) -> Vec<Vec<TensorId>> {
    let mut last = BTreeMap::new();
    for (position, step) in block.steps.iter().enumerate() {
        match step {
            Step::Compute(tensor) => last.extend([(*tensor, position)]),
            Step::Host { makes, .. } => last.extend(makes.iter().map(|&tensor| (tensor, position))),
        }
        for tensor in plan.touched(step) {
            last.entry(tensor).and_modify(|last| *last = position);
        }
    }
    let mut ends = vec![Vec::new(); block.steps.len()];
    last.into_iter().for_each(|(tensor, position)| ends[position].push(tensor));
    ends
}
