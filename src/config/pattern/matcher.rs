//! Runs translated patterns on the regex crates, within one budget for a series of matches.
//!
//! Patterns are compiled here, on first use, and few are kept: a compiled regex takes tens of
//! kilobytes, and most patterns of a large config are never run.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::translate::{self, Translation};

const MAX_KEPT: usize = 256;
const MAX_COMPILED_BYTES: usize = 256 << 20;
const MAX_INSTRUCTIONS: usize = 1 << 20;
/// A translation nests a few levels for each of the pattern's own.
const MAX_NESTING: u32 = 512;

/// A match may take this many steps for each pair of a pattern byte and a text byte, up to a cap.
const STEPS_PER_PAIR: usize = 16;
const MAX_OWN_STEPS: usize = 1 << 22;
/// Steps beyond that come from one reserve, so that many slow matches cannot add up to a hang.
const RESERVE_STEPS: usize = 1 << 22;
/// The regex crate tracks this many states at once at little cost.
const FREE_STATES: usize = 2000;

/// Why a match has no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::config) enum MatchError {
    TooSlow,
    TooLarge,
}

/// All that is fixed when a translation is compiled.
#[derive(PartialEq, Eq, Hash)]
struct Variant {
    regex: Arc<str>,
    is_for_ascii: bool,
    backtrack_limit: usize,
}

#[derive(Default)]
pub(in crate::config) struct Matcher {
    linear: HashMap<Variant, regex::Regex>,
    backtracking: HashMap<Variant, fancy_regex::Regex>,
    reserve_spent: usize,
}

impl Matcher {
    pub(super) fn matches(
        &mut self,
        pattern: &Translation,
        source_bytes: usize,
        text: &str,
    ) -> Result<bool, MatchError> {
        let own_steps_per_byte = STEPS_PER_PAIR * (source_bytes + 1);
        let excess_states = pattern.live_states.saturating_sub(FREE_STATES + own_steps_per_byte);
        self.spend(excess_states.saturating_mul(text.len() + 1))?;
        let variant = |backtrack_limit| Variant {
            regex: pattern.regex.clone(),
            is_for_ascii: text.is_ascii(),
            backtrack_limit,
        };
        if !pattern.needs_backtracking {
            return Ok(compiled(&mut self.linear, variant(0), compile_linear)?.is_match(text));
        }
        // fancy-regex does not tell how many steps it took. So a match that runs out is repeated with
        // a higher limit, and the reserve pays for all of that limit.
        let mut limit =
            own_steps_per_byte.saturating_mul(text.len() + 1).min(MAX_OWN_STEPS).next_power_of_two();
        loop {
            let regex =
                compiled(&mut self.backtracking, variant(limit), |regex| compile_backtracking(regex, limit))?;
            if let Ok(found) = regex.is_match(text) {
                return Ok(found);
            }
            limit *= 4;
            self.spend(limit)?;
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), MatchError> {
        self.reserve_spent = self.reserve_spent.saturating_add(steps);
        if steps > 0 && self.reserve_spent > RESERVE_STEPS { Err(MatchError::TooSlow) } else { Ok(()) }
    }
}

fn compile_linear(regex: &str) -> Option<regex::Regex> {
    regex::RegexBuilder::new(regex).size_limit(MAX_COMPILED_BYTES).nest_limit(MAX_NESTING).build().ok()
}

fn compile_backtracking(regex: &str, backtrack_limit: usize) -> Option<fancy_regex::Regex> {
    let mut builder = fancy_regex::RegexBuilder::new(regex);
    builder.delegate_size_limit(MAX_COMPILED_BYTES).max_prog_size(MAX_INSTRUCTIONS);
    builder.backtrack_limit(backtrack_limit).build().ok()
}

/// The regex that is kept for `variant`, compiled now if there is none.
fn compiled<Regex>(
    kept: &mut HashMap<Variant, Regex>,
    variant: Variant,
    compile: impl FnOnce(&str) -> Option<Regex>,
) -> Result<&Regex, MatchError> {
    if kept.len() > MAX_KEPT {
        kept.clear();
    }
    match kept.entry(variant) {
        Entry::Occupied(entry) => Ok(entry.into_mut()),
        Entry::Vacant(entry) => {
            let Variant { regex, is_for_ascii, .. } = entry.key();
            let regex = if *is_for_ascii { compile(&translate::for_ascii(regex)) } else { compile(regex) };
            // The syntax was checked on loading, so only the crates' limits on size and depth can fail.
            Ok(entry.insert(regex.ok_or(MatchError::TooLarge)?))
        }
    }
}
