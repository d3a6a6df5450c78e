//! Messages that point into a config file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;

use crate::error::{Error, Fault};

/// The renderer gets this many characters on each side of the caret, and trims them to its width.
/// A minified file is one very long line, which it would be slow to take whole.
const EXCERPT_REACH: usize = 200;
const MAX_QUOTED_CHARS: usize = 200;

/// A place in the decoded text. The size limit keeps each field within 32 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    offset: u32,
    line: u32,
    column: u32,
}

impl Position {
    pub(super) const START: Self = Self { offset: 0, line: 1, column: 1 };

    pub(super) fn offset(self) -> usize {
        self.offset as usize
    }

    pub(super) fn line(self) -> usize {
        self.line as usize
    }

    /// The place just after `text`, which starts here. A line ends in LF, CRLF or CR.
    pub(super) fn advanced_over(mut self, text: &str) -> Self {
        let mut previous = '\0';
        for c in text.chars() {
            match c {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => (self.line, self.column) = (self.line + 1, 1),
                _ => self.column += 1,
            }
            previous = c;
        }
        self.offset += text.len() as u32;
        self
    }
}

/// A config file's name and decoded text.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    pub(super) name: String,
    pub(super) text: String,
}

impl Source {
    pub(super) fn diagnostic(&self, at: Position, path: String, message: &str) -> Diagnostic {
        let place = Some((at, self.excerpt(at)));
        Diagnostic(Box::new(Details { file: self.name.clone(), place, path, message: message.to_owned() }))
    }

    /// The line that holds `at`, over a caret.
    fn excerpt(&self, at: Position) -> String {
        let (before, after) = self.text.split_at(at.offset());
        let start = at.offset() - bytes_in_reach(before.chars().rev());
        let line = &self.text[start..at.offset() + bytes_in_reach(after.chars())];
        let caret = AnnotationKind::Primary.span(at.offset() - start..at.offset() - start);
        let snippet = Snippet::source(line).line_start(at.line()).annotation(caret);
        let rendered = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        // The first line is an empty gutter, which would part the excerpt from its message.
        rendered.lines().skip(1).join("\n")
    }
}

fn bytes_in_reach(chars: impl Iterator<Item = char>) -> usize {
    chars.take_while(|c| !matches!(c, '\n' | '\r')).take(EXCERPT_REACH).map(char::len_utf8).sum()
}

/// The user's text as a JSON string, so that a suggestion can be pasted into the file.
pub(super) fn quoted(text: &str) -> String {
    let mut chars = text.chars();
    let mut shown: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    shown.extend(chars.next().map(|_| '…'));
    serde_json::Value::from(shown).to_string()
}

/// An error or a warning about a config. `Display` gives all of it, on up to three lines.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    file: String,
    place: Option<(Position, String)>,
    path: String,
    message: String,
}

impl Diagnostic {
    pub(super) fn about_file(file: &str, message: &str) -> Self {
        Self(Box::new(Details {
            file: file.to_owned(),
            place: None,
            path: String::new(),
            message: message.to_owned(),
        }))
    }

    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Both count from 1, columns in characters. `None` if the whole file is meant.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let (position, _) = self.0.place.as_ref()?;
        Some((position.line(), position.column as usize))
    }

    /// Such as `nnpa_ops_config[2].pattern.match`; empty at the top level.
    pub fn json_path(&self) -> &str {
        &self.0.path
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file())?;
        if let Some((line, column)) = self.line_and_column() {
            write!(f, ":{line}:{column}")?;
        }
        if !self.json_path().is_empty() {
            write!(f, ": {}", self.json_path())?;
        }
        write!(f, ": {}", self.message())?;
        match &self.0.place {
            Some((_, excerpt)) => write!(f, "\n{excerpt}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(Fault::Invalid, diagnostic.to_string())
    }
}
