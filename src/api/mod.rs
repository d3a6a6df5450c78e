//! The public interface. It must stay compatible, so it exposes none of the internal types.

mod compiler;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use compiler::Compiler;

use crate::driver::PLUGIN;
use crate::passes::placement;
use crate::{config, error};

/// Adds the `onnx` dialect to `context`, and the passes to MLIR's registry, which all contexts share.
///
/// A dialect or a pass that is already there under the same name stays.
pub fn register(context: &melior::Context) {
    PLUGIN.register_in(context);
}

/// A checked config: rules, and `compile_options`.
#[derive(Clone, Debug, Default)]
pub struct Config(Arc<config::Config>);

impl Config {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::checked(config::Config::load(path, &[]))
    }

    /// Reads JSON text. Messages will call it `name`.
    pub fn parse(name: &str, json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::checked(config::Config::parse(name, json.as_ref()))
    }

    /// As [`Self::parse`], for rules that name devices which only the flag `--devices` declares.
    pub fn parse_with_devices(name: &str, json: impl AsRef<[u8]>, devices: &[&str]) -> Result<Self, Error> {
        let devices: Result<Vec<_>, _> = devices.iter().map(|name| config::DeviceName::parse(name)).collect();
        let devices = devices.map_err(|message| Error::new(error::invalid!("{message}")))?;
        Self::checked(config::Config::parse_for(name, json.as_ref(), &devices))
    }

    fn checked(outcome: Result<config::Config, config::Diagnostic>) -> Result<Self, Error> {
        outcome.map(|config| Self(Arc::new(config))).map_err(|diagnostic| Error::new(diagnostic.into()))
    }
}

/// Where a node runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The CPU.
    Cpu,
    /// IBM's accelerator, or its emulator.
    Nnpa,
    /// NVIDIA's accelerator.
    Nvdla,
    /// A device that `--devices` declares. [`Decision::device_name`] says which.
    Own,
}

/// What is decided about one node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The node's name, which is unique in the model.
    pub name: String,
    /// Its type, as in `onnx.MatMul`.
    pub op: String,
    /// Where it runs.
    pub device: Device,
    /// That device, as rules spell it.
    pub device_name: String,
    /// Whether it is computed in int8.
    pub quantized: bool,
    /// The index of the first rule that matches it.
    pub rule: Option<usize>,
    /// Why it runs there, for people to read.
    pub reason: String,
}

impl Decision {
    fn new(node: &placement::Placed) -> Self {
        Self {
            name: node.name(),
            op: node.op.name().into(),
            device: match node.device {
                placement::Device::Cpu => Device::Cpu,
                placement::Device::Nnpa => Device::Nnpa,
                placement::Device::Nvdla => Device::Nvdla,
                placement::Device::Own(_) => Device::Own,
            },
            device_name: node.device.to_string(),
            quantized: node.is_quantized(),
            rule: node.rule.map(config::RuleId::index),
            reason: node.explanation(),
        }
    }
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A model, a config, a flag or a path is wrong.
    Invalid,
    /// The input is valid, but Stickler cannot handle it.
    Unsupported,
    /// Stickler is wrong.
    Bug,
}

/// A failure. It displays as the message that the `stickler` program would print.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    fn new(error: error::Error) -> Self {
        let kind = match error.fault {
            error::Fault::Invalid => ErrorKind::Invalid,
            error::Fault::Unsupported => ErrorKind::Unsupported,
            error::Fault::Bug => ErrorKind::Bug,
        };
        Self { kind, message: error.to_string() }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
