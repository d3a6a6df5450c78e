//! `stickler opt`: MLIR's own `mlir-opt` driver, which also takes onnx-mlir's target flags.

use std::ffi::OsString;
use std::process::ExitCode;

use super::{BAD_USAGE, fail};
use crate::driver::{CompileFlags, Options, PLUGIN, Platform, split_flag};
use crate::error::Result;
use crate::ffi;

const TARGET_FLAGS: [&str; 9] = ["march", "mcpu", "mtriple", "maccel", "devices", "O0", "O1", "O2", "O3"];

pub(super) fn main(words: &[OsString]) -> ExitCode {
    match take_target_flags(words) {
        Ok(rest) if ffi::run_mlir_opt(&PLUGIN, &rest) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => fail(&error.message, BAD_USAGE.into()),
    }
}

/// Makes each target flag the default of the pass options that have its name. Returns the other words.
fn take_target_flags(words: &[OsString]) -> Result<Vec<OsString>> {
    let (mut taken, mut rest) = (Vec::new(), Vec::new());
    let mut words = words.iter().cloned();
    while let Some(word) = words.next() {
        match split_flag(&word).filter(|flag| TARGET_FLAGS.contains(&flag.0.as_str())) {
            Some((name, None)) if !name.starts_with('O') => {
                taken.extend([word].into_iter().chain(words.next()))
            }
            Some(_) => taken.push(word),
            None => rest.push(word),
        }
    }
    let (mut options, mut defaults) = (Options::default(), Vec::new());
    for setting in CompileFlags::read(&taken)?.settings {
        setting.apply(&mut options)?;
        defaults.insert(0, (setting.flag.name, setting.value.to_string_lossy().into_owned()));
    }
    Platform::new(&options, &|_| {})?;
    // As in onnx-mlir, --mcpu gives the level where --march does not.
    defaults.extend(options.mcpu.map(|cpu| ("march", cpu)));
    defaults.extend(options.use_nvdla.then(|| ("nvdla", "true".to_owned())));
    ffi::set_option_defaults(defaults);
    Ok(rest)
}
