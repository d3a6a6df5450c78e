//! Sums of constant bytes. Every quantized weight needs them, so they fold quickly and at any size.

use itertools::Itertools;

use super::{Constant, Dim, Element, Known, LoopNest, NestKind, Opcode, Term};

impl LoopNest {
    /// `None` unless the nest adds up widened bytes, each at most once.
    pub(super) fn sum_bytes(&self, element: Element, sources: &[(&Known, &[Dim])]) -> Option<Constant> {
        let NestKind::Reduce { combiner: Opcode::AddI, rank } = self.kind else { return None };
        let Term::Apply(widening @ (Opcode::ExtendS | Opcode::ExtendU), operands) = &self.formula[self.value]
        else {
            return None;
        };
        let Term::Load { source, indices, guard: None } = &self.formula[operands[0]] else { return None };
        let (Known::Constant(constant), shape) = sources[*source] else { return None };
        let (extents, data) = (Dim::all_fixed(&self.extents)?, constant.bytes());
        let is_whole =
            constant.element.signless() == Element::I8 && Dim::product(&self.extents).is(data.len() as i64);

        let mut steps = vec![0; extents.len()];
        for (&index, stride) in indices.iter().zip(Dim::all_fixed(&Dim::row_major_strides(shape))?) {
            let index = self.formula.affine(index).filter(|index| index.offset == 0)?;
            index.terms.iter().for_each(|&(counter, by)| steps[counter] += by * stride);
        }
        let offsets = |counters: std::ops::Range<usize>| {
            let along = counters
                .map(|counter| (0..extents[counter]).map(|index| index * steps[counter]).collect_vec());
            along.multi_cartesian_product().map(|point| point.iter().sum::<i64>() as usize).collect_vec()
        };
        let (starts, reduced) = is_whole.then(|| (offsets(0..rank), offsets(rank..extents.len())))?;
        let mut sums = vec![0_i64; starts.len()];
        for offset in reduced {
            for (sum, start) in sums.iter_mut().zip(&starts) {
                let byte = *data.get(start.wrapping_add(offset))?;
                *sum += if *widening == Opcode::ExtendS { i64::from(byte as i8) } else { i64::from(byte) };
            }
        }
        Some(Constant::new(element, &extents[..rank], sums))
    }
}
