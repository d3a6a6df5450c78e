//! Parses a file with serde_json into a flat list of its keys and values, each with its place.
//!
//! serde_json tells no places, but a `RawValue` is a slice of the text, so its address gives one.
//! `{"a": [1], "b": 2}` becomes the tokens `{`, `"a"`, `[`, `1`, `"b"` and `2`.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{PathStep, path_text, syntax_error};
use crate::config::diagnostic::{Diagnostic, Position, Source};

/// The format itself nests 8 deep; only the value of a `_comment` can go further.
const MAX_NESTING: usize = 64;

/// A key, a scalar or an opening bracket. There can be millions, and the limit on a file's size keeps
/// each field within 32 bits.
#[derive(Clone, Copy)]
pub(super) struct Token {
    start: u32,
    end: u32,
    next: u32,
}

impl Token {
    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The index of the token after this one and, for a bracket, after all that it holds.
    pub(super) fn next(self) -> usize {
        self.next as usize
    }
}

pub(super) fn of(source: &Source) -> Result<Vec<Token>, Diagnostic> {
    let text = source.text.as_str();
    let mut recorder = Recorder { text, tokens: Vec::new(), path: Vec::new(), refusal: None };
    let mut parser = serde_json::Deserializer::from_str(text);
    let Err(error) = (&mut recorder).deserialize(&mut parser).and_then(|()| parser.end()) else {
        return Ok(recorder.tokens);
    };
    let (offset, message) = recorder.refusal.unwrap_or_else(|| {
        let offset = syntax_error::offset(&error, text);
        (offset, format!("not JSON: {}", syntax_error::cause(&error, &text[offset..])))
    });
    Err(source.diagnostic(
        Position::START.advanced_over(&text[..offset]),
        path_text(&recorder.path),
        &message,
    ))
}

/// The value of a string as it is written, with its quotes. It is copied only if it has escapes.
pub(super) fn unquoted(written: &str) -> Result<Cow<'_, str>, String> {
    if !written.contains('\\') {
        return Ok(written[1..written.len() - 1].into());
    }
    // serde_json has checked all else about the escapes.
    let half_pair = |_| "not JSON: this string holds half of a surrogate pair".to_owned();
    serde_json::from_str(written).map(Cow::Owned).map_err(half_pair)
}

struct Recorder<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// After an error, this leads to the value at fault.
    path: Vec<PathStep<'a>>,
    /// The offset and message of an error that is ours, and not serde_json's.
    refusal: Option<(usize, String)>,
}

impl<'a> Recorder<'a> {
    fn push(&mut self, start: usize, length: usize) {
        let next = self.tokens.len() as u32 + 1;
        self.tokens.push(Token { start: start as u32, end: (start + length) as u32, next });
    }

    /// Records a key or a scalar, and gives its text if it is a string.
    fn push_raw<E: Error>(&mut self, raw: &'a RawValue) -> Result<Cow<'a, str>, E> {
        let written = raw.get();
        let start = written.as_ptr().addr() - self.text.as_ptr().addr();
        self.push(start, written.len());
        let text = if written.starts_with('"') { unquoted(written) } else { Ok(written.into()) };
        text.map_err(|message| self.refuse(start, message))
    }

    fn refuse<E: Error>(&mut self, offset: usize, message: String) -> E {
        E::custom(&self.refusal.insert((offset, message)).1)
    }

    /// Where the coming value starts. Only punctuation that serde_json has passed lies before it.
    fn coming_value(&self) -> usize {
        let last_end = self.tokens.last().map_or(0, |token| token.span().end);
        let is_punctuation = |c| matches!(c, ' ' | '\t' | '\n' | '\r' | ':' | ',' | ']' | '}');
        self.text.len() - self.text[last_end..].trim_start_matches(is_punctuation).len()
    }
}

impl<'a> DeserializeSeed<'a> for &mut Recorder<'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<(), D::Error> {
        let (start, index) = (self.coming_value(), self.tokens.len());
        if !matches!(self.text.as_bytes().get(start), Some(b'{' | b'[')) {
            return self.push_raw(<&RawValue>::deserialize(parser)?).map(drop);
        }
        if self.path.len() == MAX_NESTING {
            return Err(
                self.refuse(start, format!("values are nested deeper than the limit of {MAX_NESTING}"))
            );
        }
        self.push(start, 1);
        parser.deserialize_any(&mut *self)?;
        self.tokens[index].next = self.tokens.len() as u32;
        Ok(())
    }
}

impl<'a> Visitor<'a> for &mut Recorder<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key()? {
            let key = self.push_raw(key)?;
            self.path.push(PathStep::Key(key));
            members.next_value_seed(&mut *self)?;
            self.path.pop();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut elements: A) -> Result<(), A::Error> {
        for index in 0.. {
            self.path.push(PathStep::Index(index));
            let element = elements.next_element_seed(&mut *self)?;
            self.path.pop();
            if element.is_none() {
                break;
            }
        }
        Ok(())
    }
}
