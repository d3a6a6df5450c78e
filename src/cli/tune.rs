//! `stickler tune`: the fastest config within bounds on accuracy.

use std::path::Path;

use super::verify::{BoundArgs, Samples};
use super::{ModelArgs, Reporting, interrupt, terminal};
use crate::accuracy::{Request, tune};
use crate::error::{Result, ensure, invalid};
use crate::output;
use crate::report::{Explanation, Page};

#[derive(clap::Args)]
pub(super) struct Tune {
    #[command(flatten)]
    samples: Samples,
    #[command(flatten)]
    bounds: BoundArgs,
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
        let bounds = self.bounds.bounds();
        ensure!(
            bounds.min_cosine.or(bounds.min_top1).or(bounds.max_kl).is_some(),
            "tune needs a bound: --min-cosine, --min-top1 or --max-kl"
        );
        Ok(())
    }

    pub fn run(self) -> Result<()> {
        let job = self.reporting.job(&self.model)?;
        let path = job.options.save_config_file.as_deref();
        let path = path.ok_or_else(|| invalid!("--save-config-file names no file"))?;
        output::check_folder(path)?;
        let keep = |config, figures| keep_if_interrupted(path, config, figures);
        let bounds = &self.bounds.bounds();
        let tuning = tune(&job, &Request { inputs: &self.samples.input, bounds, keep: &keep })?;
        interrupt::set_last_act(None);
        output::write(path, &tuning.config)?;

        if let Some(path) = &self.reporting.html {
            let explanation = Explanation::new(&tuning.job, &self.samples.input)?;
            Page { tuning: Some(&tuning), ..Page::new("tune", &explanation) }.write(path)?;
        }
        self.reporting.print(&tuning, || tuning.text(path))?;
        if let Some(miss) = bounds.miss(&tuning.outputs).filter(|_| !tuning.meets_bound) {
            let path = path.display();
            return Err(invalid!(
                "the bound cannot be met under the given rules; {path} is the most exact config, and its {miss}"
            ));
        }
        if let Some(miss) = tuning.held_back.and_then(|held_back| bounds.miss(&held_back.outputs)) {
            job.warn(&format!(
                "on the samples held back, {miss}; loosen the given rules, or tune with more samples"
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
