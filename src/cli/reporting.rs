//! The forms in which `explain`, `verify` and `tune` give their findings.

use std::path::PathBuf;

use clap::ValueHint;
use serde::Serialize;

use super::{ModelArgs, terminal};
use crate::driver::Job;
use crate::error::Result;
use crate::output;
use crate::report::format::json_for_terminal;

// (A doc comment here would become the command's help.)
#[derive(clap::Args)]
pub(super) struct Reporting {
    /// Print all the findings, as JSON
    #[arg(long)]
    json: bool,
    /// Also write a self-contained page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub html: Option<PathBuf>,
}

impl Reporting {
    /// Fails before any long work if the page has no folder to go in.
    pub fn job(&self, model: &ModelArgs) -> Result<Job> {
        let mut job = model.job()?;
        self.html.as_deref().map(output::check_folder).transpose()?;
        // The lines of --opt-report would spoil the JSON.
        job.options.report_unsupported &= !self.json;
        Ok(job)
    }

    pub fn print(&self, findings: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        terminal::print(&if self.json { json_for_terminal(findings)? } else { text() })
    }
}
