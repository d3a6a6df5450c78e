//! Writes the outcome of tuning as a config that onnx-mlir reads in the same way.

use itertools::Itertools;
use serde_json::{Value, json};

use super::bench::{Subject, SubjectId};
use super::search::Losses;
use crate::config::{self, Decision, Device, Rewrite};
use crate::driver::Job;
use crate::error::{Result, bug};
use crate::nnpa::{Choice, Level};

pub(super) fn config_text(
    job: &Job,
    subjects: &[Subject],
    choices: &[Choice],
    losses: &Losses,
) -> Result<String> {
    // Rules name no shapes, so they hold at any size.
    let view = |subject: &Subject| config::NodeView {
        op: subject.op.clone(),
        name: Some(subject.name.clone()),
        ..config::NodeView::default()
    };
    let views = subjects.iter().map(view).collect_vec();
    let decisions =
        itertools::izip!(0.., subjects, &views, choices).map(|(position, subject, node, &choice)| {
            let loss = |choice| losses.get(&(SubjectId::new(position), choice)).copied();
            if let Some(leader) = subject.leader {
                let device =
                    Some(if choices[leader.index()] == Choice::Cpu { Device::Cpu } else { Device::Nnpa });
                let comment = Some(format!("goes with '{}'", subjects[leader.index()].name));
                return Decision { node, rewrite: Rewrite { device, quantize: None }, comment };
            }
            Decision {
                node,
                rewrite: rewrite(subject, choice),
                comment: Some(comment(subject, choice, loss)),
            }
        });
    let saved = job.config.to_saved_json(&decisions.collect_vec())?;
    let mut saved: Value = serde_json::from_str(&saved).map_err(|error| bug!("{error}"))?;
    let mut list = |key: &str| saved[key].as_array_mut().map(std::mem::take).unwrap_or_default();

    let (mut options, mut rules) = (list("compile_options"), list("nnpa_ops_config"));
    let flags = flags(job, choices.contains(&Choice::Int8)).into_iter().map(Value::from).collect_vec();
    options.retain(|option| !flags.contains(option));
    options.extend(flags);
    rules.push(json!({
        "_comment": "quantize nothing else: onnx-mlir would, under --nnpa-quant-dynamic",
        "pattern": { "match": { "node_type": config::EVERY_OP }, "rewrite": { "quantize": false } },
    }));
    Ok(format!("{:#}\n", json!({ "compile_options": options, "nnpa_ops_config": rules })))
}

fn flags(job: &Job, has_int8: bool) -> Vec<String> {
    let Some(settings) = job.nnpa_settings() else { return Vec::new() };
    let nvdla = job.placement_settings().nvdla;
    let accelerators = if nvdla.is_some() { "NNPA,NVDLA" } else { "NNPA" };
    let mut flags = vec![format!("--maccel={accelerators}"), format!("--march={}", settings.level)];
    flags.extend(nvdla.map(|hardware| format!("--nvdla-config={hardware}")));
    if settings.level >= Level::Z17 {
        let symmetry = if settings.has_symmetric_activations { "=symWeight,symActivation" } else { "" };
        flags.push(format!("--nnpa-quant-dynamic{symmetry}"));
    }
    if has_int8 {
        flags.extend(job.options.quant_scales.map(|scales| format!("--nnpa-quant-scales={}", scales.name())));
        flags.extend(
            job.options.quant_samples.iter().map(|path| format!("--nnpa-quant-samples={}", path.display())),
        );
    }
    flags.extend((!settings.saturates).then(|| "--nnpa-disable-saturation".to_owned()));
    flags
}

/// A node that NNPA does not take needs no rule, unless the user pinned it. One with a range hazard
/// does, since onnx-mlir would send it to NNPA.
fn rewrite(subject: &Subject, choice: Choice) -> Rewrite {
    let has_rule = subject.is_eligible || subject.hazard.is_some();
    match choice {
        _ if subject.elsewhere.is_some() => {
            Rewrite { device: subject.elsewhere.map(Into::into), quantize: None }
        }
        Choice::Cpu => Rewrite { device: has_rule.then_some(Device::Cpu), quantize: None },
        _ => Rewrite { device: Some(Device::Nnpa), quantize: Some(choice == Choice::Int8) },
    }
}

/// `loss` gives what the node loses when it alone runs in some way, where that was measured.
fn comment(subject: &Subject, choice: Choice, loss: impl Fn(Choice) -> Option<f64>) -> String {
    if let Some(device) = subject.elsewhere {
        return format!("{device}: as the given config and flags have it");
    }
    let measured = |choice: Choice| {
        loss(choice).map(|loss| format!("alone, {} lowers the cosine by {loss:.1e}", choice.name()))
    };
    let position = subject.choices.iter().position(|&other| other == choice);
    let next = subject.choices.get(position.map_or(0, |position| position + 1));
    let reason = match (choice, next) {
        _ if subject.is_requested => "as the given config has it".to_owned(),
        (Choice::Cpu, None) if subject.hazard.is_some() => subject.hazard.clone().unwrap_or_default(),
        (Choice::Cpu, Some(&next)) => match measured(next) {
            Some(measured) => format!("NNPA would cost too much accuracy or time; {measured}"),
            None => "NNPA would gain nothing within the bound".to_owned(),
        },
        (_, Some(&next)) => {
            measured(next).unwrap_or_else(|| "int8 would not fit within the bound".to_owned())
        }
        (_, None) => measured(choice).unwrap_or_else(|| "the fastest, and within the bound".to_owned()),
    };
    format!("{}: {reason}", choice.name())
}
