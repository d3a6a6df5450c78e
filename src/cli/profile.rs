//! The table that `stickler run --profile` prints.

use std::collections::BTreeMap;
use std::io::IsTerminal;

use itertools::Itertools;

use super::terminal::printable;
use crate::ffi::ProfiledLaunch;

/// On a terminal, longer lists of nodes are cut.
const NODES_WIDTH: usize = 70;

#[derive(Default)]
struct KernelTimes<'a> {
    seconds_by_run: Vec<f64>,
    /// One entry for each launch of the first run.
    nodes: Vec<&'a str>,
}

/// One row per kernel, slowest first. Nodes that share a kernel share its row.
pub(super) fn table(runs: &[Vec<ProfiledLaunch>]) -> String {
    let mut kernels = BTreeMap::<&str, KernelTimes<'_>>::new();
    for (run, launches) in runs.iter().enumerate() {
        for launch in launches {
            let kernel = kernels.entry(&launch.kernel).or_default();
            kernel.seconds_by_run.resize(runs.len(), 0.0);
            kernel.seconds_by_run[run] += launch.seconds;
            kernel.nodes.extend((run == 0).then_some(launch.nodes.as_str()));
        }
    }
    let rows = kernels.iter().map(|(name, kernel)| (median(&kernel.seconds_by_run), name, &kernel.nodes));
    let rows: Vec<_> = rows.sorted_by(|a, b| b.0.total_cmp(&a.0)).collect();
    let total = rows.iter().map(|row| row.0).sum::<f64>().max(f64::MIN_POSITIVE);
    let width = kernels.keys().map(|name| name.len()).max().unwrap_or_default();
    let mut text = format!("\n{:>10} {:>6} {:>6}  {:width$}  nodes\n", "ms", "share", "calls", "kernel");
    for (seconds, name, nodes) in rows {
        let (milliseconds, share, calls) = (seconds * 1e3, seconds / total * 100.0, nodes.len());
        let nodes = fitted(printable(&nodes.iter().unique().join("; ")).replace('\n', "\\n"));
        text += &format!("{milliseconds:>10.3} {share:>5.1}% {calls:>6}  {name:width$}  {nodes}\n");
    }
    text + &format!("{:>10.3} in all; each time is the median of {} runs\n", total * 1e3, runs.len())
}

fn median(values: &[f64]) -> f64 {
    values.iter().copied().sorted_by(f64::total_cmp).nth(values.len() / 2).unwrap_or_default()
}

fn fitted(nodes: String) -> String {
    match nodes.char_indices().nth(NODES_WIDTH) {
        Some((end, _)) if std::io::stdout().is_terminal() => format!("{}...", &nodes[..end]),
        _ => nodes,
    }
}
