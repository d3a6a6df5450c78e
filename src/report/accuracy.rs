//! The text that `verify` and `tune` print.

use std::cmp::Reverse;
use std::path::Path;

use itertools::Itertools;

use super::basis::sizes_text;
use super::format::{one_line, paragraphs, table};
use crate::accuracy::{NodeError, OutputError, Tuning, Verification};
use crate::ops::standard_name;
use crate::quantity::{counted, duration};

const SHOWN_NODES: usize = 10;

/// A longer table shows only the logits and the worst other output. A decoder has two for the cache of each layer.
const SHOWN_OUTPUTS: usize = 8;

/// `lists_all` names the flag that lifts [`SHOWN_OUTPUTS`], or is `None` if it has been given.
fn output_table(outputs: &[OutputError], samples: usize, lists_all: Option<&str>) -> Vec<String> {
    let has_classes = |output: &OutputError| output.classes.top1().is_some();
    let mut shown = outputs.iter().collect_vec();
    if lists_all.is_some() && shown.len() > SHOWN_OUTPUTS {
        shown.sort_by(|a, b| a.cosine.total_cmp(&b.cosine));
        let logits =
            shown.iter().copied().filter(|output| has_classes(output)).take(SHOWN_OUTPUTS - 1).collect_vec();
        let next = shown.into_iter().find(|output| !logits.iter().any(|other| std::ptr::eq(*other, *output)));
        shown = logits.into_iter().chain(next).collect();
    }
    let class_headings: &[&str] = if outputs.iter().any(has_classes) { &[">top-1", ">KL"] } else { &[] };
    let row = |output: &&OutputError| {
        let error = match output.mismatches {
            0 => format!("{:.2e}", output.max_error),
            count => format!("{} NaN or missing", count),
        };
        let mut cells = vec![
            output.name.clone(),
            format!("{:.6}", output.cosine),
            error,
            format!("{:.2e}", output.largest),
        ];
        let top1 = output.classes.top1().map(|top1| format!("{top1:.4}"));
        let kl = output.classes.kl().map(|kl| format!("{kl:.2e}"));
        cells.extend([top1, kl].into_iter().take(class_headings.len()).map(Option::unwrap_or_default));
        cells.extend((samples > 1).then(|| output.worst_sample.clone()));
        cells
    };
    let worst: &[&str] = if samples > 1 { &["worst sample"] } else { &[] };
    let headings = [&["output", ">cosine", ">max error", ">largest value"], class_headings, worst].concat();
    let mut lines = table(&headings, shown.iter().map(row));
    let (hidden, flag) = (outputs.len() - shown.len(), lists_all.unwrap_or_default());
    lines.extend((hidden > 0).then(|| {
        format!("and {hidden} more, none with a lower cosine than the last; {flag} lists them, and --outputs chooses")
    }));
    lines
}

impl Verification {
    pub fn text(&self, shows_all: bool) -> String {
        let placement = match (&self.level, self.nvdla_nodes) {
            (None, None) => "The CPU".to_owned(),
            (None, Some(_)) => "NVDLA's rounding to fp16, emulated,".to_owned(),
            (Some(level), None) => format!("Emulated {level} NNPA"),
            (Some(level), Some(_)) => format!("Emulated {level} NNPA and NVDLA's rounding to fp16"),
        };
        let title = format!("{placement} against f32 on the CPU, on {}:", counted(self.samples, "sample"));
        let outputs =
            [vec![title], output_table(&self.outputs, self.samples, (!shows_all).then_some("--all"))]
                .concat();
        paragraphs(vec![outputs, self.ranking(shows_all), self.out_of_range()])
    }

    fn ranking(&self, shows_all: bool) -> Vec<String> {
        if self.nodes.is_empty() {
            return Vec::new();
        }
        let shown = if shows_all { self.nodes.len() } else { self.nodes.len().min(SHOWN_NODES) };
        let row = |node: &NodeError| {
            let error = if node.error.is_finite() { format!("{:.2e}", node.error) } else { "NaN".to_owned() };
            vec![
                error,
                node.precision.name().to_owned(),
                standard_name(&node.op).to_owned(),
                node.name.clone(),
            ]
        };
        let mut lines = vec!["Nodes by the relative error that they add to exact inputs:".to_owned()];
        lines.extend(table(&[">error", "precision", "op", "node"], self.nodes[..shown].iter().map(row)));
        let hidden = self.nodes.len() - shown;
        lines.extend((hidden > 0).then(|| format!("and {hidden} more; --all lists them")));
        lines
    }

    fn out_of_range(&self) -> Vec<String> {
        let nodes = self.nodes.iter().filter(|node| node.leaves_range());
        let nodes =
            nodes.sorted_by_key(|node| Reverse((node.became_nan > 0, node.saturated > 0))).collect_vec();
        if nodes.is_empty() {
            return Vec::new();
        }
        let row = |node: &NodeError| {
            let counts = [node.became_nan, node.saturated, node.flushed].map(|count| count.to_string());
            counts.into_iter().chain([standard_name(&node.op).to_owned(), node.name.clone()]).collect()
        };
        let title = "Nodes with values outside DLFloat16's range, 4.7e-10 to 8.6e9:".to_owned();
        let headings = [">become NaN", ">saturate", ">flush to zero", "op", "node"];
        [vec![title], table(&headings, nodes.into_iter().map(row))].concat()
    }
}

impl Tuning {
    /// `path` is where the config was written.
    pub fn text(&self, path: &Path) -> String {
        let Self { int8, dlfloat16, cpu, level, assumed_int8_speedup, .. } = self;
        let (time, on_cpu) = (duration(self.estimated_seconds), duration(self.cpu_only_seconds));
        let mut summary = vec![
            one_line(&format!(
                "{}, in {}: {} in int8, {dlfloat16} in DLFloat16 and {cpu} on the CPU{}.",
                path.display(),
                counted(self.job.config.rule_count(), "rule"),
                counted(*int8, "node"),
                self.elsewhere.map(|count| format!(", besides {count} on other devices")).unwrap_or_default()
            )),
            format!("Estimated time on {level}: {time}, against {on_cpu} on its CPU alone."),
            format!("The estimate assumes that int8 makes a product {assumed_int8_speedup} times as fast."),
        ];
        summary.extend(sizes_text(&self.sizes, None).map(|sizes| one_line(&format!("Sizes: {sizes}."))));
        summary
            .extend(self.profile.iter().map(|profile| one_line(&format!("Measured: {}.", profile.text()))));
        let section = |title: &str, samples: usize, outputs: &[OutputError]| {
            let title = format!("{title} {}:", counted(samples, "sample"));
            [vec![title], output_table(outputs, samples, Some("--json"))].concat()
        };
        let checked =
            section("A build of it on emulated NNPA against f32 on the CPU, on", self.samples, &self.outputs);
        let held_back = self.held_back.as_ref().map(|held| {
            let title = match held.searched {
                true => "Held back at first, then searched too because the first choice missed on them,",
                false => "Held back from the search,",
            };
            section(title, held.samples, &held.outputs)
        });
        paragraphs(vec![summary, checked, held_back.unwrap_or_default()])
    }
}
