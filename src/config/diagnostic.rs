//! Messages that point into a config file.

use std::fmt;

use crate::error::{Error, Fault};

/// Characters shown on each side of the caret; a minified file is one very long line.
const EXCERPT_REACH: usize = 100;
const MAX_QUOTED_CHARS: usize = 200;

/// A place in the decoded text. The size limit keeps each field within 32 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    offset: u32,
    line: u32,
    column: u32,
}

impl Position {
    pub(super) fn new(offset: usize, line: usize, column: usize) -> Self {
        Self { offset: offset as u32, line: line as u32, column: column as u32 }
    }

    /// The place just after `text`, which starts the file.
    pub(super) fn after(text: &str) -> Self {
        let breaks = text.matches(['\n', '\r']).count() - text.matches("\r\n").count();
        let last_line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
        Self::new(text.len(), breaks + 1, last_line.chars().count() + 1)
    }

    pub(super) fn offset(self) -> usize {
        self.offset as usize
    }

    pub(super) fn line(self) -> usize {
        self.line as usize
    }

    /// The place just after `text`, which starts here and holds no line break.
    pub(super) fn advanced_over(self, text: &str) -> Self {
        let column = self.column as usize + text.chars().count();
        Self::new(self.offset() + text.len(), self.line(), column)
    }
}

/// A config file's name and decoded text.
#[derive(Debug, Default)]
pub(super) struct Source {
    pub(super) name: String,
    pub(super) text: String,
}

impl Source {
    pub(super) fn diagnostic(&self, at: Position, path: String, message: &str) -> Diagnostic {
        let (before, after) = self.text.split_at(at.offset());
        let before: Vec<char> = up_to_line_break(before.chars().rev());
        let before: String = before.into_iter().rev().collect();
        let after: String = up_to_line_break(after.chars()).into_iter().collect();
        let gutter = at.line.to_string();
        let excerpt = format!(
            "{gutter} | {before}{after}\n{} | {}^",
            " ".repeat(gutter.len()),
            " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str())),
        );
        Diagnostic(Box::new(Details {
            file: self.name.clone(),
            place: Some((at, excerpt)),
            path,
            message: message.to_owned(),
        }))
    }
}

/// The printable start of `chars`. Control characters must not reach the user's terminal.
fn up_to_line_break(chars: impl Iterator<Item = char>) -> Vec<char> {
    chars
        .take_while(|c| !matches!(c, '\n' | '\r'))
        .take(EXCERPT_REACH + 1)
        .enumerate()
        .map(|(index, c)| match c {
            _ if index == EXCERPT_REACH => '…',
            '\t' => ' ',
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        })
        .collect()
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
