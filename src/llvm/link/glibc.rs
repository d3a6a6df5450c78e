//! Stubs of glibc 2.28, the version of RHEL 8, so that a model runs there whichever glibc links it.
//!
//! A linker binds each symbol to its newest version. glibc keeps the older ones too, so the stubs are made
//! from the installed libraries, with each symbol at the version that 2.28 had.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use object::Endianness;
use object::elf::{SHT_DYNSYM, STT_OBJECT};
use object::read::elf::{FileHeader, Sym};

use super::system::System;
use crate::error::{Result, invalid};
use crate::llvm::Architecture;
use crate::llvm::elf::{Export, write_stub};
use crate::output::cannot_read;

pub(super) const FOLDER: &str = "glibc";

const OLDEST_SUPPORTED: Version = [2, 28, 0];

const LIBC: &str = "libc.so.6";
const LIBM: &str = "libm.so.6";

/// The libraries that glibc has merged into libc since 2.28, and how their symbols start. The loader of 2.28
/// refuses a symbol that is ascribed to the wrong library.
const MERGED: [(&str, &[&str]); 3] = [
    ("libpthread.so.0", &["pthread_", "__pthread_", "sem_", "thrd_", "mtx_", "cnd_", "tss_", "call_once"]),
    ("libdl.so.2", &["dl"]),
    ("librt.so.1", &["aio_", "lio_", "mq_", "shm_", "timer_"]),
];

type Version = [u32; 3];

/// One version of a symbol.
struct Definition {
    export: Export,
    version: Version,
    /// The others are there only for programs that were linked earlier.
    is_default: bool,
}

/// Writes the stubs to [`FOLDER`], under the names that `-lc` and `-lm` look for.
pub(super) fn write_stubs(system: &System<'_>) -> Result<()> {
    let loader = loader(system.architecture);
    let extras = MERGED.map(|(library, _)| library).into_iter().chain([loader]).collect_vec();
    let mut stubs: BTreeMap<&str, Vec<Export>> = BTreeMap::new();
    for library in [LIBC, LIBM].iter().chain(&extras) {
        stubs.entry(library).or_default();
        for (_, versions) in read_definitions(&system.find_file(library)?)? {
            if let Some((home, export)) = as_of_oldest(library, versions) {
                stubs.entry(home).or_default().push(export);
            }
        }
    }
    let scratch = system.scratch;
    let libc = format!("GROUP({LIBC} libc_nonshared.a AS_NEEDED({}))\n", extras.join(" "));
    scratch.write(&format!("{FOLDER}/libc.so"), libc)?;
    for (soname, exports) in stubs {
        write_stub(&scratch.path().join(FOLDER).join(soname), system.architecture, soname, &exports)?;
        if let Some((name, _)) = soname.split_once(".so").filter(|_| ![LIBC, loader].contains(&soname)) {
            scratch.write(&format!("{FOLDER}/{name}.so"), format!("INPUT({soname})\n"))?;
        }
    }
    Ok(())
}

fn loader(architecture: Architecture) -> &'static str {
    match architecture {
        Architecture::X86_64 => "ld-linux-x86-64.so.2",
        Architecture::Aarch64 => "ld-linux-aarch64.so.1",
        Architecture::S390x => "ld64.so.1",
    }
}

/// The library and the version that a symbol of `library` had in 2.28. One that 2.28 lacks stays as it is,
/// since a library of the user's may need it.
fn as_of_oldest(library: &'static str, versions: Vec<Definition>) -> Option<(&'static str, Export)> {
    let (defaults, earlier): (Vec<_>, Vec<_>) = versions.into_iter().partition(|found| found.is_default);
    let current = defaults.into_iter().next()?;
    let older = earlier.into_iter().filter(|found| found.version <= OLDEST_SUPPORTED);
    let older = older.max_by_key(|found| found.version).filter(|_| current.version > OLDEST_SUPPORTED);
    Some(match older.zip(earlier_home(library, &current.export.name)) {
        Some((older, home)) => (home, older.export),
        None => (library, current.export),
    })
}

/// Where 2.28 has a symbol that has got a new version since, if the old one can stand in for that.
fn earlier_home(library: &'static str, name: &str) -> Option<&'static str> {
    if library == LIBM {
        // The others differ only in how they report errors.
        return (!name.starts_with("totalorder")).then_some(LIBM);
    }
    let merged = MERGED.iter().find(|(_, starts)| starts.iter().any(|start| name.starts_with(start)));
    merged.map(|(library, _)| *library)
}

/// The public symbols of a library, each with all its versions.
fn read_definitions(path: &Path) -> Result<BTreeMap<String, Vec<Definition>>> {
    let data = std::fs::read(path).map_err(|error| cannot_read(path, &error))?;
    parse_definitions(&data).map_err(|error| invalid!("{}: not a library of glibc: {error}", path.display()))
}

fn parse_definitions(data: &[u8]) -> object::Result<BTreeMap<String, Vec<Definition>>> {
    let header = object::elf::FileHeader64::<Endianness>::parse(data)?;
    let endian = header.endian()?;
    let sections = header.sections(endian, data)?;
    let symbols = sections.symbols(endian, data, SHT_DYNSYM)?;
    let versions = sections.versions(endian, data)?.unwrap_or_default();
    let mut definitions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, symbol) in symbols.enumerate() {
        let number = versions.version_index(endian, index);
        let is_defined = !symbol.is_undefined(endian) && !symbol.is_absolute(endian);
        let Some(label) = versions.version(number)?.filter(|_| is_defined) else { continue };
        let label = String::from_utf8_lossy(label.name()).into_owned();
        let Some(version) = parse_version(&label) else { continue };
        let name = String::from_utf8_lossy(symbols.symbol_name(endian, symbol)?).into_owned();
        let (is_data, size) = (symbol.st_type() == STT_OBJECT, symbol.st_size(endian));
        let export = Export { name: name.clone(), version: label, is_data, size };
        definitions.entry(name).or_default().push(Definition {
            export,
            version,
            is_default: !number.is_hidden(),
        });
    }
    Ok(definitions)
}

/// `None` for `GLIBC_PRIVATE`.
fn parse_version(label: &str) -> Option<Version> {
    let mut version = Version::default();
    for (number, text) in version.iter_mut().zip(label.strip_prefix("GLIBC_")?.split('.')) {
        *number = text.parse().ok()?;
    }
    Some(version)
}
