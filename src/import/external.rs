//! Tensor data kept in files beside the model.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::proto::{Entry, ModelProto};
use crate::error::{Result, ensure, invalid};
use crate::ffi::Bytes;
use crate::output;

pub(super) struct ExternalFiles {
    /// The model's folder and, if the model is a link, its target's. A Hugging Face cache links both
    /// the model and its data into one folder of blobs.
    folders: Vec<PathBuf>,
    mapped: HashMap<PathBuf, Bytes>,
}

impl ExternalFiles {
    pub fn beside(model: &Path) -> Self {
        let named = std::path::absolute(model).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let real = model.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        Self { folders: named.into_iter().chain(real).collect(), mapped: HashMap::new() }
    }

    /// `size` is the number of bytes that the tensor's shape calls for.
    pub fn read(&mut self, entries: &[Entry], size: usize) -> Result<Bytes> {
        let entry = |key| entries.iter().rfind(|entry| entry.key == key).map(|entry| entry.value.as_str());
        let number = |key| {
            let parse = |text: &str| {
                text.trim()
                    .parse()
                    .map_err(|_| invalid!("external data has {key} {text:?}, expected a number"))
            };
            entry(key).map(parse).transpose()
        };
        let location = entry("location").ok_or_else(|| invalid!("external data has no location"))?;
        let offset: usize = number("offset")?.unwrap_or(0);
        // As in ONNX's own reader, a length of 0 counts as absent.
        let length = number("length")?.filter(|&length| length > 0).unwrap_or(size);
        ensure!(length == size, "external data has {length} bytes, expected {size}");
        let subject = format!("external data file '{}'", location.escape_debug());
        let file = self.open(location).map_err(|error| invalid!("{subject} {error}"))?;
        let end = offset.saturating_add(size);
        file.slice(offset..end)
            .ok_or_else(|| invalid!("{subject} has {} bytes, expected at least {end}", file.len()))
    }

    pub fn named_by(&self, model: &ModelProto) -> Result<BTreeMap<String, PathBuf>> {
        let entries = model.tensors().into_iter().flat_map(|tensor| &tensor.external_data);
        let locations = entries.filter(|entry| entry.key == "location").map(|entry| &entry.value);
        locations.unique().map(|location| Ok((location.clone(), self.locate(location)?))).collect()
    }

    fn locate(&self, location: &str) -> Result<PathBuf> {
        let outside = || invalid!("is outside the model's folder");
        // Models saved on Windows have backslashes in their paths.
        let spellings = [location.to_owned(), location.replace('\\', "/")].map(PathBuf::from);
        if !spellings.iter().all(|path| stays_inside(path)) {
            return Err(outside());
        }
        let path = itertools::iproduct!(&self.folders, &spellings)
            .find_map(|(folder, relative)| folder.join(relative).canonicalize().ok())
            .ok_or_else(|| invalid!("is missing; it belongs beside the model"))?;
        if !self.folders.iter().any(|folder| path.starts_with(folder)) {
            return Err(outside());
        }
        Ok(path)
    }

    fn open(&mut self, location: &str) -> Result<Bytes> {
        let path = self.locate(location)?;
        if let Some(file) = self.mapped.get(&path) {
            return Ok(file.clone());
        }
        ensure!(path.is_file(), "is not a regular file");
        let file =
            Bytes::open(&path).map_err(|error| invalid!("cannot be read: {}", output::describe(&error)))?;
        self.mapped.insert(path, file.clone());
        Ok(file)
    }
}

fn stays_inside(path: &Path) -> bool {
    let step = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    path.components().try_fold(0, step).is_some()
}
