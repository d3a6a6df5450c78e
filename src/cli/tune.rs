//! `stickler tune`: the fastest config within a bound on accuracy.

use std::path::Path;

use super::verify::{Samples, cosine};
use super::{ModelArgs, Reporting, interrupt, terminal};
use crate::accuracy::{Request, tune};
use crate::error::{Result, ensure, invalid};
use crate::output;
use crate::report::{Explanation, Page};

#[derive(clap::Args)]
pub(super) struct Tune {
    #[command(flatten)]
    samples: Samples,
    /// The least cosine similarity that any output may have to f32 on the CPU
    #[arg(long, value_name = "X", value_parser = cosine)]
    min_cosine: f64,
    #[command(flatten)]
    reporting: Reporting,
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
        let job = self.reporting.job(&self.model)?;
        let path = job.options.save_config_file.as_deref();
        let path = path.ok_or_else(|| invalid!("--save-config-file names no file"))?;
        output::check_folder(path)?;
        let keep = |config, figures| keep_if_interrupted(path, config, figures);
        let tuning =
            tune(&job, &Request { inputs: &self.samples.input, min_cosine: self.min_cosine, keep: &keep })?;
        interrupt::set_last_act(None);
        output::write(path, &tuning.config)?;

        if let Some(path) = &self.reporting.html {
            let explanation = Explanation::new(&tuning.job, &self.samples.input)?;
            Page { tuning: Some(&tuning), ..Page::new("tune", &explanation) }.write(path)?;
        }
        self.reporting.print(&tuning, || tuning.text(path))?;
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
