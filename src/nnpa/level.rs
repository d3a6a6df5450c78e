//! The generations of NNPA.

use std::fmt;

use crate::error::{Result, ensure, invalid};
use crate::ffi::Op;
use crate::ir::Element;

/// On a module: the level that its nodes are placed and lowered for.
const LEVEL: &str = "stickler.nnpa_level";

/// A later level can do all that an earlier one can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Z16 = 16,
    Z17 = 17,
}

impl Level {
    /// Reads a value of `--march`.
    pub fn from_march(name: &str) -> Option<Self> {
        match name {
            "z16" | "arch14" => Some(Self::Z16),
            "z17" | "arch15" => Some(Self::Z17),
            _ => None,
        }
    }

    pub fn from_number(number: i64) -> Option<Self> {
        [Self::Z16, Self::Z17].into_iter().find(|&level| level as i64 == number)
    }

    /// The level that a pass has recorded on this module, or on one around it.
    pub fn recorded(module: Op) -> Result<Option<Self>> {
        let Some(attribute) =
            [module].into_iter().chain(module.ancestors()).find_map(|op| op.attribute(LEVEL))
        else {
            return Ok(None);
        };
        let level = attribute.as_integer().and_then(Self::from_number);
        level.map(Some).ok_or_else(|| invalid!("attribute '{LEVEL}' is {attribute}, expected 16 or 17"))
    }

    /// The level that a pass works for: its `march` option, or else the recorded one, or else the latest.
    pub fn of_pass(module: Op, march: Option<&str>) -> Result<Self> {
        match march {
            Some(name) => {
                Self::from_march(name).ok_or_else(|| invalid!("march is {name:?}, expected z16 or z17"))
            }
            None => Ok(Self::recorded(module)?.unwrap_or(Self::Z17)),
        }
    }

    /// Fails if the module has zDNN ops that may need a later level.
    pub fn record(self, module: Op) -> Result<()> {
        if let Some(later) = Self::recorded(module)?.filter(|&recorded| recorded > self) {
            let is_lowered = module.descendants().iter().any(|op| op.name().starts_with("stickler."));
            ensure!(!is_lowered, "the module is already lowered for {later}, so it cannot run on {self}");
        }
        module.set_attribute(LEVEL, Element::I64.ty(module.context()).integer(self as i64));
        Ok(())
    }

    /// The largest transformed dims, outermost first.
    pub fn largest_dims(self) -> [i64; 4] {
        match self {
            Self::Z16 => [1 << 15; 4],
            Self::Z17 => [1 << 15, 1 << 15, 1 << 20, 1 << 21],
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "z{}", *self as i32)
    }
}

/// Whether a value of `--march` or `--mcpu` names a mainframe, with NNPA or without.
pub(crate) fn is_z_cpu(name: &str) -> bool {
    const NAMES: &str =
        "z10 z196 zEC12 z13 z14 z15 z16 z17 arch8 arch9 arch10 arch11 arch12 arch13 arch14 arch15";
    NAMES.split(' ').any(|known| known == name)
}

/// The warning for a mainframe that is too old.
pub(crate) fn lacks_nnpa(cpu: &str) -> String {
    format!("{cpu} has no NNPA, so every node runs on the CPU; use --march=z16 or --march=z17")
}
