//! Finds what a misspelt word was meant to be.

const MAX_EDITS: usize = 3;

/// The candidate that is fewest edits from `word`, ignoring case, if it is near enough for a slip.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.trim().as_bytes();
    let mut edits_to_beat = (word.len() / 3).clamp(1, MAX_EDITS) + 1;
    let mut best = None;
    for candidate in candidates {
        while edits_to_beat > 0 && is_within(edits_to_beat - 1, word, candidate.as_bytes()) {
            best = Some(candidate);
            edits_to_beat -= 1;
        }
    }
    best
}

/// Whether `edits` insertions, deletions, changes or swaps turn `a` into `b`. Unlike a full edit
/// distance this takes linear time, which matters when every node name is a candidate.
fn is_within(edits: usize, a: &[u8], b: &[u8]) -> bool {
    if a.len().abs_diff(b.len()) > edits {
        return false;
    }
    let pairs = a.iter().zip(b);
    let shared = pairs.take_while(|(x, y)| x.eq_ignore_ascii_case(y)).count();
    let (a, b) = (&a[shared..], &b[shared..]);
    if a.is_empty() || b.is_empty() {
        return true;
    }
    let is_swap = matches!((a, b), ([p, q, ..], [r, s, ..]) if [*q, *p].eq_ignore_ascii_case(&[*r, *s]));
    let mut skips = [(1, 1), (1, 0), (0, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    edits > 0 && skips.any(|(in_a, in_b)| is_within(edits - 1, &a[in_a..], &b[in_b..]))
}
