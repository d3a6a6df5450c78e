//! The compile flags. The command line, `compile_options`, `onnx-to-llvm` and the manual all read
//! this one table.

use std::ffi::OsStr;
use std::path::PathBuf;

use super::options::{Emit, Options, Symmetry};
use crate::config::DeviceName;
use crate::error::{Result, ensure, invalid};
use crate::nnpa::Scales;
use crate::nvdla;
use crate::passes::node_names::Naming;
use crate::passes::placement::{Heuristic, SavedRules};

pub(crate) struct Flag {
    pub name: &'static str,
    pub help: &'static str,
    pub form: FlagForm,
    /// True if it names a file to write or chooses code to link. A config that is loaded automatically from the
    /// model's folder may not set such a flag.
    pub needs_trust: bool,
}

pub(crate) enum FlagForm {
    /// Stands alone, or takes `=true` or `=false`.
    Switch(fn(&mut Options, bool)),
    /// Takes a value, after `=` or as the next word.
    Value(&'static str, Setter),
    /// Takes a value after `=` only, and gets "" without one.
    OptionalValue(&'static str, Setter),
    /// Takes a value as [`FlagForm::Value`] does, but gets "" if a flag, a model or nothing follows.
    List(&'static str, Setter),
}

type Setter = fn(&mut Options, &OsStr) -> Result<()>;

const fn switch(name: &'static str, help: &'static str, set: fn(&mut Options, bool)) -> Flag {
    Flag { name, help, form: FlagForm::Switch(set), needs_trust: false }
}

const fn value(name: &'static str, kind: &'static str, help: &'static str, set: Setter) -> Flag {
    Flag { name, help, form: FlagForm::Value(kind, set), needs_trust: false }
}

const fn optional(name: &'static str, kind: &'static str, help: &'static str, set: Setter) -> Flag {
    Flag { name, help, form: FlagForm::OptionalValue(kind, set), needs_trust: false }
}

const fn listing(name: &'static str, help: &'static str, set: Setter) -> Flag {
    Flag { name, help, form: FlagForm::List("LIST", set), needs_trust: false }
}

const fn trusted(flag: Flag) -> Flag {
    Flag { needs_trust: true, ..flag }
}

pub(crate) const CONFIG_FILE: &str = "config-file";
pub(super) const NODE_NAMES: &str = "node-names";

/// Flags under their headings.
#[rustfmt::skip]
pub(crate) const FLAG_GROUPS: &[(&str, &[Flag])] = &[
    ("Config", &[
        trusted(value(CONFIG_FILE, "FILE", "Rules and flags [default: omconfig.json beside the model]",
            |o, v| set(&mut o.config_file, path(v)))),
        trusted(value("save-config-file", "FILE", "Write a config that reproduces the placement",
            |o, v| set(&mut o.save_config_file, path(v)))),
        value("save-config-rules", "FORM", "each: a saved rule for each node (the default); fewest: a few regexes",
            |o, v| SavedRules::from_name(&text(v)?).map(|rules| o.saved_rules = rules)),
        switch("strict-config", "Treat warnings about the config as errors",
            |o, on| o.strict_config = on),
    ]),
    ("Devices", &[
        value("maccel", "LIST", "The accelerators: NNPA, NVDLA, both with a comma, or NONE (default)", accelerators),
        value("devices", "NAMES", "Devices of your own, which rules may then name",
            |o, v| devices(v).map(|names| o.devices = names)),
    ]),
    ("NNPA", &[
        switch("nnpa-emulate", "On s390x, link the emulator instead of libzdnn",
            |o, on| o.emulate_nnpa = on),
        value("nnpa-placement-heuristic", "NAME",
            "For nodes that no rule places: QualifyingOps (default), FasterOps, FasterOpsWSU, \
             MuchFasterOpsWSU or MinCut",
            |o, v| heuristic(v).map(|heuristic| o.heuristic = heuristic)),
        value("cost-profile", "FILE", "Times that STICKLER_PROFILE wrote, in place of the estimates; may be repeated",
            |o, v| path(v).map(|file| o.cost_profiles.push(file))),
        optional("nnpa-quant-dynamic", "LIST",
            "Quantize to int8 by default; any of symWeight, asymWeight, symActivation, asymActivation",
            |o, v| set(&mut o.quant_dynamic, symmetry(v))),
        listing("nnpa-quant-op-types", "The ops that --nnpa-quant-dynamic covers [default: MatMul]",
            |o, v| list(v).map(|names| o.quant_op_types = names)),
        value("nnpa-quant-scales", "KIND",
            "The scales of int8: tensor (default), or vector for one per row of data and column of weights",
            |o, v| set(&mut o.quant_scales, Scales::from_name(&text(v)?))),
        value("nnpa-quant-samples", "PATH",
            "Samples from which to move outliers of the data into the weights; implies vector scales",
            |o, v| set(&mut o.quant_samples, path(v))),
        switch("nnpa-disable-saturation", "Let data past DLFloat16's range become NaN, not its largest value",
            |o, on| o.disable_saturation = on),
        value("opt-report", "NNPAUnsupportedOps", "Print each node that NNPA cannot run, and why",
            |o, v| choice(v, &["NNPAUnsupportedOps", "NONE", "NoReport", "Parallel", "Simd", "NNPASaturation"])
                .map(|name| opt_report(o, name))),
    ]),
    ("NVDLA", &[
        optional("emit-nvdla-json", "FORM", "Also write BASE.nvdla.json: described (default) or compilable",
            |o, v| set(&mut o.nvdla_form, nvdla::choice(&text(v)?))),
        value("nvdla-config", "NAME", "The hardware's limits: nv_full (default), nv_large or nv_small",
            |o, v| nvdla::choice(&text(v)?).map(|hardware| o.nvdla_config = hardware)),
    ]),
    ("Target", &[
        value("mtriple", "TRIPLE", "Cross-compile, as with s390x-linux-gnu [default: the host]",
            |o, v| set(&mut o.mtriple, text(v))),
        value("march", "NAME", "The NNPA level, z16 or z17 (default), or a CPU such as x86-64-v3",
            |o, v| set(&mut o.march, text(v))),
        value("mcpu", "NAME", "The CPU, where it differs from --march [default: the host's]",
            |o, v| set(&mut o.mcpu, text(v))),
        value("O", "LEVEL", "0 turns optimisation off; 1, 2 and 3 (default) are alike",
            |o, v| choice(v, &["0", "1", "2", "3"]).map(|level| o.is_unoptimized = level == "0")),
        switch("parallel", "Use threads, as many as OMP_NUM_THREADS or the cores [default: true]",
            |o, on| o.is_serial = !on),
    ]),
    ("The model", &[
        value(NODE_NAMES, "KIND", "onnx (default) for the file's names, or scopes for PyTorch's module paths",
            |o, v| Naming::from_name(&text(v)?).map(|naming| o.naming = naming)),
        value("shapeInformation", "SHAPES", "Set input shapes, as in 0:1x3x224x224,1:-1x8",
            |o, v| set(&mut o.shape_information, text(v))),
        value("shapeInformationLB", "SHAPES", "The smallest sizes that a call may have, in the same form",
            |o, v| set(&mut o.lower_bounds, text(v))),
        value("shapeInformationUB", "SHAPES", "The largest sizes that a call may have, in the same form",
            |o, v| set(&mut o.upper_bounds, text(v))),
        value("dimParams", "NAMES", "Name dims that are equal, as in 0:0=batch,1=seq|1:0=batch",
            |o, v| set(&mut o.dim_params, text(v))),
        switch("disable-count-include-pad", "Leave padding out of every AveragePool, whatever the model says",
            |o, on| o.never_count_padding = on),
        switch("kv-cache", "Keep each past_key_values.* and present.* pair in the library, for each sequence",
            |o, on| o.kv_cache = on),
    ]),
    ("Output", &[
        trusted(value("o", "BASE", "The output's path, with or without its extension [default: the model's]",
            |o, v| set(&mut o.output_base, path(v)))),
        switch("EmitLib", "Write BASE.so (default)", |o, on| emit(o, on, Emit::Library)),
        switch("EmitObj", "Write BASE.o, which includes the runtime", |o, on| emit(o, on, Emit::Object)),
        switch("EmitJNI", "Write BASE.jar, which has the library and its Java classes",
            |o, on| emit(o, on, Emit::Jar)),
        switch("EmitONNXBasic", "Write BASE.onnx.mlir as imported", |o, on| emit(o, on, Emit::Imported)),
        switch("EmitONNXIR", "Write BASE.onnx.mlir after placement", |o, on| emit(o, on, Emit::Placed)),
        switch("EmitMLIR", "Write BASE.onnx.mlir as loops over tensors", |o, on| emit(o, on, Emit::Linalg)),
        switch("EmitLLVMIR", "Write BASE.onnx.mlir in the LLVM dialect",
            |o, on| emit(o, on, Emit::LlvmDialect)),
        switch("printIR", "Print that IR instead of writing it", |o, on| o.print_ir = on),
        value("printONNXBasicIR", "N", "Also print the IR as imported, without constants of over N elements",
            |o, v| limit(v).map(|limit| o.print_imported_ir = limit)),
        switch("preserveLLVMIR", "Also write BASE.ll", |o, on| o.keep_llvm_ir = on),
        switch("omit-compile-info", "Leave the version and the target out of omCompilationInfo",
            |o, on| o.omit_compile_info = on),
        value("tag", "NAME", "The suffix of a second set of entry points, or NONE [default: BASE's name]",
            |o, v| set(&mut o.tag, tag(v))),
        trusted(value("L", "DIR", "Look for libraries here",
            |o, v| path(v).map(|folder| o.library_folders.push(folder)))),
        trusted(value("l", "LIB", "Link this library",
            |o, v| path(v).and(text(v)).map(|name| o.libraries.push(name)))),
        value("j", "N", "Threads to compile on [default: 0, for all cores]",
            |o, v| count(v).map(|count| o.jobs = std::num::NonZeroUsize::new(count))),
        switch("v", "Show the config in use, each step's time and each command", |o, on| o.verbose = on),
    ]),
    ("Debugging", &[
        value("mlir-print-ir-after", "PASSES", "Print the IR to standard error after each of these passes",
            |o, v| list(v).map(|names| o.print_ir_after.extend(names))),
        switch("mlir-print-ir-after-all", "Print the IR to standard error after every pass",
            |o, on| o.print_ir_after_all = on),
        value("mlir-elide-elementsattrs-if-larger", "N", "Leave constants of over N elements out of that IR",
            |o, v| set(&mut o.largest_printed_constant, count(v))),
        switch("mlir-print-debuginfo", "Show source locations in that IR, and in BASE.onnx.mlir",
            |o, on| o.print_locations = on),
        switch("mlir-timing", "Print the time that each pass takes", |o, on| o.time_passes = on),
        switch("fusion-remarks", "Say why each tensor that stays in memory is not fused",
            |o, on| o.fusion_remarks = on),
        trusted(value("start-after", "PASS", "The model is the IR after this pass; run only the later ones",
            |o, v| set(&mut o.start_after, text(v)))),
    ]),
];

impl Flag {
    pub fn all() -> impl Iterator<Item = &'static Flag> {
        FLAG_GROUPS.iter().flat_map(|(_, flags)| *flags)
    }

    /// A `const fn`, so that `onnx-to-llvm` can take its options from the table.
    pub const fn find(name: &str) -> Option<&'static Flag> {
        let mut groups = FLAG_GROUPS;
        while let [(_, group), later_groups @ ..] = groups {
            let mut flags = *group;
            while let [flag, later_flags @ ..] = flags {
                if is_same(flag.name.as_bytes(), name.as_bytes()) {
                    return Some(flag);
                }
                flags = later_flags;
            }
            groups = later_groups;
        }
        None
    }

    pub fn apply(&self, options: &mut Options, value: &OsStr) -> Result<()> {
        match self.form {
            FlagForm::Value(_, set) | FlagForm::OptionalValue(_, set) | FlagForm::List(_, set) => {
                set(options, value)
            }
            FlagForm::Switch(set) if value.is_empty() => {
                set(options, true);
                Ok(())
            }
            FlagForm::Switch(set) => choice(value, &["true", "false", "1", "0"])
                .map(|word| set(options, matches!(word, "true" | "1"))),
        }
    }
}

const fn is_same(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([a, left @ ..], [b, right @ ..]) => *a == *b && is_same(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}

/// A flag as the manual writes it.
pub(crate) fn spelling(name: &str) -> String {
    if name.len() == 1 { format!("-{name}") } else { format!("--{name}") }
}

fn set<T>(field: &mut Option<T>, value: Result<T>) -> Result<()> {
    *field = Some(value?);
    Ok(())
}

fn emit(options: &mut Options, is_on: bool, stop: Emit) {
    if is_on {
        options.emit = stop;
    } else if options.emit == stop {
        options.emit = Emit::default();
    }
}

fn opt_report(options: &mut Options, name: &'static str) {
    options.report_unsupported = name == "NNPAUnsupportedOps";
    options.ignored_report = matches!(name, "Parallel" | "Simd" | "NNPASaturation").then_some(name);
}

fn path(value: &OsStr) -> Result<PathBuf> {
    ensure!(!value.is_empty(), "the value is empty, expected a name");
    Ok(value.into())
}

fn text(value: &OsStr) -> Result<String> {
    value.to_str().map(String::from).ok_or_else(|| invalid!("found {value:?}, expected UTF-8 text"))
}

fn choice(value: &OsStr, names: &[&'static str]) -> Result<&'static str> {
    let found = names.iter().find(|name| value.eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| invalid!("found {value:?}, expected one of {}", names.join(", ")))
}

fn list(value: &OsStr) -> Result<Vec<String>> {
    Ok(text(value)?.split(',').map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect())
}

fn accelerators(options: &mut Options, value: &OsStr) -> Result<()> {
    let names = text(value)?;
    let names = names.split(',').map(|name| choice(name.trim().as_ref(), &["NNPA", "NONE", "NVDLA"]));
    let names = names.collect::<Result<Vec<_>>>()?;
    (options.use_nnpa, options.use_nvdla) = (names.contains(&"NNPA"), names.contains(&"NVDLA"));
    Ok(())
}

fn devices(value: &OsStr) -> Result<Vec<DeviceName>> {
    DeviceName::parse_list(&text(value)?).map_err(|message| invalid!("{message}"))
}

fn heuristic(value: &OsStr) -> Result<Heuristic> {
    let name = choice(value, &Heuristic::ALL.map(Heuristic::name))?;
    Ok(Heuristic::ALL.into_iter().find(|heuristic| heuristic.name() == name).unwrap_or_default())
}

fn symmetry(value: &OsStr) -> Result<Symmetry> {
    let mut symmetry = Symmetry { weights: true, activations: false };
    for item in list(value)? {
        match choice(item.as_ref(), &["symWeight", "asymWeight", "symActivation", "asymActivation"])? {
            name @ ("symWeight" | "asymWeight") => symmetry.weights = name == "symWeight",
            name => symmetry.activations = name == "symActivation",
        }
    }
    Ok(symmetry)
}

fn count(value: &OsStr) -> Result<usize> {
    text(value)?.parse().map_err(|_| invalid!("found {value:?}, expected a whole number"))
}

/// 0 or less turns the flag off.
fn limit(value: &OsStr) -> Result<Option<usize>> {
    let number: i64 = text(value)?.parse().map_err(|_| invalid!("found {value:?}, expected an integer"))?;
    Ok(usize::try_from(number).ok().filter(|&limit| limit > 0))
}

pub(super) fn is_tag_character(character: char) -> bool {
    matches!(character, '0'..='9' | 'a'..='z' | '_' | '.' | '-')
}

fn tag(value: &OsStr) -> Result<String> {
    let tag = text(value)?;
    let is_valid = tag == "NONE" || tag.chars().all(is_tag_character);
    ensure!(is_valid, "found {value:?}, expected NONE, or lower-case letters, digits, '_', '.' and '-'");
    Ok(tag)
}
