//! Einsum, as contractions of two operands at a time, in an order that keeps them small.

use std::collections::{BTreeMap, HashMap, VecDeque};

use itertools::Itertools;

use crate::error::{Result, ensure, invalid};
use crate::ir::{Dim, TYPICAL_SIZE};
use crate::ops::{Node, Reduction, Tensor, TensorBuilder};

/// Names an axis. The derived order is that of the result's axes in an equation without `->`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Label {
    /// An axis that `...` stands for, counted from its end, so negative.
    Elided(isize),
    Letter(char),
}

/// The next pair is chosen among this many operands, so that choosing takes linear time in all.
const MOST_COMPARED: usize = 16;

struct Operand {
    tensor: Tensor,
    labels: Vec<Label>,
}

impl Operand {
    /// The labels along which it may vary, with their sizes. It is broadcast along the others.
    fn spans(&self) -> BTreeMap<Label, &Dim> {
        self.labels.iter().copied().zip(&self.tensor.shape).filter(|(_, size)| !size.is(1)).collect()
    }
}

/// The operands that are yet to be multiplied.
struct Factors {
    operands: VecDeque<Operand>,
    /// How many of them span each label, and one more if the result has it.
    users: HashMap<Label, usize>,
}

impl Factors {
    fn new(operands: Vec<Operand>, result: &[Label]) -> Self {
        let spanned = operands.iter().flat_map(|operand| operand.spans().into_keys());
        Self { users: spanned.chain(result.iter().copied()).counts(), operands: operands.into() }
    }

    /// The labels of `group` that are needed after its operands are multiplied.
    fn kept(&self, group: &[&Operand]) -> Vec<Label> {
        let own = group.iter().flat_map(|operand| operand.spans().into_keys()).counts();
        labels_of(group).filter(|label| self.users.get(label) > own.get(label)).collect()
    }

    /// Puts the product of the operands at `positions`, which ascend, in the place of the first.
    fn multiply(&mut self, b: &TensorBuilder, positions: &[usize]) -> Result<()> {
        let group = positions.iter().map(|&position| &self.operands[position]).collect_vec();
        let labels = self.kept(&group);
        let product = Operand { tensor: contract(b, &group, &labels)?, labels };
        product.spans().into_keys().for_each(|label| *self.users.entry(label).or_default() += 1);
        for label in group.iter().flat_map(|operand| operand.spans().into_keys()) {
            *self.users.entry(label).or_default() -= 1;
        }
        self.operands[positions[0]] = product;
        positions[1..].iter().rev().for_each(|&position| drop(self.operands.remove(position)));
        Ok(())
    }

    /// The pair whose product saves the most elements, and then the one that takes the fewest steps. An outer
    /// product comes only when no pair shares a label.
    fn best_pair(&self) -> [usize; 2] {
        let count = |sizes: &mut dyn Iterator<Item = &Dim>| {
            sizes.map(|size| size.estimate(TYPICAL_SIZE)).fold(1, i64::saturating_mul)
        };
        let cost = |pair: &[usize; 2]| {
            let pair = pair.map(|position| &self.operands[position]);
            let (kept, [left, right]) = (self.kept(&pair), pair.map(Operand::spans));
            let all: BTreeMap<_, _> =
                left.iter().chain(&right).map(|(&label, &size)| (label, size)).collect();
            let made = count(&mut kept.iter().filter_map(|label| all.get(label).copied()));
            let is_outer = all.len() == left.len() + right.len();
            let freed = [left, right].map(|sizes| count(&mut sizes.into_values()));
            (is_outer, (made - freed[0]).saturating_sub(freed[1]), count(&mut all.into_values()))
        };
        let pairs = (0..self.operands.len().min(MOST_COMPARED)).array_combinations();
        pairs.min_by_key(cost).expect("there are several operands")
    }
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
    let (element, count) = (operands[0].tensor.element, operands.len());
    let mut factors = Factors::new(operands, &result);
    // A label that only one operand spans is summed there first, and not again for each step of the others.
    for position in (0..count).filter(|_| count > 1) {
        if factors.operands[position].spans().keys().any(|label| factors.users[label] == 1) {
            factors.multiply(b, &[position])?;
        }
    }
    while factors.operands.len() > 2 {
        factors.multiply(b, &factors.best_pair())?;
    }
    Ok(vec![b.cast(&contract(b, &factors.operands.iter().collect_vec(), &result)?, element)?])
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
