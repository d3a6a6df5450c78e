//! Checks configs by ordinary builds: the search's own, and the simple ones that it must not lose to.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::agreement::OutputError;
use super::bench::{choice_of, outputs_of, silenced};
use super::pins::{Configured, Wanted};
use super::search::Search;
use super::space::{Choices, Freedom, Space};
use super::trials::{Case, MARGIN, Trials};
use crate::driver::Job;
use crate::error::Result;
use crate::passes::placement::{self, Heuristic, PlacementSettings};
use crate::quantity::counted;

/// The share of the allowed error that the search may use, at first and after each build that misses the bounds.
/// The last leaves only the most exact choices.
const LIMITS: [f64; 5] = [MARGIN, 0.8, 0.5, 0.1, f64::NEG_INFINITY];

/// Where a build meets the bounds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Misses,
    MeetsOnSearched,
    /// As `verify` would find on all the samples.
    MeetsOnAll,
}

pub(super) struct Build {
    /// What it is a build of.
    pub origin: String,
    pub configured: Configured,
    /// The errors of the outputs on the samples of the search, and on those held back.
    pub searched: Vec<OutputError>,
    pub held_back: Vec<OutputError>,
    pub standing: Standing,
}

impl Build {
    fn new(origin: String, wanted: &Wanted<'_>, space: &Space, trials: &Trials<'_>) -> Result<Self> {
        let samples = trials.cases.iter().map(|case| &case.sample).collect_vec();
        let configured = trials.writer.configure(space, wanted, &samples)?;
        let (model, judge) = (configured.job.compile_and_load()?, &trials.judge);
        let errors = |is_held_back: bool| -> Result<_> {
            let cases = trials.cases.iter().filter(|case| case.is_held_back == is_held_back);
            let by_case = cases.map(|Case { sample, reference, .. }| {
                outputs_of(&model, sample).map(|found| judge.errors(&sample.name, reference, &found))
            });
            by_case.process_results(|by_case| OutputError::worst(by_case))
        };
        let (searched, held_back) = (errors(false)?, errors(true)?);
        let all = OutputError::worst(
            [searched.clone(), held_back.clone()].into_iter().filter(|part| !part.is_empty()),
        );
        let standing = match (judge.bounds.miss(&all), judge.bounds.miss(&searched)) {
            (None, _) => Standing::MeetsOnAll,
            (_, None) => Standing::MeetsOnSearched,
            _ => Standing::Misses,
        };
        Ok(Self { origin, configured, searched, held_back, standing })
    }
}

/// All the builds that were made, and the position of the one to use.
pub(super) fn choose(search: &mut Search, trials: &mut Trials<'_>) -> Result<(Vec<Build>, usize)> {
    let mut builds = search_until_checked(search, trials)?;
    let mut chosen = builds.len() - 1;
    for Rival { name, choices, seconds } in rivals(&trials.writer.job, &mut search.space)? {
        let best = &builds[chosen];
        if seconds >= best.configured.seconds || choices == best.configured.choices {
            continue;
        }
        let needed = best.standing.max(Standing::MeetsOnSearched);
        let wanted = Wanted { choices: &choices, withheld: &BTreeSet::new() };
        // Its rounding may make the model fail, as by an index out of range.
        let Ok(build) = Build::new(name, &wanted, &search.space, trials) else { continue };
        if build.standing >= needed && build.configured.seconds < best.configured.seconds {
            chosen = builds.len();
        }
        builds.push(build);
    }
    Ok((builds, chosen))
}

/// The last build is the first that meets the bounds, or else the most exact.
fn search_until_checked(search: &mut Search, trials: &mut Trials<'_>) -> Result<Vec<Build>> {
    let mut builds = Vec::new();
    for limit in LIMITS {
        let best = search.run(trials, limit)?;
        trials.writer.job.note(&format!(
            "checking the best of {} by an ordinary build",
            counted(search.trials.len(), "trial")
        ));
        let trial = &search.trials[best];
        let wanted = Wanted { choices: &trial.choices, withheld: &trial.withheld };
        let build = Build::new(format!("trial {}", best + 1), &wanted, &search.space, trials)?;
        let is_final = best == 0
            || build.standing == Standing::MeetsOnAll
            || build.standing == Standing::MeetsOnSearched && !search.count_held_back(trials);
        builds.push(build);
        if is_final {
            break;
        }
        search.trials[best].is_disqualified = true;
    }
    Ok(builds)
}

/// What the user would get from flags alone, under the given rules.
struct Rival {
    name: String,
    choices: Choices,
    seconds: f64,
}

/// The fastest comes first.
fn rivals(job: &Job, space: &mut Space) -> Result<Vec<Rival>> {
    let job = silenced(job);
    let mut rivals = Vec::new();
    let place_each = |module| -> Result<()> {
        job.simplify(module)?;
        for (quantize_by_default, heuristic) in
            itertools::iproduct!([false, true], [Heuristic::QualifyingOps, Heuristic::MinCut])
        {
            let settings = PlacementSettings { heuristic, quantize_by_default, ..job.placement_settings() };
            let placement = placement::place(module, &job.config, &settings)?;
            let choices = placement.nodes.iter().zip(&space.freedoms).map(|(node, freedom)| match *freedom {
                Freedom::Given(choice) => choice,
                _ => choice_of(node),
            });
            let choices = choices.collect();
            let flag = if quantize_by_default { " with --nnpa-quant-dynamic" } else { "" };
            let name = format!("the placement of {}{flag}", heuristic.name());
            rivals.push(Rival { name, seconds: space.seconds(&choices), choices });
        }
        Ok(())
    };
    job.with_module(|_, module| module.with_op(place_each))?;
    let distinct = rivals.into_iter().unique_by(|rival| rival.choices.clone());
    Ok(distinct.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).collect())
}
