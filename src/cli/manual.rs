//! `stickler completions` and `stickler man-pages`, which describe the command line to other programs.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, terminal};
use crate::error::Result;
use crate::output::cannot_write;

pub(super) fn print_completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "stickler", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}

pub(super) fn write_man_pages(folder: &Path) -> Result<()> {
    clap_mangen::generate_to(Cli::command(), folder).map_err(|error| cannot_write(folder, &error))
}
