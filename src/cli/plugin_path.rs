//! `stickler plugin-path`.

use std::path::PathBuf;

use crate::error::{Result, invalid};
use crate::output::describe;

/// Relative to the program: where `cargo build`, `cargo install` and the Debian package put the plugin.
const PLACES: [&str; 3] = ["libstickler.so", "stickler-plugin", "../lib/stickler/libstickler.so"];

pub(super) fn find() -> Result<PathBuf> {
    let program =
        std::env::current_exe().map_err(|error| invalid!("cannot find myself: {}", describe(&error)))?;
    let found = PLACES.iter().find_map(|place| program.with_file_name(place).canonicalize().ok());
    found.ok_or_else(|| {
        invalid!("cannot find the plugin beside {}; install Stickler again", program.display())
    })
}
