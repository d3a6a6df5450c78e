//! Writes a parsed ECMAScript regex in the syntax of the regex and fancy-regex crates.
//!
//! Most of it carries over, with classes spelt out since the crates' `.`, `\d` and `\b` know more of
//! Unicode. Backreferences differ in three ways, and the translation keeps ECMAScript's meaning:
//!
//! | In ECMAScript | Example | Here |
//! | --- | --- | --- |
//! | A group that has not matched is empty | `(a)?\1b` matches `b` | [`Writer::backreference`] |
//! | Each round of a repeat forgets its groups | `(?:(a)\|b)*\1` matches `ab` | A flag for each group |
//! | An optional round may not be empty | `(a*)*\1` does not match `a` | [`Writer::tracked_repeat`] |
//!
//! fancy-regex cannot unset a group, so group `gN` has a flag group `fN`, and counts as unset while the
//! flag is empty. Calling the flag as a subroutine makes it capture anew: nothing, or the rest of the text.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::expr::{Assertion, Expr, GroupId, Repeat, Unit};
use super::syntax::{ANY, NEVER, WORD};

/// A regex for the crates that matches only a whole text.
#[derive(Clone, Debug)]
pub(super) struct Translation {
    pub(super) regex: Arc<str>,
    /// Whether it has lookaround or backreferences, which only fancy-regex runs.
    pub(super) needs_backtracking: bool,
    /// See [`Expr::live_states`].
    pub(super) live_states: usize,
}

impl Translation {
    /// Translates the sequence `items`.
    pub(super) fn new(items: &[Expr]) -> Self {
        let nodes = || items.iter().flat_map(Expr::descendants);
        let referenced: BTreeSet<GroupId> = nodes().filter_map(Expr::as_backreference).collect();
        let repeats = nodes().filter(|expr| matches!(expr, Expr::Repeat(_)));
        let flagged = repeats.flat_map(Expr::groups).filter(|group| referenced.contains(group)).collect();
        let needs_backtracking =
            !referenced.is_empty() || nodes().any(|expr| matches!(expr, Expr::Look { .. }));
        let mut writer = Writer { needs_backtracking, referenced, flagged, ..Writer::default() };
        let flags: String = writer.flagged.iter().map(|group| format!("(?<f{group}>{ANY}*?){{0}}")).collect();
        let body: String = items.iter().map(|item| writer.expr(item)).collect();
        Self {
            regex: format!("^{flags}{body}$").into(),
            needs_backtracking,
            live_states: items.iter().map(Expr::live_states).fold(0, usize::saturating_add),
        }
    }
}

/// The translation `regex` for texts that are all ASCII, as nearly all names are. Classes without the
/// rest of Unicode compile in half the time, and to a fraction of the size.
pub(super) fn for_ascii(regex: &str) -> String {
    regex.replace(ANY, r"[\x00-\x7F]")
}

/// ECMAScript matches a lookbehind from right to left, and fancy-regex from left to right. A backreference
/// to a group inside one shows the difference, unless the group has just one place to be.
pub(super) fn depends_on_direction(root: &Expr) -> bool {
    let referenced: BTreeSet<GroupId> = root.descendants().filter_map(Expr::as_backreference).collect();
    let captures = |expr: &Expr| expr.groups().any(|group| referenced.contains(&group));
    let is_ordered = |expr: &Expr| match expr {
        Expr::Backreference(_) => true,
        Expr::Repeat(_) => captures(expr),
        _ => false,
    };
    root.descendants().any(|expr| {
        matches!(expr, Expr::Look { behind: true, body, .. }
            if captures(body) && (body.fixed_length().is_none() || body.descendants().any(is_ordered)))
    })
}

#[derive(Default)]
struct Writer {
    needs_backtracking: bool,
    /// The groups that have a backreference. No others need to capture.
    referenced: BTreeSet<GroupId>,
    /// Those of them that are inside a repeat.
    flagged: BTreeSet<GroupId>,
    /// Those of them whose `)` has been written.
    closed: BTreeSet<GroupId>,
    /// Whether a lookahead that captures is being written. It keeps only its first way to match.
    is_order_visible: bool,
    tracked_repeats: usize,
}

impl Writer {
    /// The result can be joined to others without brackets.
    fn expr(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Unit(Unit::Char(c)) => literal(*c),
            Expr::Unit(Unit::Dot) => format!(r"[{ANY}&&[^\n\r\x{{2028}}\x{{2029}}]]"),
            // `for_ascii` narrows every class through its `ANY`.
            Expr::Class(class) => format!("[{ANY}&&{class}]"),
            Expr::Assert(assertion) => self.assertion(*assertion),
            Expr::Backreference(group) => self.backreference(*group),
            Expr::Sequence(items) => items.iter().map(|item| self.expr(item)).collect(),
            Expr::Alternatives(options) => {
                let options: Vec<String> = options.iter().map(|option| self.expr(option)).collect();
                format!("(?:{})", options.join("|"))
            }
            Expr::Capture(group, body) if self.referenced.contains(group) => {
                let body = self.expr(body);
                self.closed.insert(*group);
                let set_flag = self.flagged.contains(group).then(|| format!(r"(?=\g<f{group}>$)"));
                format!("{}(?<g{group}>{body})", set_flag.unwrap_or_default())
            }
            Expr::Capture(_, body) => self.expr(body),
            Expr::Look { behind, negated, body } => {
                let outer = self.is_order_visible;
                self.is_order_visible = body.groups().any(|group| self.referenced.contains(&group));
                let body = self.expr(body);
                self.is_order_visible = outer;
                format!("(?{}{}{body})", if *behind { "<" } else { "" }, if *negated { '!' } else { '=' })
            }
            Expr::Repeat(repeat) => self.repeat(repeat),
        }
    }

    fn assertion(&self, assertion: Assertion) -> String {
        let word = format!("[{WORD}]");
        // Only the regex crate has word boundaries for ASCII.
        match (assertion, self.needs_backtracking) {
            (Assertion::Start, _) => "^".into(),
            (Assertion::End, _) => "$".into(),
            (Assertion::WordBoundary, false) => r"(?-u:\b)".into(),
            (Assertion::NotWordBoundary, false) => r"(?-u:\B)".into(),
            (Assertion::WordBoundary, true) => format!("(?:(?<={word})(?!{word})|(?<!{word})(?={word}))"),
            (Assertion::NotWordBoundary, true) => format!("(?:(?<={word})(?={word})|(?<!{word})(?!{word}))"),
        }
    }

    fn backreference(&self, group: GroupId) -> String {
        if !self.closed.contains(&group) {
            // Before or inside its group, a backreference is always empty.
            format!("{NEVER}{{0}}")
        } else if self.flagged.contains(&group) {
            // Only a flag that is set and not empty fails to match at the end of the text.
            let is_set = format!(r"(?(<f{group}>))(?!{ANY}*+\k<f{group}>)");
            format!(r"(?:{is_set}\k<g{group}>|(?!{is_set}))")
        } else {
            format!(r"(?(<g{group}>)\k<g{group}>|)")
        }
    }

    fn repeat(&mut self, repeat: &Repeat) -> String {
        let groups = repeat.body.groups().filter(|group| self.flagged.contains(group));
        let clear_flags: String = groups.map(|group| format!(r"(?>\g<f{group}>)")).collect();
        let body = self.expr(&repeat.body);
        let Repeat { min, max, greedy, .. } = *repeat;
        if repeat.body.fixed_length() == Some(0) {
            // fancy-regex will not repeat an assertion, and one round says as much as many.
            return if min > 0 { body } else { format!("(?:{NEVER}{body}|)") };
        }
        if clear_flags.is_empty() && (!self.is_order_visible || repeat.body.fixed_length().is_some()) {
            return format!("(?:{body}){}", quantifier(min, max, greedy));
        }
        self.tracked_repeat(&(clear_flags + &body), repeat)
    }

    /// The required rounds, and then the optional ones, each of which must shorten the rest of the text.
    fn tracked_repeat(&mut self, round: &str, repeat: &Repeat) -> String {
        self.tracked_repeats += 1;
        let (id, min) = (self.tracked_repeats, repeat.min);
        let optional = quantifier(0, repeat.max.map(|max| max - min), repeat.greedy);
        format!(
            r"(?<round{id}>{round}){{{min}}}(?:(?=(?<rest{id}>{ANY}*))\g<round{id}>(?!\k<rest{id}>)){optional}"
        )
    }
}

fn quantifier(min: usize, max: Option<usize>, greedy: bool) -> String {
    let max = max.map(|max| max.to_string()).unwrap_or_default();
    format!("{{{min},{max}}}{}", if greedy { "" } else { "?" })
}

fn literal(c: char) -> String {
    if c.is_ascii_alphanumeric() { c.into() } else { format!(r"\x{{{:X}}}", u32::from(c)) }
}
