//! Output files that appear whole or not at all, and temporary folders.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result, invalid};

static SCRATCH_FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn scratch_folders() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    SCRATCH_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder, removed with its contents when dropped.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        Self::inside(&parent).map_err(|error| cannot_write(&parent, &error))
    }

    fn inside(parent: &Path) -> io::Result<Self> {
        // tempfile's own error would name a file that the user has never seen.
        let mut folders = scratch_folders();
        let parent = parent.canonicalize()?;
        let made = tempfile::Builder::new().prefix(".stickler-").tempdir_in(parent);
        let path = made.map_err(|error| io::Error::from(error.kind()))?.keep();
        folders.insert(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.0.join(name);
        let folder = path.parent().unwrap_or(&self.0);
        // Waits for `remove_scratch_folders`, so as not to bring a folder back.
        let _folders = scratch_folders();
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, content))
            .map_err(|error| cannot_write(&path, &error))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = scratch_folders();
        let _nothing_more_to_try = fs::remove_dir_all(&self.0);
        folders.remove(&self.0);
    }
}

/// For a program that is about to end. No more folders can be made while the result lives.
pub(crate) fn remove_scratch_folders() -> impl Sized {
    // Other threads, and the linker, may still be adding files.
    const ATTEMPTS: usize = 10;
    let folders = scratch_folders();
    for folder in folders.iter() {
        let _is_gone = (0..ATTEMPTS).any(|_| fs::remove_dir_all(folder).is_ok());
    }
    folders
}

/// Fails, before any long work is done, if `path` has no folder to go in.
pub(crate) fn check_folder(path: &Path) -> Result<()> {
    fs::metadata(path.with_file_name(".")).map(drop).map_err(|error| cannot_write(path, &error))
}

pub(crate) fn create_folder_of(path: &Path) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))
}

/// Lets `make` create the file under another name, then moves it into place.
pub(crate) fn create(path: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let failed = |error| cannot_write(path, &error);
    // A device or pipe, such as /dev/stdout, must be written rather than replaced.
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        let mut device = File::options().append(true).open(path).map_err(failed)?;
        let scratch = Scratch::new()?;
        let staged = scratch.path().join("output");
        make(&staged)?;
        return File::open(&staged)
            .and_then(|mut file| io::copy(&mut file, &mut device))
            .map(drop)
            .map_err(failed);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(failed)?;
    let scratch = Scratch::inside(target.parent().unwrap_or(&target)).map_err(failed)?;
    let staged = scratch.path().join("output");
    make(&staged)?;
    if let Some(existing) = existing {
        fs::set_permissions(&staged, existing.permissions()).map_err(failed)?;
    }
    fs::rename(&staged, &target).map_err(failed)
}

/// Writes `parts` one after another.
pub(crate) fn write_parts(path: &Path, parts: &[&[u8]]) -> Result<()> {
    create(path, |staged| {
        let written =
            File::create(staged).and_then(|mut file| parts.iter().try_for_each(|part| file.write_all(part)));
        written.map_err(|error| cannot_write(path, &error))
    })
}

pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write_parts(path, &[content.as_ref()])
}

/// `base` with `suffix` added, whatever dots it already holds.
pub(crate) fn with_suffix(base: &Path, suffix: &str) -> PathBuf {
    let mut path = OsString::from(base);
    path.push(suffix);
    path.into()
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    invalid!("{}: cannot write: {}", path.display(), describe(error))
}

pub(crate) fn cannot_read(path: &Path, error: &io::Error) -> Error {
    invalid!("{}: cannot read: {}", path.display(), describe(error))
}

/// The system's words, in lower case and without the error number.
pub(crate) fn describe(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}
