//! Looks for the fastest choices whose *loss*, which is 1 − cosine similarity, is within a budget.
//!
//! Every node starts on the CPU. A first round moves as many as it can to NNPA, and a second moves
//! as many as it can on to int8. Moves that lose the least for each second saved go first. Losses do
//! not quite add up, so they only give the order, and trials decide where to stop.
//!
//! For example, take four equally slow nodes that lose 0.04, 0.01, 0.03 and 0.02 in int8, and a budget of
//! 0.065. A trial of all four fails, so each is measured alone. A binary search over the order 0.01, 0.02,
//! 0.03, 0.04 then finds that the first three fit.

use std::collections::HashMap;

use index_vec::IndexVec;
use itertools::Itertools;
use serde::Serialize;

use super::bench::SubjectId;
use super::estimate::Estimate;
use crate::error::Result;
use crate::nnpa::Choice;

/// Moves that together lose less than this share of the budget are not measured one by one.
const NEGLIGIBLE_SHARE: f64 = 1.0 / 64.0;
/// A group of moves that loses more is split into this many parts, and each is measured.
const PARTS: usize = 8;
/// After the binary search, up to this many of the remaining moves are tried one by one.
const MOST_EXTRA_TRIALS: usize = 32;
/// Keeps a move that saves nothing by itself from dividing by zero.
const LEAST_SAVING: f64 = 1e-9;

/// What the search may do with one node.
pub(super) struct Freedom {
    pub start: Choice,
    /// Where each round may move it. Empty if the node is fixed.
    pub moves: Vec<Choice>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Trial {
    #[serde(skip)]
    pub(super) choices: Vec<Choice>,
    pub estimated_seconds: f64,
    pub cosine: f64,
    /// How many nodes are in int8.
    pub quantized: usize,
}

/// Runs the model for the search.
pub(super) trait Runner {
    /// The least cosine over all samples.
    fn trial(&mut self, choices: &[Choice]) -> Result<f64>;
    /// The least cosine over a few samples, which is enough for ranking moves.
    fn sketch(&mut self, choices: &[Choice]) -> Result<f64>;
    fn found_better(&mut self, trial: &Trial, losses: &Losses) -> Result<()>;
}

/// The loss when one node runs in one way on NNPA, and all others on the CPU.
pub(super) type Losses = HashMap<(SubjectId, Choice), f64>;

pub(super) struct Search {
    pub estimate: Estimate,
    freedoms: IndexVec<SubjectId, Freedom>,
    pub trials: Vec<Trial>,
    pub losses: Losses,
    budget: f64,
}

impl Search {
    pub fn new(estimate: Estimate, freedoms: Vec<Freedom>) -> Self {
        Self { estimate, freedoms: freedoms.into(), trials: Vec::new(), losses: Losses::new(), budget: 0.0 }
    }

    /// Gives the fastest trial within the budget, or if there is none the most accurate. A second
    /// search reuses what the first measured.
    pub fn run(&mut self, runner: &mut impl Runner, budget: f64) -> Result<Trial> {
        self.budget = budget;
        let mut allowed = self.freedoms.iter().map(|freedom| freedom.start).collect_vec();
        let boldest =
            self.freedoms.iter().map(|freedom| *freedom.moves.last().unwrap_or(&freedom.start)).collect_vec();
        let worthwhile = self.fastest(&boldest);
        if self.loss(runner, &allowed)? <= budget {
            for round in 0..2 {
                let is_next = |&node: &SubjectId| {
                    worthwhile[node.index()] != Choice::Cpu
                        && (round == 0 || allowed[node.index()] != Choice::Cpu)
                };
                let nodes = self.freedoms.indices().filter(is_next);
                let moves =
                    nodes.filter_map(|node| Some((node, *self.freedoms[node].moves.get(round)?))).collect();
                allowed = self.advance(runner, allowed, moves)?;
            }
        }
        Ok(self.best().clone())
    }

    fn best(&self) -> &Trial {
        let excess = |trial: &Trial| (1.0 - trial.cosine).max(self.budget);
        let order = |a: &&Trial, b: &&Trial| {
            excess(a).total_cmp(&excess(b)).then(a.estimated_seconds.total_cmp(&b.estimated_seconds))
        };
        self.trials.iter().min_by(order).expect("a search begins with a trial")
    }

    fn fastest(&mut self, allowed: &[Choice]) -> Vec<Choice> {
        self.estimate.fastest(allowed, |node| !self.freedoms[node].moves.is_empty())
    }

    /// The loss of `allowed`, once the nodes that gain no time on NNPA are back on the CPU.
    fn loss(&mut self, runner: &mut impl Runner, allowed: &[Choice]) -> Result<f64> {
        let choices = self.fastest(allowed);
        if let Some(known) = self.trials.iter().find(|trial| trial.choices == choices) {
            return Ok(1.0 - known.cosine);
        }
        let (cosine, estimated_seconds) = (runner.trial(&choices)?, self.estimate.seconds(&choices));
        let quantized = choices.iter().filter(|&&choice| choice == Choice::Int8).count();
        self.trials.push(Trial { choices: choices.clone(), estimated_seconds, cosine, quantized });
        if self.best().choices == choices {
            runner.found_better(self.best(), &self.losses)?;
        }
        Ok(1.0 - cosine)
    }

    /// Makes as many of the moves as the budget allows.
    fn advance(
        &mut self,
        runner: &mut impl Runner,
        start: Vec<Choice>,
        mut moves: Vec<(SubjectId, Choice)>,
    ) -> Result<Vec<Choice>> {
        if self.loss(runner, &after(&start, &moves))? <= self.budget {
            return Ok(after(&start, &moves));
        }
        self.measure(runner, &moves)?;
        let price = |&(node, choice): &(SubjectId, Choice)| {
            let saving = self.estimate.node_seconds(node, start[node.index()])
                - self.estimate.node_seconds(node, choice);
            let loss = self.losses[&(node, choice)];
            (loss > self.budget, loss / saving.max(LEAST_SAVING))
        };
        moves.sort_by(|a, b| price(a).partial_cmp(&price(b)).unwrap_or(std::cmp::Ordering::Equal));

        let (mut passing, mut failing) = (0, moves.len());
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            let passes = self.loss(runner, &after(&start, &moves[..middle]))? <= self.budget;
            (passing, failing) = if passes { (middle, failing) } else { (passing, middle) };
        }
        let (mut allowed, mut extra_trials) = (after(&start, &moves[..passing]), 0);
        for &next in &moves[failing..] {
            let may_fit = self.loss(runner, &allowed)? + self.losses[&next] <= self.budget;
            if may_fit && self.loss(runner, &after(&allowed, &[next]))? <= self.budget {
                allowed[next.0.index()] = next.1;
            }
            extra_trials += usize::from(may_fit);
            if extra_trials == MOST_EXTRA_TRIALS {
                break;
            }
        }
        Ok(allowed)
    }

    fn measure(&mut self, runner: &mut impl Runner, moves: &[(SubjectId, Choice)]) -> Result<()> {
        for part in moves.chunks(moves.len().div_ceil(PARTS).max(1)) {
            if part.iter().all(|next| self.losses.contains_key(next)) {
                continue;
            }
            let loss = 1.0 - runner.sketch(&after(&vec![Choice::Cpu; self.freedoms.len()], part))?;
            if part.len() == 1 || loss <= self.budget * NEGLIGIBLE_SHARE {
                self.losses.extend(part.iter().map(|&next| (next, loss / part.len() as f64)));
            } else {
                self.measure(runner, part)?;
            }
        }
        Ok(())
    }
}

fn after(start: &[Choice], moves: &[(SubjectId, Choice)]) -> Vec<Choice> {
    let mut choices = start.to_vec();
    moves.iter().for_each(|&(node, choice)| choices[node.index()] = choice);
    choices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnpa::Times;
    use crate::passes::placement::{CostGraph, Vertex};

    /// Each node's loss in DLFloat16 and in int8. They add up.
    struct Additive(Vec<[f64; 2]>);

    impl Runner for Additive {
        fn trial(&mut self, choices: &[Choice]) -> Result<f64> {
            let loss = |(losses, &choice): (&[f64; 2], &Choice)| [0.0, losses[0], losses[1]][choice as usize];
            Ok(1.0 - self.0.iter().zip(choices).map(loss).sum::<f64>())
        }

        fn sketch(&mut self, choices: &[Choice]) -> Result<f64> {
            self.trial(choices)
        }

        fn found_better(&mut self, _: &Trial, _: &Losses) -> Result<()> {
            Ok(())
        }
    }

    /// All nodes take equally long. Those before `fixed` must be in int8.
    fn search(losses: Vec<[f64; 2]>, fixed: usize, budget: f64) -> Vec<Choice> {
        let count = losses.len();
        let vertex = |_| Vertex {
            times: Times { cpu: 1e-2, nnpa: 1e-3 },
            by_precision: [1e-3, 5e-4],
            ..Vertex::default()
        };
        let graph = CostGraph { vertices: (0..count).map(vertex).collect(), transfers: Default::default() };
        let freedom = |node| match node < fixed {
            true => Freedom { start: Choice::Int8, moves: Vec::new() },
            false => Freedom { start: Choice::Cpu, moves: vec![Choice::DlFloat16, Choice::Int8] },
        };
        let estimate = Estimate::of_graph(graph, (0..count).map(Some));
        let mut search = Search::new(estimate, (0..count).map(freedom).collect());
        search.run(&mut Additive(losses), budget).unwrap().choices
    }

    #[test]
    fn quantizes_the_nodes_that_lose_least_and_keeps_an_overflow_on_the_cpu() {
        let losses = vec![[0.0, 0.04], [0.0, 0.01], [1.0, 1.0], [0.0, 0.03], [0.0, 0.02]];
        let (cpu, float, int8) = (Choice::Cpu, Choice::DlFloat16, Choice::Int8);
        assert_eq!(search(losses, 0, 0.065), [float, int8, cpu, int8, int8]);
    }

    #[test]
    fn gives_the_most_accurate_choices_when_fixed_nodes_use_up_the_budget() {
        assert_eq!(search(vec![[0.0, 0.5], [0.001, 0.01]], 1, 0.1), [Choice::Int8, Choice::Cpu]);
    }
}
