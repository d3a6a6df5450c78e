//! Finds layers whose names say nothing, as runs in which the sequence of node kinds repeats.
//!
//! A run of period `p` holds two positions `p` apart that are both multiples of `p`. So it is enough to extend a
//! match both ways from each such pair: `n / p` pairs for each period, and `n log n` in all.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::num::Wrapping;
use std::ops::Range;

use super::graph::Graph;
use super::series::{Layer, Scope, Series, Stretch};

/// Takes the runs that save the most nodes first. Others keep what is left of them.
pub(super) fn split(graph: &Graph, scope: Scope) -> Vec<Stretch> {
    let widths = graph.cut_widths();
    let mut runs: BinaryHeap<Run> = find_runs(&Kinds::new(graph)).collect();
    let mut taken = BTreeMap::<usize, (Range<usize>, Series)>::new();
    while let Some(run) = runs.pop() {
        let Run { start: Reverse(start), end, period, .. } = run;
        if let Some((_, (other, _))) =
            taken.range(..end).next_back().filter(|(_, (other, _))| other.end > start)
        {
            runs.extend(
                [start..other.start, other.end..end].into_iter().filter_map(|rest| Run::new(rest, period)),
            );
            continue;
        }
        let span = run.whole_layers(&widths);
        let starts = span.clone().step_by(period).zip(1..);
        let layers = starts.map(|(start, number)| Layer { number, nodes: (start..start + period).collect() });
        let series = Series { noun: "repeat".to_owned(), layers: layers.collect() };
        if series.is_worth_folding(graph, scope) {
            taken.insert(span.start, (span, series));
        }
    }

    let (mut stretches, mut next) = (Vec::new(), 0);
    for (span, series) in taken.into_values() {
        stretches.extend([Stretch::Plain((next..span.start).collect()), Stretch::Series(series)]);
        next = span.end;
    }
    stretches.push(Stretch::Plain((next..graph.len()).collect()));
    stretches
}

/// At least two periods of nodes. The greatest is the one to fold first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    saved: usize,
    start: Reverse<usize>,
    end: usize,
    period: usize,
}

impl Run {
    fn new(span: Range<usize>, period: usize) -> Option<Self> {
        let saved = (span.len() / period).checked_sub(1).filter(|&repeats| repeats > 0)? * period;
        Some(Self { saved, start: Reverse(span.start), end: span.end, period })
    }

    /// A run may begin in the middle of a layer. Layers meet where the fewest tensors pass.
    fn whole_layers(&self, cut_widths: &[usize]) -> Range<usize> {
        let Self { start: Reverse(first), end, period, .. } = *self;
        let starts = first..(first + period).min(end + 1 - 2 * period);
        let count = |start: usize| (end - start) / period;
        let best = starts.max_by_key(|&start| (Reverse(cut_widths[start + period]), count(start)));
        let start = best.unwrap_or(first);
        start..start + count(start) * period
    }
}

/// Each run once, with its shortest period.
fn find_runs(kinds: &Kinds) -> impl Iterator<Item = Run> {
    let (mut periods, len) = (HashMap::new(), kinds.hashes.len() - 1);
    for period in 1..=len / 2 {
        let mut at = 0;
        while at + period < len {
            let twin = at + period;
            let ahead = longest(len - twin, |length| kinds.are_equal(at, twin, length));
            let behind = longest(at, |length| kinds.are_equal(at - length, twin - length, length));
            if behind + ahead >= period {
                periods.entry(at - behind..twin + ahead).or_insert(period);
            }
            at += (ahead / period + 1) * period;
        }
    }
    periods.into_iter().filter_map(|(span, period)| Run::new(span, period))
}

/// The greatest length up to `most` that `holds`, in steps that grow with its logarithm.
fn longest(most: usize, holds: impl Fn(usize) -> bool) -> usize {
    let (mut length, mut step) = (0, 1);
    while step > 0 {
        if length + step <= most && holds(length + step) {
            length += step;
            step *= 2;
        } else {
            step /= 2;
        }
    }
    length
}

/// Hashes of each prefix of the kinds, to compare any two spans at once. A collision does no harm, since layers
/// are compared in full before they are folded.
struct Kinds {
    hashes: Vec<Wrapping<u64>>,
    powers: Vec<Wrapping<u64>>,
}

impl Kinds {
    const BASE: Wrapping<u64> = Wrapping(0x9E37_79B9_7F4A_7C15);

    fn new(graph: &Graph) -> Self {
        let (mut hashes, mut powers) = (vec![Wrapping(0)], vec![Wrapping(1)]);
        for (node, vertex) in graph.vertices.iter().enumerate() {
            hashes.push(hashes[node] * Self::BASE + Wrapping(vertex.kind as u64));
            powers.push(powers[node] * Self::BASE);
        }
        Self { hashes, powers }
    }

    fn are_equal(&self, one: usize, other: usize, length: usize) -> bool {
        let hash = |start: usize| self.hashes[start + length] - self.hashes[start] * self.powers[length];
        hash(one) == hash(other)
    }
}
