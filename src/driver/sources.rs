//! The files that a compile reads, from which the Python package keys its cache.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Job;
use super::mlir_file::is_mlir;
use crate::error::Result;
use crate::{import, samples};

impl Job {
    /// Each file under a name for its part in the compile, which stays the same if the files are moved.
    pub fn source_files(&self) -> Result<BTreeMap<String, PathBuf>> {
        let options = &self.options;
        let mut files = BTreeMap::from([("model".to_owned(), self.model.clone())]);
        files.extend(options.config_file.clone().map(|path| ("config".to_owned(), path)));
        if !is_mlir(&self.model) {
            let data = import::external_files(&self.model)?;
            files.extend(data.into_iter().map(|(location, path)| (format!("data {location}"), path)));
        }
        let named = |part: &str, path: PathBuf| (format!("{part} {}", path.display()), path);
        files.extend(options.cost_profiles.iter().map(|path| named("profile", path.clone())));
        if let Some(samples) = &options.quant_samples {
            files.extend(samples::files(samples)?.into_iter().map(|path| named("sample", path)));
        }
        Ok(files)
    }

    /// True if an earlier library from the same flags and [`Self::source_files`] can stand in for a compile.
    /// It cannot if the compile also saves a config, or links libraries, whose files only the linker knows.
    pub fn is_repeatable(&self) -> bool {
        let options = &self.options;
        let may_link_zdnn = !self.target.is_emulated && (options.use_nnpa || is_mlir(&self.model));
        let links_more =
            may_link_zdnn || !options.libraries.is_empty() || !options.library_folders.is_empty();
        !links_more && options.save_config_file.is_none()
    }
}

#[cfg(test)]
mod tests {
    use crate::driver::{Flag, FlagForm};

    /// A new flag that names a file needs a place in `source_files` or `is_repeatable`, and then here.
    #[test]
    fn every_flag_that_names_a_file_is_covered() {
        let names_file =
            |flag: &&Flag| matches!(flag.form, FlagForm::Value("FILE" | "PATH" | "DIR" | "LIB", _));
        let names: Vec<_> = Flag::all().filter(names_file).map(|flag| flag.name).collect();
        assert_eq!(
            names,
            ["config-file", "save-config-file", "cost-profile", "nnpa-quant-samples", "L", "l"]
        );
    }
}
