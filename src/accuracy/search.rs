//! Looks for the fastest choices whose error is within a *limit*, a share of what the bounds allow.
//!
//! Every unit starts on the CPU. A first round moves as many as it can to NNPA, and a second moves
//! as many as it can on to int8. Moves that do the least harm for each second saved go first. Harms do
//! not quite add up, so they only give the order, and trials decide where to stop.
//!
//! For example, take four equally slow nodes that in int8 use 0.6, 0.15, 0.45 and 0.3 of the allowed error. A trial
//! of all four fails, so each is measured alone. A binary search over the order 0.15, 0.3, 0.45, 0.6 then finds that
//! the first three fit.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::bounds::Figures;
use super::space::{Choices, Freedom, Space};
use crate::error::Result;
use crate::nnpa::Choice;
use crate::passes::placement::NodeId;
use crate::quantity::counted;

/// Moves that together do less harm than this are not measured one by one.
const NEGLIGIBLE_HARM: f64 = 1.0 / 64.0;
/// A group of moves that does more is split into this many parts, and each is measured.
const PARTS: usize = 8;
/// A round passes over this many moves that do not fit, to try those after them.
const MOST_PASSED_OVER: usize = 8;
/// Keeps a move that saves nothing by itself from dividing by zero.
const LEAST_SAVING: f64 = 1e-9;

type Move = (NodeId, Choice);

/// A set of choices that was run on the bench.
#[derive(Clone)]
pub(super) struct Trial {
    pub choices: Choices,
    /// What it tried, in words.
    pub reason: String,
    /// The units that are on the CPU for the sake of accuracy.
    pub withheld: BTreeSet<NodeId>,
    pub seconds: f64,
    pub figures: Figures,
    /// Of the allowed error, on the samples of the search.
    pub share: f64,
    /// The same on the held-back samples, if they were run.
    pub held_back_share: Option<f64>,
    /// Whether an ordinary build of it missed the bounds.
    pub is_disqualified: bool,
}

/// Runs the model for the search.
pub(super) trait Runner {
    /// The figures on the samples of the search, and the share of the allowed error that they use.
    fn trial(&mut self, choices: &Choices) -> (Figures, f64);
    /// That share on the held-back samples.
    fn held_back(&mut self, choices: &Choices) -> f64;
    /// The harm done to a few samples, which is enough for ranking moves.
    fn sketch(&mut self, choices: &Choices) -> f64;
    fn found_better(&mut self, trial: &Trial, space: &Space) -> Result<()>;
}

pub(super) struct Search {
    pub space: Space,
    /// The first is the most exact: it has only what is given on NNPA.
    pub trials: Vec<Trial>,
    /// Whether a trial must also hold on the held-back samples.
    pub counts_held_back: bool,
    /// The units that save time on NNPA, if accuracy is no object.
    worthwhile: BTreeSet<NodeId>,
    /// Of each move, while all other units are on the CPU.
    harms: HashMap<Move, f64>,
    limit: f64,
}

impl Search {
    pub fn new(mut space: Space) -> Self {
        let extremes = [space.with_each(<[_]>::first), space.with_each(<[_]>::last)];
        let fastest = extremes.map(|allowed| space.fastest(&allowed));
        let is_worthwhile = |&node: &NodeId| {
            matches!(space.freedoms[node], Freedom::Free(_))
                && fastest.iter().any(|choices| choices[node] != Choice::Cpu)
        };
        let worthwhile = space.freedoms.indices().filter(is_worthwhile).collect();
        Self {
            space,
            trials: Vec::new(),
            counts_held_back: false,
            worthwhile,
            harms: HashMap::new(),
            limit: 0.0,
        }
    }

    /// Gives the position of the fastest trial within the limit, or else of the most exact. If the fastest
    /// misses on the held-back samples, they count from then on. A later search reuses what this one measured.
    pub fn run(&mut self, runner: &mut impl Runner, limit: f64) -> Result<usize> {
        self.limit = limit;
        self.run_rounds(runner)?;
        let best = self.best();
        if self.counts_held_back || self.holds_back(runner, best) || !self.count_held_back(runner) {
            return Ok(best);
        }
        self.run_rounds(runner)?;
        Ok(self.best())
    }

    /// Returns false, and changes nothing, if not even the most exact choices hold on those samples.
    pub fn count_held_back(&mut self, runner: &mut impl Runner) -> bool {
        if !self.counts_held_back && self.holds_back(runner, 0) {
            self.counts_held_back = true;
            self.harms.clear();
        }
        self.counts_held_back
    }

    fn run_rounds(&mut self, runner: &mut impl Runner) -> Result<()> {
        let start = self.space.with_each(|_| None);
        if !self.passes(runner, &start, "the most exact: on NNPA is only what is given")? {
            return Ok(());
        }
        let moves = self.moves(0, &self.worthwhile);
        let allowed = self.advance(runner, start, moves, "NNPA")?;

        let on_nnpa = self.worthwhile.iter().copied().filter(|&node| allowed[node] != Choice::Cpu).collect();
        let moves = self.moves(1, &on_nnpa);
        let savings = self.savings(&allowed, &moves);
        let moves = moves.into_iter().zip(savings).filter(|(_, saving)| *saving > 0.0).map(|(next, _)| next);
        self.advance(runner, allowed, moves.collect(), "int8").map(drop)
    }

    fn moves(&self, round: usize, units: &BTreeSet<NodeId>) -> Vec<Move> {
        let next = |&node: &NodeId| match &self.space.freedoms[node] {
            Freedom::Free(forms) => Some((node, *forms.get(round)?)),
            _ => None,
        };
        units.iter().filter_map(next).collect()
    }

    /// The time that it costs to make all the moves but one, for each of them. That counts conversions.
    fn savings(&mut self, start: &Choices, moves: &[Move]) -> Vec<f64> {
        let all = self.space.fastest(&after(start, moves));
        let seconds = self.space.seconds(&all);
        let saving = |&(node, _): &Move| {
            let undone = if all[node] == Choice::Cpu { Choice::Cpu } else { start[node] };
            let others = self.space.followed(after(&all, &[(node, undone)]));
            self.space.seconds(&others) - seconds
        };
        moves.iter().map(saving).collect()
    }

    fn is_passing(&self, trial: &Trial) -> bool {
        let holds = !self.counts_held_back || trial.held_back_share.is_some_and(|share| share <= self.limit);
        trial.share <= self.limit && holds && !trial.is_disqualified
    }

    fn best(&self) -> usize {
        let passing = self.trials.iter().enumerate().filter(|(_, trial)| self.is_passing(trial));
        passing.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)).map_or(0, |(position, _)| position)
    }

    fn holds_back(&mut self, runner: &mut impl Runner, position: usize) -> bool {
        let trial = &mut self.trials[position];
        *trial.held_back_share.get_or_insert_with(|| runner.held_back(&trial.choices)) <= self.limit
    }

    /// Tries `allowed`, less the units that gain no time on NNPA.
    fn passes(&mut self, runner: &mut impl Runner, allowed: &Choices, reason: &str) -> Result<bool> {
        let choices = self.space.fastest(allowed);
        let known = self.trials.iter().position(|trial| trial.choices == choices);
        if known.is_none() {
            let ((figures, share), seconds) = (runner.trial(&choices), self.space.seconds(&choices));
            let (withheld, held_back_share) = (self.worthwhile.clone(), None);
            self.trials.push(Trial {
                choices,
                reason: reason.to_owned(),
                withheld,
                seconds,
                figures,
                share,
                held_back_share,
                is_disqualified: false,
            });
        }
        let position = known.unwrap_or(self.trials.len() - 1);
        self.trials[position].withheld.retain(|&node| allowed[node] == Choice::Cpu);
        if self.counts_held_back && self.trials[position].share <= self.limit {
            self.holds_back(runner, position);
        }
        if self.best() == position {
            runner.found_better(&self.trials[position], &self.space)?;
        }
        Ok(self.is_passing(&self.trials[position]))
    }

    /// Makes as many of `moves` as fit. `form` names where they lead.
    fn advance(
        &mut self,
        runner: &mut impl Runner,
        start: Choices,
        moves: Vec<Move>,
        form: &str,
    ) -> Result<Choices> {
        if moves.is_empty() {
            return Ok(start);
        }
        if self.passes(
            runner,
            &after(&start, &moves),
            &format!("all {} to {form}", counted(moves.len(), "move")),
        )? {
            return Ok(after(&start, &moves));
        }
        self.measure(runner, &moves);
        let savings = self.savings(&start, &moves);
        let prices =
            moves.iter().zip(savings).map(|(next, saving)| self.harms[next] / saving.max(LEAST_SAVING));
        let ranked =
            prices.zip(&moves).sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, &next)| next).collect_vec();

        let (mut allowed, mut rest) = (start, &ranked[..]);
        for passed_over in 0..=MOST_PASSED_OVER {
            let (mut passing, mut failing) = (0, (passed_over == 0).then_some(rest.len()));
            while passing + 1 < failing.unwrap_or(rest.len() + 1) {
                // Little room is left after the first move that does not fit, so then the steps start small.
                let length = failing.map_or((2 * passing).clamp(1, rest.len()), |end| passing.midpoint(end));
                let tried = ranked.len() - rest.len() + length;
                let mut reason = format!("the {tried} least harmful of {} moves to {form}", ranked.len());
                if passed_over > 0 {
                    reason += &format!(", less {passed_over} that did not fit");
                }
                match self.passes(runner, &after(&allowed, &rest[..length]), &reason)? {
                    true => passing = length,
                    false => failing = Some(length),
                }
            }
            allowed = after(&allowed, &rest[..passing]);
            rest = rest.get(passing + 1..).unwrap_or_default();
        }
        Ok(allowed)
    }

    fn measure(&mut self, runner: &mut impl Runner, moves: &[Move]) {
        for part in moves.chunks(moves.len().div_ceil(PARTS).max(1)) {
            if part.iter().all(|next| self.harms.contains_key(next)) {
                continue;
            }
            let on_cpu = self.space.freedoms.iter().map(|_| Choice::Cpu).collect();
            let harm = runner.sketch(&after(&on_cpu, part));
            if part.len() == 1 || harm <= NEGLIGIBLE_HARM {
                self.harms.extend(part.iter().map(|&next| (next, harm / part.len() as f64)));
            } else {
                self.measure(runner, part);
            }
        }
    }
}

fn after(start: &Choices, moves: &[Move]) -> Choices {
    let mut choices = start.clone();
    moves.iter().for_each(|&(node, choice)| choices[node] = choice);
    choices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnpa::Choice::{Cpu, DlFloat16, Int8};
    use crate::nnpa::Times;
    use crate::passes::placement::{CostGraph, Vertex};

    /// Each node's share of the allowed error in DLFloat16 and in int8. They add up.
    #[derive(Default)]
    struct Additive {
        searched: Vec<[f64; 2]>,
        held_back: Vec<[f64; 2]>,
    }

    fn sum(shares: &[[f64; 2]], choices: &Choices) -> f64 {
        shares.iter().zip(choices).map(|(shares, &choice)| [0.0, shares[0], shares[1]][choice as usize]).sum()
    }

    impl Runner for Additive {
        fn trial(&mut self, choices: &Choices) -> (Figures, f64) {
            (Figures::default(), sum(&self.searched, choices))
        }

        fn held_back(&mut self, choices: &Choices) -> f64 {
            sum(&self.held_back, choices)
        }

        fn sketch(&mut self, choices: &Choices) -> f64 {
            sum(&self.searched, choices).max(sum(&self.held_back, choices))
        }

        fn found_better(&mut self, _: &Trial, _: &Space) -> Result<()> {
            Ok(())
        }
    }

    /// All nodes take equally long. Those before `given` must be in int8.
    fn search(mut runner: Additive, given: usize) -> Vec<Choice> {
        let nodes = 0..runner.searched.len();
        let vertex = |_| Vertex {
            times: Times { cpu: 1e-2, nnpa: 1e-3 },
            by_precision: [1e-3, 5e-4],
            int8: Some(Default::default()),
            ..Vertex::default()
        };
        let graph =
            CostGraph { vertices: nodes.clone().map(vertex).collect(), transfers: Default::default() };
        let freedom =
            |node| if node < given { Freedom::Given(Int8) } else { Freedom::Free(vec![DlFloat16, Int8]) };
        let mut search = Search::new(Space { freedoms: nodes.map(freedom).collect(), graph });
        let best = search.run(&mut runner, 1.0).unwrap();
        search.trials.swap_remove(best).choices.raw
    }

    #[test]
    fn quantizes_the_nodes_that_do_least_harm_and_keeps_an_overflow_on_the_cpu() {
        let searched = vec![[0.0, 0.6], [0.0, 0.15], [9.0, 9.0], [0.0, 0.45], [0.0, 0.3]];
        assert_eq!(
            search(Additive { searched, ..Default::default() }, 0),
            [DlFloat16, Int8, Cpu, Int8, Int8]
        );
    }

    #[test]
    fn gives_the_most_exact_choices_when_given_nodes_use_up_the_error() {
        let searched = vec![[0.0, 5.0], [0.01, 0.1]];
        assert_eq!(search(Additive { searched, ..Default::default() }, 1), [Int8, Cpu]);
    }

    #[test]
    fn gives_up_a_move_that_only_the_held_back_samples_show_to_be_harmful() {
        let runner =
            Additive { searched: vec![[0.0, 0.1]; 3], held_back: vec![[0.0, 0.1], [0.0, 2.0], [0.0, 0.1]] };
        assert_eq!(search(runner, 0), [Int8, DlFloat16, Int8]);
    }
}
