//! Winograd's F(4×4, 3×3): a 3×3 convolution with a quarter of the multiplications.
//!
//! Each 6×6 patch of the input is transformed, the 36 positions are multiplied by transformed
//! weights as separate matrix products, and a last transform gives 4×4 results.

use std::collections::HashMap;

use itertools::Itertools;

use super::addresses::Draft;
use super::contraction::Roles;
use super::{Launch, Planner};
use crate::cpu::expr::{Affine, Counter, Expr, GraphBuilder, Load, TYPICAL_SIZE};
use crate::cpu::kernel::{Edge, Map, Schedule};
use crate::cpu::{Origin, TensorId};
use crate::ir::{Comparison, Constant, Dim, Element, Id, Opcode};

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

/// With fewer channels, the transforms cost more than they save.
const FEWEST_CHANNELS: i64 = 32;
/// With fewer patches, fetching weights that are four times as large does.
const FEWEST_PATCHES: i64 = 12;
/// Transformed weights are held in memory while compiling, and this keeps them to 38 MB a layer.
const MOST_FILTER_PAIRS: i64 = 512 * 512;
/// Of either transform, for one vector of channels.
const TRANSFORM_CYCLES: i64 = 200;

/// A contraction that is a 3×3 convolution at stride 1, with channels last and constant weights.
pub(super) struct Convolution {
    sum: Id,
    input: Load,
    weights: Load,
    /// The rows of the contraction: any others, and then the image's two axes.
    places: Vec<Counter>,
    taps: [Counter; 2],
    channel: Counter,
    filter: Counter,
}

impl Convolution {
    fn image_axes(&self) -> [Counter; 2] {
        [self.places[self.places.len() - 2], self.places[self.places.len() - 1]]
    }

    /// The extents, with those of the image counted in patches.
    fn extents(&self, draft: &Draft) -> Vec<Dim> {
        let mut extents = draft.graph.extents.clone();
        self.image_axes().into_iter().for_each(|axis| extents[axis] = extents[axis].ceil_div(RESULTS as i64));
        extents
    }

    /// The address in a transformed tensor, by position, patch and `last`, and the step between positions.
    fn transformed(&self, extents: &[Dim], last: Counter) -> (Affine, Dim) {
        let counters = [&self.places[..], &[last]].concat();
        let shape: Vec<_> = counters.iter().map(|&counter| extents[counter].clone()).collect();
        (Affine::sum_of(counters.into_iter().zip(Dim::row_major_strides(&shape))), Dim::product(&shape))
    }
}

impl Planner<'_> {
    /// `None` unless Winograd's method applies and pays.
    pub(super) fn find_convolution(&self, draft: &Draft, roles: &Roles) -> Option<Convolution> {
        let graph = &draft.graph;
        let (&[.., y, x], &[row_tap, column_tap, channel], &[filter], []) =
            (&roles.rows[..], &roles.depth[..], &roles.columns[..], &roles.outer[..])
        else {
            return None;
        };
        let (input, weights) = (roles.left.load_in(graph).clone(), roles.right.load_in(graph).clone());
        let slides = |place, tap: Counter| {
            graph.extents[tap].is(TAPS as i64) && input.address.step(place) == input.address.step(tap)
        };
        let is_f32 = [roles.left.load, roles.right.load, roles.sum]
            .iter()
            .all(|&id| graph.element(id) == Element::F32);
        let applies =
            slides(y, row_tap) && slides(x, column_tap) && input.address.step(channel).is(1) && is_f32;
        let (channels, filters) = (graph.extents[channel].fixed()?, graph.extents[filter].fixed()?);
        let found = Convolution {
            sum: roles.sum,
            input,
            weights,
            places: roles.rows.clone(),
            taps: [row_tap, column_tap],
            channel,
            filter,
        };

        let extents = found.extents(draft);
        let patches = Dim::product(found.places.iter().map(|&place| &extents[place])).estimate(TYPICAL_SIZE);
        let is_half_full =
            graph.points(&found.places).estimate(TYPICAL_SIZE) / (RESULTS * RESULTS / 2) as i64 >= patches;
        let pays = channels.min(filters) >= FEWEST_CHANNELS && patches >= FEWEST_PATCHES && is_half_full;
        (applies && pays && channels.saturating_mul(filters) <= MOST_FILTER_PAIRS).then_some(found)
    }

    /// `None` if the weights are not constant. The draft's result must have its address.
    pub(super) fn winograd(&mut self, draft: &Draft, conv: &Convolution) -> Option<Vec<Launch>> {
        let Origin::Constant(weights) = &self.program.tensors[draft.buffers[conv.weights.buffer]].origin
        else {
            return None;
        };
        let (weights, extents) = (transform_weights(weights, draft, conv)?, conv.extents(draft));
        let mut add = |shape, origin| self.add_tensor(Element::F32, shape, origin);
        let [patches, products] = [conv.channel, conv.filter].map(|last| {
            add(vec![((PATCH * PATCH) as i64).into(), conv.transformed(&extents, last).1], Origin::Host)
        });
        let weights = add(weights.shape.iter().map(|&size| size.into()).collect(), Origin::Constant(weights));

        let mut launches = vec![self.transform_input(draft, conv, patches)];
        launches.extend(self.contraction(multiply(&extents, conv, [products, patches, weights])));
        // Only the packed copy is needed from here on.
        self.program.tensors[weights].origin = Origin::Empty;
        launches.push(self.transform_products(draft, conv, products));
        Some(launches)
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
            Load { buffer: 1, address: address.clone(), indirect, guard: None }
        });
        let (address, step) = conv.transformed(&extents, conv.channel);
        let address =
            address.plus(&Affine::sum_of([(positions[0], &step * PATCH as i64), (positions[1], step)]));
        let buffers = vec![patches, draft.buffers[conv.input.buffer]];
        let draft = Draft {
            graph: graph.finish(),
            value,
            loops: conv.places.clone(),
            address,
            buffers,
            anchor: None,
        };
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
            Load { buffer: draft.buffers.len(), address, indirect: None, guard: None }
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
        let mut draft = Draft {
            graph: graph.finish(),
            value,
            loops: conv.places.clone(),
            address: within_patch(&draft.address),
            buffers: [&draft.buffers[..], &[products]].concat(),
            anchor: None,
        };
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
        draft.into_launch(Schedule::Map(map), cost)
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
) -> Id {
    let combine = |graph: &mut GraphBuilder, counter: Counter, values: &[Id]| {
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
fn weighted_sum(graph: &mut GraphBuilder, factors: &[f32], values: &[Id]) -> Id {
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
fn multiply(extents: &[Dim], conv: &Convolution, buffers: [TensorId; 3]) -> Draft {
    let patches = Dim::product(conv.places.iter().map(|&place| &extents[place]));
    let (channels, filters) = (extents[conv.channel].clone(), extents[conv.filter].clone());
    let mut graph = GraphBuilder::over(vec![((PATCH * PATCH) as i64).into(), patches, filters, channels]);
    let [position, patch, filter, channel] = [0, 1, 2, 3];
    let factors =
        [(1, [position, patch, channel]), (2, [position, channel, filter])].map(|(buffer, axes)| {
            let steps = Dim::row_major_strides(&axes.map(|axis| graph.extents[axis].clone()));
            let address = Affine::sum_of(axes.into_iter().zip(steps));
            graph.add(Expr::Load(Load { buffer, address, indirect: None, guard: None }), Element::F32)
        });
    let value = graph.apply(Opcode::MulF, &factors, Element::F32);
    let sum =
        graph.add(Expr::Reduce { combiner: Opcode::AddF, counters: vec![channel], value }, Element::F32);
    let loops = vec![position, patch, filter];
    Draft {
        graph: graph.finish(),
        value: sum,
        loops,
        address: Affine::constant(0),
        buffers: buffers.into(),
        anchor: Some(sum),
    }
}

/// By position, channel and filter.
fn transform_weights(weights: &Constant, draft: &Draft, conv: &Convolution) -> Option<Constant> {
    let (address, read) = (&conv.weights.address, weights.reader());
    let steps = Dim::all_fixed(
        &[conv.channel, conv.filter, conv.taps[0], conv.taps[1]].map(|counter| address.step(counter)),
    )?;
    let (channels, filters) =
        (draft.graph.extents[conv.channel].fixed()?, draft.graph.extents[conv.filter].fixed()?);
    let (offset, pairs, size) = (address.offset.fixed()?, (channels * filters) as usize, size_of::<f32>());
    let spread = |[a, b, c]: [f64; TAPS]| OF_WEIGHTS.map(|[p, q, r]| a * p + b * q + c * r);
    let mut bytes = vec![0; PATCH * PATCH * pairs * size];
    for (pair, (channel, filter)) in (0..channels).cartesian_product(0..filters).enumerate() {
        let start = offset + channel * steps[0] + filter * steps[1];
        let tap =
            |row: i64, column: i64| read((start + row * steps[2] + column * steps[3]) as usize).as_f64();
        let rows = [0, 1, 2].map(|row| spread([0, 1, 2].map(|column| tap(row, column))));
        for column in 0..PATCH {
            for (row, value) in spread(rows.map(|row| row[column])).into_iter().enumerate() {
                bytes[((row * PATCH + column) * pairs + pair) * size..][..size]
                    .copy_from_slice(&(value as f32).to_le_bytes());
            }
        }
    }
    Constant::from_bytes(Element::F32, &[(PATCH * PATCH) as i64, channels, filters], bytes.into())
}
