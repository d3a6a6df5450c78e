//! Finds what a misspelt word was meant to be.

/// Edit distance is quadratic, so words that differ over a longer stretch count as unlike.
const MAX_COMPARED_CHARS: usize = 64;

/// The candidate that is fewest edits from `word`, ignoring case, if it is near enough for a slip.
pub(super) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let folded = |text: &str| -> Vec<u8> { text.as_bytes().to_ascii_lowercase() };
    let word = folded(word.trim());
    let mut allowed = (word.len() / 3).clamp(1, 3);
    let mut best = None;
    for candidate in candidates {
        if candidate.len().abs_diff(word.len()) > allowed {
            continue;
        }
        match distance(&word, &folded(candidate)) {
            Some(0) => return Some(candidate),
            Some(edits) if edits <= allowed => (best, allowed) = (Some(candidate), edits - 1),
            _ => {}
        }
    }
    best
}

fn distance(a: &[u8], b: &[u8]) -> Option<usize> {
    let prefix = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let from_end = a.iter().rev().zip(b.iter().rev());
    let suffix = from_end.take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[..a.len() - suffix], &b[..b.len() - suffix]);
    (a.len() <= MAX_COMPARED_CHARS)
        .then(|| strsim::osa_distance(&String::from_utf8_lossy(a), &String::from_utf8_lossy(b)))
}
