//! A toolchain for machines that have none: LLVM's linker, and all that a link would otherwise get from
//! the C compilers and the JDK, made in advance for every target.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::runtime::{self, Part};
use super::system::System;
use super::{glibc, jar};
use crate::error::Result;
use crate::llvm::Architecture;
use crate::output::{self, Scratch, cannot_read, cannot_write};

/// Relative to the program. Whoever packs a bundle adds [`LINKER`].
const PLACE: &str = "../lib/stickler/toolchain";
const LINKER: &str = "ld.lld";

/// What a C compiler links before and after a library's own objects.
const PROLOGUE: [&str; 2] = ["crti.o", "crtbeginS.o"];
const EPILOGUE: [&str; 2] = ["crtendS.o", "crtn.o"];
const ARCHIVES: [&str; 2] = ["libgcc.a", "libc_nonshared.a"];

pub(super) struct Bundle(PathBuf);

impl Bundle {
    pub fn beside_program() -> Option<Self> {
        std::env::current_exe().ok()?.with_file_name(PLACE).canonicalize().ok().map(Self)
    }

    /// It holds what the scratch folder would, under the same names.
    pub fn folder(&self, architecture: Architecture) -> PathBuf {
        self.0.join(architecture.name())
    }

    pub fn linker(&self, system: &System<'_>) -> Command {
        let mut command = system.command(self.0.join(LINKER));
        command.arg(format!("--threads={}", system.jobs));
        command
    }

    /// Adds what a C compiler would around the library's own `words`.
    pub fn link_shared(&self, system: &System<'_>, command: &mut Command, words: Vec<OsString>) {
        let (architecture, folder) = (system.architecture, self.folder(system.architecture));
        command.args(["--eh-frame-hdr", "--hash-style=gnu", "--as-needed"]);
        command.args((architecture == Architecture::Aarch64).then_some("--fix-cortex-a53-843419"));
        command.args(PROLOGUE.map(|name| folder.join(name))).args(words);
        command.arg("-L").arg(&folder);
        for usual in usual_library_folders(architecture) {
            command.arg("-L").arg(usual);
        }
        command.args(["-lgcc", "-lc"]).args(EPILOGUE.map(|name| folder.join(name)));
    }
}

/// Where `-l` finds an installed library, such as libzdnn.
fn usual_library_folders(architecture: Architecture) -> Vec<PathBuf> {
    let triple = format!("{}-linux-gnu", architecture.name());
    let mut folders: Vec<PathBuf> =
        vec![format!("/usr/{triple}/lib").into(), format!("/usr/lib/{triple}").into()];
    if architecture.is_host() {
        folders.splice(..0, std::env::var_os("LIBRARY_PATH").iter().flat_map(std::env::split_paths));
        folders.extend(["/usr/local/lib64", "/usr/local/lib", "/usr/lib64", "/usr/lib"].map(PathBuf::from));
    }
    folders
}

/// Writes all of a bundle but its linker.
pub(crate) fn write_bundle(folder: &Path, jobs: usize) -> Result<()> {
    for architecture in Architecture::ALL {
        let (scratch, folder) = (Scratch::new()?, folder.join(architecture.name()));
        let system = System { architecture, scratch: &scratch, jobs, log: &|_| () };
        let keep = |name: &str| copy(&scratch.path().join(name), &folder.join(name));
        let parts = Part::all(architecture);
        runtime::compile(&parts, &system)?;
        for part in parts.into_iter().filter(|part| part.archive(architecture).is_none()) {
            keep(&part.name())?;
        }
        glibc::write_stubs(&system)?;
        keep(glibc::FOLDER)?;
        jar::compile_classes(&system)?;
        keep(jar::CLASSES)?;
        for name in [PROLOGUE, EPILOGUE, ARCHIVES].as_flattened() {
            copy(&system.find_file(name)?, &folder.join(name))?;
        }
    }
    Ok(())
}

/// Copies a file, or a folder with all in it.
fn copy(source: &Path, target: &Path) -> Result<()> {
    if source.is_file() {
        output::create_folder_of(target)?;
        return fs::copy(source, target).map(drop).map_err(|error| cannot_write(target, &error));
    }
    for entry in fs::read_dir(source).map_err(|error| cannot_read(source, &error))? {
        let entry = entry.map_err(|error| cannot_read(source, &error))?;
        copy(&entry.path(), &target.join(entry.file_name()))?;
    }
    Ok(())
}
