//! The C runtime, in the parts that a model links.

use std::path::Path;

use itertools::Itertools;

use super::Zdnn;
use super::system::System;
use crate::error::Result;
use crate::llvm::{Architecture, map_in_parallel};
use crate::output;

const HOST_RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libstickler_runtime.a"));
const HOST_NNPA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libstickler_nnpa.a"));
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime_sources.rs"));

const JNI_SOURCE: (&str, &str) = ("jni.c", include_str!("../../../java/jni.c"));

/// What IBM Z's CPUs have gained, in order, and the flag that uses it. The loops need nothing that came after
/// z14, which is also the last CPU that older compilers know.
const Z_STEPS: [(&str, &str); 3] = [
    ("+vector", "-march=z13"),
    ("+vector-enhancements-1", "-march=z14"),
    ("+nnp-assist", "-DSTICKLER_NNP_ASSIST"),
];

/// Sources that are compiled with the same flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// Built for the oldest CPU, so that it can tell one what it lacks.
    Core,
    /// Built for the model's CPU, which has the first `z_steps` of [`Z_STEPS`]. Even with libzdnn it holds the
    /// emulator, which is the CPU path for tensors past NNPA's limits.
    Nnpa {
        z_steps: usize,
        calls_libzdnn: bool,
    },
    Jni,
}

impl Part {
    /// `features` are those of the model's code, as in `+vector,+nnp-assist`.
    pub fn for_nnpa(zdnn: Zdnn, features: &str) -> Option<Self> {
        let z_steps = Z_STEPS.iter().take_while(|(feature, _)| features.split(',').contains(feature)).count();
        (zdnn != Zdnn::Unused).then_some(Self::Nnpa { z_steps, calls_libzdnn: zdnn == Zdnn::Library })
    }

    /// Every part that a model for `architecture` can need.
    pub fn all(architecture: Architecture) -> Vec<Self> {
        let nnpa = match architecture {
            Architecture::S390x => (0..=Z_STEPS.len()).cartesian_product([false, true]).collect(),
            Architecture::X86_64 | Architecture::Aarch64 => vec![(0, false)],
        };
        let nnpa = nnpa.into_iter().map(|(z_steps, calls_libzdnn)| Self::Nnpa { z_steps, calls_libzdnn });
        [Self::Core, Self::Jni].into_iter().chain(nnpa).collect()
    }

    /// The archive that was built with the compiler, which saves a second on each link for the host.
    pub fn archive(self, architecture: Architecture) -> Option<&'static [u8]> {
        match self {
            Self::Core if architecture.is_host() => Some(HOST_RUNTIME),
            Self::Nnpa { z_steps: 0, calls_libzdnn: false } if architecture.is_host() => Some(HOST_NNPA),
            _ => None,
        }
    }

    /// Where its objects go.
    pub fn name(self) -> String {
        match self {
            Self::Core => "core".into(),
            Self::Nnpa { z_steps, calls_libzdnn: false } => format!("emulator{z_steps}"),
            Self::Nnpa { z_steps, calls_libzdnn: true } => format!("libzdnn{z_steps}"),
            Self::Jni => "jni".into(),
        }
    }

    pub fn objects(self) -> impl Iterator<Item = String> {
        self.sources().into_iter().map(move |source| self.object_of(source))
    }

    fn compile_source(self, source: &str, system: &System<'_>) -> Result<()> {
        let object = self.object_of(source);
        // The compiler makes no folders.
        system.scratch.write(&object, "")?;
        let mut command = system.compiler();
        command.args(["-std=c11", "-O2", "-fPIC", "-fvisibility=hidden", "-ffunction-sections"]);
        command.args(self.flags(source));
        if self == Self::Jni {
            for folder in system.jni_headers()? {
                command.arg("-I").arg(folder);
            }
        }
        system.run(command.args(["-c", source, "-o", &object])).map(drop)
    }

    fn flags(self, source: &str) -> Vec<&'static str> {
        match self {
            Self::Core => Vec::new(),
            Self::Jni => vec!["-Iinclude"],
            Self::Nnpa { z_steps, calls_libzdnn } => {
                let cpu = Z_STEPS[..z_steps].iter().map(|(_, flag)| *flag);
                // GCC vectorises the conversions only at -O3. On the emulator too, that would add seconds.
                let vectorised = (z_steps > 0 && source.starts_with("nnpa/")).then_some("-O3");
                cpu.chain(calls_libzdnn.then_some("-DSTICKLER_LIBZDNN")).chain(vectorised).collect()
            }
        }
    }

    fn sources(self) -> Vec<&'static str> {
        let in_runtime = SOURCES.iter().map(|(name, _)| *name).filter(|name| name.ends_with(".c"));
        let (nnpa, core) =
            in_runtime.partition(|name| name.starts_with("nnpa/") || name.starts_with("emulator/"));
        match self {
            Self::Core => core,
            Self::Nnpa { .. } => nnpa,
            Self::Jni => vec![JNI_SOURCE.0],
        }
    }

    fn object_of(self, source: &str) -> String {
        format!("{}/{source}.o", self.name())
    }
}

/// Writes the [objects](Part::objects) of the parts that have no archive to the system's scratch folder.
pub(super) fn compile(parts: &[Part], system: &System<'_>) -> Result<()> {
    let lacking = parts.iter().copied().filter(|part| part.archive(system.architecture).is_none());
    let sources =
        lacking.flat_map(|part| part.sources().into_iter().map(move |source| (part, source))).collect_vec();
    if sources.is_empty() {
        return Ok(());
    }
    SOURCES.iter().chain([&JNI_SOURCE]).try_for_each(|(name, text)| system.scratch.write(name, text))?;
    map_in_parallel(&sources, system.jobs, |(part, source)| part.compile_source(source, system)).map(drop)
}

/// Writes the runtime's C sources and headers under `folder`.
pub(crate) fn write_runtime(folder: &Path) -> Result<()> {
    SOURCES.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        output::create_folder_of(&path)?;
        output::write(&path, text)
    })
}
