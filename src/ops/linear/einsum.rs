//! Einsum, as contractions of two operands at a time, from the left.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::error::{Result, ensure, invalid};
use crate::ir::Dim;
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// Names an axis. The derived order is that of the result's axes in an equation without `->`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Label {
    /// An axis that `...` stands for, counted from its end, so negative.
    Elided(isize),
    Letter(char),
}

struct Operand {
    tensor: Tensor,
    labels: Vec<Label>,
}

/// The axes of an input that make a stack of matrices.
pub(crate) struct MatrixAxes {
    pub batch: Vec<usize>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

/// An Einsum seen as a stack of matrix products.
pub(crate) struct EinsumProduct {
    pub left: MatrixAxes,
    pub right: MatrixAxes,
    /// Transposes the batch, the left's rows and the right's columns into the result.
    pub result_order: Vec<usize>,
}

impl EinsumProduct {
    /// `None` unless there are two inputs, with no diagonal, and the sum is over some axes that both have.
    pub fn of(node: &Node) -> Result<Option<Self>> {
        let (operands, result) = labelled(node)?;
        let [Operand { labels: left, .. }, Operand { labels: right, .. }] = &operands[..] else {
            return Ok(None);
        };
        let pick = |from: &[Label], other: &[Label], is_shared: bool, is_kept: bool| {
            let is_picked =
                |label: &Label| (other.contains(label), result.contains(label)) == (is_shared, is_kept);
            from.iter().copied().filter(is_picked).collect_vec()
        };
        let (batch, depth) = (pick(right, left, true, true), pick(right, left, true, false));
        let (rows, columns) = (pick(left, right, false, true), pick(right, left, false, true));
        let places = |wanted: &[Label], among: &[Label]| {
            wanted.iter().filter_map(|label| among.iter().position(|other| other == label)).collect_vec()
        };
        let axes = |labels: &[Label], other: &[Label], matrix: [&[Label]; 2]| {
            let [rows, columns] = matrix.map(|side| places(side, labels));
            let is_whole = labels.iter().all_unique() && pick(labels, other, false, false).is_empty();
            (is_whole && !depth.is_empty()).then(|| MatrixAxes {
                batch: places(&batch, labels),
                rows,
                columns,
            })
        };
        let result_order = places(&result, &[&batch[..], &rows, &columns].concat());
        let sides = axes(left, right, [&rows, &depth]).zip(axes(right, left, [&depth, &columns]));
        Ok(sides.map(|(left, right)| Self { left, right, result_order }))
    }
}

fn labelled(node: &Node) -> Result<(Vec<Operand>, Vec<Label>)> {
    let equation = node.text("equation")?.ok_or_else(|| invalid!("attribute 'equation' is missing"))?;
    parse(&equation.replace(' ', ""), &node.variadic()?)
        .map_err(|error| error.about(format!("equation {equation:?}")))
}

pub(super) fn lower(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (operands, result) = labelled(node)?;
    let last_use: BTreeMap<_, _> = operands
        .iter()
        .enumerate()
        .flat_map(|(n, operand)| operand.labels.iter().map(move |&label| (label, n)))
        .collect();
    let mut so_far = None;
    for (n, next) in operands.iter().enumerate().take(operands.len() - 1).skip(1) {
        let pair = [so_far.as_ref().unwrap_or(&operands[0]), next];
        let is_needed = |label: &Label| last_use[label] > n || result.contains(label);
        let labels: Vec<_> = labels_of(&pair).filter(is_needed).collect();
        so_far = Some(Operand { tensor: contract(b, &pair, &labels)?, labels });
    }
    let last: Vec<_> =
        [so_far.as_ref().unwrap_or(&operands[0])].into_iter().chain(operands[1..].last()).collect();
    Ok(vec![b.cast(&contract(b, &last, &result)?, operands[0].tensor.element)?])
}

/// The labelled inputs, and the labels of the result.
fn parse(equation: &str, inputs: &[&Tensor]) -> Result<(Vec<Operand>, Vec<Label>)> {
    let (terms, result) =
        equation.split_once("->").map_or((equation, None), |(terms, result)| (terms, Some(result)));
    let terms: Vec<_> = terms.split(',').collect();
    ensure!(terms.len() == inputs.len(), "there are {} terms for {} inputs", terms.len(), inputs.len());
    let label = |(term, &tensor): (&&str, &&Tensor)| {
        let labels = parse_term(term, |letters| tensor.rank().saturating_sub(letters))?;
        ensure!(
            labels.len() == tensor.rank(),
            "term {term:?} does not fit an input of rank {}",
            tensor.rank()
        );
        Ok(Operand { tensor: tensor.clone(), labels })
    };
    let operands: Vec<_> = terms.iter().zip(inputs).map(label).collect::<Result<_>>()?;
    let uses = operands.iter().flat_map(|operand| operand.labels.iter().copied()).counts();
    let is_elided = |label: &Label| matches!(label, Label::Elided(_));
    let result = match result {
        Some(term) => parse_term(term, |_| uses.keys().filter(|label| is_elided(label)).count())?,
        None => uses.keys().copied().filter(|label| is_elided(label) || uses[label] == 1).sorted().collect(),
    };
    ensure!(result.iter().all_unique(), "the result repeats a letter");
    ensure!(result.iter().all(|label| uses.contains_key(label)), "the result has a letter that no input has");
    Ok((operands, result))
}

/// `elided` says how many axes `...` stands for, given the number of letters.
fn parse_term(term: &str, elided: impl FnOnce(usize) -> usize) -> Result<Vec<Label>> {
    let (before, after, count) = match term.split_once("...") {
        Some((before, after)) => (before, after, elided(before.len() + after.len())),
        None => (term, "", 0),
    };
    ensure!(
        before.chars().chain(after.chars()).all(|letter| letter.is_ascii_alphabetic()),
        "term {term:?} is not letters with at most one '...'"
    );
    let middle = (-(count as isize)..0).map(Label::Elided);
    Ok(before.chars().map(Label::Letter).chain(middle).chain(after.chars().map(Label::Letter)).collect())
}

fn labels_of(operands: &[&Operand]) -> impl Iterator<Item = Label> {
    operands.iter().flat_map(|operand| operand.labels.iter().copied()).unique()
}

/// Multiplies the operands, and sums over every label that is not `kept`.
fn contract(b: &TensorBuilder, operands: &[&Operand], kept: &[Label]) -> Result<Tensor> {
    let labels: Vec<_> = kept.iter().copied().chain(labels_of(operands)).unique().collect();
    let extent_of = |label: &Label| {
        let axes = operands.iter().flat_map(|operand| operand.labels.iter().zip(&operand.tensor.shape));
        let sizes: Vec<_> =
            axes.filter(|axis| axis.0 == label).map(|axis| std::slice::from_ref(axis.1)).collect();
        Ok(b.broadcast_shapes(&sizes)?.remove(0))
    };
    let extents: Vec<Dim> = labels.iter().map(extent_of).collect::<Result<_>>()?;
    let counters: BTreeMap<_, _> = labels.iter().zip(0..).collect();
    b.reduce(&extents[..kept.len()], &extents[kept.len()..], Reduction::Sum, |at| {
        let load = |operand: &Operand| {
            let axes = operand.labels.iter().zip(&operand.tensor.shape);
            let index =
                |(label, dim)| at.broadcast_indices(std::slice::from_ref(dim), counters[label] + 1)[0];
            at.load(&operand.tensor, &axes.map(index).collect::<Vec<_>>())
        };
        operands[1..].iter().fold(load(operands[0]), |product, operand| product * load(operand))
    })
}
