//! Which dot instructions can do a sum of products, and the copy that one of them needs.

use std::ops::RangeInclusive;

use super::contraction::Product;
use super::draft::Draft;
use super::{Launch, Lowering};
use crate::cpu::dataflow::Origin;
use crate::cpu::dot::{Dot, DotKind, Factor};
use crate::cpu::expr::{Expr, ExprGraph, GraphBuilder, Load};
use crate::cpu::ids::{BufferId, Counter};
use crate::cpu::kernel::Operand;
use crate::cpu::schedule::Vectors;
use crate::error::Result;
use crate::ir::{Element, Opcode};

/// What quantizers keep weights to when asked to reduce their range.
const SEVEN_BITS: RangeInclusive<i64> = -64..=64;
/// The elements that one task of the widening copy takes.
const WIDENED_PIECE: i64 = 8192;

impl Product {
    /// The dots that can do the sum, the fastest first.
    pub fn possible_dots(&self, lowering: &Lowering<'_>) -> Vec<Dot> {
        let (graph, roles) = (&self.draft.graph, &self.roles);
        let (Some(instructions), Some(left), Some(mut right), Some(&last)) =
            (lowering.target.dots, factor(graph, roles.left), factor(graph, roles.right), roles.depth.last())
        else {
            return Vec::new();
        };
        if self.has_seven_bit_weights(lowering) {
            right.values = SEVEN_BITS;
        }
        let (factors, fields) = ([left, right], graph.points(roles.field.as_slice()).fixed().unwrap_or(1));
        let is_plain = roles.left.plain_extension(graph).is_some();
        let suits = |dot: &Dot| {
            // One load takes a whole group of the left operand.
            graph.extents[last].fixed().is_some_and(|length| length % Dot::group(Some(*dot)) == 0)
                && roles.left.load_in(graph).address.step(last).is(1)
                && (dot.kind != DotKind::Narrow || dot.room >= fields)
                && (dot.kind != DotKind::Pairs || is_plain)
        };
        DotKind::ALL.iter().filter_map(|&kind| Dot::new(kind, instructions, &factors)).filter(suits).collect()
    }

    /// Weights that use the whole byte show it at once, so only the others are read through.
    fn has_seven_bit_weights(&self, lowering: &Lowering<'_>) -> bool {
        let (graph, right) = (&self.draft.graph, self.roles.right);
        let Origin::Constant(weights) =
            &lowering.flow.tensors[self.draft.buffers[right.load_in(graph).buffer]].origin
        else {
            return false;
        };
        right.plain_extension(graph) == Some(Opcode::ExtendS)
            && graph.element(right.load) == Element::I8
            && weights.bytes().iter().all(|&byte| SEVEN_BITS.contains(&i64::from(byte as i8)))
    }

    /// Whether `dot` needs a copy of the left operand's tensor.
    pub fn widens_left(&self, dot: Dot) -> bool {
        dot.kind == DotKind::Pairs && self.draft.graph.element(self.roles.left.load) == Element::I8
    }
}

/// `None` unless the operand is a byte or a signed 16-bit integer that is widened to i32.
fn factor(graph: &ExprGraph, operand: Operand) -> Option<Factor> {
    let (codes, extension) = operand.extension(graph)?;
    let element = graph.element(codes);
    let whole = match (element, extension) {
        _ if graph.element(operand.factor) != Element::I32 || graph.element(operand.load) != element => {
            return None;
        }
        (Element::I8, Opcode::ExtendU) => 0..=u8::MAX.into(),
        (Element::I8, _) => i8::MIN.into()..=i8::MAX.into(),
        (Element::I16, Opcode::ExtendS) => i16::MIN.into()..=i16::MAX.into(),
        _ => return None,
    };
    let mask = match &graph[codes] {
        Expr::Apply(Opcode::And, operands) => graph.number_of(operands[1]).filter(|&mask| mask >= 0),
        _ => None,
    };
    Some(Factor { bits: element.bits(), values: mask.map_or(whole, |mask| 0..=mask) })
}

impl Lowering<'_> {
    /// Points the left operand at a copy of its tensor in 16 bits. Returns the launch that makes that.
    pub(super) fn widen_left(&mut self, Product { draft, roles, .. }: &mut Product) -> Result<Launch> {
        let Load { buffer, address, .. } = roles.left.load_in(&draft.graph).clone();
        let (_, extension) = roles.left.extension(&draft.graph).expect("a dot's factors are widened");
        let source = draft.buffers[buffer];
        let count = self.flow.tensors[source].count();
        let wide = self.add_temporary(Element::I16, vec![count.clone()]);
        draft.repoint(roles.left.load, wide, address);
        draft.graph.retype(roles.left.load, Element::I16);

        let (mut graph, inner) = (GraphBuilder::over([count]), Counter::new(0));
        let load = Load::plain(BufferId::FIRST_SOURCE, graph.dense_address(&[inner]));
        let bytes = graph.add(Expr::Load(load), Element::I8);
        let value = graph.apply(extension, &[bytes], Element::I16);
        let (lanes, piece) = (Some(2 * self.target.lanes), Some(WIDENED_PIECE));
        let schedule = Vectors { inner: Some(inner), lanes, piece, ..Vectors::default() };
        self.vectors(Draft::new(graph, value, vec![inner], &[wide, source]), &schedule)
    }
}
