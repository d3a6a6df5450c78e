//! Copies the right operand of a contraction into the order in which its tiles read it.

use itertools::Itertools;

use super::addresses::Draft;
use super::{Launch, Planner};
use crate::cpu::expr::{Affine, Expr, GraphBuilder, Load};
use crate::cpu::{Origin, TensorId};
use crate::ffi::Bytes;
use crate::ir::{Comparison, Constant, Dim, Element, Opcode};

/// The source's memory is given back this often, so that a huge weight is not held twice.
const PAGE_OUT_BYTES: usize = 128 << 20;

/// An extent, and the distance between neighbours in the source.
type Axis = (Dim, Dim);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Packing {
    pub offset: Dim,
    /// There is a matrix for each point of these.
    pub stack: Vec<Axis>,
    pub columns: Axis,
    pub depth: Vec<Axis>,
    /// The columns in a panel. The last panel is filled up with zeros.
    pub width: i64,
    /// How many steps of depth lie together in each column.
    pub group: i64,
}

impl Packing {
    /// A plain copy that is row-major in the order of `axes`. `None` unless the last has a fixed length.
    pub fn dense(offset: &Dim, mut axes: Vec<Axis>) -> Option<Self> {
        let columns = axes.pop()?;
        let width = columns.0.fixed().filter(|&width| width > 0)?;
        axes.push((Dim::ONE, Dim::ZERO));
        Some(Self { offset: offset.clone(), stack: Vec::new(), columns, depth: axes, width, group: 1 })
    }

    /// The stack, the panels, the depth, the columns of a panel, and the group.
    fn axes(&self) -> Vec<Axis> {
        let (columns, column_step) = &self.columns;
        let mut axes = self.stack.clone();
        axes.push((columns.ceil_div(self.width), column_step * self.width));
        axes.extend(self.depth.iter().cloned());
        let (length, step) = axes.pop().expect("there is an axis of depth");
        axes.push((length.floor_div(self.group), &step * self.group));
        axes.extend([(self.width.into(), column_step.clone()), (self.group.into(), step)]);
        axes
    }

    pub fn shape(&self) -> Vec<Dim> {
        self.axes().into_iter().map(|axis| axis.0).collect()
    }

    /// `None` if a size is not fixed.
    fn apply(&self, source: &Constant) -> Option<Constant> {
        let (extents, steps): (Vec<_>, Vec<_>) = self.axes().into_iter().unzip();
        let (shape, mut steps) = (Dim::all_fixed(&extents)?, Dim::all_fixed(&steps)?);
        let (mut offset, columns) = (self.offset.fixed()?, self.columns.0.fixed()?);
        if source.is_splat() {
            (offset, steps) = (0, vec![0; steps.len()]);
        }
        let (size, data) = (source.element.bytes(), source.bytes());
        let mut packed = vec![0; shape.iter().product::<i64>() as usize * size];
        let &[ref outer @ .., column_step, group_step] = steps.as_slice() else { return None };
        let points = shape[..outer.len()].iter().map(|&extent| 0..extent).multi_cartesian_product();
        let row_bytes = (self.width * self.group) as usize * size;
        for (number, (point, row)) in points.zip(packed.chunks_exact_mut(row_bytes)).enumerate() {
            if (number + 1) % PAGE_OUT_BYTES.div_ceil(row_bytes) == 0 {
                Bytes::page_out(data);
            }
            let start = offset + point.iter().zip(outer).map(|(index, step)| index * step).sum::<i64>();
            let count = self.width.min(columns - point[self.stack.len()] * self.width) as usize;
            for member in 0..self.group {
                let source = Strided { data, start: start + member * group_step, step: column_step, size };
                source.copy_to(&mut row[member as usize * size..], self.group as usize, count);
            }
        }
        Bytes::page_out(data);
        Constant::from_bytes(source.element, &shape, packed.into())
    }
}

/// Evenly spaced elements of `size` bytes.
struct Strided<'d> {
    data: &'d [u8],
    start: i64,
    step: i64,
    size: usize,
}

impl Strided<'_> {
    fn copy_to(&self, target: &mut [u8], target_step: usize, count: usize) {
        let (run, runs) =
            if self.step == 1 && target_step == 1 { (count * self.size, 1) } else { (self.size, count) };
        for n in 0..runs {
            let (from, to) =
                ((self.start + n as i64 * self.step) as usize * self.size, n * target_step * self.size);
            target[to..to + run].copy_from_slice(&self.data[from..from + run]);
        }
    }
}

impl Planner<'_> {
    /// Returns the packed tensor, and the launch that makes it unless it is constant.
    pub(super) fn pack(&mut self, source: TensorId, packing: Packing) -> (TensorId, Vec<Launch>) {
        if let Some(packed) = self.pack_constant(source, packing.clone()) {
            return (packed, Vec::new());
        }
        let element = self.program.tensors[source].element;
        let packed = self.add_tensor(element, packing.shape(), Origin::Host);
        (packed, vec![self.arrange(packing_draft(&packing, element, [packed, source]))])
    }

    /// `None` unless it can be done now.
    pub(super) fn pack_constant(&mut self, source: TensorId, packing: Packing) -> Option<TensorId> {
        let Origin::Constant(constant) = &self.program.tensors[source].origin else { return None };
        let key = (source, packing);
        if let Some(&packed) = self.packed.get(&key) {
            return Some(packed);
        }
        let constant = key.1.apply(constant)?;
        let packed = self.add_tensor(constant.element.signless(), key.1.shape(), Origin::Constant(constant));
        self.packed.insert(key, packed);
        Some(packed)
    }
}

fn packing_draft(packing: &Packing, element: Element, buffers: [TensorId; 2]) -> Draft {
    let (extents, steps): (Vec<_>, Vec<_>) = packing.axes().into_iter().unzip();
    let loops: Vec<_> = (0..extents.len()).filter(|&counter| !extents[counter].is(1)).collect();
    let moving =
        |steps: Vec<(usize, Dim)>| Affine::sum_of(steps.into_iter().filter(|step| loops.contains(&step.0)));
    let (panel, lane) = (packing.stack.len(), extents.len() - 2);
    let mut graph = GraphBuilder::over(extents);
    let is_whole = packing.columns.0.fixed().is_some_and(|columns| columns % packing.width == 0);
    let guard = (!is_whole).then(|| {
        let column = graph.index(moving(vec![(panel, packing.width.into()), (lane, Dim::ONE)]));
        let end = graph.index(Affine::constant(&packing.columns.0));
        graph.apply(Opcode::CompareSigned(Comparison::Less), &[column, end], Element::Bool)
    });
    let address =
        Affine { offset: packing.offset.clone(), ..moving(steps.into_iter().enumerate().collect()) };
    let value = graph.add(Expr::Load(Load { buffer: 1, address, indirect: None, guard }), element);
    let mut draft = Draft {
        graph: graph.finish(),
        value,
        loops,
        address: Affine::constant(0),
        buffers: buffers.into(),
        anchor: None,
    };
    draft.address = draft.graph.dense_address(&draft.loops);
    draft
}
