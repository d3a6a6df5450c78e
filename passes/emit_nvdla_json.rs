//! `emit-nvdla-json`: writes the NVDLA sidecar, and leaves the IR as it is.

use std::path::Path;

use super::placement::{Device, marked_device};
use crate::error::Result;
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nvdla::{Settings, Sidecar, choice};
use crate::ops::Shapes;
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
};

fn run(module: Op, options: &PassOptions) -> Result<()> {
    let given = |name| options.text(name).unwrap_or_default();
    let settings = Settings {
        form: choice(given("form")).map_err(|error| error.about("form"))?,
        hardware: choice(given("nvdla-config")).map_err(|error| error.about("nvdla-config"))?,
    };
    let is_pinned = |op: Op| marked_device(op).is_ok_and(|device| device == Some(Device::Cpu));
    let sidecar = Sidecar::plan(module, &Shapes::infer(module)?, settings, &is_pinned)?;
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
