//! TfIdfVectorizer.
//!
//! The pool's n-grams form a tree of prefixes. A walk down it starts at each token, once for each distance
//! between tokens, and all walks take their next step together.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use crate::error::{Result, ensure, invalid};
use crate::ir::{Constant, Dim, Element, Number};
use crate::ops::ml::encoders::positions;
use crate::ops::{MOST_ELEMENTS, Node, Store, Tensor, TensorBuilder, replaced};

/// The column of a prefix that is not counted.
const NO_COLUMN: i64 = -1;

/// The prefixes of one length, with their columns. Each is known by its [`Vocabulary::key`], and numbered by its
/// position.
type Level = IndexMap<i64, i64>;

/// The distinct tokens of the pool, numbered by their positions. Any other token has their count as its number.
struct Vocabulary(IndexSet<i64>);

impl Vocabulary {
    fn radix(&self) -> i64 {
        self.0.len() as i64 + 1
    }

    /// Of the prefix that is the one numbered `prefix`, and then `token`.
    fn key(&self, prefix: usize, token: i64) -> i64 {
        prefix as i64 * self.radix() + self.0.get_index_of(&token).expect("it is in the pool") as i64
    }
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let input = node.input(0)?.expect_rank("the input", 1..=2)?;
    let (pool, columns) = (pool(node, b, input.element)?, node.ints("ngram_indexes")?.unwrap_or_default());
    let is_column = |column: &i64| (0..MOST_ELEMENTS).contains(column);
    let last = columns.iter().max().filter(|_| columns.iter().all(is_column));
    let width = 1 + last.ok_or_else(|| invalid!("attribute 'ngram_indexes' is empty, or is out of range"))?;
    let vocabulary = Vocabulary(pool.iter().copied().collect());
    let levels = tree(node, &pool, &columns, &vocabulary)?;

    let (outer, [length]) = input.shape.split_last_chunk().expect("it has an axis");
    let rows = Dim::product(outer);
    let known =
        list(if input.element == Element::String { input.element } else { Element::I64 }, &vocabulary.0);
    let tokens = positions(b, &b.reshape(input, &[rows.clone(), length.clone()])?, &known)?;
    let most_skipped = node.required_int("max_skip_count")?;
    ensure!(most_skipped >= 0, "attribute 'max_skip_count' is negative");

    let mut counts = b.fill(&[rows.clone(), width.into()], Element::F32, 0)?;
    let mut prefixes = b.fill(&[], Element::I64, 0)?;
    for (depth, level) in (0i64..).zip(&levels) {
        // Single tokens are counted once, and the longest distance is the one that still fits in a row.
        let longest =
            (length - 1).greatest(0).floor_div(depth.max(1)).least(most_skipped.min(MOST_ELEMENTS) + 1);
        let walks = [rows.clone(), if depth == 0 { Dim::ONE } else { longest }, length.clone()];
        let keys = b.compute(&walks, Element::I64, |at| {
            let position = at.index(2) + (at.index(1) + 1) * depth;
            let exists = position.lt(length);
            let prefix = match depth {
                0 => at.size(0),
                1 => at.load(&prefixes, &at.indices_with(1, at.size(0))),
                _ => at.load(&prefixes, &at.indices()),
            };
            exists.select(
                prefix * vocabulary.radix() + at.load_if(exists, &tokens, &[at.index(0), position]),
                -1,
            )
        })?;
        prefixes = positions(b, &keys, &list(Element::I64, level.keys()))?;
        counts = counted(b, &counts, &prefixes, level)?;
    }
    Ok(vec![b.reshape(&weighted(node, b, &counts)?, &replaced(&input.shape, outer.len(), width.into()))?])
}

fn list<'a>(element: Element, numbers: impl IntoIterator<Item = &'a i64>) -> Constant {
    let numbers = numbers.into_iter().copied().collect_vec();
    Constant::new(element, &[numbers.len() as i64], numbers)
}

/// Integers, or the codes of strings.
fn pool(node: &Node, b: &TensorBuilder, tokens: Element) -> Result<Vec<i64>> {
    let missing = |name| invalid!("attribute '{name}' is missing, and the input has element type {tokens}");
    if tokens != Element::String {
        return node.ints("pool_int64s")?.ok_or_else(|| missing("pool_int64s"));
    }
    let texts = node.texts("pool_strings")?.ok_or_else(|| missing("pool_strings"))?;
    texts.iter().map(|text| b.strings.code(text)).collect()
}

/// Of the n-grams whose lengths the node asks for.
fn tree(node: &Node, pool: &[i64], columns: &[i64], vocabulary: &Vocabulary) -> Result<Vec<Level>> {
    let (least, most) = (node.positive("min_gram_length", None)?, node.positive("max_gram_length", None)?);
    ensure!(least <= most, "attribute 'min_gram_length' is {least}, expected at most {most}");
    let starts = node.ints("ngram_counts")?.unwrap_or_default().into_iter().map(|start| start as usize);
    let (mut levels, mut columns) = (Vec::<Level>::new(), columns.iter());
    for (length, (start, end)) in (1..).zip(starts.chain([pool.len()]).tuple_windows()) {
        let grams = pool.get(start..end).filter(|grams| grams.len() % length == 0);
        let grams =
            grams.ok_or_else(|| invalid!("attribute 'ngram_counts' does not give whole {length}-grams"))?;
        for gram in grams.chunks(length) {
            let &column = columns.next().ok_or_else(|| invalid!("attribute 'ngram_indexes' is too short"))?;
            if !(least..=most).contains(&(length as i64)) {
                continue;
            }
            levels.resize_with(length, Level::default);
            let steps = levels.iter_mut().zip(gram);
            let whole = steps.fold(0, |prefix, (level, &token)| add(level, vocabulary.key(prefix, token)));
            let earlier = std::mem::replace(&mut levels[length - 1][whole], column);
            ensure!(earlier == NO_COLUMN, "the pool has a {length}-gram twice");
        }
    }
    Ok(levels)
}

/// The number of the prefix, which may be there already.
fn add(level: &mut Level, key: i64) -> usize {
    let entry = level.entry(key);
    let number = entry.index();
    entry.or_insert(NO_COLUMN);
    number
}

/// Adds one for each walk that has reached an n-gram. One that has left the tree has the level's length.
fn counted(b: &TensorBuilder, counts: &Tensor, prefixes: &Tensor, level: &Level) -> Result<Tensor> {
    if level.values().all(|&column| column == NO_COLUMN) {
        return Ok(counts.clone());
    }
    let columns: Tensor = list(Element::I64, level.values().chain(&[NO_COLUMN])).into();
    b.update(counts, &prefixes.shape, |at| {
        let column = at.load(&columns, &[at.broadcast(prefixes)]);
        let (indices, guard) = (vec![at.index(0), column], Some(column.ne(NO_COLUMN)));
        Store { value: at.load_updated(guard, &indices) + 1.0, indices, guard }
    })
}

/// As in ONNX Runtime and ONNX's reference, the weights are in the order of the result's columns.
fn weighted(node: &Node, b: &TensorBuilder, counts: &Tensor) -> Result<Tensor> {
    let mode = node.choice("mode", &["TF", "IDF", "TFIDF"])?;
    let counts =
        if mode == "IDF" { b.map([counts], Element::F32, |[count]| count.min(1))? } else { counts.clone() };
    let Some(weights) = node.floats("weights")?.filter(|weights| mode != "TF" && !weights.is_empty()) else {
        return Ok(counts);
    };
    let (count, width) = (weights.len() as i64, &counts.shape[1]);
    b.require_at_most(width, &count.into(), || format!("there are {count} weights for {width} columns"))?;
    let weights: Tensor =
        Constant::new(Element::F32, &[count], weights.into_iter().map(Number::Float)).into();
    b.compute(&counts.shape, Element::F32, |at| at.broadcast(&counts) * at.load(&weights, &[at.index(1)]))
}
