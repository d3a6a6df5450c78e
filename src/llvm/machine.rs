//! The machine that code is generated for.

use std::sync::Once;

use inkwell::OptimizationLevel;
use inkwell::module::Module;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine, TargetTriple};
use itertools::Itertools;

use crate::error::{Result, bug, invalid, unsupported};
use crate::ffi::{enabled_features, known_cpus};
use crate::suggest::nearest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Architecture {
    X86_64,
    Aarch64,
    S390x,
}

impl Architecture {
    pub const ALL: [Self; 3] = [Self::X86_64, Self::Aarch64, Self::S390x];

    pub fn host() -> Result<Self> {
        Self::of_triple(std::env::consts::ARCH)
    }

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "x86_64" | "x86-64" | "amd64" => Some(Self::X86_64),
            "aarch64" | "arm64" => Some(Self::Aarch64),
            "s390x" | "systemz" => Some(Self::S390x),
            _ => None,
        }
    }

    pub fn of_triple(triple: &str) -> Result<Self> {
        const LINUX: [&str; 7] = ["linux", "gnu", "loz", "unknown", "pc", "ibm", "redhat"];
        let mut parts = triple.split('-');
        let architecture = parts.next().and_then(Self::named);
        let is_linux = triple.ends_with("-linux") || parts.all(|part| LINUX.contains(&part));
        architecture.filter(|_| is_linux).ok_or_else(|| {
            unsupported!("the target '{triple}' is not supported, expected Linux with glibc on x86_64, aarch64 or s390x")
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Aarch64 => "aarch64",
            Self::S390x => "s390x",
        }
    }

    pub fn is_host(self) -> bool {
        self.name() == std::env::consts::ARCH
    }

    pub fn is_big_endian(self) -> bool {
        self == Self::S390x
    }

    pub fn triple(self) -> String {
        format!("{}-unknown-linux-gnu", self.name())
    }

    /// The CPU when cross-compiling. z14 is the first with vectors of f32.
    fn default_cpu(self) -> &'static str {
        match self {
            Self::X86_64 => "x86-64",
            Self::Aarch64 => "generic",
            Self::S390x => "z14",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub architecture: Architecture,
    pub cpu: String,
    /// Changes to the CPU's usual features, as LLVM spells them.
    adjustments: String,
}

impl Machine {
    /// With no `cpu`, this is the host's own if the architecture is.
    pub fn new(architecture: Architecture, cpu: Option<&str>) -> Result<Self> {
        let baseline = Self { architecture, cpu: String::new(), adjustments: String::new() };
        match cpu {
            None | Some("native") if architecture.is_host() => Ok(Self {
                architecture,
                cpu: TargetMachine::get_host_cpu_name().to_string(),
                adjustments: TargetMachine::get_host_cpu_features().to_string(),
            }),
            None => Ok(Self { cpu: architecture.default_cpu().into(), ..baseline }),
            Some(cpu) => {
                let known = known_cpus(&baseline.target_machine(false)?);
                if !known.iter().any(|name| name == cpu) {
                    let hint = nearest(cpu, known.iter().map(String::as_str).chain(["z17", "z16"]))
                        .map_or_else(
                            || "is --mtriple missing?".into(),
                            |near| format!("did you mean '{near}'?"),
                        );
                    return Err(invalid!("'{cpu}' is not a CPU of {}; {hint}", architecture.name()));
                }
                let machine = Self { cpu: cpu.into(), ..baseline };
                // LLVM would abort.
                if architecture == Architecture::X86_64 && !machine.features()?.split(',').contains("+64bit")
                {
                    return Err(unsupported!("'{cpu}' is a 32-bit CPU, expected a 64-bit one"));
                }
                Ok(machine)
            }
        }
    }

    /// The default CPU of the architecture, with `features` added.
    pub fn with_features(architecture: Architecture, features: &str) -> Self {
        Self { architecture, cpu: architecture.default_cpu().into(), adjustments: features.into() }
    }

    pub fn drop_feature(&mut self, name: &str) {
        let separator = if self.adjustments.is_empty() { "" } else { "," };
        self.adjustments += &format!("{separator}-{name}");
    }

    /// Every feature that the code may use, as in `+avx,+avx2`.
    pub fn features(&self) -> Result<String> {
        Ok(enabled_features(&self.target_machine(false)?).iter().map(|name| format!("+{name}")).join(","))
    }

    /// The oldest CPU of the architecture.
    pub(super) fn baseline(&self) -> Self {
        Self { architecture: self.architecture, cpu: String::new(), adjustments: String::new() }
    }

    pub(super) fn describe_in(&self, module: &Module<'_>) -> Result<()> {
        let machine = self.target_machine(false)?;
        module.set_triple(&machine.get_triple());
        module.set_data_layout(&machine.get_target_data().get_data_layout());
        Ok(())
    }

    pub(super) fn target_machine(&self, optimize: bool) -> Result<TargetMachine> {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            let everything = InitializationConfig::default();
            Target::initialize_x86(&everything);
            Target::initialize_aarch64(&everything);
            Target::initialize_system_z(&everything);
        });
        let triple = TargetTriple::create(&self.architecture.triple());
        let level = if optimize { OptimizationLevel::Aggressive } else { OptimizationLevel::None };
        Target::from_triple(&triple)
            .map_err(|error| bug!("{}", error.to_string()))?
            .create_target_machine(
                &triple,
                &self.cpu,
                &self.adjustments,
                level,
                RelocMode::PIC,
                CodeModel::Default,
            )
            .ok_or_else(|| bug!("LLVM has no code generator for {}", self.architecture.name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has(architecture: Architecture, cpu: &str, feature: &str) -> bool {
        Machine::new(architecture, Some(cpu)).unwrap().features().unwrap().split(',').contains(feature)
    }

    #[test]
    fn features_include_implied_ones() {
        assert!(has(Architecture::X86_64, "x86-64-v3", "+avx2"));
        assert!(has(Architecture::X86_64, "x86-64-v3", "+sse4.1"));
        assert!(!has(Architecture::X86_64, "x86-64-v3", "+avx512f"));
        assert!(has(Architecture::S390x, "z16", "+vector"));
        assert!(has(Architecture::Aarch64, "neoverse-n1", "+neon"));
    }

    #[test]
    fn triples_are_read_in_their_usual_spellings() {
        for triple in ["s390x-ibm-loz", "s390x-linux-gnu", "s390x-unknown-linux-gnu", "s390x-suse-linux"] {
            assert_eq!(Architecture::of_triple(triple).unwrap(), Architecture::S390x);
        }
        for triple in ["s390x-ibm-zos", "riscv64-linux-gnu", "x86_64-linux-musl", "arm64-apple-darwin", ""] {
            assert!(Architecture::of_triple(triple).is_err(), "{triple}");
        }
    }
}
