//! A backtracking matcher that counts its steps.
//!
//! Without backreferences, the outcome from a fork depends only on the text position, so no fork is
//! tried twice at one position and `(a*)*b` takes linear time. With them, only the budget helps.

use std::ops::Range;

use super::program::{Instruction, Program};
use super::syntax::Assertion;

/// Each match may take this many steps per byte of pattern and character of text, up to a cap.
const STEPS_PER_PAIR: usize = 16;
const MAX_OWN_STEPS: usize = 50_000_000;
/// Steps beyond that come from one reserve, so many slowish matches cannot add up to a hang.
const RESERVE_STEPS: usize = 20_000_000;
const MAX_STACK_FRAMES: usize = 1 << 21;
const MAX_VISITED_WORDS: usize = 1 << 22;

/// Matching was stopped for taking too much time or memory.
#[derive(Debug, PartialEq)]
pub(in super::super) struct Runaway;

enum Frame {
    Retry { at: usize, position: usize },
    Restore { register: usize, value: Option<usize> },
}

/// The budget and the buffers that a series of matches shares.
#[derive(Default)]
pub(in super::super) struct Engine {
    reserve_spent: usize,
    steps_left: usize,
    text: Vec<char>,
    stack: Vec<Frame>,
    registers: Vec<Option<usize>>,
    /// For each fork, a row with one bit per text position.
    visited: Vec<u64>,
}

impl Engine {
    pub(super) fn matches(
        &mut self,
        program: &Program,
        pattern_bytes: usize,
        text: &str,
    ) -> Result<bool, Runaway> {
        self.text.clear();
        self.text.extend(text.chars());
        let pairs = (pattern_bytes + 1).saturating_mul(self.text.len() + 1);
        let own_steps = pairs.saturating_mul(STEPS_PER_PAIR).min(MAX_OWN_STEPS);
        let reserve = RESERVE_STEPS - self.reserve_spent;
        self.steps_left = own_steps + reserve;
        let outcome = self.reset(program).and_then(|()| self.search(program, 0, 0, false));
        self.reserve_spent += reserve.saturating_sub(self.steps_left);
        outcome
    }

    fn reset(&mut self, program: &Program) -> Result<(), Runaway> {
        let rows = if program.has_registers() { 0 } else { program.fork_count };
        let words = rows.saturating_mul(self.words_per_row());
        if words > MAX_VISITED_WORDS {
            return Err(Runaway);
        }
        self.spend(words + program.register_count)?;
        self.stack.clear();
        self.visited.clear();
        self.visited.resize(words, 0);
        self.registers.clear();
        self.registers.resize(program.register_count, None);
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Runaway> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 || self.stack.len() > MAX_STACK_FRAMES {
            return Err(Runaway);
        }
        Ok(())
    }

    /// Whether some path leads from instruction `at` to an `Accept`.
    fn search(
        &mut self,
        program: &Program,
        mut at: usize,
        mut position: usize,
        backward: bool,
    ) -> Result<bool, Runaway> {
        let base = self.stack.len();
        loop {
            self.spend(1)?;
            let instruction = &program.instructions[at];
            at += 1;
            let passed = match *instruction {
                Instruction::Accept => return Ok(true),
                Instruction::Unit(unit) => {
                    self.read(&mut position, backward).is_some_and(|c| unit.accepts(c))
                }
                Instruction::Set(ref set) => {
                    self.read(&mut position, backward).is_some_and(|c| set.contains(c))
                }
                Instruction::Assert(assertion) => self.holds(assertion, position),
                Instruction::Backreference(register) => {
                    self.read_capture(register, &mut position, backward)?
                }
                Instruction::RequireProgress(register) => self.registers[register] != Some(position),
                Instruction::Fork { other, greedy, id } => {
                    let is_new = program.has_registers() || self.visit(id, position);
                    if is_new {
                        let later = if greedy { other } else { std::mem::replace(&mut at, other) };
                        self.stack.push(Frame::Retry { at: later, position });
                    }
                    is_new
                }
                Instruction::Jump(target) => {
                    at = target;
                    true
                }
                Instruction::Store(register) => {
                    self.assign(register, Some(position));
                    true
                }
                Instruction::Forget(ref registers) => {
                    self.spend(registers.len())?;
                    registers.clone().for_each(|register| self.assign(register, None));
                    true
                }
                Instruction::Look { behind, negated, next, ref forks } => {
                    let frames = self.stack.len();
                    let found = self.search(program, at, position, behind)?;
                    if found {
                        self.leave_lookaround(program, frames, forks)?;
                    }
                    at = next;
                    found != negated
                }
            };
            if !passed {
                match self.backtrack(base) {
                    Some(retry) => (at, position) = retry,
                    None => return Ok(false),
                }
            }
        }
    }

    fn backtrack(&mut self, base: usize) -> Option<(usize, usize)> {
        while self.stack.len() > base {
            match self.stack.pop()? {
                Frame::Retry { at, position } => return Some((at, position)),
                Frame::Restore { register, value } => self.registers[register] = value,
            }
        }
        None
    }

    /// A lookaround that matched is never re-entered, and its visited forks did not all fail.
    fn leave_lookaround(
        &mut self,
        program: &Program,
        frames: usize,
        forks: &Range<u32>,
    ) -> Result<(), Runaway> {
        if program.has_registers() {
            let inner = self.stack.split_off(frames);
            let restores = inner.into_iter().filter(|frame| matches!(frame, Frame::Restore { .. }));
            self.stack.extend(restores);
            return self.spend(self.stack.len() - frames);
        }
        self.stack.truncate(frames);
        let row = self.words_per_row();
        self.visited[forks.start as usize * row..forks.end as usize * row].fill(0);
        self.spend(forks.len() * row)
    }

    fn words_per_row(&self) -> usize {
        self.text.len() / 64 + 1
    }

    /// Whether this is the first visit to `fork` at `position`.
    fn visit(&mut self, fork: usize, position: usize) -> bool {
        let (word, bit) = (fork * self.words_per_row() + position / 64, 1 << (position % 64));
        let is_new = self.visited[word] & bit == 0;
        self.visited[word] |= bit;
        is_new
    }

    fn assign(&mut self, register: usize, value: Option<usize>) {
        let value = std::mem::replace(&mut self.registers[register], value);
        self.stack.push(Frame::Restore { register, value });
    }

    fn read(&self, position: &mut usize, backward: bool) -> Option<char> {
        let index = position.checked_sub(usize::from(backward))?;
        *position = index + usize::from(!backward);
        self.text.get(index).copied()
    }

    fn read_capture(
        &mut self,
        register: usize,
        position: &mut usize,
        backward: bool,
    ) -> Result<bool, Runaway> {
        // In ECMAScript, a group that has not matched stands for the empty text.
        let (Some(start), Some(end)) = (self.registers[register], self.registers[register + 1]) else {
            return Ok(true);
        };
        let capture = &self.text[start..end];
        let (before, after) = self.text.split_at(*position);
        let found = if backward { before.ends_with(capture) } else { after.starts_with(capture) };
        if found {
            *position = if backward { *position - capture.len() } else { *position + capture.len() };
        }
        // Comparing is much faster per character than a step is.
        self.spend((end - start) / 16)?;
        Ok(found)
    }

    fn holds(&self, assertion: Assertion, position: usize) -> bool {
        let is_word = |c: Option<&char>| c.is_some_and(|&c| c.is_ascii_alphanumeric() || c == '_');
        let (before, after) = self.text.split_at(position);
        match assertion {
            Assertion::Start => before.is_empty(),
            Assertion::End => after.is_empty(),
            Assertion::WordBoundary => is_word(before.last()) != is_word(after.first()),
            Assertion::NotWordBoundary => is_word(before.last()) == is_word(after.first()),
        }
    }
}
