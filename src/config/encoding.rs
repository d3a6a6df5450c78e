//! From a file's bytes to its text, however an editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::diagnostic::{Diagnostic, Position, Source};

/// A saved rule takes about 1 KB, so this leaves room for 100,000 nodes even in UTF-16.
pub(super) const MAX_FILE_BYTES: usize = 256 << 20;

fn too_large(name: &str) -> Diagnostic {
    let limit = MAX_FILE_BYTES >> 20;
    let message = format!("the config is larger than the limit of {limit} MiB");
    Diagnostic::about_file(name, &message)
}

pub(super) fn read(name: &str, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: io::Error| {
        let words = error.to_string().to_lowercase();
        let cause = words.split(" (os error").next().unwrap_or_default();
        Diagnostic::about_file(name, &format!("cannot read the config: {cause}"))
    };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > MAX_FILE_BYTES as u64 {
        return Err(too_large(name));
    }
    // A pipe reports no length, so the read has its own bound.
    let mut bytes = Vec::with_capacity(length as usize);
    let mut bounded = file.take(MAX_FILE_BYTES as u64 + 1);
    bounded.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(super) fn decode(name: &str, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large(name));
    }
    // JSON starts with an ASCII character, so zero bytes give away a wide encoding with no mark.
    let (decoded, encoding) = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => (utf32(&bytes, u32::from_le_bytes), 32),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => (utf32(&bytes, u32::from_be_bytes), 32),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => (utf16(&bytes, u16::from_le_bytes), 16),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => (utf16(&bytes, u16::from_be_bytes), 16),
        _ => (utf8(bytes), 8),
    };
    let is_valid = decoded.is_ok();
    let (Ok(mut text) | Err(mut text)) = decoded;
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    let name = name.to_owned();
    let source = Source { name, text };
    if is_valid {
        return Ok(source);
    }
    let message = format!("the text is not valid UTF-{encoding} here; save the file as UTF-8");
    Err(source.diagnostic(Position::after(&source.text), String::new(), &message))
}

/// The whole text, or as an error the part before the first invalid byte.
type Decoded = Result<String, String>;

fn utf8(bytes: Vec<u8>) -> Decoded {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        String::from_utf8_lossy(valid).into_owned()
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Decoded {
    let (units, rest) = bytes.as_chunks();
    let chars = char::decode_utf16(units.iter().copied().map(unit));
    collect(chars.map(Result::ok), rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Decoded {
    let (units, rest) = bytes.as_chunks();
    collect(units.iter().copied().map(unit).map(char::from_u32), rest)
}

fn collect(chars: impl Iterator<Item = Option<char>>, stray_bytes: &[u8]) -> Decoded {
    let mut text = String::new();
    for c in chars {
        let Some(c) = c else { return Err(text) };
        text.push(c);
    }
    if stray_bytes.is_empty() { Ok(text) } else { Err(text) }
}
