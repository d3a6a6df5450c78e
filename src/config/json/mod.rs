//! Reads a JSON document value by value, with the position and path of each.
//!
//! serde_json does the parsing, in `tokens`. This walks over the result as the caller expects it.

mod syntax_error;
mod tokens;

use std::borrow::Cow;

use super::diagnostic::{Diagnostic, Position, Source, quoted};
use tokens::Token;

type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

impl Kind {
    fn described(self) -> &'static str {
        match self {
            Self::Object => "an object",
            Self::Array => "an array",
            Self::String => "a string",
            Self::Number => "a number",
            Self::Boolean => "a boolean",
            Self::Null => "null",
        }
    }
}

enum PathStep<'a> {
    Key(Cow<'a, str>),
    Index(usize),
}

/// As in `nnpa_ops_config[2].pattern.match.inputs["0"]`.
fn path_text(path: &[PathStep]) -> String {
    let is_identifier = |key: &str| {
        (1..=64).contains(&key.len())
            && !key.starts_with(|c: char| c.is_ascii_digit())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let steps = path.iter().map(|step| match step {
        PathStep::Index(index) => format!("[{index}]"),
        PathStep::Key(key) if is_identifier(key) => format!(".{key}"),
        PathStep::Key(key) => format!("[{}]", quoted(key)),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

/// Stands on one value at a time, and moves through the file in order.
pub(super) struct Reader<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
    current: usize,
    position: Position,
    path: Vec<PathStep<'a>>,
}

impl<'a> Reader<'a> {
    /// Checks the syntax of the whole file, and stands on its top value.
    pub(super) fn new(source: &'a Source) -> Result<Self> {
        let tokens = tokens::of(source)?;
        let mut reader = Self { source, tokens, current: 0, position: Position::START, path: Vec::new() };
        reader.move_to(0);
        Ok(reader)
    }

    /// Where the current value starts.
    pub(super) fn position(&self) -> Position {
        self.position
    }

    pub(super) fn error(&self, at: Position, message: &str) -> Diagnostic {
        self.source.diagnostic(at, path_text(&self.path), message)
    }

    /// Where character `index` of the current string value is written, which escapes push to the right.
    pub(super) fn position_in_string(&self, index: usize) -> Position {
        let mut length = '"'.len_utf8();
        for c in self.text().unwrap_or_default().chars().take(index) {
            length += match self.written().as_bytes()[length..] {
                [b'\\', b'u', ..] => r"\u0000".len() * c.len_utf16(),
                [b'\\', ..] => r"\n".len(),
                _ => c.len_utf8(),
            };
        }
        self.position.advanced_over(&self.written()[..length])
    }

    /// Stands on each value of an object in turn, and calls `member` with its key and the key's position.
    pub(super) fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, &str, Position) -> Result<()>,
    ) -> Result<()> {
        self.expect(Kind::Object, "an object")?;
        let (mut next, end) = (self.current + 1, self.tokens[self.current].next());
        while next < end {
            self.move_to(next);
            let (key, position) = (self.text()?, self.position);
            next = self.move_to(next + 1);
            self.path.push(PathStep::Key(key.clone()));
            member(self, &key, position)?;
            self.path.pop();
        }
        Ok(())
    }

    /// Stands on each element of an array in turn.
    pub(super) fn array<T>(&mut self, mut element: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect(Kind::Array, "an array")?;
        let mut elements = Vec::new();
        let (mut next, end) = (self.current + 1, self.tokens[self.current].next());
        while next < end {
            next = self.move_to(next);
            self.path.push(PathStep::Index(elements.len()));
            elements.push(element(self)?);
            self.path.pop();
        }
        Ok(elements)
    }

    /// A string, or a number as it is written.
    pub(super) fn text(&self) -> Result<Cow<'a, str>> {
        if self.kind() == Kind::Number {
            return Ok(self.written().into());
        }
        self.expect(Kind::String, "a string")?;
        tokens::unquoted(self.written()).map_err(|cause| self.error(self.position, &cause))
    }

    /// `None` for a value of any other kind.
    pub(super) fn string(&self) -> Option<Cow<'a, str>> {
        (self.kind() == Kind::String).then(|| tokens::unquoted(self.written()).ok())?
    }

    pub(super) fn boolean(&self) -> Result<bool> {
        self.expect(Kind::Boolean, "true or false, without quotes")?;
        Ok(self.written() == "true")
    }

    /// Gives the index of the token that follows the whole value.
    fn move_to(&mut self, index: usize) -> usize {
        let token = self.tokens[index];
        self.position =
            self.position.advanced_over(&self.source.text[self.position.offset()..token.span().start]);
        self.current = index;
        token.next()
    }

    fn written(&self) -> &'a str {
        &self.source.text[self.tokens[self.current].span()]
    }

    fn kind(&self) -> Kind {
        match self.written().as_bytes().first() {
            Some(b'{') => Kind::Object,
            Some(b'[') => Kind::Array,
            Some(b'"') => Kind::String,
            Some(b't' | b'f') => Kind::Boolean,
            Some(b'n') => Kind::Null,
            _ => Kind::Number,
        }
    }

    fn expect(&self, kind: Kind, wanted: &str) -> Result<()> {
        if self.kind() == kind {
            return Ok(());
        }
        Err(self.error(self.position, &format!("found {}, expected {wanted}", self.kind().described())))
    }
}
