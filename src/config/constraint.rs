//! Tests on a rank or a dim: `3`, `>=3`, `%32==0`.

use std::fmt;

use super::diagnostic::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Constraint {
    Equal(i64),
    NotEqual(i64),
    Less(i64),
    AtMost(i64),
    Greater(i64),
    AtLeast(i64),
    Modulo { modulus: i64, remainder: i64 },
}

impl Constraint {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let bad = |why: &str| format!("bad constraint {}: {why}", quoted(text));
        let malformed = || bad(r#"expected a form such as "3", ">=3", "!=3", "%32==0" or "-1" (dynamic)"#);
        let number = |digits: &str| integer(digits).ok_or_else(malformed);
        let trimmed = text.trim();
        if let Some(rest) = trimmed.strip_prefix('%') {
            let (modulus, remainder) = rest.split_once("==").ok_or_else(malformed)?;
            let (modulus, remainder) = (number(modulus)?, number(remainder)?);
            if modulus <= 0 {
                return Err(bad(&format!("the modulus is {modulus}, expected at least 1")));
            }
            return Ok(Self::Modulo { modulus, remainder });
        }
        let operand = trimmed.trim_start_matches(['<', '>', '=', '!']);
        let comparison = match &trimmed[..trimmed.len() - operand.len()] {
            "" | "==" => Self::Equal,
            "!=" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            _ => return Err(malformed()),
        };
        number(operand).map(comparison)
    }

    /// A dynamic dim is plain -1 here, as in onnx-mlir: it meets `<3` and `!=768`, not `%2==1`.
    pub(super) fn accepts(self, value: i64) -> bool {
        match self {
            Self::Equal(bound) => value == bound,
            Self::NotEqual(bound) => value != bound,
            Self::Less(bound) => value < bound,
            Self::AtMost(bound) => value <= bound,
            Self::Greater(bound) => value > bound,
            Self::AtLeast(bound) => value >= bound,
            Self::Modulo { modulus, remainder } => value % modulus == remainder,
        }
    }
}

/// A whole number, with any spaces around it. Scripts often write 4 as `4.0`.
pub(super) fn integer(text: &str) -> Option<i64> {
    let text = text.trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Equal(bound) => write!(f, "{bound}"),
            Self::NotEqual(bound) => write!(f, "!={bound}"),
            Self::Less(bound) => write!(f, "<{bound}"),
            Self::AtMost(bound) => write!(f, "<={bound}"),
            Self::Greater(bound) => write!(f, ">{bound}"),
            Self::AtLeast(bound) => write!(f, ">={bound}"),
            Self::Modulo { modulus, remainder } => write!(f, "%{modulus}=={remainder}"),
        }
    }
}
