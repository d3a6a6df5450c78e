//! Joining, splitting and normalizing strings.

use itertools::Itertools;

use super::runtime::{Argument, replace_each};
use crate::error::{Result, ensure, unsupported};
use crate::ir::{Constant, Dim, Element};
use crate::ops::index::{positions_of, take};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// The input at `position`, which must be of strings.
fn strings(node: &Node, position: usize) -> Result<&Tensor> {
    let input = node.input(position)?;
    let element = input.element;
    ensure!(element == Element::String, "input {position} has element type {element}, expected string");
    Ok(input)
}

pub(super) fn concat(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let inputs = [strings(node, 0)?, strings(node, 1)?];
    let left = b.map(inputs, Element::String, |[left, _]| left)?;
    let right = b.map(inputs, Element::String, |[_, right]| right)?;
    let suffixes = [Argument::Tensor(&right)];
    Ok(vec![replace_each(node, b, "stickler_concat_strings", &left, &suffixes, Element::String)?])
}

pub(super) fn split(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = strings(node, 0)?;
    let delimiter = b.strings.code(&node.text("delimiter")?.unwrap_or_default())?;
    let mut arguments =
        Vec::from([delimiter, node.int_or("maxsplit", -1)?].map(|integer| Argument::Integer(integer.into())));
    let counts = replace_each(node, b, "stickler_count_parts", input, &arguments, Element::I64)?;
    let most = b.reduce(&[], &counts.shape, Reduction::Max, |at| at.load(&counts, &at.reduced()))?;
    let width = b.extent("the number of parts", &b.integer("a count", &most)?.greatest(0))?;

    let shape = [&input.shape[..], std::slice::from_ref(&width)].concat();
    let rows = b.compute(&shape, Element::String, |at| at.load(input, &at.indices()[..input.rank()]))?;
    arguments.push(Argument::Integer(width));
    Ok(vec![replace_each(node, b, "stickler_list_parts", &rows, &arguments, Element::String)?, counts])
}

pub(super) fn normalize(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = strings(node, 0)?.expect_rank("the input", 1..=2)?;
    let (rows, length) = input.shape.split_at(input.rank() - 1);
    b.require_equal(&Dim::product(rows), &Dim::ONE, || {
        format!("the input has {} rows, expected 1", rows[0])
    })?;
    // Only these languages map single letters in a way of their own.
    if let Some(locale) = node.text("locale")?.filter(|name| name.starts_with("tr") || name.starts_with("az"))
    {
        return Err(unsupported!("the locale {locale:?} is not supported"));
    }
    let words = without_stop_words(node, b, &b.reshape(input, length)?)?;
    let words = match node.choice("case_change_action", &["NONE", "LOWER", "UPPER"])? {
        "NONE" => words,
        action => change_case(node, b, &words, action == "UPPER")?,
    };
    // If no word is left, the result is one empty string.
    let shape = [&vec![Dim::ONE; rows.len()][..], &[words.count().greatest(1)]].concat();
    let output = b.compute(&shape, Element::String, |at| {
        let index = at.index(rows.len());
        at.load_if(index.lt(&words.count()), &words, &[index])
    })?;
    Ok(vec![output])
}

fn change_case(node: &Node, b: &TensorBuilder, words: &Tensor, to_upper: bool) -> Result<Tensor> {
    let direction = [Argument::Integer(i64::from(to_upper).into())];
    replace_each(node, b, "stickler_change_case", words, &direction, Element::String)
}

fn without_stop_words(node: &Node, b: &TensorBuilder, words: &Tensor) -> Result<Tensor> {
    let Some(mut stop_words) = node.texts("stopwords")?.filter(|list| !list.is_empty()) else {
        return Ok(words.clone());
    };
    let mut keys = words.clone();
    if !node.flag("is_case_sensitive", false)? {
        // One letter for each, as in the runtime.
        let lower = |word: &String| word.chars().flat_map(|letter| letter.to_lowercase().next()).collect();
        stop_words = stop_words.iter().map(lower).collect();
        keys = change_case(node, b, words, false)?;
    }
    let codes: Vec<_> = stop_words.iter().map(|word| b.strings.code(word)).try_collect()?;
    let mut marks = vec![0_i64; codes.iter().max().map_or(0, |&last| last as usize + 1)];
    codes.iter().for_each(|&code| marks[code as usize] = 1);
    let is_stop_word = Tensor::from(Constant::new(Element::Bool, &[marks.len() as i64], marks));
    let is_kept = b.compute(&words.shape, Element::Bool, |at| {
        let code = at.broadcast(&keys).code();
        !at.load_if(code.lt(&is_stop_word.count()), &is_stop_word, &[code])
    })?;
    take(b, words, &positions_of(b, &is_kept)?, 0)
}
