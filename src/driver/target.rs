//! What `--mtriple`, `--march`, `--mcpu` and `--maccel` mean together.

use super::Options;
use crate::error::Result;
use crate::llvm::{Architecture, Machine, Zdnn};
use crate::nnpa::Level;

#[derive(Clone, Debug)]
pub(crate) struct Platform {
    pub machine: Machine,
    /// `None` if every node runs on the CPU.
    pub level: Option<Level>,
    pub is_emulated: bool,
}

impl Platform {
    pub fn new(options: &Options, warn: &dyn Fn(&str)) -> Result<Self> {
        let (march, mcpu) = (options.march.as_deref(), options.mcpu.as_deref());
        // onnx-mlir's --march can name a whole architecture.
        let named_architecture = march.and_then(Architecture::named);
        let architecture = match (&options.mtriple, named_architecture) {
            (Some(triple), _) => Architecture::of_triple(triple)?,
            (None, Some(architecture)) => architecture,
            (None, None) => Architecture::host()?,
        };
        let is_z = architecture == Architecture::S390x;
        let march = march.filter(|&name| named_architecture.is_none() || name == "x86-64");
        let cpu = [mcpu, march].into_iter().flatten().find(|name| is_z || !is_z_cpu(name));
        let machine = Machine::new(architecture, cpu)?;

        let names = [march, mcpu].into_iter().flatten();
        let z_cpu =
            names.map(|name| if name == "native" { &machine.cpu } else { name }).find(|name| is_z_cpu(name));
        let level = z_cpu.map_or(Some(Level::Z17), Level::from_march).filter(|_| options.use_nnpa);
        if let Some(name) = z_cpu.filter(|_| options.use_nnpa && level.is_none()) {
            warn(&format!(
                "{name} has no NNPA, so every node runs on the CPU; use --march=z16 or --march=z17"
            ));
        }
        Ok(Self { machine, level, is_emulated: options.emulate_nnpa || !is_z })
    }

    pub fn zdnn(&self, is_called: bool) -> Zdnn {
        match (is_called, self.is_emulated) {
            (false, _) => Zdnn::Unused,
            (true, true) => Zdnn::Emulator,
            (true, false) => Zdnn::Library,
        }
    }
}

fn is_z_cpu(name: &str) -> bool {
    const NAMES: &str =
        "z10 z196 zEC12 z13 z14 z15 z16 z17 arch8 arch9 arch10 arch11 arch12 arch13 arch14 arch15";
    NAMES.split(' ').any(|known| known == name)
}
