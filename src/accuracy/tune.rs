//! The fastest config within bounds on accuracy.

use std::path::PathBuf;

use serde::Serialize;

use super::agreement::OutputError;
use super::bench::{Bench, Prepared};
use super::bounds::{Bounds, Figures};
use super::builds::{self, Build, Standing};
use super::pins::Writer;
use super::search::{Search, Trial};
use super::space::{Freedom, Space, count};
use super::trials::{MARGIN, Trials};
use crate::driver::{Job, Options, Platform};
use crate::error::{Result, invalid};
use crate::nnpa::{Choice, INT8_SPEEDUP};
use crate::passes::placement::{Heuristic, InputSizes, Measurements};

pub(crate) struct Request<'a> {
    /// The files and folders that hold the samples.
    pub inputs: &'a [PathBuf],
    pub bounds: &'a Bounds,
    /// Is called with the text of each config that is the best so far, and a summary of its figures.
    pub keep: &'a dyn Fn(String, String),
}

#[derive(Serialize)]
pub(crate) struct Tuning {
    pub level: String,
    pub emulated: bool,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub meets_bound: bool,
    /// Of an ordinary build of the config, on the samples that the search used.
    #[serde(flatten)]
    pub figures: Figures,
    pub samples: usize,
    pub outputs: Vec<OutputError>,
    pub held_back: Option<HeldBack>,
    /// Those of the estimates.
    pub sizes: InputSizes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Measurements>,
    /// On IBM Z.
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
    /// Those on the bench in the order that they were run, and then the ordinary builds.
    pub trials: Vec<TrialReport>,
    #[serde(skip)]
    pub config: String,
    /// The job that builds that config.
    #[serde(skip)]
    pub job: Job,
}

#[derive(Serialize)]
pub(crate) struct HeldBack {
    pub samples: usize,
    #[serde(flatten)]
    pub figures: Figures,
    pub outputs: Vec<OutputError>,
    pub meets_bound: bool,
    /// Whether the search came to use them, because its first choice missed the bounds on them.
    pub searched: bool,
}

#[derive(Serialize)]
pub(crate) struct TrialReport {
    pub estimated_seconds: f64,
    #[serde(flatten)]
    pub figures: Figures,
    /// How many nodes are in int8.
    pub quantized: usize,
    /// On the bench, this takes a margin.
    pub meets_bound: bool,
    /// The same on the held-back samples, if they were run.
    pub holds_back: Option<bool>,
    /// What it tried.
    pub reason: String,
    pub chosen: bool,
}

impl TrialReport {
    fn of_trial(trial: &Trial, has_held_back: bool) -> Self {
        Self {
            estimated_seconds: trial.seconds,
            figures: trial.figures,
            quantized: count(&trial.choices, Choice::Int8),
            meets_bound: trial.share <= MARGIN,
            holds_back: trial.held_back_share.filter(|_| has_held_back).map(|share| share <= MARGIN),
            reason: trial.reason.clone(),
            chosen: false,
        }
    }

    fn of_build(build: &Build, bounds: &Bounds, chosen: bool) -> Self {
        Self {
            estimated_seconds: build.configured.seconds,
            figures: Figures::of(&build.searched),
            quantized: count(&build.configured.choices, Choice::Int8),
            meets_bound: build.standing > Standing::Misses,
            holds_back: (!build.held_back.is_empty()).then(|| bounds.miss(&build.held_back).is_none()),
            reason: format!("an ordinary build of {}", build.origin),
            chosen,
        }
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

/// Builds the bench, and finds what the search may choose.
fn prepare(job: &Job, request: &Request<'_>) -> Result<Prepared<(Space, Writer)>> {
    let mut placing = job.clone();
    placing.options.heuristic = Heuristic::default();
    // Placement would warn that nothing has these scales, but the search is yet to choose what does.
    (placing.options.quant_scales, placing.options.quant_samples) = (None, None);
    Bench::build(job, request.inputs, request.bounds, |module, samples| {
        let mut placement = placing.place(module, &job.simplify_to_compile(module)?)?;
        placement.settings.scales = job.options.scales();
        let space = Space::new(&placement, &placement.sizes().of_samples(samples)?);
        let (probed, writer) = (space.probed(), Writer { job: job.clone(), views: placement.views.clone() });
        Ok((placement, probed, (space, writer)))
    })
}

pub(crate) fn tune(job: &Job, request: &Request<'_>) -> Result<Tuning> {
    let (job, bounds) = (with_nnpa(job)?, request.bounds);
    let Prepared { bench, judge, samples, study: (space, writer) } = prepare(&job, request)?;
    let (mut search, mut trials) =
        (Search::new(space), Trials::new(bench, judge, samples, writer, request.keep)?);
    let (mut builds, chosen) = builds::choose(&mut search, &mut trials)?;

    let held_samples = trials.cases.iter().filter(|case| case.is_held_back).count();
    let on_bench = search.trials.iter().map(|trial| TrialReport::of_trial(trial, held_samples > 0));
    let built = builds
        .iter()
        .enumerate()
        .map(|(position, build)| TrialReport::of_build(build, bounds, position == chosen));
    let reports = on_bench.chain(built).collect();
    let Build { configured, searched, held_back, standing, .. } = builds.swap_remove(chosen);
    let elsewhere =
        search.space.freedoms.iter().filter(|freedom| matches!(freedom, Freedom::Elsewhere(_))).count();
    Ok(Tuning {
        level: job.target.level.map(|level| level.to_string()).unwrap_or_default(),
        emulated: true,
        bounds: bounds.clone(),
        meets_bound: standing > Standing::Misses,
        figures: Figures::of(&searched),
        samples: trials.cases.len() - held_samples,
        outputs: searched,
        held_back: (held_samples > 0).then(|| HeldBack {
            samples: held_samples,
            figures: Figures::of(&held_back),
            meets_bound: bounds.miss(&held_back).is_none(),
            outputs: held_back,
            searched: search.counts_held_back,
        }),
        sizes: configured.sizes,
        profile: configured.profile,
        estimated_seconds: configured.seconds,
        cpu_only_seconds: search.space.graph.cpu_only_time(),
        assumed_int8_speedup: INT8_SPEEDUP,
        int8: count(&configured.choices, Choice::Int8),
        dlfloat16: count(&configured.choices, Choice::DlFloat16),
        cpu: count(&configured.choices, Choice::Cpu) - elsewhere,
        elsewhere: (elsewhere > 0).then_some(elsewhere),
        trials: reports,
        config: configured.text,
        job: configured.job,
    })
}
