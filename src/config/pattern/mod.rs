//! ECMAScript regexes, matched against the whole of a text, in bounded time and memory.
//!
//! A config can hold 100,000 patterns, and compiling one takes far longer than reading it. So a match
//! goes through three steps, and most end in the first two. For `/layer\.7/.*(query|key).*`:
//!
//! 1. The text must start with the *prefix*, `/layer.7/`. A saved name is nothing but a prefix.
//! 2. The rest must contain the *needles*, here `query` or `key`.
//! 3. The rest must match the *tail*, `.*(query|key).*`, which `translate` has rewritten for the regex
//!    crates. `matcher` compiles it now. Patterns that differ only in their prefix share that work.

mod expr;
mod matcher;
mod syntax;
mod translate;

pub(super) use expr::Unit;
use expr::{Assertion, Expr, Needles};
pub(super) use matcher::{MatchError, Matcher};
use translate::Translation;

use super::diagnostic::quoted;

const MAX_PATTERN_BYTES: usize = 1 << 20;
/// Compiling writes counted repeats out. All of a config's patterns share this many elements for
/// that, beyond the few that each byte of a pattern is allowed.
const SHARED_ELEMENTS: usize = 1_000_000;
const ELEMENTS_PER_BYTE: usize = 8;

const UNSUPPORTED_LOOKBEHIND: &str = "a backreference to a group in a lookbehind is supported only if the \
    lookbehind has a fixed length and does not repeat the group; move the group out of it";

#[derive(Debug)]
pub(super) struct SyntaxError {
    /// In characters from the start of the pattern.
    pub(super) index: usize,
    pub(super) cause: String,
}

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    source: Box<str>,
    prefix: Box<[Unit]>,
    /// `None` if the prefix is the whole pattern, as in every saved rule.
    tail: Option<Box<Tail>>,
}

#[derive(Clone, Debug)]
struct Tail {
    needles: Needles,
    translation: Translation,
    /// The translation is of the whole pattern, since `^`, `\b` or a lookbehind must see the prefix.
    includes_prefix: bool,
}

impl Pattern {
    /// The pattern that [`escape_except_dots`] writes for `text`.
    pub(super) fn with_wild_dots(text: &str) -> Self {
        let unit = |c| if c == '.' { Unit::Dot } else { Unit::Char(c) };
        Self { source: escape_except_dots(text).into(), prefix: text.chars().map(unit).collect(), tail: None }
    }

    /// Matches only `text`, which is also its source.
    pub(super) fn literal(text: &str) -> Self {
        Self { source: text.into(), prefix: text.chars().map(Unit::Char).collect(), tail: None }
    }

    pub(super) fn source(&self) -> &str {
        &self.source
    }

    /// What every match starts with.
    pub(super) fn prefix(&self) -> &[Unit] {
        &self.prefix
    }

    pub(super) fn is_only_prefix(&self) -> bool {
        self.tail.is_none()
    }

    pub(super) fn matches(&self, text: &str, matcher: &mut Matcher) -> Result<bool, MatchError> {
        let Some(rest) = Unit::strip_all(&self.prefix, text) else { return Ok(false) };
        let Some(tail) = &self.tail else { return Ok(rest.is_empty()) };
        if !tail.needles.are_in(rest) {
            return Ok(false);
        }
        matcher.matches(&tail.translation, self.source.len(), if tail.includes_prefix { text } else { rest })
    }

    /// The message for a match on `text` that failed with `error`.
    pub(super) fn complaint(&self, error: MatchError, text: &str) -> String {
        let problem = match error {
            MatchError::TooSlow => format!("backtracks too much on {}", quoted(text)),
            MatchError::TooLarge => "is too large or too deeply nested to compile".to_owned(),
        };
        format!("regex {} {problem}; simplify its nested repeats or backreferences", quoted(&self.source))
    }
}

/// Reads the patterns of one config, within one limit on their total size.
pub(super) struct PatternReader {
    spare_elements: usize,
}

impl Default for PatternReader {
    fn default() -> Self {
        Self { spare_elements: SHARED_ELEMENTS }
    }
}

impl PatternReader {
    pub(super) fn read(&mut self, source: &str) -> Result<Pattern, SyntaxError> {
        let refused = |cause| SyntaxError { index: 0, cause };
        if source.len() > MAX_PATTERN_BYTES {
            return Err(refused(format!("longer than the limit of {} MiB", MAX_PATTERN_BYTES >> 20)));
        }
        let root = syntax::parse(source)?;
        let items = without_anchors(&root);
        let prefix: Box<[Unit]> = items.iter().map_while(Expr::as_unit).collect();
        let rest = &items[prefix.len()..];
        if rest.is_empty() {
            return Ok(Pattern { source: source.into(), prefix, tail: None });
        }
        if translate::depends_on_direction(&root) {
            return Err(refused(UNSUPPORTED_LOOKBEHIND.to_owned()));
        }
        let excess = root.expanded_size().saturating_sub(ELEMENTS_PER_BYTE * source.len());
        self.spare_elements = self.spare_elements.checked_sub(excess).ok_or_else(|| {
            refused(format!(
                "repeats expand past the config's limit of {SHARED_ELEMENTS} elements; use * for a large count"
            ))
        })?;
        let includes_prefix = rest.iter().any(Expr::looks_back);
        let translation = Translation::new(if includes_prefix { items } else { rest });
        let tail = Tail { needles: Needles::new(rest), translation, includes_prefix };
        Ok(Pattern { source: source.into(), prefix, tail: Some(Box::new(tail)) })
    }
}

/// The top-level sequence, less the `^` and `$` that a full match implies.
fn without_anchors(root: &Expr) -> &[Expr] {
    let mut items = match root {
        Expr::Sequence(items) => items.as_slice(),
        other => std::slice::from_ref(other),
    };
    if let [Expr::Assert(Assertion::Start), rest @ ..] = items {
        items = rest;
    }
    if let [rest @ .., Expr::Assert(Assertion::End)] = items {
        items = rest;
    }
    items
}

/// A regex that matches only `text`.
pub(super) fn escape(text: &str) -> String {
    escape_except_dots(text).replace('.', r"\.")
}

/// A regex that matches `text`, and other texts only where `text` has a dot.
pub(super) fn escape_except_dots(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if matches!(c, '\\' | '^' | '$' | '*' | '+' | '?' | '(' | ')' | '[' | ']' | '{' | '}' | '|') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
