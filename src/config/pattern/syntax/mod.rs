//! Parses an ECMAScript regex without flags, with the leniency of the standard's Annex B.

mod characters;

use std::collections::HashMap;

use super::SyntaxError;
use super::expr::{Assertion, Expr, GroupId, Repeat, Unit};
use characters::ClassAtom;
pub(super) use characters::{ANY, NEVER, WORD};

const MAX_GROUP_NESTING: usize = 64;

type Result<T> = std::result::Result<T, SyntaxError>;

pub(super) fn parse(source: &str) -> Result<Expr> {
    // What `\2` and `\k` mean depends on groups that may come later, so a first pass finds them.
    let (regex, groups) = Parser::new(source, None).run()?;
    if groups.count == 0 {
        return Ok(regex);
    }
    Ok(Parser::new(source, Some(groups)).run()?.0)
}

#[derive(Default)]
struct Groups<'a> {
    count: usize,
    by_name: HashMap<&'a str, GroupId>,
}

struct Parser<'a> {
    source: &'a str,
    rest: &'a str,
    depth: usize,
    groups_so_far: Groups<'a>,
    all_groups: Groups<'a>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, all_groups: Option<Groups<'a>>) -> Self {
        Self {
            source,
            rest: source,
            depth: 0,
            groups_so_far: Groups::default(),
            all_groups: all_groups.unwrap_or_default(),
        }
    }

    fn run(mut self) -> Result<(Expr, Groups<'a>)> {
        let root = self.alternatives()?;
        if !self.rest.is_empty() {
            return self.fail(self.rest, r"')' closes no group; write \\) for the character");
        }
        Ok((root, self.groups_so_far))
    }

    /// An error at the start of `rest`, which is a suffix of the pattern.
    fn fail<T>(&self, rest: &str, cause: &str) -> Result<T> {
        let index = self.source[..self.source.len() - rest.len()].chars().count();
        Err(SyntaxError { index, cause: cause.to_owned() })
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn next_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let c = self.rest.chars().next().filter(|&c| wanted(c))?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// Runs `read`, and rewinds if it finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        let found = read(self);
        if found.is_none() {
            self.rest = start;
        }
        found
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        self.next_if(|c| c.is_digit(radix))?.to_digit(radix)
    }

    fn decimal(&mut self) -> Option<usize> {
        let digits = std::iter::from_fn(|| self.digit(10)).map(|digit| digit as usize);
        digits.reduce(|value, digit| value.saturating_mul(10).saturating_add(digit))
    }

    fn alternatives(&mut self) -> Result<Expr> {
        let first = self.sequence()?;
        if !self.rest.starts_with('|') {
            return Ok(first);
        }
        let mut options = vec![first];
        while self.eat("|") {
            options.push(self.sequence()?);
        }
        Ok(Expr::Alternatives(options))
    }

    fn sequence(&mut self) -> Result<Expr> {
        let mut items = Vec::new();
        loop {
            let start = self.rest;
            if self.quantifier().is_some() {
                return self.fail(
                    start,
                    r#"nothing to repeat; write ".*" for any text, or \\ before a literal character"#,
                );
            }
            let Some(first) = self.next_if(|c| c != '|' && c != ')') else {
                return Ok(Expr::Sequence(items));
            };
            let body = self.atom(first, start)?;
            let repeatable = !matches!(body, Expr::Assert(_) | Expr::Look { behind: true, .. });
            let quantifier_start = self.rest;
            let Some((min, max)) = repeatable.then(|| self.quantifier()).flatten() else {
                items.push(body);
                continue;
            };
            if max.is_some_and(|max| max < min) {
                return self.fail(quantifier_start, "the counts in {} are out of order");
            }
            let greedy = !self.eat("?");
            items.push(Expr::Repeat(Box::new(Repeat { body, min, max, greedy })));
        }
    }

    fn quantifier(&mut self) -> Option<(usize, Option<usize>)> {
        self.attempt(|p| match p.next_if(|c| matches!(c, '*' | '+' | '?' | '{'))? {
            '*' => Some((0, None)),
            '+' => Some((1, None)),
            '?' => Some((0, Some(1))),
            _ => {
                let min = p.decimal()?;
                let max = if p.eat(",") { p.decimal() } else { Some(min) };
                p.eat("}").then_some((min, max))
            }
        })
    }

    fn atom(&mut self, first: char, start: &str) -> Result<Expr> {
        Ok(match first {
            '^' => Expr::Assert(Assertion::Start),
            '$' => Expr::Assert(Assertion::End),
            '.' => Expr::Unit(Unit::Dot),
            '(' => self.group(start)?,
            '[' => Expr::Class(self.class(start)?),
            '\\' => self.atom_escape(start)?,
            c => Expr::Unit(Unit::Char(c)),
        })
    }

    fn group(&mut self, start: &str) -> Result<Expr> {
        let looks = [("?=", false, false), ("?!", false, true), ("?<=", true, false), ("?<!", true, true)];
        if let Some((_, behind, negated)) = looks.into_iter().find(|(mark, ..)| self.eat(mark)) {
            let body = Box::new(self.group_body(start)?);
            return Ok(Expr::Look { behind, negated, body });
        }
        if self.eat("?:") {
            return self.group_body(start);
        }
        self.groups_so_far.count += 1;
        let group = GroupId(self.groups_so_far.count);
        if self.eat("?") {
            let Some(name) = self.group_name() else {
                return self.fail(
                    start,
                    "expected :, =, !, <=, <! or <name> after '(?'; flags such as (?i) are not supported",
                );
            };
            if self.groups_so_far.by_name.insert(name, group).is_some() {
                return self.fail(start, "another group has this name");
            }
        }
        Ok(Expr::Capture(group, Box::new(self.group_body(start)?)))
    }

    fn group_body(&mut self, start: &str) -> Result<Expr> {
        if self.depth == MAX_GROUP_NESTING {
            return self
                .fail(start, &format!("groups are nested deeper than the limit of {MAX_GROUP_NESTING}"));
        }
        self.depth += 1;
        let body = self.alternatives()?;
        self.depth -= 1;
        if !self.eat(")") {
            return self.fail(start, r"'(' is never closed; write \\( for the character");
        }
        Ok(body)
    }

    fn group_name(&mut self) -> Option<&'a str> {
        let (name, rest) = self.rest.strip_prefix('<')?.split_once('>')?;
        self.rest = rest;
        let is_identifier = name.starts_with(|c: char| !c.is_numeric())
            && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$');
        is_identifier.then_some(name)
    }

    fn atom_escape(&mut self, start: &str) -> Result<Expr> {
        if self.eat("b") {
            return Ok(Expr::Assert(Assertion::WordBoundary));
        }
        if self.eat("B") {
            return Ok(Expr::Assert(Assertion::NotWordBoundary));
        }
        if let Some(group) = self.backreference(start)? {
            return Ok(Expr::Backreference(group));
        }
        Ok(match self.escape(start, false)? {
            ClassAtom::Set(class) => Expr::Class(class),
            ClassAtom::Code(code) => match char::from_u32(code) {
                Some(c) => Expr::Unit(Unit::Char(c)),
                None => Expr::Class(NEVER.to_owned()),
            },
        })
    }

    fn backreference(&mut self, start: &str) -> Result<Option<GroupId>> {
        if !self.all_groups.by_name.is_empty() && self.eat("k") {
            return match self.group_name().and_then(|name| self.all_groups.by_name.get(name)) {
                Some(&group) => Ok(Some(group)),
                None => self.fail(start, r"\k<name> names no group"),
            };
        }
        if self.rest.starts_with('0') {
            return Ok(None);
        }
        Ok(self.attempt(|p| p.decimal().filter(|&n| n <= p.all_groups.count).map(GroupId)))
    }
}
