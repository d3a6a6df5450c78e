//! The plugin again, for `cargo install`, which copies programs only. build.rs links this "program"
//! as a shared library.

#![no_main]

use stickler as _;
