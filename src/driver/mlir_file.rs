//! Reads a model that is in MLIR's own form.

use std::path::Path;

use crate::error::{Result, ensure};
use crate::ffi::{Bytes, Module, Session};
use crate::output::cannot_read;

/// MLIR's parser recurses without a limit of its own.
const DEEPEST_NESTING: usize = 1000;
const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

pub(super) fn is_mlir(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "mlir" || extension == "mlirbc")
}

pub(super) fn read<'s>(session: &'s Session, path: &Path) -> Result<Module<'s>> {
    let (name, unreadable) = (path.display(), |error| cannot_read(path, &error));
    let found = std::fs::metadata(path).map_err(unreadable)?;
    ensure!(!found.is_dir(), "{name}: is a folder, expected a model");
    // A pipe can be read only once.
    if found.is_file() {
        let text = Bytes::open(path).map_err(unreadable)?;
        let is_shallow = text.starts_with(BYTECODE_MAGIC) || nesting(&text) <= DEEPEST_NESTING;
        ensure!(is_shallow, "{name}: brackets nest more than {DEEPEST_NESTING} deep");
    }
    session.parse_file(path)
}

/// The greatest depth of brackets outside strings and comments.
fn nesting(mut text: &[u8]) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    loop {
        text = match text {
            [] => return deepest,
            [b'"', rest @ ..] => after_string(rest),
            [b'/', b'/', rest @ ..] => {
                &rest[rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())..]
            }
            [b'-', b'>', rest @ ..] | [b'<', b'=', rest @ ..] => rest,
            [b'(' | b'[' | b'{' | b'<', rest @ ..] => {
                depth += 1;
                deepest = deepest.max(depth);
                rest
            }
            [b')' | b']' | b'}' | b'>', rest @ ..] => {
                depth = depth.saturating_sub(1);
                rest
            }
            [_, rest @ ..] => rest,
        };
    }
}

fn after_string(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            [] => return text,
            [b'"', rest @ ..] => return rest,
            [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::nesting;

    #[test]
    fn strings_comments_and_arrows_do_not_count() {
        assert_eq!(nesting(br#"{a = "[[\"[[", b = [1]}"#), 2);
        assert_eq!(nesting(b"// ((((\n(() -> (tensor<f32>))"), 3);
    }
}
