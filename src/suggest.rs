//! Finds what a misspelt word was meant to be.

use rapidfuzz::distance::osa::{Args, BatchComparator};

const MAX_EDITS: usize = 3;
/// Comparing takes quadratic time, and nobody types a longer name.
const MAX_WORD_BYTES: usize = 4096;

/// The first of the candidates that are fewest edits from `word`, if that is few enough for a typo.
/// An edit inserts, deletes or changes a character, or swaps two neighbours. Case is ignored.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = Some(word.trim()).filter(|word| word.len() <= MAX_WORD_BYTES)?;
    let max_edits = (word.len() / 3).clamp(1, MAX_EDITS);
    let (comparator, cutoff) =
        (BatchComparator::new(lowercase(word)), Args::default().score_cutoff(max_edits));
    let near = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= max_edits)
        .filter_map(|candidate| {
            Some((comparator.distance_with_args(lowercase(candidate), &cutoff)?, candidate))
        });
    near.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

fn lowercase(text: &str) -> impl DoubleEndedIterator<Item = u8> + Clone {
    text.bytes().map(|byte| byte.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn the_first_of_the_nearest_wins_and_a_swap_is_one_edit() {
        assert_eq!(nearest("wvae", ["sine", "wave", "wvaf"]), Some("wave"));
        assert_eq!(nearest(" MATMUL", ["MatMuls", "MatMul"]), Some("MatMul"));
        assert_eq!(nearest("Add", ["Abs"]), None);
    }
}
