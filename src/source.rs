//! Where in a model something is, in a form that needs no MLIR.

/// A copy of what a diagnostic shows of an MLIR location, so that an error can outlive its IR.
#[derive(Clone, Debug)]
pub(crate) struct SavedLocation {
    /// The node's name.
    pub name: Option<Box<str>>,
    pub position: Option<Box<FilePosition>>,
}

#[derive(Clone, Debug)]
pub(crate) struct FilePosition {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl SavedLocation {
    /// `file:line:column: `, or nothing for a location that is not in a file.
    pub fn prefix(&self) -> String {
        match self.position.as_deref() {
            // MLIR puts the module that it adds around a file's ops on line 0.
            None | Some(FilePosition { line: 0, .. }) => String::new(),
            Some(FilePosition { file, line, column }) => format!("{file}:{line}:{column}: "),
        }
    }
}
