//! The names of several nodes as one text, for messages and profiles. `runtime/profile_json.c` reads it.

use itertools::Itertools;

/// Puts ", " between the names. A comma of their own that could be taken for that is doubled.
pub(crate) fn node_list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let doubled = |word: &str| format!("{word}{}", &word[word.trim_end_matches(',').len()..]);
    names.into_iter().map(|name| name.as_ref().split(' ').map(doubled).join(" ")).join(", ")
}
