//! A parsed regex, and what can be told about it without running it.

use std::fmt;

use itertools::Itertools;

/// A piece of a pattern that matches exactly one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::config) enum Unit {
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
    pub(in crate::config) fn strip_all<'t>(units: &[Self], text: &'t str) -> Option<&'t str> {
        let mut chars = text.chars();
        let fits = units.iter().all(|unit| chars.next().is_some_and(|c| unit.accepts(c)));
        fits.then_some(chars.as_str())
    }
}

/// A capture group's number, from 1 as in `\1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GroupId(pub(super) usize);

impl fmt::Display for GroupId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(super) enum Expr {
    Unit(Unit),
    /// A class in brackets, already in the regex crate's syntax.
    Class(String),
    Assert(Assertion),
    Backreference(GroupId),
    Sequence(Vec<Expr>),
    Alternatives(Vec<Expr>),
    Capture(GroupId, Box<Expr>),
    Look {
        behind: bool,
        negated: bool,
        body: Box<Expr>,
    },
    Repeat(Box<Repeat>),
}

pub(super) struct Repeat {
    pub(super) body: Expr,
    pub(super) min: usize,
    pub(super) max: Option<usize>,
    pub(super) greedy: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Assertion {
    Start,
    End,
    WordBoundary,
    NotWordBoundary,
}

impl Repeat {
    /// How many copies of the body the repeat has when it is written out.
    fn copies(&self) -> usize {
        self.max.unwrap_or(self.min).max(1)
    }
}

impl Expr {
    pub(super) fn as_unit(&self) -> Option<Unit> {
        if let Self::Unit(unit) = self { Some(*unit) } else { None }
    }

    pub(super) fn as_backreference(&self) -> Option<GroupId> {
        if let Self::Backreference(group) = self { Some(*group) } else { None }
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Sequence(items) | Self::Alternatives(items) => items,
            Self::Capture(_, body) | Self::Look { body, .. } => std::slice::from_ref(body),
            Self::Repeat(repeat) => std::slice::from_ref(&repeat.body),
            _ => &[],
        }
    }

    /// This expression and all inside it, in no particular order.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let (mut first, mut pending) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let next = first.take().or_else(|| pending.pop())?;
            pending.extend(next.children());
            Some(next)
        })
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = GroupId> {
        self.descendants()
            .filter_map(|expr| if let Self::Capture(group, _) = expr { Some(*group) } else { None })
    }

    /// Whether it depends on the text before the place where it starts.
    pub(super) fn looks_back(&self) -> bool {
        self.descendants().any(|expr| match expr {
            Self::Assert(assertion) => *assertion != Assertion::End,
            Self::Look { behind, .. } => *behind,
            _ => false,
        })
    }

    /// The number of characters that it matches, if that is always the same.
    pub(super) fn fixed_length(&self) -> Option<usize> {
        let mut lengths = self.children().iter().map(Self::fixed_length);
        match self {
            Self::Unit(_) | Self::Class(_) => Some(1),
            Self::Assert(_) | Self::Look { .. } => Some(0),
            Self::Backreference(_) => None,
            Self::Sequence(_) | Self::Capture(..) => {
                lengths.try_fold(0, |sum, length| length?.checked_add(sum))
            }
            Self::Alternatives(_) => lengths.reduce(|a, b| a.filter(|_| a == b))?,
            Self::Repeat(repeat) => {
                let round = lengths.next()??;
                (round == 0 || repeat.max == Some(repeat.min)).then(|| round.saturating_mul(repeat.min))
            }
        }
    }

    /// Its number of elements when counted repeats are written out, as compiling does.
    pub(super) fn expanded_size(&self) -> usize {
        let inner = self.children().iter().map(Self::expanded_size).fold(0, usize::saturating_add).max(1);
        if let Self::Repeat(repeat) = self { inner.saturating_mul(repeat.copies()) } else { inner }
    }

    /// About how many of those elements a match can be at, at once. Each costs a step per character.
    /// That is 1 for `a{1000}`, but 1000 for `(a?){1000}`, where an `a` could belong to any round.
    pub(super) fn live_states(&self) -> usize {
        let inner = self.children().iter().map(Self::live_states).fold(0, usize::saturating_add).max(1);
        match self {
            Self::Repeat(repeat) if repeat.body.fixed_length().is_none() => {
                inner.saturating_mul(repeat.copies())
            }
            _ => inner,
        }
    }
}

/// Literal text that every match of a pattern contains: a quick way to refuse most names.
/// For `.*/(query|key)_proj` that is `/`, and `query` or `key`, and `_proj`.
#[derive(Clone, Debug)]
pub(super) enum Needles {
    Text(String),
    All(Vec<Needles>),
    Any(Vec<Needles>),
}

impl Needles {
    /// Of the sequence `items`.
    pub(super) fn new(items: &[Expr]) -> Self {
        let as_char = |item: &Expr| if let Expr::Unit(Unit::Char(c)) = item { Some(*c) } else { None };
        let runs = items.split(|item| as_char(item).is_none()).filter(|run| !run.is_empty());
        let runs = runs.map(|run| Self::Text(run.iter().filter_map(as_char).collect()));
        let nested = items.iter().filter_map(|item| match item {
            Expr::Sequence(_) | Expr::Capture(..) | Expr::Look { negated: false, behind: false, .. } => {
                Some(Self::new(item.children()))
            }
            Expr::Repeat(repeat) if repeat.min > 0 => Some(Self::new(item.children())),
            Expr::Alternatives(options) => Some(Self::Any(options.chunks(1).map(Self::new).collect())),
            _ => None,
        });
        runs.chain(nested).exactly_one().unwrap_or_else(|needles| Self::All(needles.collect()))
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        match self {
            Self::Text(needle) => text.contains(needle),
            Self::All(needles) => needles.iter().all(|needles| needles.are_in(text)),
            Self::Any(needles) => needles.iter().any(|needles| needles.are_in(text)),
        }
    }
}
