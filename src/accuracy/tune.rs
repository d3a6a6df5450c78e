//! The fastest config within a bound on accuracy.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::agreement::OutputError;
use super::bench::{Bench, Purpose, Subject, silenced};
use super::estimate::Estimate;
use super::rules::config_text;
use super::search::{Freedom, Losses, Runner, Search, Trial};
use crate::config::Config;
use crate::driver::{Event, Job, Options, Platform};
use crate::error::{Result, invalid};
use crate::ffi::Array;
use crate::nnpa::{Choice, INT8_SPEEDUP};
use crate::quantity::{counted, duration};
use crate::samples::Sample;

/// One sample in this many is kept from the search.
const HELD_BACK_EVERY: usize = 4;
const MOST_SKETCHED_SAMPLES: usize = 4;
/// The bench fuses no nodes, so an ordinary build rounds a little differently. The search therefore
/// uses only this share of the allowed loss. If the build still misses the bound, it tightens and retries.
const MARGIN: f64 = 0.97;
const MOST_BUILDS: usize = 5;
/// Trials between notes on progress, which reach a log where the progress line does not.
const RUNS_PER_NOTE: usize = 50;

pub(crate) struct Request<'a> {
    /// The files and folders that hold the samples.
    pub inputs: &'a [PathBuf],
    pub min_cosine: f64,
    /// Is called with the text of each config that is the best so far, and a summary of its figures.
    pub keep: &'a dyn Fn(String, String),
}

#[derive(Serialize)]
pub(crate) struct Tuning {
    pub level: String,
    pub emulated: bool,
    pub min_cosine: f64,
    pub meets_bound: bool,
    /// Of an ordinary build of the config, on the samples that the search used.
    pub cosine: f64,
    pub samples: usize,
    pub outputs: Vec<OutputError>,
    pub held_back: Option<HeldBack>,
    /// On IBM Z, at the sizes of the first sample.
    pub estimated_seconds: f64,
    pub cpu_only_seconds: f64,
    /// How many times faster than DLFloat16 the estimate takes an int8 product to be.
    pub assumed_int8_speedup: f64,
    /// How many nodes run in each way.
    pub int8: usize,
    pub dlfloat16: usize,
    pub cpu: usize,
    /// On NVDLA and further devices, where tuning leaves them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elsewhere: Option<usize>,
    /// In the order that they were run.
    pub trials: Vec<Trial>,
    #[serde(skip)]
    pub config: String,
    /// The job that builds that config.
    #[serde(skip)]
    pub job: Job,
}

#[derive(Serialize)]
pub(crate) struct HeldBack {
    pub samples: usize,
    pub cosine: f64,
    pub outputs: Vec<OutputError>,
}

/// A sample, with its outputs in f32 on the CPU.
type Case = (Sample, Vec<Array>);

struct Tuner<'a> {
    job: &'a Job,
    request: &'a Request<'a>,
    bench: Bench,
    cases: Vec<Case>,
    runs: usize,
    best: String,
}

impl Tuner<'_> {
    fn cosine(&mut self, choices: &[Choice], most_cases: usize) -> Result<f64> {
        self.runs += 1;
        let progress = format!("trial {}; the best so far has {}", self.runs, self.best);
        if self.runs.is_multiple_of(RUNS_PER_NOTE) {
            self.job.note(&progress);
        }
        (self.job.listener)(Event::Step(Some(&progress)));
        let (mut probes, mut least) = (Bench::probes(choices.iter().copied()), 1.0_f64);
        for (sample, reference) in self.cases.iter().take(most_cases) {
            // NNPA's rounding can lead a model to fail, as by an index out of range.
            let Ok(found) = self.bench.run(sample, &mut probes) else { return Ok(0.0) };
            least = least.min(OutputError::least_cosine(&self.bench.errors(sample, reference, &found)));
        }
        Ok(least)
    }

    /// The config of a trial, and the job that builds it.
    fn configure(&self, trial: &Trial, losses: &Losses) -> Result<(String, Job)> {
        let text = config_text(self.job, &self.bench.subjects, &trial.choices, losses)?;
        let config = Arc::new(Config::parse("the tuned config", text.as_str())?);
        Ok((text, Job { config, ..silenced(self.job) }))
    }
}

impl Runner for Tuner<'_> {
    fn trial(&mut self, choices: &[Choice]) -> Result<f64> {
        self.cosine(choices, usize::MAX)
    }

    fn sketch(&mut self, choices: &[Choice]) -> Result<f64> {
        self.cosine(choices, MOST_SKETCHED_SAMPLES)
    }

    fn found_better(&mut self, trial: &Trial, losses: &Losses) -> Result<()> {
        let (quantized, time) = (counted(trial.quantized, "node"), duration(trial.estimated_seconds));
        self.best = format!("{quantized} in int8, a cosine of {:.6} and an estimated {time}", trial.cosine);
        let text = config_text(self.job, &self.bench.subjects, &trial.choices, losses)?;
        (self.request.keep)(text, self.best.clone());
        if self.runs == 1 {
            self.job.note("searching; Ctrl-C keeps the best config so far");
        }
        Ok(())
    }
}

/// Tuning is about NNPA, so it is on even if no flag says so.
fn with_nnpa(job: &Job) -> Result<Job> {
    let options = Options { use_nnpa: true, save_config_file: None, ..job.options.clone() };
    let target = Platform::new(&options, &|_| ())?;
    let level =
        target.level.ok_or_else(|| invalid!("this CPU has no NNPA; use --march=z16 or --march=z17"))?;
    if !job.options.use_nnpa {
        job.note(&format!("tuning for --maccel=NNPA --march={level}"));
    }
    Job { options, target, ..job.clone() }.for_host()
}

fn freedom(subject: &Subject) -> Freedom {
    match subject.is_requested {
        true => Freedom { start: subject.placed, moves: Vec::new() },
        false => Freedom { start: Choice::Cpu, moves: subject.choices.clone() },
    }
}

/// The last sample is among those held back, unless it is the only one.
fn hold_back(cases: Vec<Case>) -> (Vec<Case>, Vec<Case>) {
    let last = cases.len() - 1;
    cases.into_iter().enumerate().partition_map(|(position, case)| {
        let is_held = position > 0 && (last - position).is_multiple_of(HELD_BACK_EVERY);
        if is_held { itertools::Either::Right(case) } else { itertools::Either::Left(case) }
    })
}

pub(crate) fn tune(job: &Job, request: &Request<'_>) -> Result<Tuning> {
    let job = with_nnpa(job)?;
    let (mut bench, samples) = Bench::build(&job, Purpose::Tune, request.inputs)?;
    let cases = samples.into_iter().map(|sample| bench.reference(&sample).map(|outputs| (sample, outputs)));
    let (cases, held_back) = hold_back(cases.try_collect()?);
    let estimate = Estimate::new(&job, &bench.subjects, &cases[0].0)?;
    let mut search = Search::new(estimate, bench.subjects.iter().map(freedom).collect());
    let mut tuner = Tuner { job: &job, request, bench, cases, runs: 0, best: "no figures yet".to_owned() };

    let allowed_loss = 1.0 - request.min_cosine;
    let (mut budget, mut builds) = (allowed_loss * MARGIN, 0);
    loop {
        let trial = search.run(&mut tuner, budget)?;
        job.note(&format!("checking the best of {} by an ordinary build", counted(tuner.runs, "trial")));
        let (config, tuned_job) = tuner.configure(&trial, &search.losses)?;
        let model = tuned_job.compile_and_load()?;
        let errors_on = |cases: &[Case]| {
            let errors =
                cases.iter().map(|(sample, reference)| tuner.bench.errors_of(&model, sample, reference));
            errors.try_collect().map(OutputError::worst)
        };
        let outputs = errors_on(&tuner.cases)?;
        let cosine = OutputError::least_cosine(&outputs);
        let meets_bound = cosine >= request.min_cosine;
        let is_most_exact = trial.choices == search.trials[0].choices;
        builds += 1;
        if !meets_bound && !is_most_exact && builds <= MOST_BUILDS {
            let shrink = MARGIN * allowed_loss / (1.0 - cosine);
            budget = if builds < MOST_BUILDS { (1.0 - trial.cosine) * shrink } else { f64::MIN };
            continue;
        }

        let held_errors = errors_on(&held_back)?;
        let elsewhere = tuner.bench.subjects.iter().filter(|subject| subject.elsewhere.is_some()).count();
        let count = |wanted| trial.choices.iter().filter(|&&choice| choice == wanted).count();
        return Ok(Tuning {
            level: job.target.level.map(|level| level.to_string()).unwrap_or_default(),
            emulated: true,
            min_cosine: request.min_cosine,
            meets_bound,
            cosine,
            samples: tuner.cases.len(),
            outputs,
            held_back: (!held_back.is_empty()).then(|| HeldBack {
                samples: held_back.len(),
                cosine: OutputError::least_cosine(&held_errors),
                outputs: held_errors,
            }),
            estimated_seconds: trial.estimated_seconds,
            cpu_only_seconds: search.estimate.seconds(&vec![Choice::Cpu; trial.choices.len()]),
            assumed_int8_speedup: INT8_SPEEDUP,
            int8: count(Choice::Int8),
            dlfloat16: count(Choice::DlFloat16),
            cpu: count(Choice::Cpu) - elsewhere,
            elsewhere: (elsewhere > 0).then_some(elsewhere),
            trials: search.trials,
            config,
            job: tuned_job,
        });
    }
}
