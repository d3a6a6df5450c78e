//! `stickler tune`: the fastest config within a bound on accuracy.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::verify::{Samples, cosine};
use super::{ModelArgs, interrupt, terminal};
use crate::accuracy::{Request, tune};
use crate::error::{Result, ensure, invalid};
use crate::output;
use crate::report::format::json_for_terminal;
use crate::report::{Explanation, Page};

#[derive(clap::Args)]
pub(super) struct Tune {
    #[command(flatten)]
    samples: Samples,
    /// The least cosine similarity that any output may have to f32 on the CPU
    #[arg(long, value_name = "X", value_parser = cosine)]
    min_cosine: f64,
    /// Print JSON, with every trial
    #[arg(long)]
    json: bool,
    /// Also write a self-contained page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
}

impl Tune {
    /// clap cannot require a compile flag.
    pub fn check_usage(&self) -> Result<()> {
        let has_output = self.model.flags.0.iter().any(|setting| setting.flag.name == "save-config-file");
        ensure!(has_output, "tune needs --save-config-file, to name the config that it writes");
        Ok(())
    }

    pub fn run(self) -> Result<()> {
        let job = self.model.job()?;
        self.html.as_deref().map(output::check_folder).transpose()?;
        let path = job.options.save_config_file.as_deref();
        let path = path.ok_or_else(|| invalid!("--save-config-file names no file"))?;
        output::check_folder(path)?;
        let keep = |config, figures| keep_if_interrupted(path, config, figures);
        let tuning =
            tune(&job, &Request { inputs: &self.samples.input, min_cosine: self.min_cosine, keep: &keep })?;
        interrupt::set_last_act(None);
        output::write(path, &tuning.config)?;

        if let Some(path) = &self.html {
            let explanation = Explanation::new(&tuning.job)?;
            Page { tuning: Some(&tuning), ..Page::new("tune", &explanation) }.write(path)?;
        }
        terminal::print(&if self.json { json_for_terminal(&tuning)? } else { tuning.text(path) })?;
        let (cosine, least) = (tuning.cosine, self.min_cosine);
        ensure!(
            tuning.meets_bound,
            "--min-cosine {least} cannot be met under the given rules; {} is the best found, with {cosine}",
            path.display()
        );
        if let Some(held_back) = tuning.held_back.filter(|held_back| held_back.cosine < least) {
            job.warn(&format!(
                "the samples held back reach only {}; tune with more samples, or a higher --min-cosine",
                held_back.cosine
            ));
        }
        Ok(())
    }
}

fn keep_if_interrupted(path: &Path, config: String, figures: String) {
    let path = path.to_owned();
    interrupt::set_last_act(Some(Box::new(move || match output::write(&path, config) {
        Ok(()) => terminal::say(
            "note",
            &format!(
                "interrupted; {} is the best so far, with {figures}; check it with `stickler verify`",
                path.display()
            ),
        ),
        Err(error) => terminal::say("error", &error.message),
    })));
}
