//! Links generated code with the runtime, by the [bundled toolchain](bundle) if the program has one, and
//! otherwise by the system's C compiler.

mod bundle;
mod glibc;
mod jar;
mod runtime;
mod system;

pub(crate) use bundle::write_bundle;
pub(crate) use runtime::write_runtime;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::elf::LargeData;
use super::{Architecture, weights};
use crate::error::Result;
use crate::output::{self, Scratch};
use bundle::Bundle;
use runtime::Part;
use system::System;

const EXPORTS: &str = "{ global: run_main_graph*; om[A-Z]*; stickler[A-Z]*; Java_*; local: *; };\n";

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

/// Generated code and weights, by their names in the folder.
pub(crate) struct Objects {
    pub(super) scratch: Scratch,
    pub(super) files: Vec<String>,
}

impl Objects {
    pub fn link_library(&self, path: &Path, options: &LinkOptions<'_>) -> Result<()> {
        let link = Link::new(self, options);
        output::create(path, |staged| link.shared(staged, None).map_err(|error| error.about(path.display())))
    }

    /// One relocatable object, with the runtime in it.
    pub fn link_object(&self, path: &Path, options: &LinkOptions<'_>) -> Result<()> {
        let link = Link::new(self, options);
        output::create(path, |staged| link.relocatable(staged).map_err(|error| error.about(path.display())))
    }

    /// The library, with the Java classes that call it.
    pub fn link_jar(&self, path: &Path, options: &LinkOptions<'_>) -> Result<()> {
        let (link, library) = (Link::new(self, options), self.scratch.path().join("libmodel.so"));
        let linked = link.supply(jar::compile_classes).and_then(|folder| {
            link.shared(&library, Some(Part::Jni))?;
            Ok(self.scratch.path().join(folder).join(jar::CLASSES))
        });
        let classes = linked.map_err(|error| error.about(path.display()))?;
        output::create(path, |staged| jar::write(path, staged, &classes, &library))
    }
}

struct Link<'a> {
    files: &'a [String],
    options: &'a LinkOptions<'a>,
    system: System<'a>,
    bundle: Option<Bundle>,
}

impl<'a> Link<'a> {
    fn new(objects: &'a Objects, options: &'a LinkOptions<'a>) -> Self {
        let &LinkOptions { architecture, jobs, log, .. } = options;
        let system = System { architecture, scratch: &objects.scratch, jobs, log };
        Self { files: &objects.files, options, system, bundle: Bundle::beside_program() }
    }

    fn shared(&self, output: &Path, binding: Option<Part>) -> Result<()> {
        // Code, data and the GOT stay within reach of each other, however large the weights are.
        let layout = format!(
            "SECTIONS {{ . = ALIGN(CONSTANT(MAXPAGESIZE)); .weights : {{ *({}) }} }} INSERT AFTER .bss;\n",
            weights::SECTION
        );
        self.system.scratch.write("layout.ld", layout)?;
        self.system.scratch.write("exports.map", EXPORTS)?;
        let flags = ["-T", "layout.ld", "--version-script=exports.map", "--gc-sections", "--no-relax"];
        let flags = flags.iter().chain(&["--build-id=none", "-Bsymbolic", "-z", "defs"]);
        let mut words = self.inputs(binding)?;
        words.extend(flags.map(|flag| self.for_linker(flag)));
        words.extend(self.libraries()?);
        let mut command = self.linker(output);
        command.arg("-shared");
        match &self.bundle {
            Some(bundle) => bundle.link_shared(&self.system, &mut command, words),
            None => _ = command.args(words),
        }
        self.system.run(&mut command).map(drop)
    }

    fn relocatable(&self, output: &Path) -> Result<()> {
        // On x86-64 the read-only weights would be the executable's last section, and a static glibc
        // starts its heap in the rest of the last page. The linker puts .ldata after the weights, so
        // adding that section makes the last page writable.
        let end =
            LargeData { section: ".ldata", is_writable: true, alignment: 1, bytes: 1, symbols: Vec::new() };
        end.write(&self.system.scratch.path().join("end.o"), self.options.architecture, |write| write(&[0]))?;
        self.system
            .run(self.linker(output).args(self.inputs(None)?).args(["-r", "-nostdlib", "end.o"]))
            .map(drop)
    }

    fn linker(&self, output: &Path) -> Command {
        let bundled = self.bundle.as_ref().map(|bundle| bundle.linker(&self.system));
        let mut command = bundled.unwrap_or_else(|| self.system.compiler());
        command.arg("-o").arg(output);
        command
    }

    fn for_linker(&self, flag: &str) -> OsString {
        if self.bundle.is_some() { flag.into() } else { format!("-Wl,{flag}").into() }
    }

    /// The folder that has what `make` makes: the bundle's, or else the one in which commands run.
    fn supply(&self, make: impl FnOnce(&System<'_>) -> Result<()>) -> Result<PathBuf> {
        match &self.bundle {
            Some(bundle) => Ok(bundle.folder(self.options.architecture)),
            None => make(&self.system).map(|()| PathBuf::new()),
        }
    }

    /// The linker's arguments for the model and the runtime.
    fn inputs(&self, binding: Option<Part>) -> Result<Vec<OsString>> {
        let mut words: Vec<OsString> = self.files.iter().map(OsString::from).collect();
        let nnpa = Part::for_nnpa(self.options.zdnn, self.options.features);
        let parts: Vec<_> = [Some(Part::Core), binding, nnpa].into_iter().flatten().collect();
        let folder = self.supply(|system| runtime::compile(&parts, system))?;
        for part in parts {
            let Some(archive) = part.archive(self.options.architecture) else {
                words.extend(part.objects().map(|name| folder.join(name).into()));
                continue;
            };
            let name = format!("{}.a", part.name());
            self.system.scratch.write(&name, archive)?;
            // Clients may call any of the core, but only the model calls the NNPA code.
            words.extend((part == Part::Core).then(|| self.for_linker("--whole-archive")));
            words.extend([name.into(), self.for_linker("--no-whole-archive")]);
        }
        Ok(words)
    }

    /// The stubs come first, since a folder of the user's may hold a newer glibc.
    fn libraries(&self) -> Result<Vec<OsString>> {
        let mut words = vec!["-L".into(), self.supply(glibc::write_stubs)?.join(glibc::FOLDER).into()];
        for folder in self.options.library_folders {
            let folder = std::path::absolute(folder).map_err(|error| output::cannot_read(folder, &error))?;
            words.extend(["-L".into(), folder.into()]);
        }
        let names = self.options.libraries.iter().map(String::as_str);
        let names = names.chain((self.options.zdnn == Zdnn::Library).then_some("zdnn")).chain(["m"]);
        words.extend(names.map(|name| format!("-l{name}").into()));
        Ok(words)
    }
}
