//! The programs of the machine: its C compilers, and its JDK.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use itertools::Itertools;

use crate::error::{Result, ensure, invalid};
use crate::llvm::Architecture;
use crate::output::{Scratch, describe};

const JAVAC: &str = "javac";

/// Runs commands in the scratch folder, on names of our own, so that no user's path reaches the output.
pub(super) struct System<'a> {
    pub architecture: Architecture,
    pub scratch: &'a Scratch,
    pub jobs: usize,
    /// Is called with each command line before it runs.
    pub log: &'a (dyn Fn(&str) + Sync),
}

impl System<'_> {
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let (mut command, folder) = (Command::new(program), self.scratch.path());
        command.current_dir(folder).env("TMPDIR", folder).env("LC_ALL", "C").stdin(Stdio::null());
        command
    }

    pub fn compiler(&self) -> Command {
        let cross = format!("{}-linux-gnu-gcc", self.architecture.name());
        self.command(if self.architecture.is_host() { "cc" } else { &cross })
    }

    pub fn javac(&self) -> Command {
        let home = std::env::var_os("JAVA_HOME").and_then(|home| std::path::absolute(home).ok());
        let in_home = home.map(|home| home.join("bin").join(JAVAC)).filter(|program| program.exists());
        self.command(in_home.unwrap_or(JAVAC.into()))
    }

    /// The folders of `jni.h`, which is the same for every target.
    pub fn jni_headers(&self) -> Result<[PathBuf; 2]> {
        let settings = self.run(self.javac().args(["-J-XshowSettings:properties", "-version"]))?.stderr;
        let settings = String::from_utf8_lossy(&settings);
        let home = settings.lines().find_map(|line| line.trim_start().strip_prefix("java.home = "));
        let include =
            Path::new(home.ok_or_else(|| invalid!("{JAVAC} does not say where its JDK is"))?).join("include");
        Ok([include.join("linux"), include])
    }

    /// Where the C compiler has a library or an object of the target's.
    pub fn find_file(&self, name: &str) -> Result<PathBuf> {
        let printed = self.run(self.compiler().arg(format!("-print-file-name={name}")))?.stdout;
        let path = Path::new(OsStr::from_bytes(printed.trim_ascii_end()));
        ensure!(
            path.is_absolute(),
            "cannot find {name} for {}; install {}",
            self.architecture.name(),
            self.libc_package()
        );
        Ok(path.into())
    }

    fn libc_package(&self) -> &'static str {
        match self.architecture {
            architecture if architecture.is_host() => "libc6-dev",
            Architecture::X86_64 => "libc6-dev-amd64-cross",
            Architecture::Aarch64 => "libc6-dev-arm64-cross",
            Architecture::S390x => "libc6-dev-s390x-cross",
        }
    }

    pub fn run(&self, command: &mut Command) -> Result<Output> {
        let program = command.get_program().to_string_lossy().into_owned();
        (self.log)(&format!("{program} {}", command.get_args().map(|word| word.to_string_lossy()).join(" ")));
        let outcome = command.output().map_err(|error| match (error.kind(), package_of(&program)) {
            (ErrorKind::NotFound, Some(package)) => invalid!("cannot find {program}; install {package}"),
            _ => invalid!("cannot run {program}: {}", describe(&error)),
        })?;
        let complaint = String::from_utf8_lossy(&outcome.stderr);
        let lacks_zdnn = ["cannot find -lzdnn", "unable to find library -lzdnn"]
            .iter()
            .any(|words| complaint.contains(words));
        match outcome.status.success() {
            true => Ok(outcome),
            false if lacks_zdnn => Err(invalid!(
                "cannot find libzdnn; name its folder with -L, or use the emulator with --nnpa-emulate"
            )),
            false => Err(invalid!("{program} failed:\n{}", complaint.trim_end())),
        }
    }
}

/// By Debian's names.
fn package_of(program: &str) -> Option<String> {
    match program {
        "cc" => Some("gcc".into()),
        JAVAC => Some("default-jdk-headless".into()),
        _ => program.strip_suffix("-gcc").map(|triple| format!("gcc-{}", triple.replace('_', "-"))),
    }
}
