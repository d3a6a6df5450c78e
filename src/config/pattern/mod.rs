//! ECMAScript regexes, matched against the whole of a text, in bounded time and memory.
//!
//! No crate offers both: regress has no bound on its work, and regex and fancy-regex read escapes,
//! classes and backreferences differently. The tests compare this engine with regress.

mod char_set;
mod engine;
mod program;
mod syntax;

pub(super) use engine::{Engine, Runaway};
use program::Program;
use syntax::{Assertion, Expr};

const MAX_PATTERN_BYTES: usize = 1 << 20;
/// Counted repeats are written out. All of a config's patterns share this many instructions for
/// that, beyond the few that each byte of pattern earns.
const SHARED_INSTRUCTIONS: usize = 1_000_000;
const INSTRUCTIONS_PER_BYTE: usize = 8;

#[derive(Debug)]
pub(super) struct SyntaxError {
    /// In characters from the start of the pattern.
    pub(super) index: usize,
    pub(super) cause: String,
}

/// A piece of a pattern that matches exactly one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Char(char),
    Dot,
}

impl Unit {
    fn accepts(self, c: char) -> bool {
        match self {
            Self::Char(wanted) => c == wanted,
            Self::Dot => !matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}'),
        }
    }

    /// What is left of `text` after `units`, if they match its start.
    pub(super) fn strip_all<'t>(units: &[Self], text: &'t str) -> Option<&'t str> {
        let mut chars = text.chars();
        let fits = units.iter().all(|unit| chars.next().is_some_and(|c| unit.accepts(c)));
        fits.then_some(chars.as_str())
    }
}

#[derive(Debug)]
pub(super) struct Pattern {
    source: Box<str>,
    prefix: Box<[Unit]>,
    /// `None` if the prefix is the whole pattern, as in every saved rule.
    general: Option<Box<General>>,
}

#[derive(Debug)]
struct General {
    /// Text that every match contains: a quick way to refuse most names.
    needle: String,
    program: Program,
}

impl Pattern {
    /// The pattern that [`escape_except_dots`] writes for `text`.
    pub(super) fn with_wild_dots(text: &str) -> Self {
        let unit = |c| if c == '.' { Unit::Dot } else { Unit::Char(c) };
        Self {
            source: escape_except_dots(text).into(),
            prefix: text.chars().map(unit).collect(),
            general: None,
        }
    }

    /// Matches only `text`, which is also its source.
    pub(super) fn literal(text: &str) -> Self {
        Self { source: text.into(), prefix: text.chars().map(Unit::Char).collect(), general: None }
    }

    pub(super) fn source(&self) -> &str {
        &self.source
    }

    /// What every match starts with.
    pub(super) fn prefix(&self) -> &[Unit] {
        &self.prefix
    }

    pub(super) fn is_only_prefix(&self) -> bool {
        self.general.is_none()
    }

    pub(super) fn matches(&self, text: &str, engine: &mut Engine) -> Result<bool, Runaway> {
        match (Unit::strip_all(&self.prefix, text), &self.general) {
            (Some(rest), None) => Ok(rest.is_empty()),
            (Some(_), Some(general)) if text.contains(&general.needle) => {
                engine.matches(&general.program, self.source.len(), text)
            }
            _ => Ok(false),
        }
    }
}

/// Compiles the patterns of one config, within one limit on their total size.
pub(super) struct PatternCompiler {
    spare_instructions: usize,
}

impl Default for PatternCompiler {
    fn default() -> Self {
        Self { spare_instructions: SHARED_INSTRUCTIONS }
    }
}

impl PatternCompiler {
    pub(super) fn compile(&mut self, source: &str) -> Result<Pattern, SyntaxError> {
        let too_large = |cause| SyntaxError { index: 0, cause };
        if source.len() > MAX_PATTERN_BYTES {
            return Err(too_large(format!("longer than the limit of {} MiB", MAX_PATTERN_BYTES >> 20)));
        }
        let regex = syntax::parse(source)?;
        let items = without_anchors(&regex.root);
        let prefix: Box<[Unit]> = items.iter().map_while(Expr::as_unit).collect();
        let mut general = None;
        if prefix.len() < items.len() {
            let mut room = self.spare_instructions + INSTRUCTIONS_PER_BYTE * source.len();
            let program = Program::new(&regex, &mut room).ok_or_else(|| {
                too_large(format!(
                    "repeats expand past the config's limit of {SHARED_INSTRUCTIONS} elements; use * for a large count"
                ))
            })?;
            self.spare_instructions = self.spare_instructions.min(room);
            general = Some(Box::new(General { needle: longest_literal(items), program }));
        }
        Ok(Pattern { source: source.into(), prefix, general })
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

fn longest_literal(items: &[Expr]) -> String {
    let literal = |item: &Expr| match item {
        Expr::Unit(Unit::Char(c)) => Some(*c),
        _ => None,
    };
    let runs = items.split(|item| literal(item).is_none());
    let longest = runs.max_by_key(|run| run.len()).unwrap_or_default();
    longest.iter().filter_map(literal).collect()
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
