//! What `--mtriple`, `--march`, `--mcpu` and `--maccel` mean together.

use super::Options;
use crate::error::Result;
use crate::llvm::{Architecture, Machine, Zdnn};
use crate::nnpa::{Level, is_z_cpu, lacks_nnpa};

#[derive(Clone, Debug)]
pub(crate) struct Platform {
    pub machine: Machine,
    /// `None` if every node runs on the CPU.
    pub level: Option<Level>,
    /// The level, if a flag names it. Otherwise the one that a module records comes before the default.
    pub named_level: Option<Level>,
    /// Whether a flag names the architecture or the CPU.
    pub is_machine_named: bool,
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
        let mut machine = Machine::new(architecture, cpu)?;
        if is_z && options.emulate_nnpa {
            // Such a build must also run where NNPA's conversion instructions are missing, as under QEMU.
            machine.drop_feature("nnp-assist");
        }

        let names = [march, mcpu].into_iter().flatten();
        let z_cpu =
            names.map(|name| if name == "native" { &machine.cpu } else { name }).find(|name| is_z_cpu(name));
        let level = z_cpu.map_or(Some(Level::Z17), Level::from_march).filter(|_| options.use_nnpa);
        if let Some(name) = z_cpu.filter(|_| options.use_nnpa && level.is_none()) {
            warn(&lacks_nnpa(name));
        }
        Ok(Self {
            named_level: z_cpu.and(level),
            is_machine_named: options.mtriple.is_some() || named_architecture.is_some() || cpu.is_some(),
            is_emulated: options.emulate_nnpa || !is_z,
            machine,
            level,
        })
    }

    pub fn zdnn(&self, is_called: bool) -> Zdnn {
        match (is_called, self.is_emulated) {
            (false, _) => Zdnn::Unused,
            (true, true) => Zdnn::Emulator,
            (true, false) => Zdnn::Library,
        }
    }
}
