//! Runs a pipeline for a job: shows its progress, and prints the IR that the flags ask for.

use std::time::Instant;

use itertools::Itertools;

use super::{Event, Job};
use crate::error::{Error, Result, invalid};
use crate::ffi::{Module, Op, PassWatcher, Pipeline, Session};
use crate::passes::placement::passes::DEVICE_PLACEMENT;

struct Progress<'a> {
    job: &'a Job,
    pipeline: &'a Pipeline,
    /// The pass that began last, and when.
    current: (String, Instant),
}

impl Job {
    pub(super) fn run_passes(
        &self,
        session: &Session,
        module: &mut Module<'_>,
        pipeline: &Pipeline,
    ) -> Result<()> {
        let mut progress = Progress { job: self, pipeline, current: (String::new(), Instant::now()) };
        let outcome = session.run_passes(module, pipeline, &mut progress);
        (self.listener)(Event::Step(None));
        // An error without a location is about the model, except in placement, where it names a config.
        let is_about_model = progress.current.0 != DEVICE_PLACEMENT.name;
        outcome.map_err(
            |error| if is_about_model { module.with_op(|op| error.at(op.location())) } else { error },
        )
    }

    /// Drops the passes that `--start-after` skips, and warns of flags that have no pass to act on.
    pub(super) fn select_passes(&self, mut pipeline: Pipeline) -> Result<Pipeline> {
        let options = &self.options;
        if let Some(name) = &options.start_after {
            let last_skipped =
                pipeline.resolve(name).ok_or_else(|| absence(&pipeline, name).about("--start-after"))?;
            pipeline.take_through(last_skipped);
        }
        for name in options.print_ir_after.iter().filter(|name| pipeline.resolve(name).is_none()) {
            self.warn(&absence(&pipeline, name).about("--mlir-print-ir-after").message);
        }
        let skips_placement =
            options.start_after.is_some() && pipeline.resolve(DEVICE_PLACEMENT.name).is_none();
        if skips_placement && (options.save_config_file.is_some() || options.nvdla_form.is_some()) {
            self.warn("the module is past placement, so no config or NVDLA sidecar is written");
        }
        Ok(pipeline)
    }
}

fn absence(pipeline: &Pipeline, name: &str) -> Error {
    invalid!("with these flags, {name} does not run; these do: {}", pipeline.names().join(", "))
}

impl PassWatcher for Progress<'_> {
    fn wants_timing(&self) -> bool {
        self.job.options.time_passes
    }

    fn before(&mut self, pass: &str) {
        self.current = (pass.to_owned(), Instant::now());
        (self.job.listener)(Event::Step(Some(pass)));
    }

    fn after(&mut self, pass: &str, module: Op) {
        let (job, options) = (self.job, &self.job.options);
        (job.listener)(Event::Step(None));
        job.detail(&format!("{pass}: {:.3} s", self.current.1.elapsed().as_secs_f64()));
        let is_named = |name: &String| self.pipeline.resolve(name) == Some(pass);
        if options.print_ir_after_all || options.print_ir_after.iter().any(is_named) {
            let text = module.print_with(options.largest_printed_constant, options.print_locations);
            (job.listener)(Event::Dump(&format!(
                "// -----// IR Dump After {pass} ({pass}) //----- //\n{text}"
            )));
        }
    }
}
