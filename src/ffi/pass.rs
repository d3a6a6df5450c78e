//! The records that describe passes and pipelines, and the options that they take.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use super::{Op, Pipeline};
use crate::error::{Result, bug};

/// A pass on a `builtin.module`.
pub(crate) struct PassRecord {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [PassOption],
    pub run: fn(module: Op, &PassOptions) -> Result<()>,
}

/// A pass that only runs other passes. MLIR prints, times and verifies each of them.
pub(crate) struct PipelineRecord {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [PassOption],
    pub passes: fn(&PassOptions) -> Result<Pipeline>,
    /// The upstream passes that `passes` may use, with commas between. MLIR loads their dialects in advance.
    pub upstream_passes: &'static str,
}

pub(crate) struct PassOption {
    pub name: &'static str,
    pub help: &'static str,
    /// A flag is true or false; any other option is text.
    pub is_flag: bool,
}

impl PassOption {
    pub const fn text(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_flag: false }
    }

    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_flag: true }
    }
}

/// The values of a pass's options. An empty value counts as unset.
#[derive(Clone, Default)]
pub(crate) struct PassOptions {
    values: Vec<(&'static str, String)>,
    attachment: Option<Arc<dyn Any + Send + Sync>>,
}

static OPTION_DEFAULTS: OnceLock<Vec<(&'static str, String)>> = OnceLock::new();

/// Gives values, for the whole process, to the options that a textual pipeline leaves unset. If a name is
/// listed twice, the first value is used.
pub(crate) fn set_option_defaults(defaults: Vec<(&'static str, String)>) {
    OPTION_DEFAULTS.get_or_init(|| defaults);
}

impl PassOptions {
    /// The values from a textual pipeline, followed by the process's defaults.
    pub(super) fn parsed(values: impl Iterator<Item = (&'static str, String)>) -> Self {
        let defaults = OPTION_DEFAULTS.get().into_iter().flatten().cloned();
        Self { values: values.chain(defaults).collect(), attachment: None }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        let found = self.values.iter().find(|(key, value)| *key == name && !value.is_empty());
        found.map(|(_, value)| value.as_str())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub fn with_text(mut self, name: &'static str, value: Option<impl ToString>) -> Self {
        self.values.retain(|(key, _)| *key != name);
        self.values.extend(value.map(|value| (name, value.to_string())));
        self
    }

    pub fn with_flag(self, name: &'static str, is_on: bool) -> Self {
        self.with_text(name, is_on.then_some(true))
    }

    /// The values of those options that `pass` declares.
    pub fn declared_by(&self, pass: &PassRecord) -> Self {
        let copy =
            |options: Self, option: &PassOption| options.with_text(option.name, self.text(option.name));
        pass.options.iter().fold(Self::default(), copy)
    }

    /// Adds what text cannot express, such as a callback, or a config that is already loaded.
    pub fn with_attachment(self, attachment: impl Any + Send + Sync) -> Self {
        Self { attachment: Some(Arc::new(attachment)), ..self }
    }

    pub fn attachment<T: Any>(&self) -> Option<&T> {
        self.attachment.as_deref()?.downcast_ref()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.values.iter().map(|(name, _)| *name)
    }
}

/// Turns a panic into an error, since one that unwinds into C++ would abort the host.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Err(bug!("{}", text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")))
    })
}
