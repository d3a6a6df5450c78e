//! `stickler explain`: where each node runs, and why.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use itertools::Itertools;

use super::{ModelArgs, Reporting};
use crate::config::NodeFilter;
use crate::driver::{CompileFlags, Job};
use crate::error::{Result, invalid};
use crate::passes::placement::Device;
use crate::quantity::counted;
use crate::report::format::one_line;
use crate::report::{Explanation, Page, Selection};

const MOST_OFFENDERS: usize = 20;

#[derive(clap::Args)]
pub(super) struct Explain {
    #[command(flatten)]
    reporting: Reporting,
    /// List every node, however large the model
    #[arg(long)]
    all: bool,
    /// List only the nodes whose whole name or op type matches
    #[arg(long, value_name = "REGEX", value_parser = NodeFilter::new)]
    node: Option<NodeFilter>,
    /// List only the nodes that this other config runs differently
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Option<PathBuf>,
    /// Fail if a node whose whole name or op type matches is on the CPU; may be repeated
    #[arg(long, value_name = "REGEX", value_parser = NodeFilter::new)]
    require_nnpa: Vec<NodeFilter>,
    /// Samples, as for verify, at whose sizes to count arithmetic, bytes and times
    #[arg(long, value_name = "PATH", num_args = 1.., value_hint = ValueHint::AnyPath)]
    input: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
}

impl Explain {
    pub fn run(mut self) -> Result<()> {
        let job = self.reporting.job(&self.model)?;
        let other_job = self.against.take().map(|config| self.job_under(&config)).transpose()?;
        let mut explanation = Explanation::new(&job, &self.input)?;
        explanation.count_conversions(&job);
        warn_of_unsupported(&job, &explanation);
        let verdict = self.require_nnpa.iter().try_for_each(|filter| require_nnpa(&explanation, filter));
        let selection = self.node.as_ref().map(|filter| Selection::new(&explanation, filter)).transpose();
        let selection = selection.map_err(|error| error.about("--node"))?;
        if let Some(other_job) = other_job {
            let mut other = Explanation::new(&other_job, &self.input)?;
            if other_job.options.naming != job.options.naming {
                take_names(&mut other, &explanation)?;
            }
            explanation.compare(other);
        }
        if let Some(path) = &self.reporting.html {
            Page { selection: selection.as_ref(), ..Page::new("explain", &explanation) }.write(path)?;
        }

        if let Some(selection) = &selection {
            selection.narrow(&mut explanation);
        }
        if explanation.against.is_some() {
            explanation.nodes.retain(|node| node.differs());
        }
        self.reporting.print(&explanation, || match &explanation.against {
            Some(other) => explanation.comparison_text(other),
            None if selection.is_some() => explanation.listing(),
            None => explanation.text(self.all),
        })?;
        verdict
    }

    /// The same command line with another config. That run writes no file.
    fn job_under(&mut self, config: &Path) -> Result<Job> {
        let flags = CompileFlags::read(&["--config-file".into(), config.into()])?;
        self.model.flags.0.extend(flags.settings);
        let mut job = self.reporting.job(&self.model)?;
        job.options.save_config_file = None;
        Ok(job)
    }
}

/// A comparison pairs nodes by name, so it needs one naming.
fn take_names(other: &mut Explanation, own: &Explanation) -> Result<()> {
    if !other.nodes.iter().map(|node| &node.op).eq(own.nodes.iter().map(|node| &node.op)) {
        return Err(invalid!("--against: the two configs name the nodes differently; give --node-names"));
    }
    other.nodes.iter_mut().zip(&own.nodes).for_each(|(other, own)| other.name.clone_from(&own.name));
    Ok(())
}

fn warn_of_unsupported(job: &Job, explanation: &Explanation) {
    let errors = explanation.nodes.iter().filter_map(|node| node.unsupported.as_ref()).collect_vec();
    if let Some(first) = errors.first() {
        job.warn(&format!("{} cannot be compiled; the first is {first}", counted(errors.len(), "node")));
    }
}

fn require_nnpa(explanation: &Explanation, filter: &NodeFilter) -> Result<()> {
    let selected = explanation.select(filter).map_err(|error| error.about("--require-nnpa"))?;
    let nodes = selected.into_iter().map(|node| &explanation.nodes[node]);
    let offenders = nodes.filter(|node| node.outcome.device != Device::Nnpa).collect_vec();
    if offenders.is_empty() {
        return Ok(());
    }
    let listed = offenders.iter().take(MOST_OFFENDERS);
    let mut lines = listed
        .map(|node| one_line(&format!("{} '{}': {}", node.op, node.name, node.outcome.reason)))
        .collect_vec();
    lines.extend(
        (offenders.len() > MOST_OFFENDERS).then(|| format!("and {} more", offenders.len() - MOST_OFFENDERS)),
    );
    let count = counted(offenders.len(), "node");
    let place = if offenders.iter().all(|node| node.outcome.device == Device::Cpu) {
        "on the CPU"
    } else {
        "off NNPA"
    };
    Err(invalid!("--require-nnpa: {:?} matches {count} {place}:\n  {}", filter.source(), lines.join("\n  ")))
}
