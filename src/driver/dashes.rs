//! Rewrites flags from onnx-mlir's spelling, with one dash or two, into clap's.
//!
//! `-march z16 --O3 --j 2 -lm` becomes `--march=z16 -O3 -j=2 -lm`.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use clap::{Arg, Command};

use super::flags::spelling;
use crate::import::PrintedForm;

/// Returns each rewritten word with its position in `words`. A compile flag is joined to its value, so
/// that a value such as `-1` is not rewritten, and a model is not taken for an optional value.
pub(crate) fn rewrite_dashes(command: &Command, words: &[OsString]) -> Vec<(usize, OsString)> {
    let (mut rest, mut rewritten) = (words.iter().cloned().enumerate().peekable(), Vec::new());
    while let Some((position, word)) = rest.next() {
        let Some((name, attached)) = split_flag(&word) else {
            rewritten.push((position, word.clone()));
            if word == "--" {
                rewritten.extend(&mut rest);
            }
            continue;
        };
        let is_named = |flag: &&Arg| {
            flag.get_long() == Some(&name) || flag.get_short().is_some_and(|letter| name.chars().eq([letter]))
        };
        let flag = command.get_arguments().find(is_named);
        let value = attached.map(OsString::from).or_else(|| match flag? {
            flag if flag.is_allow_hyphen_values_set() => rest.next().map(|(_, next)| next),
            flag if flag.get_num_args() == Some((0..=1).into()) && !flag.is_require_equals_set() => {
                let is_value = |next: &OsStr| !next.as_bytes().starts_with(b"-") && !names_model(next);
                Some(rest.next_if(|(_, next)| is_value(next)).unwrap_or_default().1)
            }
            _ => None,
        });
        let with_value = |value: OsString| [spelling(&name).into(), value].join(OsStr::new("="));
        let joined = joined_letter(&word).filter(|_| flag.is_none());
        rewritten
            .push((position, joined.unwrap_or_else(|| value.map_or(spelling(&name).into(), with_value))));
    }
    rewritten
}

/// A one-letter flag with its value straight after it, as in `-O3` and `-lm`. A word with an `=`, or with two
/// dashes, is more likely a misspelt long flag.
fn joined_letter(word: &OsStr) -> Option<OsString> {
    match word.as_bytes() {
        [b'-', b'-', b'O', level] => Some(OsStr::from_bytes(&[b'-', b'O', *level]).into()),
        [b'-', b'L', ..] => Some(word.into()),
        [b'-', b'O' | b'j' | b'l', value @ ..] if !value.contains(&b'=') => Some(word.into()),
        _ => None,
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
    let is_printed = PrintedForm::of(Path::new(word)).is_some();
    split_flag(word).is_none() && (is_printed || matches!(extension, Some("onnx" | "mlir" | "mlirbc" | "so")))
}
