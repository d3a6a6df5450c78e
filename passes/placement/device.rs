//! Where a node runs.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::config::{self, DeviceName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Device {
    Cpu,
    Nnpa,
    Nvdla,
    Own(DeviceName),
}

impl Device {
    /// `None` if the rule or attribute leaves the choice to the compiler.
    pub fn named(device: config::Device) -> Option<Self> {
        match device {
            config::Device::Cpu => Some(Self::Cpu),
            config::Device::Nnpa => Some(Self::Nnpa),
            config::Device::Nvdla => Some(Self::Nvdla),
            config::Device::Own(name) => Some(Self::Own(name)),
            config::Device::Auto => None,
        }
    }

    /// Whether the user's code runs its partitions, rather than the model's own.
    pub fn takes_handlers(self) -> bool {
        matches!(self, Self::Nvdla | Self::Own(_))
    }

    /// As a sentence names it.
    pub fn title(&self) -> &str {
        match self {
            Self::Cpu => "the CPU",
            Self::Nnpa => "NNPA",
            Self::Nvdla => "NVDLA",
            Self::Own(name) => name.as_str(),
        }
    }
}

impl From<Device> for config::Device {
    fn from(device: Device) -> Self {
        match device {
            Device::Cpu => Self::Cpu,
            Device::Nnpa => Self::Nnpa,
            Device::Nvdla => Self::Nvdla,
            Device::Own(name) => Self::Own(name),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(config::Device::from(*self).as_str())
    }
}

impl Serialize for Device {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
