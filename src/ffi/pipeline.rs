//! A list of passes with their options.

use super::{PassOptions, PassRecord, PipelineRecord};
use crate::error::Result;

/// It holds records rather than names, so a host's own pass of the same name is never run by mistake.
#[derive(Default)]
pub(crate) struct Pipeline {
    pub(super) entries: Vec<PipelineEntry>,
}

pub(super) struct PipelineEntry {
    pub name: &'static str,
    /// `None` for an upstream pass.
    pub own: Option<(&'static PassRecord, PassOptions)>,
    /// The name of the [`PipelineRecord`] that the pass came from.
    part_of: Option<&'static str>,
}

impl Pipeline {
    /// The passes in order, each with those of `options` that it declares.
    pub fn forwarding(passes: &[&'static PassRecord], options: &PassOptions) -> Self {
        passes
            .iter()
            .fold(Self::default(), |pipeline, pass| pipeline.then_with(pass, options.declared_by(pass)))
    }

    pub fn then(self, pass: &'static PassRecord) -> Self {
        self.then_with(pass, PassOptions::default())
    }

    pub fn then_with(mut self, pass: &'static PassRecord, options: PassOptions) -> Self {
        for name in options.names() {
            assert!(
                pass.options.iter().any(|option| option.name == name),
                "{} has no option {name}",
                pass.name
            );
        }
        self.entries.push(PipelineEntry { name: pass.name, own: Some((pass, options)), part_of: None });
        self
    }

    pub fn then_pipeline(mut self, record: &PipelineRecord, options: &PassOptions) -> Result<Self> {
        let entries = (record.passes)(options)?.entries.into_iter();
        self.entries.extend(entries.map(|entry| PipelineEntry { part_of: Some(record.name), ..entry }));
        Ok(self)
    }

    /// `names` has commas between passes, and no options.
    pub fn then_upstream(mut self, names: &'static str) -> Self {
        self.entries.extend(names.split(',').map(|name| PipelineEntry { name, own: None, part_of: None }));
        self
    }

    pub fn append(mut self, later: Self) -> Self {
        self.entries.extend(later.entries);
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.name)
    }

    /// The pass called `name`, or the last pass of the pipeline called `name`.
    pub fn resolve(&self, name: &str) -> Option<&'static str> {
        let found = self.entries.iter().rfind(|entry| entry.name == name || entry.part_of == Some(name));
        found.map(|entry| entry.name)
    }

    /// Removes and returns the passes up to and including the first called `name`; none if it is absent.
    pub fn take_through(&mut self, name: &str) -> Self {
        let count = self.names().position(|found| found == name).map_or(0, |position| position + 1);
        Self { entries: self.entries.drain(..count).collect() }
    }
}
