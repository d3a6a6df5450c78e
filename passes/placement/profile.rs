//! The times that a compiled model measured, as `STICKLER_PROFILE` has it write them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};

use crate::config::Device;
use crate::error::{Result, ensure, invalid};
use crate::output;

const VERSION: u64 = 1;
const LARGEST_MIB: u64 = 256;

#[derive(Debug, Deserialize)]
pub(crate) struct Profile {
    #[serde(skip)]
    pub path: PathBuf,
    /// The processor's name.
    pub cpu: String,
    nnpa: Option<Backend>,
    /// The mean dims of each input.
    inputs: Vec<Vec<f64>>,
    pub(super) steps: Vec<Step>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Backend {
    Emulated,
    Hardware,
}

/// A kernel or a call, with its means for one run.
#[derive(Debug, Deserialize)]
pub(super) struct Step {
    pub nodes: Vec<String>,
    #[serde(deserialize_with = "device")]
    pub device: Device,
    #[serde(default)]
    pub int8: bool,
    #[serde(default)]
    pub conversion: bool,
    pub calls: f64,
    pub seconds: f64,
}

#[derive(Deserialize)]
struct Header {
    stickler_profile: u64,
}

/// It is spelled as in a rule.
fn device<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Device, D::Error> {
    let name = String::deserialize(deserializer)?;
    let device = Device::from_name(&name).filter(|&device| device != Device::Auto);
    device.ok_or_else(|| D::Error::invalid_value(Unexpected::Str(&name), &"the name of a device"))
}

impl Profile {
    pub fn load(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes))
            .map_err(|error| output::cannot_read(path, &error))?;
        let profile = Self::parse(&bytes).map_err(|error| error.about(path.display()))?;
        Ok(Self { path: path.to_owned(), ..profile })
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() as u64 <= LARGEST_MIB << 20, "a profile may have at most {LARGEST_MIB} MiB");
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        let malformed = |error| invalid!("is not a profile, such as STICKLER_PROFILE names: {error}");
        let Header { stickler_profile: version } = serde_json::from_str(&text).map_err(malformed)?;
        ensure!(version == VERSION, "is a profile of version {version}, and this release reads {VERSION}");
        let profile: Self = serde_json::from_str(&text).map_err(malformed)?;
        for (position, step) in profile.steps.iter().enumerate() {
            for (key, number) in [("calls", step.calls), ("seconds", step.seconds)] {
                ensure!(number >= 0.0, "steps[{position}].{key} is {number}, expected 0 or more");
            }
        }
        Ok(profile)
    }

    pub fn has_emulated_nnpa(&self) -> bool {
        self.nnpa == Some(Backend::Emulated)
    }

    pub(super) fn has_real_nnpa(&self) -> bool {
        self.nnpa == Some(Backend::Hardware)
    }

    pub(super) fn input_shapes(&self) -> Vec<Vec<i64>> {
        self.inputs.iter().map(|dims| dims.iter().map(|dim| dim.round() as i64).collect()).collect()
    }
}
