//! The names of devices.

use std::fmt;

use arrayvec::ArrayString;

use super::diagnostic::quoted;

const LONGEST_NAME: usize = 32;

/// Where a rule sends a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Device {
    Cpu,
    /// NNPA, if the node can run there.
    Nnpa,
    /// NVDLA, if the node can be in a chain.
    Nvdla,
    Own(DeviceName),
    /// `"device": ""`: the compiler decides, even if the node already had a device.
    Auto,
}

impl Device {
    /// The spelling in a config and in the `device` attribute.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Cpu => "cpu",
            Self::Nnpa => "nnpa",
            Self::Nvdla => "nvdla",
            Self::Own(name) => name.as_str(),
            Self::Auto => "",
        }
    }

    /// The inverse of [`Self::as_str`], ignoring case and surrounding spaces. It takes any well-formed name, so
    /// check afterwards that a device of the user's own is declared.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut name = ArrayString::<LONGEST_NAME>::from(name.trim()).ok()?;
        name.make_ascii_lowercase();
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|next| next.is_ascii_alphanumeric() || "_-".contains(next));
        let mut built_in = [Self::Cpu, Self::Nnpa, Self::Nvdla, Self::Auto].into_iter();
        built_in.find(|device| device.as_str() == &name).or(is_word.then_some(Self::Own(DeviceName(name))))
    }
}

/// A device of the user's own, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DeviceName(ArrayString<LONGEST_NAME>);

impl DeviceName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        match Device::from_name(name) {
            Some(Device::Own(name)) => Ok(name),
            Some(Device::Nnpa | Device::Nvdla) => Err(format!("{} is built in; use --maccel", quoted(name))),
            Some(Device::Cpu) => Err(format!("{} is built in", quoted(name))),
            _ => Err(format!(
                "found {}, expected a letter and then letters, digits, '_' or '-', up to {LONGEST_NAME} in all",
                quoted(name)
            )),
        }
    }

    /// Reads the value of `--devices`.
    pub fn parse_list(list: &str) -> Result<Vec<Self>, String> {
        list.split(',').filter(|name| !name.trim().is_empty()).map(Self::parse).collect()
    }
}

impl fmt::Display for DeviceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The end of a message about an unknown device.
pub(crate) fn expected_devices(declared: &[DeviceName]) -> String {
    let own: String = declared.iter().map(|name| format!(r#""{name}", "#)).collect();
    format!(
        r#"expected "cpu", "nnpa", "nvdla", {own}or "" to let the compiler decide; --devices declares others"#
    )
}
