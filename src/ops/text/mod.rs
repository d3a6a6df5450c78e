//! Ops on strings, and ZipMap. A string is a code of the model's `StringTable`, so the ops that move or compare
//! elements need nothing of their own.

mod cast;
mod constants;
mod ngrams;
mod runtime;
mod words;
mod zip_map;

pub(super) use cast::{parse, print};
pub(crate) use constants::constant;
pub(crate) use zip_map::{LABELS, note_labels};

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("StringConcat", "X: string, Y: X -> Z: X", words::concat),
    OpRecord::new("StringNormalizer", "X: string -> Y: X", words::normalize)
        .attributes("case_change_action: string, is_case_sensitive: int, locale: string, stopwords: strings")
        .limits("no Turkish or Azerbaijani locale"),
    OpRecord::new("StringSplit", "X: string -> Y: string, Z: i64", words::split)
        .attributes("delimiter: string, maxsplit: int"),
    OpRecord::new("TfIdfVectorizer", "X: any -> Y: f32", ngrams::lower).attributes(
        "max_gram_length!: int, max_skip_count!: int, min_gram_length!: int, mode!: string, ngram_counts!: ints, \
         ngram_indexes!: ints, pool_int64s: ints, pool_strings: strings, weights: floats",
    ),
    OpRecord::ml(zip_map::NAME, "X: f32 -> Z: any", zip_map::lower)
        .attributes("classlabels_int64s: ints, classlabels_strings: strings")
        .limits("it must give an output of the model"),
];
