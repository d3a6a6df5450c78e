//! The parts of a regex that stand for characters: escapes and classes.

use super::{Parser, Result};

// Classes are written straight in the regex crate's syntax.
pub(in super::super) const ANY: &str = r"[\x00-\x{10FFFF}]";
pub(in super::super) const NEVER: &str = r"[^\x00-\x{10FFFF}]";
pub(in super::super) const WORD: &str = "0-9A-Z_a-z";
const SPACE: &str = r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";

const LONGEST_POSIX_NAME: usize = "xdigit".len();

/// A member of a class.
pub(super) enum ClassAtom {
    /// A code point. It may be half of a surrogate pair, which no name holds.
    Code(u32),
    /// A class in brackets.
    Set(String),
}

/// The class that a backslash and `letter` stand for, if any.
fn escaped_class(letter: char) -> Option<String> {
    let members = match letter {
        'd' | 'D' => "0-9",
        'w' | 'W' => WORD,
        's' | 'S' => SPACE,
        _ => return None,
    };
    Some(format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" }))
}

/// Members for the code points from `low` to `high`, less the surrogates, which the regex crate refuses.
fn range(low: u32, high: u32) -> String {
    let parts =
        [(low, high.min(0xD7FF)), (low.max(0xE000), high)].into_iter().filter(|(low, high)| low <= high);
    parts.map(|(low, high)| format!(r"\x{{{low:X}}}-\x{{{high:X}}}")).collect()
}

impl Parser<'_> {
    /// What follows a backslash, where it stands for characters.
    pub(super) fn escape(&mut self, start: &str, in_class: bool) -> Result<ClassAtom> {
        let after_backslash = self.rest;
        let Some(letter) = self.next_if(|_| true) else {
            return self.fail(start, "it ends in a backslash");
        };
        if let Some(set) = escaped_class(letter) {
            return Ok(ClassAtom::Set(set));
        }
        Ok(ClassAtom::Code(match letter {
            'b' => 0x08,
            't' => 0x09,
            'n' => 0x0A,
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => 0x0D,
            'x' => self.hex(2).unwrap_or(letter.into()),
            'u' => self.unicode_escape().unwrap_or(letter.into()),
            '0'..='7' => {
                let more_digits = if letter <= '3' { 2 } else { 1 };
                let digits = std::iter::from_fn(|| self.digit(8)).take(more_digits);
                digits.fold(u32::from(letter) - u32::from('0'), |value, digit| value * 8 + digit)
            }
            'c' => {
                let is_control =
                    |c: char| c.is_ascii_alphabetic() || in_class && (c.is_ascii_digit() || c == '_');
                self.next_if(is_control).map(|c| u32::from(c) % 32).unwrap_or_else(|| {
                    self.rest = after_backslash;
                    '\\'.into()
                })
            }
            _ => letter.into(),
        }))
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        self.attempt(|p| (0..length).try_fold(0, |value, _| Some(value * 16 + p.digit(16)?)))
    }

    fn unicode_escape(&mut self) -> Option<u32> {
        let first = self.hex(4)?;
        let pair = self.attempt(|p| {
            let second = p.eat(r"\u").then(|| p.hex(4))??;
            let c = char::decode_utf16([first as u16, second as u16]).next()?.ok()?;
            (c.len_utf16() == 2).then_some(c.into())
        });
        Some(pair.unwrap_or(first))
    }

    pub(super) fn class(&mut self, start: &str) -> Result<String> {
        let negated = self.eat("^");
        let mut members = String::new();
        while !self.eat("]") {
            let range_start = self.rest;
            let low = self.class_atom(start)?;
            let is_range = !self.rest.starts_with("-]") && self.eat("-");
            let high = is_range.then(|| self.class_atom(start)).transpose()?;
            if let (&ClassAtom::Code(low), &Some(ClassAtom::Code(high))) = (&low, &high) {
                if low > high {
                    return self.fail(range_start, "the range is out of order");
                }
                members += &range(low, high);
                continue;
            }
            // Beside a set, as in `[\d-x]`, the dash is an ordinary character.
            let dash = is_range.then_some(ClassAtom::Code('-'.into()));
            for atom in [Some(low), dash, high].into_iter().flatten() {
                match atom {
                    ClassAtom::Code(code) => members += &range(code, code),
                    ClassAtom::Set(set) => members += &set,
                }
            }
        }
        Ok(match (negated, members.is_empty()) {
            (false, true) => NEVER.to_owned(),
            (true, true) => ANY.to_owned(),
            (false, false) => format!("[{members}]"),
            (true, false) => format!("[^{members}]"),
        })
    }

    fn class_atom(&mut self, class_start: &str) -> Result<ClassAtom> {
        if let Some(set) = self.attempt(Self::posix_class) {
            return Ok(ClassAtom::Set(set));
        }
        let start = self.rest;
        match self.next_if(|_| true) {
            None => self.fail(class_start, r"'[' is never closed; write \\[ for the character"),
            Some('\\') => self.escape(start, true),
            Some(c) => Ok(ClassAtom::Code(c.into())),
        }
    }

    /// `[:name:]`, which C++ adds to ECMAScript and so onnx-mlir's configs may hold.
    fn posix_class(&mut self) -> Option<String> {
        self.eat("[:").then_some(())?;
        let letters = std::iter::from_fn(|| self.next_if(|c| c.is_ascii_lowercase()));
        let name: String = letters.take(LONGEST_POSIX_NAME).collect();
        let name = match name.as_str() {
            "d" => "digit",
            "s" => "space",
            "w" => "word",
            "alnum" | "alpha" | "blank" | "cntrl" | "digit" | "graph" | "lower" | "print" | "punct"
            | "space" | "upper" | "xdigit" => &name,
            _ => return None,
        };
        self.eat(":]").then(|| format!("[[:{name}:]]"))
    }
}
