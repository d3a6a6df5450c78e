//! Reads flags as onnx-mlir does: one dash or two, and `=value` or a separate value.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::Options;
use super::flags::{Flag, Form, spelling};
use super::foreign_flags::ForeignFlag;
use crate::error::{Result, invalid};
use crate::suggest::nearest;

/// Flags whose value may follow with nothing between, as in `-O3` and `-lm`.
const JOINING: [&str; 4] = ["O", "j", "L", "l"];

/// A compile flag and its checked value.
#[derive(Clone)]
pub(crate) struct Setting {
    pub flag: &'static Flag,
    pub value: OsString,
}

impl Setting {
    pub fn new(flag: &'static Flag, value: &OsStr) -> Result<Self> {
        let setting = Self { flag, value: value.into() };
        setting.apply(&mut Options::default())?;
        Ok(setting)
    }

    pub fn apply(&self, options: &mut Options) -> Result<()> {
        self.flag.apply(options, &self.value).map_err(|error| error.about(spelling(self.flag.name)))
    }
}

/// A flag of one command, rather than of compilation.
pub(crate) struct OwnFlag {
    pub name: String,
    pub takes_value: bool,
}

pub(crate) enum Word {
    Setting(Setting),
    /// The warning for one of onnx-mlir's flags that has no meaning here.
    Ignored(String),
    /// An [`OwnFlag`] with what followed its `=`.
    Own(String, Option<OsString>),
    Plain(OsString),
}

/// Yields each flag or plain word, with the position at which it starts.
pub(crate) struct Words<'a> {
    words: &'a [OsString],
    own: &'a [OwnFlag],
    next: usize,
    is_past_flags: bool,
    is_own_value: bool,
}

impl<'a> Words<'a> {
    pub fn new(words: &'a [OsString], own: &'a [OwnFlag]) -> Self {
        Self { words, own, next: 0, is_past_flags: false, is_own_value: false }
    }

    fn take_word(&mut self) -> Option<&'a OsStr> {
        self.next += 1;
        self.words.get(self.next - 1).map(OsString::as_os_str)
    }

    fn read(&mut self, word: &'a OsStr) -> Result<Word> {
        self.is_past_flags |= word == "--";
        let is_plain = std::mem::take(&mut self.is_own_value) || self.is_past_flags;
        let Some((name, attached)) = split_flag(word).filter(|_| !is_plain) else {
            return Ok(Word::Plain(word.into()));
        };
        if let Some(own) = self.own.iter().find(|own| own.name == name) {
            self.is_own_value = own.takes_value && attached.is_none();
            return Ok(Word::Own(name, attached.map(OsString::from)));
        }
        if let Some(flag) = Flag::find(&name) {
            let takes_word = match flag.form {
                Form::Value(..) => true,
                Form::List(..) => self
                    .words
                    .get(self.next)
                    .is_some_and(|next| !next.as_bytes().starts_with(b"-") && !names_model(next)),
                Form::Switch(_) | Form::OptionalValue(..) => false,
            };
            let value = self.value(&name, attached, takes_word)?;
            return Setting::new(flag, value).map(Word::Setting);
        }
        if let Some(flag) = ForeignFlag::all().find(|flag| flag.name == name) {
            return flag.warning(self.value(&name, attached, flag.needs_value)?).map(Word::Ignored);
        }
        match joined(word) {
            Some((flag, value)) => Setting::new(flag, value).map(Word::Setting),
            None => Err(invalid!("unknown flag '--{}'{}", name.escape_debug(), self.hint(&name))),
        }
    }

    fn value(&mut self, name: &str, attached: Option<&'a OsStr>, is_needed: bool) -> Result<&'a OsStr> {
        match attached {
            Some(value) => Ok(value),
            None if is_needed => self.take_word().ok_or_else(|| invalid!("{} needs a value", spelling(name))),
            None => Ok(OsStr::new("")),
        }
    }

    fn hint(&self, name: &str) -> String {
        let names = Flag::all().map(|flag| flag.name).chain(self.own.iter().map(|own| own.name.as_str()));
        let names: Vec<&str> = names.chain(ForeignFlag::all().map(|flag| flag.name)).collect();
        let names = || names.iter().copied().filter(|known| known.len() > 1);
        let holds_name = || names().find(|known| name.len() > 2 && known.contains(name));
        let near = nearest(name, names()).or_else(holds_name);
        near.map(|near| format!("; did you mean '--{near}'?")).unwrap_or_default()
    }
}

impl Iterator for Words<'_> {
    type Item = (usize, Result<Word>);

    fn next(&mut self) -> Option<Self::Item> {
        let position = self.next;
        let word = self.take_word()?;
        Some((position, self.read(word)))
    }
}

/// The name of a flag, and what follows its `=`.
pub(crate) fn split_flag(word: &OsStr) -> Option<(String, Option<&OsStr>)> {
    let text = word.as_bytes().strip_prefix(b"-")?;
    let mut parts = text.strip_prefix(b"-").unwrap_or(text).splitn(2, |&byte| byte == b'=');
    let name = parts.next().filter(|name| !name.is_empty())?;
    Some((String::from_utf8_lossy(name).into_owned(), parts.next().map(OsStr::from_bytes)))
}

pub(crate) fn names_model(word: &OsStr) -> bool {
    let extension = Path::new(word).extension().and_then(OsStr::to_str);
    split_flag(word).is_none() && matches!(extension, Some("onnx" | "mlir" | "mlirbc" | "so"))
}

fn joined(word: &OsStr) -> Option<(&'static Flag, &OsStr)> {
    // With two dashes, or with a value of its own, the word is more likely a misspelt long flag.
    let (letter, value) = match word.as_bytes() {
        [b'-', b'-', b'O', level] => (b'O', std::slice::from_ref(level)),
        [b'-', letter, value @ ..] if *letter == b'L' || !value.contains(&b'=') => (*letter, value),
        _ => return None,
    };
    let name = JOINING.iter().find(|name| name.as_bytes() == [letter])?;
    Some((Flag::find(name)?, OsStr::from_bytes(value)))
}
