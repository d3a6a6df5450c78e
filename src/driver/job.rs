//! One model with its options, gathered from the config, the environment and the command line.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::flags::{CONFIG_FILE, NODE_NAMES, is_tag_character, spelling};
use super::foreign_flags::no_effect;
use super::{CompileFlags, Options, Platform, Setting};
use crate::config::Config;
use crate::error::{Error, Result, ensure, invalid};
use crate::nnpa::Scales;
use crate::passes::placement::Workload;
use crate::passes::smoothing::Ranges;

const DEFAULT_CONFIG: &str = "omconfig.json";

/// What a job reports to its listener while it runs.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Warning(&'a str),
    /// A node does not run where it was asked to, or `--fusion-remarks` has something to say.
    Remark(&'a str),
    Note(&'a str),
    /// For standard output: a line of `--opt-report`, or the IR of `--printIR`.
    Report(&'a str),
    /// The IR after a pass, for standard error.
    Dump(&'a str),
    /// Sent only under `-v`.
    Detail(&'a str),
    /// A step starts, or with `None` ends.
    Step(Option<&'a str>),
}

pub(crate) type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Job {
    /// Empty if the IR comes from a pass manager or another program.
    pub model: PathBuf,
    pub options: Options,
    pub target: Platform,
    pub config: Arc<Config>,
    pub workload: Workload,
    pub listener: Listener,
    /// See [`Self::data_ranges`].
    pub ranges: Arc<OnceLock<Ranges>>,
}

impl Job {
    /// Loads the config, whose `compile_options` come before `settings`.
    pub fn new(model: &Path, settings: &[Setting], listener: Listener) -> Result<Self> {
        let given = apply(settings)?;
        let beside = (!model.as_os_str().is_empty()).then(|| model.with_file_name(DEFAULT_CONFIG));
        let path = given.config_file.clone().or(beside.filter(|path| path.symlink_metadata().is_ok()));
        let config = Arc::new(
            path.as_ref().map(|path| Config::load(path, &given.devices)).transpose()?.unwrap_or_default(),
        );
        let mut job = Self::assemble(model, settings, config, given.config_file.is_some(), listener)?;
        if let Some(path) = &path {
            job.detail(&format!("using the config {}", path.display()));
        }
        job.options.config_file = path;
        Ok(job)
    }

    /// For a config that the caller has loaded. It is trusted, as if `--config-file` had named it.
    pub fn with_config(
        model: &Path,
        settings: &[Setting],
        config: Arc<Config>,
        listener: Listener,
    ) -> Result<Self> {
        Self::assemble(model, settings, config, true, listener)
    }

    fn assemble(
        model: &Path,
        settings: &[Setting],
        config: Arc<Config>,
        is_trusted: bool,
        listener: Listener,
    ) -> Result<Self> {
        let CompileFlags { settings: configured, warnings } = flags_in(&config, is_trusted)?;
        let options = apply(&[&configured, settings].concat())?;
        ensure!(
            options.quant_samples.is_none() || options.scales() == Some(Scales::Vector),
            "--nnpa-quant-samples needs --nnpa-quant-scales=vector"
        );
        // Saved rules name nodes, so they need the flag that made those names.
        let config = match options.naming == apply(&configured)?.naming {
            true => config,
            false => {
                Arc::new(config.saving_flag(format!("{}={}", spelling(NODE_NAMES), options.naming.name())))
            }
        };
        let target = Platform::new(&options, &|warning| listener(Event::Warning(warning)))?;
        let workload = options.workload()?;
        let job =
            Self { model: model.into(), options, target, config, workload, listener, ranges: Arc::default() };
        if job.options.quant_dynamic.is_some_and(|symmetry| !symmetry.weights) {
            job.warn("NNPA needs symmetric weights, so asymWeight turns --nnpa-quant-dynamic off");
        }
        if let Some(report) = job.options.ignored_report {
            job.warn(&no_effect(&format!("opt-report={report}")));
        }
        let prints_ir = job.options.print_ir_after_all || !job.options.print_ir_after.is_empty();
        if job.options.largest_printed_constant.is_some() && !prints_ir {
            job.warn("--mlir-elide-elementsattrs-if-larger without --mlir-print-ir-after has no effect here");
        }
        job.warn_about_config(&warnings)?;
        Ok(job)
    }

    pub fn warn(&self, warning: &str) {
        (self.listener)(Event::Warning(warning));
    }

    pub fn remark(&self, remark: &str) {
        (self.listener)(Event::Remark(remark));
    }

    pub fn report(&self, line: &str) {
        (self.listener)(Event::Report(line));
    }

    pub fn note(&self, note: &str) {
        (self.listener)(Event::Note(note));
    }

    pub fn detail(&self, detail: &str) {
        if self.options.verbose {
            (self.listener)(Event::Detail(detail));
        }
    }

    /// Under `--strict-config`, fails if there are any.
    pub fn warn_about_config(&self, warnings: &[String]) -> Result<()> {
        if self.options.strict_config && !warnings.is_empty() {
            return Err(invalid!("{}\n--strict-config makes this an error", warnings.join("\n")));
        }
        warnings.iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    /// Runs a step under its name, for the progress display and `-v`.
    pub fn step<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = std::time::Instant::now();
        (self.listener)(Event::Step(Some(name)));
        let outcome = work();
        (self.listener)(Event::Step(None));
        self.detail(&format!("{name}: {:.3} s", start.elapsed().as_secs_f64()));
        outcome
    }

    /// Starts an error's message with its file and line, or else with the model's path.
    pub fn locate(&self, error: Error) -> Error {
        let place = error.location.map(|location| location.prefix()).filter(|place| !place.is_empty());
        let file = (!self.model.as_os_str().is_empty()).then(|| format!("{}: ", self.model.display()));
        Error::new(error.fault, place.or(file).unwrap_or_default() + &error.message)
    }

    /// The path of the outputs, without extension.
    pub fn base(&self) -> PathBuf {
        let Some(base) = &self.options.output_base else { return self.model.with_extension("") };
        let given = base.as_os_str().as_bytes();
        if given.ends_with(b"/") {
            return base.join(self.model.file_stem().unwrap_or_default());
        }
        OsStr::from_bytes(given.strip_suffix(self.options.emit.suffix().as_bytes()).unwrap_or(given)).into()
    }

    /// The suffix of the tagged entry points, as in `run_main_graph_TAG`.
    pub fn tag(&self) -> Option<String> {
        let from_base = || {
            let name = self.base().file_name()?.to_string_lossy().to_lowercase();
            Some(name.replace(|character| !is_tag_character(character), "_"))
        };
        self.options.tag.clone().filter(|tag| !tag.is_empty()).or_else(from_base).filter(|tag| tag != "NONE")
    }
}

fn apply(settings: &[Setting]) -> Result<Options> {
    let mut options = Options::default();
    settings.iter().try_for_each(|setting| setting.apply(&mut options))?;
    Ok(options)
}

/// The config's `compile_options`. A config is trusted if the user named it.
fn flags_in(config: &Config, is_trusted: bool) -> Result<CompileFlags> {
    let words: Vec<OsString> = config.compile_options().map(OsString::from).collect();
    let mut all = CompileFlags::default();
    for (position, one) in CompileFlags::read_each(&words) {
        let shown = |message: &str| config.diagnostic_at_option(position, message).to_string();
        let one = one.map_err(|error| invalid!("{}", shown(&error.message)))?;
        for flag in one.settings.iter().map(|setting| setting.flag) {
            ensure!(flag.name != CONFIG_FILE, "{}", shown("one config cannot load another"));
            if flag.needs_trust && !is_trusted {
                let message = format!(
                    "a config that is loaded automatically may not set {}; if you trust it, name it with \
                     --config-file",
                    spelling(flag.name)
                );
                return Err(invalid!("{}", shown(&message)));
            }
        }
        all.settings.extend(one.settings);
        all.warnings.extend(one.warnings.iter().map(|warning| shown(warning)));
    }
    Ok(all)
}
