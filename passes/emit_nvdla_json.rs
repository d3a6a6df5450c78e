//! `emit-nvdla-json`: writes the NVDLA sidecar, and leaves the IR as it is.

use std::path::Path;

use super::placement::{Nvdla, marked_device, sidecar_exclusion};
use crate::error::{Result, ensure};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nvdla::{Settings, Sidecar, choice};
use crate::offload::has_numbered_partitions;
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
    let form = choice(given("form")).map_err(|error| error.about("form"))?;
    let hardware = choice(given("nvdla-config")).map_err(|error| error.about("nvdla-config"))?;
    let shapes = Shapes::infer(module)?;
    let sidecar = match Nvdla::recorded(module)? {
        Some(Nvdla(recorded)) => {
            let agrees = given("nvdla-config").is_empty() || hardware == recorded;
            ensure!(agrees, "nvdla-config is {hardware}, but the module is placed for {recorded}");
            ensure!(!has_numbered_partitions(module), "run it before partition-by-device");
            Sidecar::plan(
                module,
                &shapes,
                Settings { form, hardware: recorded, is_device: true },
                &Nvdla::unless_marked,
            )?
        }
        None => {
            let exclusion = |op: Op| marked_device(op).ok()?.and_then(sidecar_exclusion);
            Sidecar::plan(module, &shapes, Settings { form, hardware, is_device: false }, &exclusion)?
        }
    };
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
