//! Runs the search's trials on the bench, and reports its progress.

use itertools::Itertools;

use super::agreement::OutputError;
use super::bench::Bench;
use super::bounds::{Figures, Judge};
use super::pins::{Wanted, Writer};
use super::search::{Runner, Trial};
use super::space::{Choices, Space, count};
use crate::driver::Event;
use crate::error::Result;
use crate::ffi::Array;
use crate::nnpa::Choice;
use crate::quantity::{counted, duration};
use crate::samples::Sample;

/// The bench fuses no nodes, so an ordinary build rounds a little differently. The search therefore
/// uses only this share of the allowed error.
pub(super) const MARGIN: f64 = 0.97;
/// One sample in this many is kept from the search.
const HELD_BACK_EVERY: usize = 4;
const MOST_SKETCHED_SAMPLES: usize = 4;
/// Runs between notes on progress, which reach a log where the progress line does not.
const RUNS_PER_NOTE: usize = 50;

pub(super) struct Case {
    pub sample: Sample,
    /// Its outputs in f32 on the CPU.
    pub reference: Vec<Array>,
    pub is_held_back: bool,
    /// The most that a trial has done to it.
    harm: f64,
}

pub(super) struct Trials<'a> {
    bench: Bench,
    pub judge: Judge,
    pub cases: Vec<Case>,
    pub writer: Writer,
    /// See `Request::keep`.
    keep: &'a dyn Fn(String, String),
    runs: usize,
    /// The best choices so far, and their figures in words.
    best: Option<(Choices, String)>,
}

impl<'a> Trials<'a> {
    pub fn new(
        mut bench: Bench,
        judge: Judge,
        samples: Vec<Sample>,
        writer: Writer,
        keep: &'a dyn Fn(String, String),
    ) -> Result<Self> {
        let last = samples.len() - 1;
        let case = |(position, sample): (usize, Sample)| -> Result<_> {
            let reference = bench.reference(&sample)?;
            judge.check_applies(&reference)?;
            // The last sample is among those held back, unless it is the only one.
            let is_held_back = position > 0 && (last - position).is_multiple_of(HELD_BACK_EVERY);
            Ok(Case { sample, reference, is_held_back, harm: 0.0 })
        };
        let cases = samples.into_iter().enumerate().map(case).try_collect()?;
        Ok(Self { bench, judge, cases, writer, keep, runs: 0, best: None })
    }

    /// The errors of each of those cases. `None` if one fails, as NNPA's rounding may put an index out of range.
    fn run(&mut self, choices: &Choices, cases: &[usize]) -> Option<Vec<Vec<OutputError>>> {
        self.runs += 1;
        let best = self.best.as_ref().map_or("no figures yet", |best| &best.1);
        let (job, progress) = (&self.writer.job, format!("run {}; the best so far has {best}", self.runs));
        if self.runs.is_multiple_of(RUNS_PER_NOTE) {
            job.note(&progress);
        }
        (job.listener)(Event::Step(Some(&progress)));
        let mut probes = Bench::probes(choices.iter().copied());
        let errors = |&case: &usize| {
            let Case { sample, reference, .. } = &self.cases[case];
            Some(self.judge.errors(&sample.name, reference, &self.bench.run(sample, &mut probes).ok()?))
        };
        cases.iter().map(errors).collect()
    }

    fn run_all(&mut self, choices: &Choices, is_held_back: bool) -> (Figures, f64) {
        let cases = self.cases.iter().positions(|case| case.is_held_back == is_held_back).collect_vec();
        if cases.is_empty() {
            return (Figures::default(), 0.0);
        }
        let Some(by_case) = self.run(choices, &cases) else { return (Figures::default(), f64::INFINITY) };
        for (&case, errors) in cases.iter().zip(&by_case) {
            self.cases[case].harm = self.cases[case].harm.max(self.judge.bounds.harm(Figures::of(errors)));
        }
        let figures = Figures::of(&OutputError::worst(by_case));
        (figures, self.judge.bounds.used_share(figures, MARGIN))
    }
}

impl Runner for Trials<'_> {
    fn trial(&mut self, choices: &Choices) -> (Figures, f64) {
        self.run_all(choices, false)
    }

    fn held_back(&mut self, choices: &Choices) -> f64 {
        self.run_all(choices, true).1
    }

    /// Takes the samples that have come off worst. Those held back have no harm until they are run.
    fn sketch(&mut self, choices: &Choices) -> f64 {
        let known = self.cases.iter().positions(|case| !case.is_held_back || case.harm > 0.0);
        let worst = known.sorted_by(|&a, &b| self.cases[b].harm.total_cmp(&self.cases[a].harm));
        let by_case = self.run(choices, &worst.take(MOST_SKETCHED_SAMPLES).collect_vec());
        by_case.map_or(f64::INFINITY, |by_case| {
            self.judge.bounds.harm(Figures::of(&OutputError::worst(by_case)))
        })
    }

    fn found_better(&mut self, trial: &Trial, space: &Space) -> Result<()> {
        let Trial { choices, withheld, seconds, figures, .. } = trial;
        if self.best.as_ref().is_some_and(|best| best.0 == *choices) {
            return Ok(());
        }
        let (quantized, time) = (counted(count(choices, Choice::Int8), "node"), duration(*seconds));
        let summary =
            format!("{quantized} in int8, a cosine of {:.6} and an estimated {time}", figures.cosine);
        (self.keep)(self.writer.pinning_all(space, &Wanted { choices, withheld })?, summary.clone());
        if self.best.replace((choices.clone(), summary)).is_none() {
            self.writer.job.note("searching; Ctrl-C keeps the best config so far");
        }
        Ok(())
    }
}
