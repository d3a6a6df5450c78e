//! The passes that read and write configs. All but `apply-config` have onnx-mlir's names and options.

use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use itertools::Itertools;

use super::{
    DEVICES, Heuristic, Placement, PlacementSettings, Profile, Survey, Workload, decide, declare_devices,
    marks, onnx_mlir, record_devices,
};
use crate::config::{Config, Decision, Device, Rewrite};
use crate::error::{Result, ensure, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nnpa::{Level, Scales, is_z_cpu, lacks_nnpa};
use crate::nvdla::{Hardware, choice};
use crate::output;

const CONFIG: PassOption = PassOption::text("config-file", "The config to apply");
const LOAD: PassOption = PassOption::text("load-config-file", "The config to apply first");
const SAVE: PassOption = PassOption::text("save-config-file", "Where to write the outcome, as a config");
const OUTPUT: PassOption = PassOption::text("output-config-file", "Where to write the config");
const MARCH: PassOption =
    PassOption::text("march", "The NNPA level, z16 or z17; by default the config's, the module's, or z17");
const FASTER: PassOption = PassOption::flag("use-faster", "Use NNPA where it is estimated to be faster");
const FASTER_WSU: PassOption = PassOption::flag("use-faster-wsu", "As use-faster, counting conversions");
const MUCH_FASTER_WSU: PassOption =
    PassOption::flag("use-much-faster-wsu", "As use-faster-wsu, but only for a gain of 3 times");
const MIN_CUT: PassOption = PassOption::flag("use-min-cut", "Minimise the estimated time of the whole graph");
const QUALIFYING: PassOption =
    PassOption::flag("use-qualifying", "Use NNPA wherever it can run: the default");
const CPU_ONLY: PassOption = PassOption::flag("cpu-only", "There is no NNPA");
const NVDLA: PassOption = PassOption::flag("nvdla", "Place chains of layers on NVDLA, before NNPA chooses");
const NVDLA_CONFIG: PassOption = PassOption::text("nvdla-config", "nv_full, nv_large or nv_small (nv_full)");
const SET_QUANTIZE: PassOption =
    PassOption::flag("set-quantize", "Also set quantize, to true only where the node can run in int8");
const BY_DEFAULT: PassOption =
    PassOption::flag("quantize-by-default", "With set-quantize, also quantize the nodes that no rule covers");
const OP_TYPES: PassOption =
    PassOption::text("quantized-op-types", "The ops that quantize-by-default covers (MatMul)");
const SCALES: PassOption =
    PassOption::text("scales", "The scales that int8 will have, tensor or vector, for the estimates");
const PROFILES: PassOption =
    PassOption::text("cost-profile", "Profiles whose measured times replace the estimated ones, with commas");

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
    options: &[CONFIG, DEVICES],
    run: |module, options| {
        apply_rules(module, &load(module, options, Some(required(options, &CONFIG)?))?, |rewrite| rewrite)
    },
};

pub(crate) static DEVICE_PLACEMENT: PassRecord = PassRecord {
    name: "device-placement",
    summary: "Sets device from the rules, then the accelerators' limits, then a heuristic",
    options: &[
        LOAD,
        SAVE,
        MARCH,
        QUALIFYING,
        FASTER,
        FASTER_WSU,
        MUCH_FASTER_WSU,
        MIN_CUT,
        CPU_ONLY,
        NVDLA,
        NVDLA_CONFIG,
        DEVICES,
        SET_QUANTIZE,
        BY_DEFAULT,
        OP_TYPES,
        SCALES,
        PROFILES,
    ],
    run: place_devices,
};

pub(crate) static QUANT_OPS_SELECTION: PassRecord = PassRecord {
    name: "nnpa-quant-ops-selection",
    summary: "Sets quantize from the rules of a config",
    options: &[LOAD, SAVE, DEVICES],
    run: |module, options| {
        let config = load(module, options, options.text(LOAD.name))?;
        apply_rules(module, &config, |rewrite| Rewrite { device: None, ..rewrite })?;
        options.text(SAVE.name).map_or(Ok(()), |path| save_marks(module, &config, path))
    },
};

pub(crate) static GENERATE_CONFIG_FILE: PassRecord = PassRecord {
    name: "generate-config-file",
    summary: "Writes the config that reproduces the device and quantize attributes",
    options: &[OUTPUT, DEVICES],
    run: |module, options| save_marks(module, &load(module, options, None)?, required(options, &OUTPUT)?),
};

/// Attach it to the options of `device-placement`, to supply the config and take over the reporting.
pub(crate) struct PlacementClient {
    pub config: Arc<Config>,
    /// See [`PlacementSettings::has_sidecar`].
    pub has_sidecar: bool,
    pub workload: Workload,
    /// Called with the module before its nodes are marked.
    pub on_placed: Box<OnPlaced>,
}

type OnPlaced = dyn Fn(Op, &Placement) -> Result<()> + Send + Sync;

fn required<'a>(options: &'a PassOptions, option: &PassOption) -> Result<&'a str> {
    options.text(option.name).ok_or_else(|| invalid!("the pass option {}=FILE is missing", option.name))
}

/// Also records the devices that the options or the config declare.
fn load(module: Op, options: &PassOptions, path: Option<&str>) -> Result<Config> {
    let declared = declare_devices(module, options)?;
    let config = path.map(|path| Config::load(path, &declared)).transpose()?.unwrap_or_default();
    record_devices(module, config.devices())?;
    Ok(config)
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
    let client = options.attachment::<PlacementClient>();
    let (declared, path) = (&declare_devices(module, options)?, options.text(LOAD.name));
    // A saved config has a rule for each node, and takes longer to read than the module does to survey.
    let (loaded, survey) = thread::scope(|scope| {
        let loading = path.map(|path| scope.spawn(move || Config::load(path, declared)));
        let survey = Survey::of(module);
        (loading.map(|loading| loading.join().unwrap_or_else(|panic| resume_unwind(panic))), survey)
    });
    let config = match client {
        Some(client) => Arc::clone(&client.config),
        None => Arc::new(loaded.transpose()?.unwrap_or_default()),
    };
    let has_sidecar = client.is_some_and(|client| client.has_sidecar);
    // A client has already merged the config's flags into its own.
    let flags = Some(&*config).filter(|_| client.is_none());
    let (level, nvdla) = (level(module, options, flags)?, nvdla(options, flags)?);
    let workload = client.map_or_else(|| workload(options), |client| Ok(client.workload.clone()))?;
    let settings = PlacementSettings { level, nvdla, has_sidecar, workload, ..settings(options)? };
    let placement = decide(survey?, &config, &settings)?;
    placement.record_target(module)?;
    match client {
        Some(client) => (client.on_placed)(module, &placement)?,
        None => {
            let warnings = [placement.warnings(&config, &[]), placement.range_warnings(&config)].concat();
            warnings.iter().for_each(|warning| module.location().warning(warning));
            placement.emit_fallback_remarks();
        }
    }
    for node in &placement.nodes {
        let quantize = node.quantize_mark().filter(|_| options.flag(SET_QUANTIZE.name));
        marks::write(node.op, Rewrite { device: node.device_mark(), quantize });
    }
    options.text(SAVE.name).map_or(Ok(()), |path| save_marks(module, &config, path))
}

impl PlacementSettings {
    /// The options under which `device-placement` has these settings, and sets both attributes.
    pub fn pass_options(&self) -> PassOptions {
        let options = PassOptions::default()
            .with_text(MARCH.name, self.level)
            .with_flag(CPU_ONLY.name, self.level.is_none())
            .with_flag(NVDLA.name, self.nvdla.is_some())
            .with_text(NVDLA_CONFIG.name, self.nvdla)
            .with_text(DEVICES.name, (!self.devices.is_empty()).then(|| self.devices.iter().join(",")))
            .with_flag(SET_QUANTIZE.name, true)
            .with_flag(BY_DEFAULT.name, self.quantize_by_default)
            .with_text(SCALES.name, self.scales.map(Scales::name))
            .with_text(OP_TYPES.name, Some(self.quantized_op_types.join(",")));
        HEURISTICS.iter().fold(options, |options, (flag, heuristic)| {
            options.with_flag(flag.name, *heuristic == self.heuristic)
        })
    }
}

/// `None` if there is no NNPA.
fn level(module: Op, options: &PassOptions, config: Option<&Config>) -> Result<Option<Level>> {
    let march = options.text(MARCH.name);
    let configured = |flag| config?.flag_value(flag).filter(|name| march.is_none() && is_z_cpu(name));
    let level = match configured("march").or(configured("mcpu")) {
        Some(cpu) => Level::from_march(cpu).or_else(|| {
            module.location().warning(&lacks_nnpa(cpu));
            None
        }),
        None => Some(Level::of_pass(module, march)?),
    };
    Ok(level.filter(|_| !options.flag(CPU_ONLY.name)))
}

/// `None` if NVDLA is no device.
fn nvdla(options: &PassOptions, config: Option<&Config>) -> Result<Option<Hardware>> {
    let configured = |flag| config?.flag_value(flag);
    let mut named = configured("maccel").into_iter().flat_map(|list| list.split(','));
    let is_on = options.flag(NVDLA.name) || named.any(|name| name.trim().eq_ignore_ascii_case("NVDLA"));
    let hardware = options.text(NVDLA_CONFIG.name).or(configured(NVDLA_CONFIG.name)).unwrap_or_default();
    is_on.then(|| choice(hardware).map_err(|error| error.about(NVDLA_CONFIG.name))).transpose()
}

fn workload(options: &PassOptions) -> Result<Workload> {
    let paths = options.text(PROFILES.name).into_iter().flat_map(|list| list.split(','));
    let profiles = paths.map(|path| Profile::load(Path::new(path)).map(Arc::new)).try_collect()?;
    Ok(Workload { profiles, ..Workload::default() })
}

fn settings(options: &PassOptions) -> Result<PlacementSettings> {
    let chosen = HEURISTICS.iter().filter(|(option, _)| options.flag(option.name));
    let chosen = chosen.at_most_one().map_err(|all| {
        invalid!(
            "{} each choose a heuristic; give only one",
            all.map(|(option, _)| option.name).join(" and ")
        )
    })?;
    let heuristic = chosen.map(|(_, heuristic)| *heuristic).unwrap_or_default();
    let quantize_by_default = options.flag(BY_DEFAULT.name);
    ensure!(
        !quantize_by_default || options.flag(SET_QUANTIZE.name),
        "quantize-by-default needs set-quantize"
    );
    let op_types = options.text(OP_TYPES.name).into_iter().flat_map(|list| list.split(','));
    Ok(PlacementSettings {
        heuristic,
        quantize_by_default,
        scales: Scales::of_pass(options.text(SCALES.name))?,
        quantized_op_types: op_types.map(String::from).collect(),
        ..PlacementSettings::default()
    })
}

/// As in onnx-mlir, only marked nodes get a rule.
fn save_marks(module: Op, config: &Config, path: &str) -> Result<()> {
    let (ops, views) = marks::nodes_in(module);
    let mut decisions = Vec::with_capacity(ops.len());
    let declared = super::recorded_devices(module)?;
    for (&op, node) in ops.iter().zip(&views) {
        marks::declared_device(op, &declared)?;
        let mut rewrite = marks::read(op)?;
        rewrite.device.take_if(|device| *device == Device::Auto);
        decisions.push(Decision { node, rewrite });
    }
    output::write(Path::new(path), config.to_saved_json(&decisions)?)
}
