//! A JSON reader that knows the position and path of each value.
//!
//! serde_json gives neither, and its syntax errors do not name the habit behind them. The caller
//! pulls values as it expects them, so no tree is built.

use std::borrow::Cow;
use std::fmt::Write;

use super::diagnostic::{Diagnostic, Position, Source, quoted};

/// The format itself nests 8 deep; only the value of a `_comment` can go further.
const MAX_NESTING: usize = 64;

type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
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

pub(super) struct Reader<'a> {
    source: &'a Source,
    offset: usize,
    line: usize,
    /// `offset` less this is the number of characters so far on the line.
    column_origin: usize,
    path: Vec<PathStep<'a>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, offset: 0, line: 1, column_origin: 0, path: Vec::new() }
    }

    /// Where the next token starts.
    pub(super) fn position(&mut self) -> Position {
        self.peek();
        Position::new(self.offset, self.line, self.offset - self.column_origin + 1)
    }

    pub(super) fn error(&self, at: Position, message: &str) -> Diagnostic {
        let mut path = String::new();
        for step in &self.path {
            // Writing to a string cannot fail.
            let _ = match step {
                PathStep::Index(index) => write!(path, "[{index}]"),
                PathStep::Key(key) if !is_identifier(key) => write!(path, "[{}]", quoted(key)),
                PathStep::Key(key) if path.is_empty() => write!(path, "{key}"),
                PathStep::Key(key) => write!(path, ".{key}"),
            };
        }
        self.source.diagnostic(at, path, message)
    }

    /// Where character `index` of the string value at `start` is written, escapes considered.
    pub(super) fn position_in_string(&self, start: Position, index: usize) -> Position {
        let text = &self.source.text[start.offset()..];
        let mut length = 1;
        for _ in 0..index {
            let rest = &text[length..];
            length += match rest.chars().next() {
                Some('\\') => escape(rest).map_or(0, |(_, length)| length),
                next => next.map_or(0, char::len_utf8),
            };
        }
        start.advanced_over(&text[..length])
    }

    /// The kind of the next value, which stays unread.
    pub(super) fn kind(&mut self) -> Result<Kind> {
        Ok(match self.peek() {
            Some(b'{') => Kind::Object,
            Some(b'[') => Kind::Array,
            Some(b'"') => Kind::String,
            Some(b'-' | b'0'..=b'9') => Kind::Number,
            _ => match self.word() {
                "true" | "false" => Kind::Boolean,
                "null" => Kind::Null,
                _ => return Err(self.unexpected("a value")),
            },
        })
    }

    /// Calls `member` with each key and its position; `member` must read the value.
    pub(super) fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, &str, Position) -> Result<()>,
    ) -> Result<()> {
        self.expect(Kind::Object, "an object")?;
        self.items(b'}', |reader| {
            let position = reader.position();
            if reader.peek() != Some(b'"') {
                return Err(reader.unexpected("a key"));
            }
            let key = reader.string()?;
            reader.path.push(PathStep::Key(key.clone()));
            if !reader.eat(b':') {
                return Err(reader.unexpected("':' after the key"));
            }
            member(reader, &key, position)
        })
    }

    pub(super) fn array<T>(&mut self, mut element: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect(Kind::Array, "an array")?;
        let mut elements = Vec::new();
        self.items(b']', |reader| {
            reader.path.push(PathStep::Index(elements.len()));
            elements.push(element(reader)?);
            Ok(())
        })?;
        Ok(elements)
    }

    /// A string, or a number as it is written.
    pub(super) fn text(&mut self) -> Result<Cow<'a, str>> {
        if self.kind()? == Kind::Number {
            return self.number().map(Cow::Borrowed);
        }
        self.expect(Kind::String, "a string")?;
        self.string()
    }

    pub(super) fn boolean(&mut self) -> Result<bool> {
        self.expect(Kind::Boolean, "true or false, without quotes")?;
        Ok(self.take_word() == "true")
    }

    pub(super) fn skip_value(&mut self) -> Result<()> {
        match self.kind()? {
            Kind::Object => self.object(|reader, _, _| reader.skip_value()),
            Kind::Array => self.array(Self::skip_value).map(drop),
            Kind::String | Kind::Number => self.text().map(drop),
            Kind::Boolean | Kind::Null => {
                self.take_word();
                Ok(())
            }
        }
    }

    pub(super) fn at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    /// A syntax error at the next token, naming the habit behind it where one is known.
    pub(super) fn unexpected(&mut self, wanted: &str) -> Diagnostic {
        let position = self.position();
        let cause = syntax_cause(self.rest(), self.word(), wanted);
        self.not_json(position, &cause)
    }

    fn not_json(&self, at: Position, cause: &str) -> Diagnostic {
        self.error(at, &format!("not JSON: {cause}"))
    }

    fn expect(&mut self, kind: Kind, wanted: &str) -> Result<()> {
        let found = self.kind()?;
        if found == kind {
            return Ok(());
        }
        let message = format!("found {}, expected {wanted}", found.described());
        let position = self.position();
        Err(self.error(position, &message))
    }

    /// Reads from an opening bracket to `close`. `item` pushes its step of the path.
    fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.path.len() >= MAX_NESTING {
            let message = format!("values are nested deeper than the limit of {MAX_NESTING}");
            let position = self.position();
            return Err(self.error(position, &message));
        }
        self.offset += 1;
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            self.path.pop();
            if self.eat(close) {
                return Ok(());
            }
            let position = self.position();
            if !self.eat(b',') {
                return Err(match self.peek() {
                    Some(b'"' | b'{' | b'[') => self.not_json(position, "missing comma before this"),
                    _ => self.unexpected(&format!("',' or '{}'", char::from(close))),
                });
            }
            if self.peek() == Some(close) {
                return Err(self.not_json(position, "trailing comma; remove it"));
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.offset..]
    }

    /// Skips white space and gives the byte after it.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.source.text.as_bytes();
        loop {
            match *bytes.get(self.offset)? {
                b' ' | b'\t' => {}
                b'\r' if bytes.get(self.offset + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => {
                    self.line += 1;
                    self.column_origin = self.offset + 1;
                }
                byte => return Some(byte),
            }
            self.offset += 1;
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.offset += usize::from(found);
        found
    }

    fn word(&self) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_+-.".contains(c));
        &rest[..end.unwrap_or(rest.len())]
    }

    fn take_word(&mut self) -> &'a str {
        let word = self.word();
        self.offset += word.len();
        word
    }

    fn number(&mut self) -> Result<&'a str> {
        let position = self.position();
        let word = self.take_word();
        match word.parse::<serde_json::Number>() {
            Ok(_) => Ok(word),
            Err(_) => {
                let cause = format!("{} is no number, and text needs double quotes", quoted(word));
                Err(self.not_json(position, &cause))
            }
        }
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let start = self.position();
        let text = self.rest();
        let mut value = Cow::Borrowed("");
        let mut length = 1;
        loop {
            let rest = &text[length..];
            let plain = rest.bytes().position(|b| b == b'"' || b == b'\\' || b < b' ');
            let (plain, rest) = rest.split_at(plain.unwrap_or(rest.len()));
            value += plain;
            length += plain.len();
            let fail = |cause: &str| self.not_json(start.advanced_over(&text[..length]), cause);
            match rest.bytes().next() {
                Some(b'"') => break,
                Some(b'\\') => {
                    let (c, escape_length) = escape(rest).map_err(fail)?;
                    value.to_mut().push(c);
                    length += escape_length;
                }
                None | Some(b'\n' | b'\r') => {
                    return Err(self.not_json(start, "this string has no closing quote on its line"));
                }
                Some(byte) => {
                    return Err(fail(&format!("control character in a string; write \\u{byte:04x}")));
                }
            }
        }
        self.offset += length + 1;
        self.column_origin += length - text[..length].chars().count();
        Ok(value)
    }
}

fn is_identifier(key: &str) -> bool {
    (1..=64).contains(&key.len())
        && !key.starts_with(|c: char| c.is_ascii_digit())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> std::result::Result<(char, usize), &'static str> {
    let c = match text.as_bytes().get(1) {
        Some(b'"') => '"',
        Some(b'\\') => '\\',
        Some(b'/') => '/',
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(b'n') => '\n',
        Some(b'r') => '\r',
        Some(b't') => '\t',
        Some(b'u') => {
            let unit = |at: usize| {
                let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
                u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
            };
            let first = unit(0).ok_or("\\u needs four hex digits")?;
            let decoded = char::decode_utf16([first].into_iter().chain(unit(6))).next();
            let c = decoded.and_then(|c| c.ok()).ok_or("half of a surrogate pair")?;
            return Ok((c, 6 * c.len_utf16()));
        }
        _ => return Err(r"unknown escape; double each backslash of a regex or path, as in \\."),
    };
    Ok((c, 2))
}

/// Why `rest`, which starts with `word` if with any, is not the `wanted` token.
fn syntax_cause(rest: &str, word: &str, wanted: &str) -> String {
    let Some(next) = rest.chars().next() else {
        return format!("the file ends early, expected {wanted}");
    };
    if ["//", "/*", "#"].iter().any(|mark| rest.starts_with(mark)) {
        return r#"comments are not allowed; use a "_comment" key"#.to_owned();
    }
    match (next, word) {
        ('\'', _) => "single quotes; use double quotes".to_owned(),
        ('“' | '”' | '„' | '‘' | '’', _) => "curly quotes; use straight double quotes".to_owned(),
        ('`', _) => "backquotes; remove any Markdown fence, and use double quotes".to_owned(),
        (_, "True" | "False" | "TRUE" | "FALSE") => {
            format!("{word} must be written {}", word.to_lowercase())
        }
        (_, "") if next.is_ascii_graphic() => format!("found '{next}', expected {wanted}"),
        (_, "") => {
            let invisible = next.is_whitespace() || next.is_control() || !next.is_alphanumeric();
            let what = if invisible { "stray" } else { "unquoted" };
            format!("{what} character U+{:04X}, expected {wanted}", u32::from(next))
        }
        _ => format!("found {} without double quotes, expected {wanted}", quoted(word)),
    }
}
