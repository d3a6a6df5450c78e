//! Links generated code with the runtime, through the system's C compiler.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;

use super::{Architecture, map_in_parallel, weights};
use crate::error::{Result, invalid};
use crate::output::{self, Scratch};

const HOST_RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libstickler_runtime.a"));
const HOST_NNPA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libstickler_nnpa.a"));
const RUNTIME_SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime_sources.rs"));

const EXPORTS: &str = "{ global: run_main_graph*; om[A-Z]*; stickler[A-Z]*; local: *; };\n";

/// Where calls to zDNN go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zdnn {
    Unused,
    Emulator,
    Library,
}

pub(crate) struct LinkOptions<'a> {
    pub architecture: Architecture,
    /// Those of the model's code, as in `+vector,+nnp-assist`.
    pub features: &'a str,
    pub zdnn: Zdnn,
    pub library_folders: &'a [PathBuf],
    pub libraries: &'a [String],
    pub jobs: usize,
    /// Is called with each command line before it runs.
    pub log: &'a (dyn Fn(&str) + Sync),
}

/// Writes the runtime's C sources and headers under `folder`.
pub(crate) fn write_runtime(folder: &Path) -> Result<()> {
    RUNTIME_SOURCES.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|error| output::cannot_write(parent, &error))?;
        output::write(&path, text)
    })
}

/// Generated code and weights. Commands run in their folder, on names of our own, so no user's
/// path reaches assembly or the output.
pub(crate) struct Objects {
    pub(super) scratch: Scratch,
    pub(super) files: Vec<String>,
}

impl Objects {
    pub fn link_library(&self, path: &Path, options: &LinkOptions<'_>) -> Result<()> {
        // Code, data and the GOT stay within reach of each other, however large the weights are.
        let layout = format!(
            "SECTIONS {{ . = ALIGN(CONSTANT(MAXPAGESIZE)); .weights : {{ *({}) }} }} INSERT AFTER .bss;\n",
            weights::SECTION
        );
        self.scratch.write("layout.ld", layout)?;
        self.scratch.write("exports.map", EXPORTS)?;
        let mut flags: Vec<OsString> = [
            "-shared",
            "-Wl,-T,layout.ld,--version-script=exports.map",
            "-Wl,--gc-sections,--no-relax,--build-id=none,-Bsymbolic,-z,defs",
        ]
        .map(OsString::from)
        .into();
        for folder in options.library_folders {
            let folder = std::path::absolute(folder).map_err(|error| output::cannot_read(folder, &error))?;
            flags.extend(["-L".into(), folder.into()]);
        }
        let libraries = options.libraries.iter().map(String::as_str);
        let libraries =
            libraries.chain((options.zdnn == Zdnn::Library).then_some("zdnn")).chain(["m", "pthread"]);
        flags.extend(libraries.map(|name| format!("-l{name}").into()));
        self.link(path, flags, options)
    }

    /// One relocatable object, with the runtime in it.
    pub fn link_object(&self, path: &Path, options: &LinkOptions<'_>) -> Result<()> {
        // On x86-64 the read-only weights would be the executable's last section, and a static glibc
        // starts its heap in the rest of the last page. The linker puts .ldata after the weights, so
        // adding that section makes the last page writable.
        let writable_end =
            ".section .note.GNU-stack,\"\",%progbits\n.section .ldata,\"aw\",%progbits\n.byte 0\n";
        self.scratch.write("end.s", writable_end)?;
        self.link(path, ["-r", "-nostdlib", "end.s"].map(OsString::from).into(), options)
    }

    fn link(&self, path: &Path, flags: Vec<OsString>, options: &LinkOptions<'_>) -> Result<()> {
        output::create(path, |staged| {
            let runtime = self.runtime(options)?;
            let mut command = self.compiler(options.architecture);
            command.args(&self.files).args(runtime).args(flags).arg("-o").arg(staged);
            run(&mut command, options).map_err(|error| error.about(path.display()))
        })
    }

    /// The linker's arguments for the runtime.
    fn runtime(&self, options: &LinkOptions<'_>) -> Result<Vec<String>> {
        let nnpa_flags = nnpa_flags(options);
        if options.architecture.is_host() && options.zdnn != Zdnn::Library && nnpa_flags.is_empty() {
            self.scratch.write("runtime.a", HOST_RUNTIME)?;
            self.scratch.write("nnpa.a", HOST_NNPA)?;
            // Clients may call any of the runtime, but only the model calls the NNPA code.
            return Ok(["-Wl,--whole-archive", "runtime.a", "-Wl,--no-whole-archive", "nnpa.a"]
                .map(String::from)
                .into());
        }
        RUNTIME_SOURCES.iter().try_for_each(|(name, text)| self.scratch.write(name, text))?;
        // Even with libzdnn, the emulator is the CPU path for tensors past NNPA's limits.
        let is_for_nnpa = |name: &str| matches!(name.split_once('/'), Some(("nnpa" | "emulator", _)));
        let is_needed = |name: &&str| !is_for_nnpa(name) || options.zdnn != Zdnn::Unused;
        let names = RUNTIME_SOURCES.iter().map(|source| source.0);
        let sources: Vec<_> = names.filter(|name| name.ends_with(".c")).filter(is_needed).collect();
        map_in_parallel(&sources, options.jobs, |source| {
            let object = format!("{source}.o");
            let mut command = self.compiler(options.architecture);
            command.args(["-std=c11", "-O2", "-fPIC", "-fvisibility=hidden", "-ffunction-sections"]);
            command.args((options.zdnn == Zdnn::Library).then_some("-DSTICKLER_LIBZDNN"));
            command.args(nnpa_flags.iter().filter(|_| is_for_nnpa(source)));
            // GCC vectorises the conversions only at -O3. On the emulator too, that would add seconds to each build.
            command.args((!nnpa_flags.is_empty() && source.starts_with("nnpa/")).then_some("-O3"));
            run(command.args(["-c", source, "-o", &object]), options)?;
            Ok(object)
        })
    }

    fn compiler(&self, architecture: Architecture) -> Command {
        let cross = format!("{}-linux-gnu-gcc", architecture.name());
        let mut command = Command::new(if architecture.is_host() { "cc" } else { &cross });
        let folder = self.scratch.path();
        command.current_dir(folder).env("TMPDIR", folder).env("LC_ALL", "C").stdin(Stdio::null());
        command
    }
}

/// On IBM Z, the NNPA code is built for the model's CPU. The rest of the runtime is not, so that it can tell an
/// older one what it lacks.
fn nnpa_flags(options: &LinkOptions<'_>) -> Vec<&'static str> {
    // The loops need nothing that came after z14, which is also the last CPU that older compilers know.
    const BY_FEATURE: [(&str, &[&str]); 3] = [
        ("+vector", &["-march=z13"]),
        ("+vector-enhancements-1", &["-march=z14"]),
        ("+nnp-assist", &["-DSTICKLER_NNP_ASSIST"]),
    ];
    let has = |feature| options.zdnn != Zdnn::Unused && options.features.split(',').contains(&feature);
    BY_FEATURE.iter().filter(|(feature, _)| has(*feature)).flat_map(|(_, flags)| *flags).copied().collect()
}

fn run(command: &mut Command, options: &LinkOptions<'_>) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    (options.log)(&format!("{program} {}", command.get_args().map(|word| word.to_string_lossy()).join(" ")));
    let outcome = command.output().map_err(|error| match (error.kind(), program.strip_suffix("-gcc")) {
        (ErrorKind::NotFound, None) => invalid!("cannot find {program}; install gcc"),
        (ErrorKind::NotFound, Some(triple)) => {
            invalid!("cannot find {program}; install gcc-{}", triple.replace('_', "-"))
        }
        _ => invalid!("cannot run {program}: {}", output::describe(&error)),
    })?;
    let complaint = String::from_utf8_lossy(&outcome.stderr);
    match outcome.status.success() {
        true => Ok(()),
        false if complaint.contains("cannot find -lzdnn") => Err(invalid!(
            "cannot find libzdnn; name its folder with -L, or use the emulator with --nnpa-emulate"
        )),
        false => Err(invalid!("{program} failed:\n{}", complaint.trim_end())),
    }
}
