//! `emit-nvdla-json`: writes the NVDLA sidecar, and leaves the IR as it is.

use std::path::Path;

use clap::ValueEnum;
use itertools::Itertools;

use crate::config::Device;
use crate::error::{Result, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nvdla::{Settings, Sidecar};
use crate::output;

pub(crate) static PASS: PassRecord = PassRecord {
    name: "emit-nvdla-json",
    summary: "Writes the chains of layers that NVDLA can run as JSON",
    options: &[
        PassOption::text("output", "The first chain's file; the others go beside it (standard output)"),
        PassOption::text("form", "described, or compilable for edges and weights too (described)"),
        PassOption::text("nvdla-config", "nv_full, nv_large or nv_small (nv_full)"),
    ],
    run,
    then_pipeline: "",
};

fn run(module: Op, options: &PassOptions) -> Result<()> {
    let settings = Settings { form: choice(options, "form")?, hardware: choice(options, "nvdla-config")? };
    let is_pinned = |op: Op| op.text("device").and_then(|name| Device::from_name(&name)) == Some(Device::Cpu);
    let sidecar = Sidecar::plan(module, settings, &is_pinned)?;
    if let Some(warning) = sidecar.warning() {
        module.location().warning(&warning);
    }
    match options.text("output").filter(|&path| path != "-") {
        Some(path) => sidecar.write(Path::new(path)).map(drop),
        None => sidecar
            .print(&mut std::io::stdout().lock())
            .map_err(|error| output::cannot_write(Path::new("standard output"), &error)),
    }
}

fn choice<T: ValueEnum + Default>(options: &PassOptions, name: &str) -> Result<T> {
    let Some(given) = options.text(name) else { return Ok(T::default()) };
    T::from_str(given, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let choices = values.map(|value| value.get_name().to_owned()).join(", ");
        invalid!("option '{name}' is {given:?}, expected one of {choices}")
    })
}
