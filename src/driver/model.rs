//! Reads a model, and analyses its placement for the commands that report on it.

use super::{Job, mlir_file};
use crate::error::{Fault, Result, ensure, invalid};
use crate::ffi::{Module, Op, Session};
use crate::import::{import, refuse_unsupported};
use crate::nnpa::Level;
use crate::ops::describe;
use crate::output;
use crate::passes::DIALECTS;
use crate::passes::placement::{Placement, place};
use crate::passes::simplify::{Simplified, simplify};

impl Job {
    /// Reads the model into a session of its own, prepares it, and runs `work`.
    pub fn with_module<T>(&self, work: impl FnOnce(&Session, &mut Module<'_>) -> Result<T>) -> Result<T> {
        self.with_unprepared_module(|session, module| {
            self.prepare(session, module)?;
            work(session, module)
        })
    }

    pub(super) fn with_unprepared_module<T>(
        &self,
        work: impl FnOnce(&Session, &mut Module<'_>) -> Result<T>,
    ) -> Result<T> {
        let session = Session::new(DIALECTS);
        let mut module = self.step("reading", || self.read(&session))?;
        self.reporting(&session, || work(&session, &mut module))
    }

    /// Runs `work`, passes on MLIR's warnings and remarks, and adds the file and line to an error.
    pub fn reporting<T>(&self, session: &Session, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outcome = work();
        session.take_warnings().iter().for_each(|warning| self.warn(warning));
        session.take_remarks().iter().for_each(|remark| self.remark(remark));
        let outcome =
            outcome.map_err(|error| if error.location.is_some() { self.locate(error) } else { error });
        match (outcome, &self.options.start_after) {
            // The later passes trust the earlier ones, which did not make this IR.
            (Err(error), Some(pass)) if error.fault == Fault::Bug => {
                Err(invalid!("{}; is {} the IR after {pass}?", error.message, self.model.display()))
            }
            (outcome, _) => outcome,
        }
    }

    fn read<'s>(&self, session: &'s Session) -> Result<Module<'s>> {
        let path = &self.model;
        if mlir_file::is_mlir(path) { mlir_file::read(session, path) } else { import(session, path) }
    }

    /// Names the nodes, and applies the flags that change the model.
    pub fn prepare(&self, session: &Session, module: &mut Module<'_>) -> Result<()> {
        ensure!(self.options.start_after.is_none(), "--start-after is only for compiling or running a model");
        self.run_passes(session, module, &self.preparing_passes())
    }

    /// Does what `simplify-onnx` does, and returns what it found. Unsupported nodes stay.
    pub fn simplify(&self, module: Op) -> Result<Simplified> {
        self.step("inferring shapes", || simplify(module, self.kept_weights()))
            .map_err(|error| error.at(module.location()))
    }

    /// As [`Self::simplify`], but fails if a node is unsupported.
    pub fn simplify_to_compile(&self, module: Op) -> Result<Simplified> {
        let simplified = self.simplify(module)?;
        refuse_unsupported(module, &simplified.unsupported).map_err(|error| error.at(module.location()))?;
        Ok(simplified)
    }

    /// Returns what `device-placement` would decide for a simplified module. The IR is unchanged.
    pub fn place(&self, module: Op, simplified: &Simplified) -> Result<Placement> {
        let mut settings = self.placement_settings();
        if let Some(level) = settings.level.as_mut().filter(|_| self.target.named_level.is_none()) {
            *level = Level::of_pass(module, None)?;
        }
        let placement = self.step("placing", || place(module, &self.config, &settings))?;
        self.report_placement(&placement, &simplified.removed)?;
        Ok(placement)
    }

    /// Gives the warnings and remarks about a placement, and saves it if a flag asks. `removed` names the
    /// nodes that simplifying removed.
    pub(super) fn report_placement(&self, placement: &Placement, removed: &[String]) -> Result<()> {
        self.warn_about_config(&placement.warnings(&self.config, removed))?;
        placement.range_warnings(&self.config).iter().for_each(|warning| self.warn(warning));
        placement.fallbacks(&self.config).iter().for_each(|fallback| self.remark(fallback));
        if self.options.report_unsupported && placement.settings.level.is_some() {
            let refusals = placement.nodes.iter().filter_map(|node| Some((node.op, node.refusal()?)));
            refusals.for_each(|(op, refusal)| self.report(&format!("{}: {refusal}", describe(op))));
        }
        match &self.options.save_config_file {
            Some(path) => {
                output::write(path, placement.saved_config(&self.config, self.options.saved_rules)?)
            }
            None => Ok(()),
        }
    }
}
