//! The sidecar's files: one for each chain, and an index of them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::boundary::Boundary;
use super::{Sidecar, json, spelling};
use crate::error::Result;
use crate::output;

impl Sidecar {
    /// With `first` as `m.json`, further chains go to `m.1.json` and so on, and the index to
    /// `m.index.json`. Returns the chains' files. A pipe or device gets every chain, and no index.
    pub fn write(&self, first: &Path) -> Result<Vec<PathBuf>> {
        if fs::metadata(first).is_ok_and(|found| !found.is_file()) {
            write_file(first, |out| self.print(out))?;
            return Ok(vec![first.to_owned()]);
        }
        let paths: Vec<_> = (0..self.chains.len()).map(|chain| chain_path(first, chain)).collect();
        for (chain, path) in self.chains.iter().zip(&paths) {
            write_file(path, |out| json::write(chain, self.settings.form, out))?;
        }
        let index_path = sibling(first, "index");
        // Files left by an earlier run would pass for part of this one.
        for stale in (paths.len()..chains_listed(&index_path)).map(|chain| chain_path(first, chain)) {
            let _already_gone = fs::remove_file(stale);
        }
        write_file(&index_path, |out| writeln!(out, "{:#}", self.index(&paths)))?;
        Ok(paths)
    }

    /// Every chain, one after another.
    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        self.chains.iter().try_for_each(|chain| json::write(chain, self.settings.form, out))
    }

    fn index(&self, paths: &[PathBuf]) -> Value {
        let tensor = |Boundary { name, shape, .. }: &Boundary| json!({"name": name, "dtype": json::DTYPE, "shape": shape});
        let chains = self.chains.iter().zip(paths).map(|(chain, path)| {
            json!({
                "file": path.file_name().map(|name| name.to_string_lossy()),
                "nodes": chain.nodes,
                "input": tensor(&chain.input),
                "output": tensor(&chain.output),
            })
        });
        let left_out = self.verdicts.iter().filter(|verdict| verdict.chain.is_none());
        let left_out =
            left_out.map(|verdict| json!({"name": verdict.name, "op": verdict.op, "reason": verdict.reason}));
        json!({
            "form": spelling(&self.settings.form),
            "config": spelling(&self.settings.hardware),
            "chains": Value::from_iter(chains),
            "left_out": Value::from_iter(left_out),
        })
    }
}

fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    output::create(path, |staged| {
        let written = File::create(staged).map(BufWriter::new).and_then(|mut out| {
            write(&mut out)?;
            out.flush()
        });
        written.map_err(|error| output::cannot_write(path, &error))
    })
}

fn chains_listed(index: &Path) -> usize {
    let index = fs::read(index).ok().and_then(|text| serde_json::from_slice::<Value>(&text).ok());
    index.and_then(|index| Some(index.get("chains")?.as_array()?.len())).unwrap_or(0)
}

fn chain_path(first: &Path, chain: usize) -> PathBuf {
    if chain == 0 { first.to_owned() } else { sibling(first, &chain.to_string()) }
}

fn sibling(first: &Path, part: &str) -> PathBuf {
    let is_json = first.extension().is_some_and(|extension| extension == "json");
    let stem = if is_json { first.with_extension("") } else { first.to_owned() };
    output::with_suffix(&stem, &format!(".{part}.json"))
}
