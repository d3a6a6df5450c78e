//! The text that `verify` and `tune` print.

use std::cmp::Reverse;
use std::path::Path;

use itertools::Itertools;

use super::format::{one_line, paragraphs, table};
use crate::accuracy::{NodeError, OutputError, Tuning, Verification};
use crate::ops::standard_name;
use crate::quantity::{counted, duration};

const SHOWN_NODES: usize = 10;

fn output_table(outputs: &[OutputError], samples: usize) -> Vec<String> {
    let row = |output: &OutputError| {
        let error = match output.mismatches {
            0 => format!("{:.2e}", output.max_error),
            count => format!("{} NaN or missing", count),
        };
        let worst = if samples > 1 { output.worst_sample.clone() } else { String::new() };
        vec![
            output.name.clone(),
            format!("{:.6}", output.cosine),
            error,
            format!("{:.2e}", output.largest),
            worst,
        ]
    };
    let worst = if samples > 1 { "worst sample" } else { "" };
    table(&["output", ">cosine", ">max error", ">largest value", worst], outputs.iter().map(row))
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
        let outputs = [vec![title], output_table(&self.outputs, self.samples)].concat();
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
        let summary = vec![
            one_line(&format!(
                "{}: {} in int8, {dlfloat16} in DLFloat16 and {cpu} on the CPU{}.",
                path.display(),
                counted(*int8, "node"),
                self.elsewhere.map(|count| format!(", besides {count} on other devices")).unwrap_or_default()
            )),
            format!("Estimated time on {level}: {time}, against {on_cpu} on its CPU alone."),
            format!("The estimate assumes that int8 makes a product {assumed_int8_speedup} times as fast."),
        ];
        let section = |title: &str, samples: usize, outputs: &[OutputError]| {
            let title = format!("{title} {}:", counted(samples, "sample"));
            [vec![title], output_table(outputs, samples)].concat()
        };
        let checked =
            section("A build of it on emulated NNPA against f32 on the CPU, on", self.samples, &self.outputs);
        let held_back = self
            .held_back
            .as_ref()
            .map(|held| section("Held back from the search,", held.samples, &held.outputs));
        paragraphs(vec![summary, checked, held_back.unwrap_or_default()])
    }
}
