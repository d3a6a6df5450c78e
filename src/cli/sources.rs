//! `stickler sources`: what decides a compile's result besides its flags, as the last line of the output.
//! It is private to the Python package, and may change with it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Serialize;

use super::{ModelArgs, terminal};
use crate::driver::Job;
use crate::error::Result;
use crate::llvm::{Architecture, Machine};

#[derive(clap::Args)]
pub(super) struct Sources {
    /// Compile the model first
    #[arg(long)]
    compile: bool,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(Serialize)]
struct Listing {
    files: BTreeMap<String, PathBuf>,
    compiler: BTreeSet<PathBuf>,
    host: String,
}

impl Sources {
    /// Prints `null` if no listing would be complete.
    pub fn run(self) -> Result<()> {
        let job = self.model.job()?;
        if self.compile {
            job.compile()?;
        }
        let text = listing(&job).and_then(|listing| serde_json::to_string(&listing).ok());
        terminal::print(&format!("{}\n", text.as_deref().unwrap_or("null")))
    }
}

fn listing(job: &Job) -> Option<Listing> {
    // A pipe can be read only once.
    if !job.is_repeatable() || !job.model.is_file() {
        return None;
    }
    let host = Machine::new(Architecture::host().ok()?, None).ok()?;
    Some(Listing {
        files: job.source_files().ok()?,
        compiler: compiler_files()?,
        host: format!("{} {} {}", host.architecture.name(), host.cpu, host.features().ok()?),
    })
}

/// This program, and the LLVM and MLIR that it has loaded.
fn compiler_files() -> Option<BTreeSet<PathBuf>> {
    let mappings = std::fs::read_to_string("/proc/self/maps").ok()?;
    let paths = mappings.lines().filter_map(|line| Some(&line[line.find('/')?..]));
    let libraries = paths.filter(|path| path.contains("/libLLVM") || path.contains("/libMLIR"));
    Some(libraries.map(PathBuf::from).chain([std::env::current_exe().ok()?]).collect())
}
