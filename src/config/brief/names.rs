//! Regexes over node names, written as a person would: by layer and by kind.
//!
//! A name is cut at its first number, which is taken for its *layer*. What is left is its *kind*. So
//! `/layers.3/q/MatMul`, `/layers.4/q/MatMul`, `/layers.3/k/MatMul` and `/layers.4/k/MatMul` become
//! `/layers.[34]/(k|q)/MatMul`, or `/layers.[0-9]+/(k|q)/MatMul` if no other layer has to be left out.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use itertools::Itertools;

/// Alternatives nest no deeper, since nobody could read them.
const DEEPEST: usize = 2;
const ANY_LAYER: &str = "[0-9]+";

/// A regex, in the pieces that alternatives may share: words, single other characters, and sets of layers.
pub(super) type Pieces = Vec<String>;

/// Makes a regex of a literal text.
pub(super) type Escape = fn(&str) -> String;

/// The text before a name's layer, and after it.
type Kind<'a> = (&'a str, &'a str);

fn cut(name: &str) -> Option<(Kind<'_>, &str)> {
    let (before, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let (layer, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some(((before, after), layer))
}

pub(super) fn pieces(text: &str, escape: Escape) -> Pieces {
    let words = text.split_inclusive(|c: char| !c.is_alphanumeric()).flat_map(|part| {
        let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
        [word, &part[word.len()..]]
    });
    words.filter(|piece| !piece.is_empty()).map(escape).collect()
}

/// Sets of alternatives that together match all of `wanted`, and none of `unwanted`. Each set has the kinds that
/// are wanted in the same layers, and comes with the positions in `wanted` of the names that it matches.
pub(super) fn clauses(wanted: &[&str], unwanted: &[&str], escape: Escape) -> Vec<(Vec<Pieces>, Vec<usize>)> {
    let contested: HashSet<Kind> = unwanted.iter().filter_map(|name| Some(cut(name)?.0)).collect();
    let mut kinds = BTreeMap::<Kind, (BTreeSet<&str>, Vec<usize>)>::new();
    let mut clauses = Vec::new();
    for (position, name) in wanted.iter().enumerate() {
        let Some((kind, layer)) = cut(name) else {
            clauses.push((vec![pieces(name, escape)], vec![position]));
            continue;
        };
        let (layers, members) = kinds.entry(kind).or_default();
        layers.insert(layer);
        members.push(position);
    }
    let mut by_layers = BTreeMap::<(&str, String), (Vec<Pieces>, Vec<usize>)>::new();
    for (kind @ (before, after), (layers, members)) in kinds {
        let is_any = layers.len() > 1 && !contested.contains(&kind);
        let layers = if is_any { ANY_LAYER.to_owned() } else { numbers(&layers) };
        let alternative = [pieces(before, escape), vec![layers.clone()], pieces(after, escape)].concat();
        let clause = by_layers.entry((before, layers)).or_default();
        clause.0.push(alternative);
        clause.1.extend(members);
    }
    clauses.extend(by_layers.into_values());
    clauses.sort();
    clauses
}

/// As in `([25]|1[0-4])`.
fn numbers(numbers: &BTreeSet<&str>) -> String {
    let mut by_tens = BTreeMap::<(usize, &str), Vec<u8>>::new();
    for number in numbers {
        let (tens, unit) = number.split_at(number.len() - 1);
        by_tens.entry((tens.len(), tens)).or_default().extend(unit.bytes());
    }
    let mut alternatives = by_tens.iter().map(|((_, tens), units)| format!("{tens}{}", digit_class(units)));
    let joined = alternatives.join("|");
    if by_tens.len() > 1 { format!("({joined})") } else { joined }
}

/// `digits` are in order. A range stands only alone, since `[0-25]` would read as 0 to 25.
fn digit_class(digits: &[u8]) -> String {
    match *digits {
        [only] => char::from(only).to_string(),
        [first, _, .., last] if usize::from(last - first) + 1 == digits.len() => {
            format!("[{}-{}]", char::from(first), char::from(last))
        }
        _ => format!("[{}]", digits.iter().copied().map(char::from).join("")),
    }
}

/// One regex for all the alternatives, which spells only once what they share.
pub(super) fn any_of(alternatives: &[Pieces]) -> String {
    factored(&alternatives.iter().map(Vec::as_slice).sorted().dedup().collect_vec(), DEEPEST)
}

/// `alternatives` are sorted and distinct.
fn factored(alternatives: &[&[String]], depth: usize) -> String {
    let [first, _, ..] = alternatives else { return alternatives.concat().concat() };
    let shortest = alternatives.iter().map(|pieces| pieces.len()).min().unwrap_or(0);
    let head =
        (0..shortest).take_while(|&at| alternatives.iter().all(|other| other[at] == first[at])).count();
    let shares_end = |&back: &usize| alternatives.iter().map(|other| &other[other.len() - back]).all_equal();
    let tail = (1..=shortest - head).take_while(shares_end).count();

    let middles = alternatives.iter().map(|pieces| &pieces[head..pieces.len() - tail]);
    let middles = middles.filter(|middle| !middle.is_empty()).sorted().collect_vec();
    let choices = match depth {
        0 if middles.iter().any(|middle| middle.len() > 1) => {
            middles.iter().map(|middle| middle.concat()).collect()
        }
        _ => families(&middles, depth),
    };
    let choice = match &choices[..] {
        _ if middles.len() < alternatives.len() => format!("({})?", choices.join("|")),
        [only] => only.clone(),
        _ => format!("({})", choices.join("|")),
    };
    format!("{}{choice}{}", first[..head].concat(), first[first.len() - tail..].concat())
}

/// A regex for each first piece of the alternatives, or for several if the same rests follow them.
fn families(alternatives: &[&[String]], depth: usize) -> Vec<String> {
    let mut by_rests = BTreeMap::<_, BTreeSet<&str>>::new();
    for family in alternatives.chunk_by(|a, b| a[0] == b[0]) {
        let (first, rests) = (&family[0][0], family.iter().map(|pieces| &pieces[1..]).collect_vec());
        by_rests.entry((first.bytes().all(|byte| byte.is_ascii_digit()), rests)).or_default().insert(first);
    }
    let mut regexes = Vec::new();
    for ((is_number, rests), firsts) in by_rests {
        let rest = factored(&rests, depth.saturating_sub(1));
        if is_number {
            regexes.push(numbers(&firsts) + &rest);
        } else if firsts.len() == 1 || rest.is_empty() {
            regexes.extend(firsts.iter().map(|first| format!("{first}{rest}")));
        } else {
            regexes.push(format!("({}){rest}", firsts.iter().join("|")));
        }
    }
    regexes.sort();
    regexes
}
