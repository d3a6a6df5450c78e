//! Winograd's F(4×4, 3×3): a 3×3 convolution with a quarter of the multiplications.
//!
//! Each 6×6 patch of the input is transformed, the 36 positions are multiplied by transformed
//! weights as separate matrix products, and a last transform gives 4×4 results.

use std::collections::HashMap;

use index_vec::IndexVec;
use itertools::Itertools;

use super::contraction::Product;
use super::derived::Derivation;
use super::draft::Draft;
use super::roles::Roles;
use super::{Launch, Lowering};
use crate::cpu::expr::{Affine, Expr, GraphBuilder, Load};
use crate::cpu::ids::{BufferId, Counter, ExprId, TensorId};
use crate::cpu::kernel::{Arrangement, Edge, Map, Operand};
use crate::ir::{Comparison, Constant, Dim, Element, Opcode};

const TAPS: usize = 3;
const RESULTS: usize = 4;
const PATCH: usize = TAPS + RESULTS - 1;

/// The transforms for the interpolation points 0, ±1, ±2 and infinity.
const OF_INPUT: [[f32; PATCH]; PATCH] = [
    [4.0, 0.0, -5.0, 0.0, 1.0, 0.0],
    [0.0, -4.0, -4.0, 1.0, 1.0, 0.0],
    [0.0, 4.0, -4.0, -1.0, 1.0, 0.0],
    [0.0, -2.0, -1.0, 2.0, 1.0, 0.0],
    [0.0, 2.0, -1.0, -2.0, 1.0, 0.0],
    [0.0, 4.0, 0.0, -5.0, 0.0, 1.0],
];
const OF_WEIGHTS: [[f64; TAPS]; PATCH] = [
    [1.0 / 4.0, 0.0, 0.0],
    [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
    [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
    [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
    [0.0, 0.0, 1.0],
];
const OF_PRODUCTS: [[f32; PATCH]; RESULTS] = [
    [1.0, 1.0, 1.0, 1.0, 1.0, 0.0],
    [0.0, 1.0, -1.0, 2.0, -2.0, 0.0],
    [0.0, 1.0, 1.0, 4.0, 4.0, 0.0],
    [0.0, 1.0, -1.0, 8.0, -8.0, 1.0],
];

/// Transformed weights are held in memory while compiling, and this keeps them to 38 MB a layer.
const MOST_FILTER_PAIRS: i64 = 512 * 512;
/// Of either transform, for one vector of channels.
const TRANSFORM_CYCLES: i64 = 200;

/// A contraction that is a 3×3 convolution at stride 1, with channels last and constant weights.
pub(crate) struct Convolution {
    sum: ExprId,
    input: Load,
    weights: (TensorId, FilterTransform),
    /// The rows of the contraction: any others, and then the image's two axes.
    places: Vec<Counter>,
    taps: [Counter; 2],
    channel: Counter,
    filter: Counter,
}

impl Convolution {
    /// `None` unless Winograd's method applies.
    pub fn find(lowering: &Lowering<'_>, draft: &Draft, roles: &Roles) -> Option<Self> {
        let graph = &draft.graph;
        let (&[.., y, x], &[row_tap, column_tap, channel], &[filter], []) =
            (&roles.rows[..], &roles.depth[..], &roles.columns[..], &roles.outer[..])
        else {
            return None;
        };
        let (input, weights) = (roles.left.load_in(graph).clone(), roles.right.load_in(graph));
        let slides = |place, tap: Counter| {
            graph.extents[tap].is(TAPS as i64) && input.address.step(place) == input.address.step(tap)
        };
        let is_f32 = [roles.left.load, roles.right.load, roles.sum]
            .iter()
            .all(|&id| graph.element(id) == Element::F32);
        let axis =
            |counter: Counter| graph.extents[counter].fixed().zip(weights.address.step(counter).fixed());
        let transform = FilterTransform {
            offset: weights.address.offset.fixed()?,
            axes: [axis(channel)?, axis(filter)?, axis(row_tap)?, axis(column_tap)?],
        };
        let source = draft.buffers[weights.buffer];
        let applies = slides(y, row_tap)
            && slides(x, column_tap)
            && input.address.step(channel).is(1)
            && is_f32
            && lowering.is_constant_over(source, transform.offset, &transform.axes)
            && transform.axes[0].0.saturating_mul(transform.axes[1].0) <= MOST_FILTER_PAIRS;
        let (weights, places, taps) = ((source, transform), roles.rows.clone(), [row_tap, column_tap]);
        applies.then_some(Self { sum: roles.sum, input, weights, places, taps, channel, filter })
    }

    /// How many patches there are, and how many results a whole one gives.
    pub fn patches(&self, draft: &Draft) -> (Dim, i64) {
        let extents = self.extents(draft);
        (Dim::product(self.places.iter().map(|&place| &extents[place])), (RESULTS * RESULTS) as i64)
    }

    /// The channels of the input, and of the result.
    pub fn channels(&self) -> [Counter; 2] {
        [self.channel, self.filter]
    }

    fn image_axes(&self) -> [Counter; 2] {
        [self.places[self.places.len() - 2], self.places[self.places.len() - 1]]
    }

    /// The extents, with those of the image counted in patches.
    fn extents(&self, draft: &Draft) -> IndexVec<Counter, Dim> {
        let mut extents = draft.graph.extents.clone();
        self.image_axes().into_iter().for_each(|axis| extents[axis] = extents[axis].ceil_div(RESULTS as i64));
        extents
    }

    /// The address in a transformed tensor, by position, patch and `last`, and the step between positions.
    fn transformed(&self, extents: &IndexVec<Counter, Dim>, last: Counter) -> (Affine, Dim) {
        let counters = [&self.places[..], &[last]].concat();
        let shape: Vec<_> = counters.iter().map(|&counter| extents[counter].clone()).collect();
        (Affine::sum_of(counters.into_iter().zip(Dim::row_major_strides(&shape))), Dim::product(&shape))
    }
}

impl Lowering<'_> {
    /// The transform of the input, the matrix products, and the transform of those. The draft's result must
    /// have its address.
    pub fn winograd(&mut self, draft: &Draft, conv: &Convolution) -> (Launch, Product, Launch) {
        let extents = conv.extents(draft);
        let [patches, products] = conv.channels().map(|last| {
            let shape = vec![((PATCH * PATCH) as i64).into(), conv.transformed(&extents, last).1];
            self.add_temporary(Element::F32, shape)
        });
        let weights = self.derive(Derivation::Winograd(conv.weights.0, conv.weights.1));
        (
            self.transform_input(draft, conv, patches),
            multiply(draft, conv, [products, patches, weights]),
            self.transform_products(draft, conv, products),
        )
    }

    fn transform_input(&self, draft: &Draft, conv: &Convolution, patches: TensorId) -> Launch {
        let (extents, axes) = (conv.extents(draft), conv.image_axes());
        let mut graph = GraphBuilder::over(extents.clone());
        let positions = [(); 2].map(|()| graph.new_counter(&(PATCH as i64).into()));
        let mut address = conv.input.address.clone();
        address.steps.retain(|counter, _| !axes.contains(counter) && !conv.taps.contains(counter));
        // Past the image's edge its last pixels repeat. They only reach results that are dropped.
        let offset = |graph: &mut GraphBuilder, axis: Counter, past: usize| {
            let start = Affine::sum_of([(axis, (RESULTS as i64).into())]);
            let index = graph.index(start.plus(&Affine::constant(past as i64)));
            let last = graph.index(Affine::constant(&draft.graph.extents[axis] + (TAPS as i64 - 2)));
            let is_inside = past < TAPS || is_whole(&draft.graph.extents[axis]);
            let index =
                if is_inside { index } else { graph.apply(Opcode::MinS, &[index, last], Element::I64) };
            let step = graph.index(Affine::constant(conv.input.address.step(axis)));
            graph.apply(Opcode::MulI, &[index, step], Element::I64)
        };
        let value = transform(&mut graph, &OF_INPUT, positions, |graph, row, column| {
            let offsets = [offset(graph, axes[0], row), offset(graph, axes[1], column)];
            let indirect = Some(graph.apply(Opcode::AddI, &offsets, Element::I64));
            Load { indirect, ..Load::plain(BufferId::FIRST_SOURCE, address.clone()) }
        });
        let (address, step) = conv.transformed(&extents, conv.channel);
        let address =
            address.plus(&Affine::sum_of([(positions[0], &step * PATCH as i64), (positions[1], step)]));
        let buffers = [patches, draft.buffers[conv.input.buffer]];
        let draft = Draft { address, ..Draft::new(graph, value, conv.places.clone(), &buffers) };
        self.unrolled_map(draft, conv.channel, positions, None)
    }

    /// The rest of the kernel's arithmetic is done on each of a patch's results.
    fn transform_products(&self, draft: &Draft, conv: &Convolution, products: TensorId) -> Launch {
        let (extents, axes) = (conv.extents(draft), conv.image_axes());
        let mut graph = GraphBuilder::over(extents.clone());
        let positions = [(); 2].map(|()| graph.new_counter(&(RESULTS as i64).into()));
        let (start, step) = conv.transformed(&extents, conv.filter);
        let sum = transform(&mut graph, &OF_PRODUCTS, positions, |_, row, column| {
            let address = start.plus(&Affine::constant(&step * (row * PATCH + column) as i64));
            Load::plain(draft.buffers.next_idx(), address)
        });
        let within_patch = |affine: &Affine| {
            let steps = axes.into_iter().zip(positions).flat_map(|(axis, position)| {
                [(axis, affine.step(axis) * (RESULTS as i64 - 1)), (position, affine.step(axis))]
            });
            affine.plus(&Affine::sum_of(steps))
        };
        let value =
            graph.import(&draft.graph, draft.value, &mut HashMap::from([(conv.sum, sum)]), &within_patch);
        let cut_short = axes.into_iter().filter(|&axis| !is_whole(&draft.graph.extents[axis]));
        let is_inside = |axis: Counter| {
            let sides = [
                within_patch(&Affine::sum_of([(axis, Dim::ONE)])),
                Affine::constant(&draft.graph.extents[axis]),
            ];
            let sides = sides.map(|side| graph.index(side));
            graph.apply(Opcode::CompareSigned(Comparison::Less), &sides, Element::Bool)
        };
        let conditions = cut_short.map(is_inside).collect_vec();
        let is_inside =
            conditions.into_iter().reduce(|a, b| graph.apply(Opcode::And, &[a, b], Element::Bool));
        let (address, buffers) =
            (within_patch(&draft.address), [&draft.buffers.raw[..], &[products]].concat());
        let mut draft = Draft { address, ..Draft::new(graph, value, conv.places.clone(), &buffers) };
        draft.drop_unread_buffers();
        self.unrolled_map(
            draft,
            conv.filter,
            positions,
            is_inside.map(|is_inside| Edge { is_inside, shared: sum }),
        )
    }

    fn unrolled_map(
        &self,
        draft: Draft,
        inner: Counter,
        unrolled: [Counter; 2],
        edge: Option<Edge>,
    ) -> Launch {
        let cost = draft.graph.extents[inner].ceil_div(self.target.lanes) * TRANSFORM_CYCLES;
        let map = Map {
            outer: draft.loops.clone(),
            inner: Some(inner),
            lanes: self.target.lanes,
            unrolled: unrolled.into(),
            edge,
            ..Map::default()
        };
        draft.into_launch(Arrangement::Map(map), cost)
    }
}

fn is_whole(extent: &Dim) -> bool {
    extent.fixed().is_some_and(|extent| extent % RESULTS as i64 == 0)
}

/// Element `[row, column]` of `matrix · patch · matrixᵀ`, where those are unrolled counters.
fn transform(
    graph: &mut GraphBuilder,
    matrix: &[[f32; PATCH]],
    [row, column]: [Counter; 2],
    patch: impl Fn(&mut GraphBuilder, usize, usize) -> Load,
) -> ExprId {
    let combine = |graph: &mut GraphBuilder, counter: Counter, values: &[ExprId]| {
        let options = matrix.iter().map(|factors| weighted_sum(graph, factors, values)).collect();
        graph.add(Expr::Choose { counter, options }, Element::F32)
    };
    let down = |across: usize| {
        let loads = (0..PATCH).map(|down| {
            let load = patch(graph, down, across);
            graph.add(Expr::Load(load), Element::F32)
        });
        let loads = loads.collect_vec();
        combine(graph, row, &loads)
    };
    let columns = (0..PATCH).map(down).collect_vec();
    combine(graph, column, &columns)
}

/// One of the factors is 1.
fn weighted_sum(graph: &mut GraphBuilder, factors: &[f32], values: &[ExprId]) -> ExprId {
    let mut terms =
        factors.iter().zip(values).filter(|term| *term.0 != 0.0).sorted_by_key(|term| *term.0 != 1.0);
    let first = *terms.next().expect("each row has a 1").1;
    terms.fold(first, |sum, (&factor, &value)| match factor {
        1.0 => graph.apply(Opcode::AddF, &[sum, value], Element::F32),
        -1.0 => graph.apply(Opcode::SubF, &[sum, value], Element::F32),
        _ => {
            let factor = graph.number(Element::F32, f64::from(factor).into());
            graph.apply(Opcode::Fma, &[factor, value, sum], Element::F32)
        }
    })
}

/// A matrix product for each position. The buffers are the products, patches and weights.
fn multiply(draft: &Draft, conv: &Convolution, buffers: [TensorId; 3]) -> Product {
    let [channels, filters] = conv.channels().map(|counter| draft.graph.extents[counter].clone());
    let mut graph =
        GraphBuilder::over([((PATCH * PATCH) as i64).into(), conv.patches(draft).0, filters, channels]);
    let [position, patch, filter, channel] = [0, 1, 2, 3].map(Counter::new);
    let factors =
        [(1, [position, patch, channel]), (2, [position, channel, filter])].map(|(buffer, axes)| {
            graph
                .add(Expr::Load(Load::plain(BufferId::new(buffer), graph.dense_address(&axes))), Element::F32)
        });
    let value = graph.apply(Opcode::MulF, &factors, Element::F32);
    let sum =
        graph.add(Expr::Reduce { combiner: Opcode::AddF, counters: vec![channel], value }, Element::F32);
    let [left, right] = factors.map(|load| Operand { load, factor: load });
    let [outer, rows, columns, depth] = [position, patch, filter, channel].map(|counter| vec![counter]);
    let roles = Roles { sum, total: None, left, right, outer, rows, columns, depth, field: None };
    Product::new(Draft::new(graph, sum, roles.natural_order(), &buffers), roles)
}

/// Where a convolution's weights are in their constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FilterTransform {
    offset: i64,
    /// The extent and step of the channels, the filters, and the taps down and across.
    axes: [(i64, i64); 4],
}

impl FilterTransform {
    /// By position, channel and filter.
    pub fn shape(&self) -> Vec<i64> {
        vec![(PATCH * PATCH) as i64, self.axes[0].0, self.axes[1].0]
    }

    pub fn apply(&self, weights: &Constant) -> Constant {
        let ([(channels, channel_step), (filters, filter_step), (_, down), (_, across)], read) =
            (self.axes, weights.reader());
        let (pairs, size) = ((channels * filters) as usize, size_of::<f32>());
        let spread = |[a, b, c]: [f64; TAPS]| OF_WEIGHTS.map(|[p, q, r]| a * p + b * q + c * r);
        let mut bytes = vec![0; PATCH * PATCH * pairs * size];
        for (pair, (channel, filter)) in (0..channels).cartesian_product(0..filters).enumerate() {
            let start = self.offset + channel * channel_step + filter * filter_step;
            let tap = |row: i64, column: i64| read((start + row * down + column * across) as usize).as_f64();
            let rows = [0, 1, 2].map(|row| spread([0, 1, 2].map(|column| tap(row, column))));
            for column in 0..PATCH {
                for (row, value) in spread(rows.map(|row| row[column])).into_iter().enumerate() {
                    bytes[((row * PATCH + column) * pairs + pair) * size..][..size]
                        .copy_from_slice(&(value as f32).to_le_bytes());
                }
            }
        }
        Constant::from_bytes(Element::F32, &self.shape(), bytes.into())
            .expect("every element has been written")
    }
}
