//! The passes that read and write configs. All but `apply-config` have onnx-mlir's names and options.

use std::path::Path;

use itertools::Itertools;

use super::{Heuristic, Settings, marks, onnx_mlir, place};
use crate::config::{Config, Decision, Device, Rewrite};
use crate::error::{Result, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nnpa::Level;
use crate::ops::describe;
use crate::output;

const CONFIG: PassOption = PassOption::text("config-file", "The config to apply");
const LOAD: PassOption = PassOption::text("load-config-file", "The config to apply first");
const SAVE: PassOption = PassOption::text("save-config-file", "Where to write the outcome, as a config");
const OUTPUT: PassOption = PassOption::text("output-config-file", "Where to write the config");
const MARCH: PassOption = PassOption::text("march", "The level of NNPA: z16, or by default z17");
const FASTER: PassOption = PassOption::flag("use-faster", "Use NNPA where it is estimated to be faster");
const FASTER_WSU: PassOption = PassOption::flag("use-faster-wsu", "As use-faster, counting conversions");
const MUCH_FASTER_WSU: PassOption =
    PassOption::flag("use-much-faster-wsu", "As use-faster-wsu, but only for a gain of 3 times");
const MIN_CUT: PassOption = PassOption::flag("use-min-cut", "Minimise the estimated time of the whole graph");
const QUALIFYING: PassOption =
    PassOption::flag("use-qualifying", "Use NNPA wherever it can run: the default");

const HEURISTICS: [(PassOption, Heuristic); 5] = [
    (QUALIFYING, Heuristic::QualifyingOps),
    (FASTER, Heuristic::FasterOps),
    (FASTER_WSU, Heuristic::FasterOpsWsu),
    (MUCH_FASTER_WSU, Heuristic::MuchFasterOpsWsu),
    (MIN_CUT, Heuristic::MinCut),
];

pub(crate) static APPLY_CONFIG: PassRecord = PassRecord {
    name: "apply-config",
    summary: "Sets device and quantize from the rules of a config, and nothing else",
    options: &[CONFIG],
    run: |module, options| {
        apply_rules(module, &Config::load(required(options, &CONFIG)?)?, |rewrite| rewrite)
    },
    then_pipeline: "",
};

pub(crate) static DEVICE_PLACEMENT: PassRecord = PassRecord {
    name: "device-placement",
    summary: "Sets device from the rules, then NNPA's limits, then a heuristic",
    options: &[LOAD, SAVE, MARCH, QUALIFYING, FASTER, FASTER_WSU, MUCH_FASTER_WSU, MIN_CUT],
    run: place_devices,
    then_pipeline: "",
};

pub(crate) static QUANT_OPS_SELECTION: PassRecord = PassRecord {
    name: "nnpa-quant-ops-selection",
    summary: "Sets quantize from the rules of a config",
    options: &[LOAD, SAVE],
    run: |module, options| {
        let config = load(options)?;
        apply_rules(module, &config, |rewrite| Rewrite { device: None, ..rewrite })?;
        options.text(SAVE.name).map_or(Ok(()), |path| save_marks(module, &config, path))
    },
    then_pipeline: "",
};

pub(crate) static GENERATE_CONFIG_FILE: PassRecord = PassRecord {
    name: "generate-config-file",
    summary: "Writes the config that reproduces the device and quantize attributes",
    options: &[OUTPUT],
    run: |module, options| save_marks(module, &Config::default(), required(options, &OUTPUT)?),
    then_pipeline: "",
};

fn required<'a>(options: &'a PassOptions, option: &PassOption) -> Result<&'a str> {
    options.text(option.name).ok_or_else(|| invalid!("the pass option {}=FILE is missing", option.name))
}

fn load(options: &PassOptions) -> Result<Config> {
    Ok(options.text(LOAD.name).map(Config::load).transpose()?.unwrap_or_default())
}

fn apply_rules(module: Op, config: &Config, select: fn(Rewrite) -> Rewrite) -> Result<()> {
    let (ops, views) = marks::nodes_in(module);
    let matches = onnx_mlir::match_nodes(config, &ops, &views)?;
    for (index, &op) in ops.iter().enumerate() {
        marks::write(op, select(matches.rewrite(index)));
    }
    matches.warnings(&[]).iter().for_each(|warning| module.location().warning(&warning.to_string()));
    Ok(())
}

fn place_devices(module: Op, options: &PassOptions) -> Result<()> {
    let config = load(options)?;
    let placement = place(module, &config, &settings(options)?)?;
    let warnings = [placement.warnings(&config, &[]), placement.range_warnings(&config)].concat();
    warnings.iter().for_each(|warning| module.location().warning(warning));
    for node in &placement.nodes {
        marks::write(node.op, Rewrite { device: node.device_mark(), quantize: None });
        if let Some(refusal) = node.fallback() {
            node.op.location().remark(&format!("{} will run on the CPU: {refusal}", describe(node.op)));
        }
    }
    options.text(SAVE.name).map_or(Ok(()), |path| save_marks(module, &config, path))
}

fn settings(options: &PassOptions) -> Result<Settings> {
    let march = options.text(MARCH.name).unwrap_or("z17");
    let level =
        Level::from_march(march).ok_or_else(|| invalid!("march is {march:?}, expected z16 or z17"))?;
    let chosen = HEURISTICS.iter().filter(|(option, _)| options.flag(option.name));
    let chosen = chosen.at_most_one().map_err(|all| {
        invalid!(
            "{} each choose a heuristic; give only one",
            all.map(|(option, _)| option.name).join(" and ")
        )
    })?;
    let heuristic = chosen.map(|(_, heuristic)| *heuristic).unwrap_or_default();
    Ok(Settings { level: Some(level), heuristic, ..Settings::default() })
}

/// As in onnx-mlir, only marked nodes get a rule.
fn save_marks(module: Op, config: &Config, path: &str) -> Result<()> {
    let (ops, views) = marks::nodes_in(module);
    let mut decisions = Vec::with_capacity(ops.len());
    for (&op, node) in ops.iter().zip(&views) {
        let mut rewrite = marks::read(op)?;
        rewrite.device.take_if(|device| *device == Device::Auto);
        decisions.push(Decision { node, rewrite, comment: None });
    }
    output::write(Path::new(path), config.to_saved_json(&decisions)?)
}
