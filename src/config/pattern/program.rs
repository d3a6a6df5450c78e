//! Compiles a parsed regex to instructions for the engine.

use std::ops::Range;
use std::sync::Arc;

use super::Unit;
use super::char_set::CharSet;
use super::syntax::{Assertion, Expr, Regex, Repeat};

/// Registers hold text positions: two for each group, then one for each repeat.
#[derive(Debug)]
pub(super) enum Instruction {
    Unit(Unit),
    Set(Arc<CharSet>),
    Assert(Assertion),
    /// The text between this register and the next.
    Backreference(usize),
    /// Goes on with the next instruction and with `other`; `greedy` tries the next one first.
    Fork {
        other: usize,
        greedy: bool,
        id: usize,
    },
    Jump(usize),
    Store(usize),
    Forget(Range<usize>),
    /// Fails if nothing was consumed since the register was stored.
    RequireProgress(usize),
    /// The body follows, up to its own `Accept`, and holds the forks from `forks.start` on.
    Look {
        behind: bool,
        negated: bool,
        next: usize,
        forks: Range<u32>,
    },
    Accept,
}

#[derive(Debug)]
pub(super) struct Program {
    pub(super) instructions: Vec<Instruction>,
    pub(super) fork_count: usize,
    /// Only backreferences can observe captures, so without them there are no registers.
    pub(super) register_count: usize,
}

impl Program {
    /// Takes its size from `room`, or gives `None` if that runs out.
    pub(super) fn new(regex: &Regex, room: &mut usize) -> Option<Self> {
        let register_count = if regex.has_backreference { 2 * regex.group_count } else { 0 };
        let program = Self { instructions: Vec::new(), fork_count: 0, register_count };
        let mut compiler = Compiler { program, room };
        compiler.expr(&regex.root, false)?;
        compiler.push(Instruction::Assert(Assertion::End))?;
        compiler.push(Instruction::Accept)?;
        Some(compiler.program)
    }

    pub(super) fn has_registers(&self) -> bool {
        self.register_count > 0
    }
}

struct Compiler<'a> {
    program: Program,
    room: &'a mut usize,
}

impl Compiler<'_> {
    fn spend(&mut self) -> Option<()> {
        *self.room = self.room.checked_sub(1)?;
        Some(())
    }

    fn here(&self) -> usize {
        self.program.instructions.len()
    }

    fn push(&mut self, instruction: Instruction) -> Option<()> {
        self.spend()?;
        self.program.instructions.push(instruction);
        Some(())
    }

    fn push_if_registers(&mut self, instruction: Instruction) -> Option<()> {
        if self.program.has_registers() { self.push(instruction) } else { Some(()) }
    }

    /// Keeps a place for an instruction whose target is not known yet.
    fn reserve(&mut self) -> Option<usize> {
        self.push(Instruction::Accept)?;
        Some(self.here() - 1)
    }

    fn fork_to_here(&mut self, place: usize, greedy: bool) {
        let (other, id) = (self.here(), self.program.fork_count);
        self.program.fork_count += 1;
        self.program.instructions[place] = Instruction::Fork { other, greedy, id };
    }

    /// Inside a lookbehind the text is read `backward`.
    fn expr(&mut self, expr: &Expr, backward: bool) -> Option<()> {
        match expr {
            Expr::Unit(unit) => self.push(Instruction::Unit(*unit)),
            Expr::Set(set) => self.push(Instruction::Set(Arc::clone(set))),
            Expr::Assert(assertion) => self.push(Instruction::Assert(*assertion)),
            Expr::Backreference(group) => self.push(Instruction::Backreference(2 * group)),
            // An empty body must cost something too, or repeating it would be unbounded work.
            Expr::Sequence(items) if items.is_empty() => self.spend(),
            Expr::Sequence(items) if backward => {
                items.iter().rev().try_for_each(|item| self.expr(item, backward))
            }
            Expr::Sequence(items) => items.iter().try_for_each(|item| self.expr(item, backward)),
            Expr::Alternatives(options) => self.alternatives(options, backward),
            Expr::Capture(group, body) => {
                self.push_if_registers(Instruction::Store(2 * group + usize::from(backward)))?;
                self.expr(body, backward)?;
                self.push_if_registers(Instruction::Store(2 * group + usize::from(!backward)))
            }
            &Expr::Look { behind, negated, ref body } => {
                let (place, first_fork) = (self.reserve()?, self.program.fork_count);
                self.expr(body, behind)?;
                self.push(Instruction::Accept)?;
                let (next, forks) = (self.here(), first_fork as u32..self.program.fork_count as u32);
                self.program.instructions[place] = Instruction::Look { behind, negated, next, forks };
                Some(())
            }
            Expr::Repeat(repeat) => self.repeat(repeat, backward),
        }
    }

    fn alternatives(&mut self, options: &[Expr], backward: bool) -> Option<()> {
        let (last, earlier) = options.split_last()?;
        let mut exits = Vec::new();
        for option in earlier {
            let fork = self.reserve()?;
            self.expr(option, backward)?;
            exits.push(self.reserve()?);
            self.fork_to_here(fork, true);
        }
        self.expr(last, backward)?;
        for exit in exits {
            self.program.instructions[exit] = Instruction::Jump(self.here());
        }
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat, backward: bool) -> Option<()> {
        self.spend()?;
        for _ in 0..repeat.min {
            self.round(repeat, backward)?;
        }
        let round_start = self.program.register_count;
        self.program.register_count += usize::from(self.program.has_registers());
        let mut forks = Vec::new();
        for _ in 0..repeat.max.map_or(1, |max| max - repeat.min) {
            forks.push(self.reserve()?);
            self.push_if_registers(Instruction::Store(round_start))?;
            self.round(repeat, backward)?;
            self.push_if_registers(Instruction::RequireProgress(round_start))?;
        }
        if repeat.max.is_none() {
            self.push(Instruction::Jump(forks[0]))?;
        }
        for fork in forks {
            self.fork_to_here(fork, repeat.greedy);
        }
        Some(())
    }

    fn round(&mut self, repeat: &Repeat, backward: bool) -> Option<()> {
        let Range { start, end } = repeat.groups;
        if start < end {
            self.push_if_registers(Instruction::Forget(2 * start..2 * end))?;
        }
        self.expr(&repeat.body, backward)
    }
}
