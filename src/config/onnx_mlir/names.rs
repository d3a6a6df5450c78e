//! The text of onnx-mlir's names.

use std::borrow::Cow;

use itertools::Itertools;

use super::NodesByName;
use crate::config::rule::Rule;

/// More parts than this are not searched for the names of nodes.
const MOST_PARTS: usize = 32;

/// A rule's name as plain text. Users often escape the dots of a saved name.
pub(super) fn text<'a>(rule: &'a Rule, nodes: &NodesByName) -> Option<Cow<'a, str>> {
    let source = rule.name.as_ref()?.value.source();
    let is_plain = !source.contains(r"\.") || nodes.contains_key(source);
    Some(if is_plain { source.into() } else { source.replace(r"\.", ".").into() })
}

#[derive(Clone, Copy)]
pub(super) struct NumberedName<'a> {
    pub stem: &'a str,
    pub number: usize,
}

impl<'a> NumberedName<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (stem, digits) = text.rsplit_once('_')?;
        let number: usize = digits.parse().ok()?;
        (number.to_string() == digits).then_some(Self { stem, number })
    }

    pub fn is_for_nameless(self) -> bool {
        self.nameless_op().is_some()
    }

    /// For a nameless node: the producer of its first input, which may be empty, and its op.
    pub fn nameless_op(self) -> Option<(&'a str, &'a str)> {
        let (before, op) = self.stem.rsplit_once("onnx.")?;
        let producer = if before.is_empty() { before } else { before.strip_suffix('_')? };
        (!op.is_empty() && op.bytes().all(|byte| byte.is_ascii_alphanumeric())).then_some((producer, op))
    }

    /// The nodes whose names, joined by dashes, make up the stem. Names may hold dashes too, so
    /// this is `None` if the stem can be read in more than one way.
    pub fn named_nodes(self, nodes: &NodesByName) -> Option<Vec<usize>> {
        let parts = parts(self.stem);
        if parts.len() > MOST_PARTS {
            return None;
        }
        // Up to two readings of each prefix of the parts.
        let mut readings: Vec<Vec<Vec<usize>>> = vec![vec![Vec::new()]];
        for end in 1..=parts.len() {
            let last_nodes =
                (0..end).filter_map(|start| Some((start, (*nodes.get(&*parts[start..end].join("-"))?)?)));
            let longer = last_nodes.flat_map(|(start, node)| {
                readings[start].iter().map(move |reading| [reading.as_slice(), &[node]].concat())
            });
            readings.push(longer.take(2).collect());
        }
        readings.pop()?.into_iter().exactly_one().ok()
    }
}

/// A key that is equal for stems that list the same nodes. Their order depends on the order of onnx-mlir's rewrites.
pub(super) fn stem_key(stem: &str) -> String {
    parts(stem).into_iter().sorted().join("-")
}

/// The names in a stem, without those of constants, which Stickler does not count as nodes.
fn parts(stem: &str) -> Vec<&str> {
    let is_constant = |part: &str| {
        let own_name = part.rsplit('/').next().unwrap_or(part);
        part.starts_with("Initializer_") || own_name == "Constant" || own_name.starts_with("Constant_")
    };
    let parts = stem.split('-').enumerate();
    parts.filter(|&(position, part)| position == 0 || !is_constant(part)).map(|(_, part)| part).collect()
}
