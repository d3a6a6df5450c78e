//! From a config file to its text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::diagnostic::{Diagnostic, Position, Source};
use crate::output::describe;

/// A saved rule takes about 1 KB, so this leaves room for 100,000 nodes even in UTF-16.
pub(super) const MAX_FILE_BYTES: usize = 256 << 20;

/// Stops just past the limit, so that an endless pipe is refused too.
pub(super) fn read(name: &str, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: io::Error| {
        Diagnostic::about_file(name, &format!("cannot read the config: {}", describe(&error)))
    };
    let mut bytes = Vec::new();
    let mut bounded = File::open(path).map_err(unreadable)?.take(MAX_FILE_BYTES as u64 + 1);
    bounded.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
pub(super) fn decode(name: &str, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("the config is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Diagnostic::about_file(name, &message));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source { name: name.to_owned(), text: text.trim_start_matches('\u{FEFF}').to_owned() };
    if !is_malformed {
        return Ok(source);
    }
    let valid = source.text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let message = format!("the text is not valid {} here; save the file as UTF-8", encoding.name());
    Err(source.diagnostic(Position::START.advanced_over(valid), String::new(), &message))
}
