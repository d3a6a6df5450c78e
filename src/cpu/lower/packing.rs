//! Copies the right operand of a contraction into the order in which its tiles read it.

use itertools::Itertools;

use super::Lowering;
use super::derived::Derivation;
use super::draft::Draft;
use crate::cpu::expr::{Affine, Expr, GraphBuilder, Load};
use crate::cpu::ids::{BufferId, Counter, TensorId, counters};
use crate::ffi::Bytes;
use crate::ir::{Comparison, Constant, Dim, Element, Opcode};

/// The source's memory is given back this often, so that a huge weight is not held twice.
const PAGE_OUT_BYTES: usize = 128 << 20;

/// How a packed tensor comes to be.
pub(crate) enum Packed {
    /// It is a constant.
    Already,
    By(Box<Draft>),
}

/// An extent, and the distance between neighbours in the source.
type Axis = (Dim, Dim);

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

    fn fixed(&self) -> Option<FixedPacking> {
        let axes = self.axes().into_iter().map(|(extent, step)| extent.fixed().zip(step.fixed()));
        let (offset, columns) = (self.offset.fixed()?, self.columns.0.fixed()?);
        Some(FixedPacking {
            offset,
            axes: axes.collect::<Option<_>>()?,
            panel_axis: self.stack.len(),
            columns,
        })
    }
}

/// A packing whose sizes are all known, so that it can be done while compiling.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FixedPacking {
    offset: i64,
    /// As in `Packing::axes`.
    axes: Vec<(i64, i64)>,
    panel_axis: usize,
    columns: i64,
}

impl FixedPacking {
    pub fn shape(&self) -> Vec<i64> {
        self.axes.iter().map(|&(extent, _)| extent).collect()
    }

    /// The axes of the elements that are read, which leave out the zeros of the last panel.
    fn source_axes(&self) -> Vec<(i64, i64)> {
        let (mut axes, lane_axis) = (self.axes.clone(), self.axes.len() - 2);
        axes[lane_axis].0 = self.columns;
        axes.remove(self.panel_axis);
        axes
    }

    pub fn apply(&self, source: &Constant) -> Constant {
        let &[ref outer @ .., (width, column_step), (group, group_step)] = self.axes.as_slice() else {
            unreachable!("a panel has columns and groups")
        };
        let (size, data, shape) = (source.element.bytes(), source.bytes(), self.shape());
        // All elements of a splat are at position 0.
        let scale = i64::from(!source.is_splat());
        let mut packed = vec![0; shape.iter().product::<i64>() as usize * size];
        let points = outer.iter().map(|&(extent, _)| 0..extent).multi_cartesian_product();
        let row_bytes = (width * group) as usize * size;
        for (number, (point, row)) in points.zip(packed.chunks_exact_mut(row_bytes)).enumerate() {
            if (number + 1) % PAGE_OUT_BYTES.div_ceil(row_bytes) == 0 {
                Bytes::page_out(data);
            }
            let start =
                self.offset + point.iter().zip(outer).map(|(index, (_, step))| index * step).sum::<i64>();
            let count = width.min(self.columns - point[self.panel_axis] * width) as usize;
            for member in 0..group {
                let start = (start + member * group_step) * scale;
                let source = Strided { data, start, step: column_step * scale, size };
                source.copy_to(&mut row[member as usize * size..], group as usize, count);
            }
        }
        Bytes::page_out(data);
        Constant::from_bytes(source.element, &shape, packed.into()).expect("every element has been written")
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

impl Lowering<'_> {
    /// Returns the packed tensor. With `may_fold`, a constant is packed while compiling if it can be.
    pub(super) fn pack(&mut self, source: TensorId, packing: &Packing, may_fold: bool) -> (TensorId, Packed) {
        if may_fold && let Some(packed) = self.pack_constant(source, packing) {
            return (packed, Packed::Already);
        }
        let element = self.flow.tensors[source].element;
        let packed = self.add_temporary(element, packing.shape());
        (packed, Packed::By(Box::new(packing_draft(packing, element, [packed, source]))))
    }

    /// `None` unless it can be done while compiling.
    pub(super) fn pack_constant(&mut self, source: TensorId, packing: &Packing) -> Option<TensorId> {
        let packing = packing.fixed()?;
        self.is_constant_over(source, packing.offset, &packing.source_axes())
            .then(|| self.derive(Derivation::Packed(source, packing)))
    }
}

fn packing_draft(packing: &Packing, element: Element, buffers: [TensorId; 2]) -> Draft {
    let (extents, steps): (Vec<_>, Vec<_>) = packing.axes().into_iter().unzip();
    let [panel, lane] = [packing.stack.len(), extents.len() - 2].map(Counter::new);
    let mut graph = GraphBuilder::over(extents);
    let loops = graph.moving(graph.extents.indices());
    let moving =
        |steps: Vec<(Counter, Dim)>| Affine::sum_of(steps.into_iter().filter(|step| loops.contains(&step.0)));
    let is_whole = packing.columns.0.fixed().is_some_and(|columns| columns % packing.width == 0);
    let guard = (!is_whole).then(|| {
        let column = graph.index(moving(vec![(panel, packing.width.into()), (lane, Dim::ONE)]));
        let end = graph.index(Affine::constant(&packing.columns.0));
        graph.apply(Opcode::CompareSigned(Comparison::Less), &[column, end], Element::Bool)
    });
    let address =
        Affine { offset: packing.offset.clone(), ..moving(counters(steps.len()).zip(steps).collect()) };
    let value =
        graph.add(Expr::Load(Load { guard, ..Load::plain(BufferId::FIRST_SOURCE, address) }), element);
    Draft::new(graph, value, loops, &buffers)
}
