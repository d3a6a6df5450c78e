//! An explanation for the terminal: a table of nodes, and a summary that fits one screen.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;

use super::basis::sizes_text;
use super::comparison::Comparison;
use super::explanation::{ExplainedNode, Explanation};
use super::format::{one_line, paragraphs, table};
use super::handler_calls::NamedTensor;
use super::totals::{Estimates, Totals};
use crate::driver::LoneConversions;
use crate::passes::placement::Device;
use crate::quantity::{counted, duration, percent, size};

/// A larger model gets only the summary, unless its nodes are asked for.
const MOST_NODES: usize = 50;
const MOST_OP_TYPES: usize = 12;
const MOST_REASONS: usize = 8;
const MOST_NAMES: usize = 3;

type Lines = Vec<String>;

impl Explanation {
    /// The summary, after the table of nodes if that is short or `lists_all`.
    pub fn text(&self, lists_all: bool) -> String {
        let is_listed = lists_all || self.nodes.len() <= MOST_NODES;
        let hint = "--all lists every node, --node REGEX some, and --html FILE writes a page to search.";
        paragraphs([
            if is_listed { self.node_table() } else { Vec::new() },
            if is_listed { self.handler_table() } else { Vec::new() },
            self.overview(),
            self.op_type_table(),
            if is_listed { Vec::new() } else { self.cpu_reasons() },
            if is_listed { Vec::new() } else { self.nvdla_reasons() },
            if is_listed { Vec::new() } else { vec![hint.to_owned()] },
        ])
    }

    /// Only the nodes.
    pub fn listing(&self) -> String {
        paragraphs([self.node_table()])
    }

    pub fn comparison_text(&self, other: &Comparison) -> String {
        let here = one_line(self.config.as_deref().unwrap_or("no config"));
        let there = one_line(other.config.as_deref().unwrap_or_default());
        let rows = self.nodes.iter().filter_map(|node| {
            let twin = node.against.as_ref()?;
            Some(vec![
                node.name.clone(),
                node.op.clone(),
                node.outcome.place(),
                twin.place(),
                format!("{} | {}", node.outcome.reason, twin.reason),
            ])
        });
        let differences = match self.nodes.len() {
            0 => vec![format!("No node runs differently under {here} and {there}.")],
            _ => table(&["node", "op", "here", "against", "reasons"], rows),
        };
        let outcomes = [
            outcome(&format!("here: {here}"), &self.totals, self.partitions.len(), self.estimates.as_ref()),
            outcome(&format!("against: {there}"), &other.totals, other.partitions, other.estimates.as_ref()),
        ];
        let headings =
            ["", ">on NNPA", ">int8", ">arithmetic on NNPA", ">partitions", ">converted", ">estimated time"];
        let unpaired = [(&other.only_here, &here), (&other.only_there, &there)].into_iter();
        let unpaired = unpaired.filter(|(names, _)| !names.is_empty()).map(|(names, config)| {
            let some = names.iter().take(MOST_NAMES).map(|name| one_line(name)).join(", ");
            format!("{} only under {config}, such as {some}", counted(names.len(), "node"))
        });
        paragraphs([differences, unpaired.collect(), table(&headings, outcomes)])
    }

    fn node_table(&self) -> Lines {
        let has_sidecar = self.nodes.iter().any(|node| node.nvdla.is_some());
        let rows = self.nodes.iter().map(|node| {
            let mut reason = node.outcome.reason.clone();
            reason.extend(node.unsupported.iter().map(|error| format!("; cannot be compiled: {error}")));
            let rule = node.outcome.rule.map_or("-".to_owned(), |rule| rule.to_string());
            let mut row = vec![node.name.clone(), node.op.clone(), node.outcome.place(), rule, reason];
            row.extend(nvdla_verdict(node));
            row
        });
        let headings = ["node", "op", "device", ">rule", "reason", "NVDLA"];
        table(&headings[..headings.len() - usize::from(!has_sidecar)], rows)
    }

    fn overview(&self) -> Lines {
        let Totals { quantized, to_nnpa, from_nnpa, .. } = self.totals;
        let nodes = self.totals.by_device().map(|(_, tally)| tally.nodes).sum();
        let share = |operations| percent(self.totals.share(operations));
        let removed = match self.removed.len() {
            0 => String::new(),
            count => format!(", and {count} folded away"),
        };
        let mut facts = vec![("Model", format!("{}: {}{removed}", self.model, counted(nodes, "node")))];
        facts.extend(self.config.iter().map(|config| {
            let taken: usize = self.rules.iter().map(|rule| rule.matches).sum();
            (
                "Config",
                format!(
                    "{config}: {}, matching {}",
                    counted(self.rules.len(), "rule"),
                    counted(taken, "node")
                ),
            )
        }));
        if self.nnpa.is_none() && self.devices.is_empty() {
            facts.push(("Target", "the CPU alone; --maccel=NNPA turns NNPA on".to_owned()));
            return labelled(facts);
        }
        let nnpa = self.nnpa.iter().map(|nnpa| {
            let emulated = if nnpa.emulated { " (emulated)" } else { "" };
            format!("NNPA {}{emulated}, heuristic {}", nnpa.level, nnpa.heuristic)
        });
        let partitions = self.partitions.iter().counts_by(|partition| partition.device);
        facts.extend([
            ("Target", nnpa.chain(self.devices.iter().map(|other| other.description.clone())).join("; ")),
            ("Nodes", self.by_device(|device| self.totals.on(device).nodes, Some(quantized.nodes))),
            (
                "Arithmetic",
                self.by_device(
                    |device| share(self.totals.on(device).operations),
                    Some(share(quantized.operations)),
                ),
            ),
            ("Partitions", self.by_device(|device| partitions.get(&device).unwrap_or(&0), None)),
        ]);
        facts.extend(self.nnpa.iter().map(|_| {
            let [there, back] = [to_nnpa, from_nnpa].map(|traffic| counted(traffic.tensors, "tensor"));
            (
                "Converted",
                format!("{} to NNPA ({there}), {} back ({back})", size(to_nnpa.bytes), size(from_nnpa.bytes)),
            )
        }));
        facts.extend(self.stand_alone_conversions.map(|LoneConversions { to_nnpa, from_nnpa }| {
            ("", format!("stand-alone: {to_nnpa} to NNPA, {from_nnpa} back; any others are part of the CPU's kernels"))
        }));
        if let (Some(estimates), Some(accelerator)) = (&self.estimates, &self.nnpa) {
            let times = [estimates.seconds, estimates.conversion_seconds, estimates.cpu_only_seconds];
            let [whole, conversions, cpu_only] = times.map(duration);
            let level = &accelerator.level;
            let mut rivals = estimates
                .heuristics
                .iter()
                .map(|rival| format!("{} {}", rival.name, duration(rival.seconds)));
            facts.push((
                "Estimated",
                format!("{whole} on {level}, with {conversions} of conversions; {cpu_only} on its CPU alone"),
            ));
            facts.push(("", rivals.join(", ")));
            let others = self.totals.devices.keys().map(Device::title).join(" and ");
            facts.extend(
                (!others.is_empty()).then(|| ("", format!("the nodes on {others} count as the CPU's"))),
            );
        }
        facts.extend(self.profile.iter().map(|profile| ("Measured", profile.text())));
        facts.extend(sizes_text(&self.sizes, self.assumed_dim).map(|sizes| ("Sizes", sizes)));
        labelled(facts)
    }

    /// As in `3 on NNPA (1 in int8), 2 on the CPU`.
    fn by_device<T: Display>(&self, amount: impl Fn(Device) -> T, in_int8: Option<T>) -> String {
        let on = |device: Device| format!("{} on {}", amount(device), device.title());
        let int8 = in_int8.map(|amount| format!(" ({amount} in int8)")).unwrap_or_default();
        let others = self.devices.iter().map(|other| other.name).chain([Device::Cpu]).map(on);
        self.nnpa.iter().map(|_| on(Device::Nnpa) + &int8).chain(others).join(", ")
    }

    fn handler_table(&self) -> Lines {
        let tensors =
            |all: &[NamedTensor]| all.iter().map(|one| format!("{}: {}", one.name, one.r#type)).join(", ");
        let calls =
            self.partitions.iter().filter_map(|partition| Some((partition, partition.handler.as_ref()?)));
        let calls = calls.sorted_by_key(|(partition, call)| (partition.device, call.partition));
        let rows = calls.map(|(partition, call)| {
            let counts = [call.partition, partition.tally.nodes as i64].map(|count| count.to_string());
            [
                [partition.device.to_string()].as_slice(),
                &counts,
                &[tensors(&call.inputs), tensors(&call.results)],
            ]
            .concat()
        });
        match rows.collect_vec() {
            rows if rows.is_empty() => Vec::new(),
            rows => table(&["handler", ">partition", ">nodes", "inputs", "results"], rows),
        }
    }

    fn op_type_table(&self) -> Lines {
        let (listed, rest) = self.op_types.split_at(self.op_types.len().min(MOST_OP_TYPES));
        let groups = listed.chunks(1).map(|one| (one[0].op.clone(), one));
        let others = (!rest.is_empty()).then(|| (counted(rest.len(), "other type"), rest));
        let rows = groups.chain(others).map(|(label, group)| {
            let nnpa: usize = group.iter().map(|op_type| op_type.nnpa).sum();
            let quantized: usize = group.iter().map(|op_type| op_type.quantized).sum();
            let cpu: usize = group.iter().map(|op_type| op_type.cpu).sum();
            let share = group.iter().map(|op_type| self.totals.share(op_type.operations)).sum();
            let others = self.devices.iter().map(|other| {
                group.iter().filter_map(|op_type| op_type.devices.get(&other.name)).sum::<usize>()
            });
            let counts =
                [nnpa, quantized].into_iter().chain(others).chain([cpu]).map(|count| count.to_string());
            [label].into_iter().chain(counts).chain([percent(share)]).collect()
        });
        let others = self.devices.iter().map(|other| format!(">{}", other.name)).collect_vec();
        let others = others.iter().map(String::as_str).collect_vec();
        table(&[&["op type", ">nnpa", ">int8"], &others[..], &[">cpu", ">arithmetic"]].concat(), rows)
    }

    fn cpu_reasons(&self) -> Lines {
        let on_cpu =
            self.nodes.iter().filter(|node| node.outcome.device == Device::Cpu && self.nnpa.is_some());
        self.reason_table("on the CPU", on_cpu.map(|node| (node, node.outcome.reason.as_str())))
    }

    fn nvdla_reasons(&self) -> Lines {
        let verdicts = self.nodes.iter().filter_map(|node| Some((node, node.nvdla.as_ref()?)));
        let left_out = verdicts.filter(|(_, verdict)| verdict.chain.is_none());
        self.reason_table("not for NVDLA", left_out.map(|(node, verdict)| (node, verdict.reason.as_str())))
    }

    /// The reasons that cover the most arithmetic.
    fn reason_table<'a>(
        &self,
        heading: &str,
        nodes: impl Iterator<Item = (&'a ExplainedNode, &'a str)>,
    ) -> Lines {
        // Reasons that differ only in numbers, such as a rule's index or a dim, count as one.
        let gist = |reason: &str| reason.replace(|c: char| c.is_ascii_digit(), "");
        let groups = nodes.into_group_map_by(|(node, reason)| (&node.op, gist(reason)));
        if groups.is_empty() {
            return Vec::new();
        }
        let operations = |group: &[(&ExplainedNode, &str)]| {
            group.iter().map(|(node, _)| node.operations).fold(0, u64::saturating_add)
        };
        let ranked = groups
            .iter()
            .sorted_by_cached_key(|&(key, group)| (Reverse((operations(group), group.len())), key));
        let rows = ranked.take(MOST_REASONS).map(|(_, group)| {
            let (first, reason) = group[0];
            let is_varied = group.iter().any(|member| member.1 != reason);
            let reason = format!("{reason}{}", if is_varied { " (and the like)" } else { "" });
            vec![
                first.op.clone(),
                group.len().to_string(),
                percent(self.totals.share(operations(group))),
                reason,
            ]
        });
        let mut lines = table(&[heading, ">nodes", ">arithmetic", "reason"], rows);
        let unlisted = groups.len().saturating_sub(MOST_REASONS);
        lines.extend((unlisted > 0).then(|| counted(unlisted, "lesser reason")));
        lines
    }
}

fn nvdla_verdict(node: &ExplainedNode) -> Option<String> {
    let verdict = node.nvdla.as_ref()?;
    Some(format!("{}{}", if verdict.chain.is_none() { "left out: " } else { "" }, verdict.reason))
}

fn outcome(label: &str, totals: &Totals, partitions: usize, estimates: Option<&Estimates>) -> Vec<String> {
    vec![
        label.to_owned(),
        totals.nnpa.nodes.to_string(),
        totals.quantized.nodes.to_string(),
        percent(totals.share(totals.nnpa.operations)),
        partitions.to_string(),
        size(totals.to_nnpa.bytes.saturating_add(totals.from_nnpa.bytes)),
        estimates.map_or("-".to_owned(), |estimates| duration(estimates.seconds)),
    ]
}

fn labelled(facts: Vec<(&str, String)>) -> Lines {
    facts.into_iter().map(|(label, fact)| format!("{label:12}{}", one_line(&fact))).collect()
}
