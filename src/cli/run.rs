//! `stickler run`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use itertools::Itertools;

use super::terminal::{self, printable};
use super::{ModelArgs, profile};
use crate::driver::Job;
use crate::error::Result;
use crate::ffi::{Array, CompiledModel};
use crate::ir::{Element, Number};
use crate::samples::{give_types, read_one_sample};
use crate::{npy, output};

const SHOWN_ELEMENTS: usize = 4;

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.help("A .onnx, .onnxtext, .json or .mlir file, or a compiled library")))]
pub(super) struct Run {
    /// One .npy or .pb file for each input, in the model's order; or one .npz file or folder
    #[arg(long, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,
    /// Where to write output_0.npy, output_1.npy, ...
    #[arg(long, value_name = "DIR", default_value = ".")]
    output_dir: PathBuf,
    /// Make what random nodes draw follow from this number
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the time of each kernel, with the nodes behind it
    #[arg(long)]
    profile: bool,
    /// How many runs --profile takes its medians from
    #[arg(long, value_name = "N", default_value = "5", requires = "profile")]
    repeat: NonZeroUsize,
    #[command(flatten)]
    model: ModelArgs,
}

impl Run {
    pub fn run(self) -> Result<()> {
        // A mistyped name should not have to wait for the compiler.
        for path in &self.input {
            std::fs::metadata(path).map_err(|error| output::cannot_read(path, &error))?;
        }
        let mut model = self.load()?;
        let is_emulated = json(&model.description())["nnpa"]["emulated"] == true;
        if is_emulated {
            terminal::say("note", "NNPA is emulated: its results are modelled, and its speed is not");
        }
        let about_model = |error: crate::error::Error| error.about(self.model.model.display());
        let [takes, gives] = model.signatures();
        let mut inputs = read_one_sample(&self.input, &field_of_each(&takes, "name")).map_err(about_model)?;
        let elements = field_of_each(&takes, "type").iter().map(|name| Element::named(name)).collect_vec();
        give_types(&mut inputs, &elements).map_err(about_model)?;
        self.seed.into_iter().for_each(|seed| model.seed_next_run(seed));
        let outputs = model.run(&inputs).map(|outputs| outputs.to_arrays());
        model.warnings().iter().for_each(|warning| terminal::say("warning", warning));
        self.write(&field_of_each(&gives, "name"), &outputs.map_err(about_model)?)?;
        if self.profile {
            let runs = (0..self.repeat.get()).map(|_| model.profile(&inputs).map_err(about_model));
            terminal::print(&profile::table(&runs.collect::<Result<Vec<_>>>()?))?;
        }
        Ok(())
    }

    fn load(&self) -> Result<CompiledModel> {
        let path = &self.model.model;
        if !CompiledModel::is_library(path) {
            return runnable_here(self.model.job()?)?.compile_and_load();
        }
        if !self.model.flags.0.is_empty() {
            terminal::say("warning", "compile flags have no effect on a library that is already compiled");
        }
        CompiledModel::load(path).map_err(|error| error.about(path.display()))
    }

    fn write(&self, names: &[String], outputs: &[Array]) -> Result<()> {
        let folder = &self.output_dir;
        std::fs::create_dir_all(folder).map_err(|error| output::cannot_write(folder, &error))?;
        for (position, (name, array)) in names.iter().zip(outputs).enumerate() {
            let path = folder.join(format!("output_{position}.npy"));
            npy::write(&path, array)?;
            terminal::print(&printable(&format!("{}: '{name}' {}\n", path.display(), summary(array))))?;
        }
        Ok(())
    }
}

/// A config for IBM Z usually holds `--mtriple`, and should still be of use on a laptop.
fn runnable_here(job: Job) -> Result<Job> {
    let architecture = job.target.machine.architecture;
    if architecture.is_host() {
        return Ok(job);
    }
    job.note(&format!(
        "code for {} cannot run here, so this run is of code for the host",
        architecture.name()
    ));
    let mut job = job.for_host()?;
    job.options.skips_profile = false;
    Ok(job)
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap_or_default()
}

fn field_of_each(signature: &str, field: &str) -> Vec<String> {
    let text = |tensor: &serde_json::Value| tensor[field].as_str().unwrap_or_default().to_owned();
    json(signature).as_array().into_iter().flatten().map(text).collect()
}

/// As in `f32[2, 3] = 0.5, 1, 2, 4, ...`.
fn summary(array: &Array) -> String {
    let Some(element) = Element::from_onnx(array.onnx_type) else { return format!("{:?}", array.shape) };
    let show = |number| match number {
        Number::Float(value) => format!("{:?}", value as f32),
        Number::Int(value) => value.to_string(),
    };
    let texts = array.texts().into_iter().flatten().map(|text| format!("{:?}", text.to_string_lossy()));
    let mut elements = texts.chain(npy::numbers(array).map(show));
    let shown = elements.by_ref().take(SHOWN_ELEMENTS).join(", ");
    format!("{element}{:?} = {shown}{}", array.shape, if elements.next().is_some() { ", ..." } else { "" })
}
