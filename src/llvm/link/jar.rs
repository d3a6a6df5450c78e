//! Packs a model's library with the Java classes that call it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::system::System;
use crate::error::Result;
use crate::output::{cannot_read, cannot_write};

/// The folder that [`compile_classes`] fills.
pub(super) const CLASSES: &str = "classes";

const PACKAGE: &str = "com/ibm/onnxmlir";
const MANIFEST: &str = "Manifest-Version: 1.0\r\nAutomatic-Module-Name: com.ibm.onnxmlir\r\n\r\n";

/// Each source is one class.
const SOURCES: [(&str, &str); 4] = [
    ("NativeModel", include_str!("../../../java/com/ibm/onnxmlir/NativeModel.java")),
    ("OMModel", include_str!("../../../java/com/ibm/onnxmlir/OMModel.java")),
    ("OMTensor", include_str!("../../../java/com/ibm/onnxmlir/OMTensor.java")),
    ("OMTensorList", include_str!("../../../java/com/ibm/onnxmlir/OMTensorList.java")),
];

pub(super) fn compile_classes(system: &System<'_>) -> Result<()> {
    let mut command = system.javac();
    // Many mainframe applications still run on Java 8.
    command.args(["--release", "8", "-Xlint:-options", "-proc:none", "-classpath", ".", "-d", CLASSES]);
    for (class, text) in SOURCES {
        let name = format!("{class}.java");
        system.scratch.write(&name, text)?;
        command.arg(name);
    }
    system.run(&mut command).map(drop)
}

/// Writes to `staged` what will be the jar `path`.
pub(super) fn write(path: &Path, staged: &Path, classes: &Path, library: &Path) -> Result<()> {
    let class_names = SOURCES.map(|(class, _)| format!("{PACKAGE}/{class}.class"));
    let mut members = Vec::from(class_names.map(|name| (classes.join(&name), name)));
    members.push((library.into(), format!("{PACKAGE}/libmodel.so")));
    let opened = members.into_iter().map(|(source, name)| {
        File::open(&source).map(|file| (file, name)).map_err(|error| cannot_read(&source, &error))
    });
    write_members(staged, opened.collect::<Result<_>>()?).map_err(|error| cannot_write(path, &error))
}

fn write_members(path: &Path, members: Vec<(File, String)>) -> io::Result<()> {
    // Weights hardly compress, and each start of a JVM would have to undo it.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let options = options.last_modified_time(DateTime::default());
    let mut jar = ZipWriter::new(BufWriter::new(File::create(path)?));
    jar.start_file("META-INF/MANIFEST.MF", options)?;
    jar.write_all(MANIFEST.as_bytes())?;
    for (mut file, name) in members {
        jar.start_file(name, options.large_file(file.metadata()?.len() >= u32::MAX.into()))?;
        io::copy(&mut file, &mut jar)?;
    }
    jar.finish()?.flush()
}
