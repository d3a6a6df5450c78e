//! Reads the user's samples, each a value for every input of the model.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::error::{Result, ensure, invalid};
use crate::ffi::{Array, Attribute, Value};
use crate::ir::{Element, Function, TensorType};
use crate::{import, npy, output};

/// A small `.npz` file can unpack to any size, so that is bounded.
const LARGEST_UNPACKED_GIB: u64 = 4;

pub(crate) struct Sample {
    /// Its file or folder.
    pub name: String,
    pub inputs: Vec<Array>,
}

pub(crate) fn input_names(entry: Function) -> Vec<String> {
    value_names(&entry.argument_attributes(), entry.body.arguments().len(), "input")
}

pub(crate) fn output_names(entry: Function) -> Vec<String> {
    value_names(&entry.result_attributes(), entry.returned().len(), "output")
}

fn value_names(attributes: &[Attribute], count: usize, unnamed: &str) -> Vec<String> {
    let name = |position: usize| attributes.get(position)?.entry(import::VALUE_NAME)?.as_text();
    (0..count).map(|position| name(position).unwrap_or_else(|| format!("{unnamed}_{position}"))).collect()
}

/// `names` are those of the model's inputs.
pub(crate) fn read(paths: &[PathBuf], names: &[String]) -> Result<Vec<Sample>> {
    if paths.is_empty() {
        ensure!(names.is_empty(), "--input is missing, and the model takes {}", listed(names));
        return Ok(vec![Sample { name: "no inputs".to_owned(), inputs: Vec::new() }]);
    }
    let (wholes, tensors): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_whole_sample(path));
    for path in &tensors {
        fs::metadata(path).map_err(|error| output::cannot_read(path, &error))?;
    }
    let mut samples = in_order(&tensors, names)?;
    for path in wholes {
        let found =
            if path.is_dir() { in_folder(&path, names, true)? } else { vec![in_archive(&path, names)?] };
        ensure!(
            !found.is_empty(),
            "{}: holds no sample, expected input_0.npy or input_0.pb, .npz files, or folders of those",
            path.display()
        );
        samples.extend(found);
    }
    Ok(samples)
}

/// As [`read`], for calls of `entry`.
pub(crate) fn read_for(paths: &[PathBuf], entry: Function) -> Result<Vec<Sample>> {
    let element = |input: &Value| TensorType::of_port(input.ty()).map(|ty| ty.element);
    let elements = entry.body.arguments().iter().map(element).collect_vec();
    let mut samples = read(paths, &input_names(entry))?;
    for Sample { name, inputs } in &mut samples {
        give_types(inputs, &elements).map_err(|error| error.about(name))?;
    }
    Ok(samples)
}

/// A `.npy` file does not say which narrow type it has, so it gets that of the model's input.
pub(crate) fn give_types(inputs: &mut [Array], elements: &[Option<Element>]) -> Result<()> {
    for (position, (input, element)) in inputs.iter_mut().zip(elements).enumerate() {
        if let (Array::UNTYPED, Some(element)) = (input.onnx_type, element) {
            ensure!(element.is_narrow(), "input {position} has raw bytes, expected {element}");
            input.onnx_type = element.onnx_number();
        }
    }
    Ok(())
}

/// As [`read`], for a single call of the model.
pub(crate) fn read_one_sample(paths: &[PathBuf], names: &[String]) -> Result<Vec<Array>> {
    let (given, expected) = (paths.len(), names.len());
    ensure!(
        given == expected || paths.iter().any(|path| is_whole_sample(path)),
        "the number of --input files is {given}, expected {expected} ({})",
        listed(names)
    );
    let sample = read(paths, names)?.into_iter().exactly_one();
    Ok(sample.map_err(|all| invalid!("--input gives {} samples, expected one", all.count()))?.inputs)
}

/// Every file that [`read`] may open for `path`.
pub(crate) fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in entries_of(path)? {
        files.extend(if entry.is_dir() { entries_of(&entry)? } else { vec![entry] });
    }
    files.retain(|file| ["npy", "npz", "pb"].iter().any(|extension| has_extension(file, extension)));
    Ok(files)
}

fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map_ok(|entry| entry.path()).try_collect());
    entries.map_err(|error| output::cannot_read(folder, &error))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_whole_sample(path: &Path) -> bool {
    path.is_dir() || has_extension(path, "npz")
}

fn listed(names: &[String]) -> String {
    names.iter().map(|name| format!("'{name}'")).join(", ")
}

fn read_tensor(path: &Path) -> Result<Array> {
    if has_extension(path, "pb") { import::read_tensor(path) } else { npy::read(path) }
}

fn sample(name: &Path, files: &[impl AsRef<Path>]) -> Result<Sample> {
    let inputs = files.iter().map(|file| read_tensor(file.as_ref())).try_collect()?;
    Ok(Sample { name: name.display().to_string(), inputs })
}

/// One file per input, for one sample after another.
fn in_order(files: &[PathBuf], names: &[String]) -> Result<Vec<Sample>> {
    ensure!(
        files.len().is_multiple_of(names.len()),
        "the number of --input files is {}, expected {} for each sample ({})",
        files.len(),
        names.len(),
        listed(names)
    );
    files.chunks(names.len().max(1)).map(|files| sample(&files[0], files)).collect()
}

/// Takes each input from the entry that has its name, or else its position, as in `input_0`.
fn by_name<T>(mut entries: BTreeMap<String, T>, names: &[String]) -> Result<Vec<T>> {
    let found = listed(&entries.keys().cloned().collect_vec());
    let has_names = names.iter().any(|name| entries.contains_key(name))
        && !(0..names.len()).all(|position| entries.contains_key(&format!("input_{position}")))
        || names.iter().all(|name| entries.contains_key(name));
    let take = |(position, name): (usize, &String)| {
        let keys = if has_names {
            vec![name.clone()]
        } else {
            vec![format!("input_{position}"), format!("arr_{position}")]
        };
        let entry = keys.iter().find_map(|key| entries.remove(key));
        entry.ok_or_else(|| invalid!("has no array for the input '{name}'; it has {found}"))
    };
    names.iter().enumerate().map(take).collect()
}

fn in_archive(path: &Path, names: &[String]) -> Result<Sample> {
    let file = File::open(path).map_err(|error| output::cannot_read(path, &error))?;
    let inputs = unpack(file, names).map_err(|error| error.about(path.display()))?;
    Ok(Sample { name: path.display().to_string(), inputs })
}

fn unpack(file: File, names: &[String]) -> Result<Vec<Array>> {
    let mut archive =
        zip::ZipArchive::new(file).map_err(|_| invalid!("is not a .npz file, or is cut short"))?;
    let key = |member: &str| member.strip_suffix(".npy").unwrap_or(member).to_owned();
    let members = archive.file_names().map(|member| (key(member), member.to_owned())).collect();
    let read = |member: String| {
        let unreadable = |error: &dyn std::fmt::Display| invalid!("cannot unpack {member}: {error}");
        let entry = archive.by_name(&member).map_err(|error| unreadable(&error))?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        ensure!(
            size <= LARGEST_UNPACKED_GIB << 30,
            "{member} unpacks to more than {LARGEST_UNPACKED_GIB} GiB"
        );
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
        npy::parse(&bytes).map_err(|error| error.about(&member))
    };
    by_name(members, names)?.into_iter().map(read).collect()
}

/// A folder is one sample if its files are named after the inputs. Otherwise it holds many.
fn in_folder(folder: &Path, names: &[String], may_nest: bool) -> Result<Vec<Sample>> {
    let mut entries = entries_of(folder)?;
    // Shorter names first, so that 10 follows 9.
    entries.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    let stem = |path: &Path| path.file_stem().and_then(OsStr::to_str).unwrap_or_default().to_owned();
    let is_input = |path: &&PathBuf| {
        let is_tensor = has_extension(path, "npy") || has_extension(path, "pb");
        let stem = stem(path);
        is_tensor && (names.contains(&stem) || !stem.starts_with("output_"))
    };
    let tensors = entries.iter().filter(is_input).cloned().collect_vec();

    let mut samples = match names.len() {
        _ if tensors.is_empty() => Vec::new(),
        1 => in_order(&tensors, names)?,
        _ => {
            let files = by_name(tensors.iter().map(|path| (stem(path), path)).collect(), names);
            vec![sample(folder, &files.map_err(|error| error.about(folder.display()))?)?]
        }
    };
    for path in entries.iter().filter(|path| may_nest && is_whole_sample(path)) {
        samples.extend(if path.is_dir() {
            in_folder(path, names, false)?
        } else {
            vec![in_archive(path, names)?]
        });
    }
    Ok(samples)
}
