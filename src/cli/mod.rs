//! The `stickler` command.

mod arguments;
mod explain;
mod interrupt;
mod manual;
mod opt;
#[cfg(test)]
mod pass_examples;
mod plugin_path;
mod profile;
#[cfg(test)]
mod reference;
mod reporting;
mod run;
mod sources;
mod terminal;
mod tune;
mod verify;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Result, bug};
use crate::ffi::catch_panic;
use arguments::ModelArgs;
use reporting::Reporting;

const BAD_USAGE: u8 = 2;

/// MLIR recurses over nested attributes and regions.
const STACK_BYTES: usize = 256 << 20;

/// Compiles ONNX models for a CPU beside IBM's NNPA, under rules written in JSON
#[derive(Parser)]
#[command(name = "stickler", version, args_override_self = true, arg_required_else_help = true)]
#[command(after_help = "`stickler MODEL` means `stickler compile MODEL`. Flags take one dash or two.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a model to BASE.so
    Compile(ModelArgs),
    /// Run a model, or a compiled library, on .npy files
    Run(run::Run),
    /// Show where each node runs, and why
    Explain(explain::Explain),
    /// Measure the error that a placement causes, against f32 on the CPU
    Verify(verify::Verify),
    /// Write the fastest config that keeps a given accuracy
    Tune(tune::Tune),
    /// Run mlir-opt with Stickler's dialects and passes
    #[command(disable_help_flag = true)]
    Opt,
    /// List the ops that CPU, NNPA and NVDLA take
    Ops,
    /// Print where the plugin for mlir-opt is
    PluginPath,
    /// Write the runtime's C sources, which the plugin's LLVM output links with
    Runtime { folder: PathBuf },
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages
    #[command(hide = true)]
    ManPages { folder: PathBuf },
    /// Write the toolchain that goes into the wheel
    #[command(hide = true)]
    Toolchain { folder: PathBuf },
    /// List what a compile reads, for the Python package
    #[command(hide = true)]
    Sources(sources::Sources),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Compile(model) => model.job()?.compile().map(drop),
            Self::Run(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Completions { shell } => manual::print_completions(shell),
            Self::ManPages { folder } => manual::write_man_pages(&folder),
            Self::Toolchain { folder } => crate::llvm::write_bundle(&folder, rayon::current_num_threads()),
            Self::Sources(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Opt => Err(bug!("`opt` reads its own arguments")),
            Self::Runtime { folder } => crate::llvm::write_runtime(&folder),
            Self::Ops => terminal::print(&crate::report::supported_ops()),
            Self::PluginPath => terminal::print(&format!("{}\n", plugin_path::find()?.display())),
        }
    }
}

/// The whole of the `stickler` program.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    if words.first().is_some_and(|word| word == "opt") {
        return opt::main(&words[1..]);
    }
    let command = match arguments::parse::<Cli>(&words) {
        Ok(cli) => cli.command,
        Err(error) => return fail(&error.message, BAD_USAGE.into()),
    };
    if let Command::Tune(tune) = &command
        && let Err(error) = tune.check_usage()
    {
        return fail(&error.message, BAD_USAGE.into());
    }
    interrupt::clean_up_on_signals();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| catch_panic(|| command.run()));
    match worker.map(|worker| worker.join()) {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Ok(Err(error))) => fail(&error.to_string(), ExitCode::FAILURE),
        Ok(Err(_)) | Err(_) => fail("cannot start a thread", ExitCode::FAILURE),
    }
}

fn fail(message: &str, status: ExitCode) -> ExitCode {
    terminal::say("error", message);
    status
}
