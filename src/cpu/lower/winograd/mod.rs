//! Winograd's method: a 3×3 convolution with a quarter of the multiplications, or for bytes four ninths.
//!
//! Each square patch of the input is transformed, its positions are multiplied by transformed weights as
//! separate matrix products, and a last transform gives a smaller square of results.

mod transforms;

use std::collections::HashMap;

use index_vec::IndexVec;
use itertools::Itertools;

pub(super) use self::transforms::FilterTransform;
use self::transforms::{BYTES_EXCESS_BITS, Method, TAPS, transform};
use super::contraction::Product;
use super::derived::Derivation;
use super::draft::Draft;
use super::roles::Roles;
use super::{Launch, Lowering};
use crate::cpu::expr::{Affine, Expr, GraphBuilder, Load};
use crate::cpu::ids::{BufferId, Counter, ExprId, TensorId};
use crate::cpu::kernel::{Arrangement, Edge, Map, Operand};
use crate::ir::{Comparison, Dim, Element, Opcode};

/// Transformed weights are held in memory while compiling, and this keeps them to 38 MB a layer.
const MOST_FILTER_PAIRS: i64 = 512 * 512;
/// With more channels of bytes, the results could overflow before their excess bits are dropped.
const MOST_BYTE_CHANNELS: i64 = (i32::MAX as i64 >> BYTES_EXCESS_BITS) / (9 * 255 * 128);
/// Of either transform, for one vector of channels.
const TRANSFORM_CYCLES: i64 = 200;

/// A contraction that is a 3×3 convolution at stride 1, with channels last and constant weights.
pub(crate) struct Convolution {
    sum: ExprId,
    input: Load,
    /// How the input is widened, if it is of bytes.
    extension: Option<Opcode>,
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
        let of_bytes = |operand: Operand| {
            operand.plain_extension(graph).filter(|_| graph.element(operand.load) == Element::I8)
        };
        let extension = of_bytes(roles.left).filter(|_| {
            of_bytes(roles.right) == Some(Opcode::ExtendS)
                && graph.element(roles.sum) == Element::I32
                && graph.length(channel) <= MOST_BYTE_CHANNELS
        });
        let axis =
            |counter: Counter| graph.extents[counter].fixed().zip(weights.address.step(counter).fixed());
        let transform = FilterTransform {
            offset: weights.address.offset.fixed()?,
            axes: [axis(channel)?, axis(filter)?, axis(row_tap)?, axis(column_tap)?],
            are_bytes: extension.is_some(),
        };
        let source = draft.buffers[weights.buffer];
        let applies = slides(y, row_tap)
            && slides(x, column_tap)
            && input.address.step(channel).is(1)
            && (is_f32 || extension.is_some())
            && lowering.is_constant_over(source, transform.offset, &transform.axes)
            && transform.axes[0].0.saturating_mul(transform.axes[1].0) <= MOST_FILTER_PAIRS;
        let (weights, places, taps) = ((source, transform), roles.rows.clone(), [row_tap, column_tap]);
        applies.then_some(Self { sum: roles.sum, input, extension, weights, places, taps, channel, filter })
    }

    /// How many patches there are, and how many results a whole one gives.
    pub fn patches(&self, draft: &Draft) -> (Dim, i64) {
        let extents = self.extents(draft);
        (Dim::product(self.places.iter().map(|&place| &extents[place])), self.method().results().pow(2))
    }

    pub fn is_of_bytes(&self) -> bool {
        self.extension.is_some()
    }

    fn method(&self) -> &'static Method {
        self.weights.1.method()
    }

    /// Whether patches cover an axis exactly.
    fn is_whole(&self, extent: &Dim) -> bool {
        extent.fixed().is_some_and(|extent| extent % self.method().results() == 0)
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
        self.image_axes()
            .into_iter()
            .for_each(|axis| extents[axis] = extents[axis].ceil_div(self.method().results()));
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
        let (extents, method) = (conv.extents(draft), conv.method());
        let [patches, products] =
            [(conv.channel, method.factors), (conv.filter, method.sums)].map(|(last, element)| {
                self.add_temporary(
                    element,
                    vec![method.patch().pow(2).into(), conv.transformed(&extents, last).1],
                )
            });
        let weights = self.derive(Derivation::Winograd(conv.weights.0, conv.weights.1));
        (
            self.transform_input(draft, conv, patches),
            multiply(draft, conv, [products, patches, weights]),
            self.transform_products(draft, conv, products),
        )
    }

    fn transform_input(&self, draft: &Draft, conv: &Convolution, patches: TensorId) -> Launch {
        let (extents, axes, method) = (conv.extents(draft), conv.image_axes(), conv.method());
        let mut graph = GraphBuilder::over(extents.clone());
        let positions = [(); 2].map(|()| graph.new_counter(&method.patch().into()));
        let mut address = conv.input.address.clone();
        address.steps.retain(|counter, _| !axes.contains(counter) && !conv.taps.contains(counter));
        // Past the image's edge its last pixels repeat. They only reach results that are dropped.
        let offset = |graph: &mut GraphBuilder, axis: Counter, past: i64| {
            let start = Affine::sum_of([(axis, method.results().into())]);
            let index = graph.index(start.plus(&Affine::constant(past)));
            let last = graph.index(Affine::constant(&draft.graph.extents[axis] + (TAPS as i64 - 2)));
            let is_inside = past < TAPS as i64 || conv.is_whole(&draft.graph.extents[axis]);
            let index =
                if is_inside { index } else { graph.apply(Opcode::MinS, &[index, last], Element::I64) };
            let step = graph.index(Affine::constant(conv.input.address.step(axis)));
            graph.apply(Opcode::MulI, &[index, step], Element::I64)
        };
        let value = transform(&mut graph, method.of_input, positions, |graph, row, column| {
            let offsets = [offset(graph, axes[0], row), offset(graph, axes[1], column)];
            let indirect = Some(graph.apply(Opcode::AddI, &offsets, Element::I64));
            let load = Expr::Load(Load { indirect, ..Load::plain(BufferId::FIRST_SOURCE, address.clone()) });
            let loaded = graph.add(load, if conv.is_of_bytes() { Element::I8 } else { Element::F32 });
            conv.extension.map_or(loaded, |how| graph.apply(how, &[loaded], method.factors))
        });
        let (address, step) = conv.transformed(&extents, conv.channel);
        let address =
            address.plus(&Affine::sum_of([(positions[0], &step * method.patch()), (positions[1], step)]));
        let buffers = [patches, draft.buffers[conv.input.buffer]];
        let draft = Draft { address, ..Draft::new(graph, value, conv.places.clone(), &buffers) };
        self.unrolled_map(draft, conv.channel, positions, None)
    }

    /// The rest of the kernel's arithmetic is done on each of a patch's results.
    fn transform_products(&self, draft: &Draft, conv: &Convolution, products: TensorId) -> Launch {
        let (extents, axes, method) = (conv.extents(draft), conv.image_axes(), conv.method());
        let mut graph = GraphBuilder::over(extents.clone());
        let positions = [(); 2].map(|()| graph.new_counter(&method.results().into()));
        let (start, step) = conv.transformed(&extents, conv.filter);
        let mut sum = transform(&mut graph, method.of_products, positions, |graph, row, column| {
            let address = start.plus(&Affine::constant(&step * (row * method.patch() + column)));
            graph.add(Expr::Load(Load::plain(draft.buffers.next_idx(), address)), method.sums)
        });
        if conv.is_of_bytes() {
            let bits = graph.number(method.sums, BYTES_EXCESS_BITS.into());
            sum = graph.apply(Opcode::ShiftRightS, &[sum, bits], method.sums);
        }
        let within_patch = |affine: &Affine| {
            let steps = axes.into_iter().zip(positions).flat_map(|(axis, position)| {
                [(axis, affine.step(axis) * (method.results() - 1)), (position, affine.step(axis))]
            });
            affine.plus(&Affine::sum_of(steps))
        };
        let value =
            graph.import(&draft.graph, draft.value, &mut HashMap::from([(conv.sum, sum)]), &within_patch);
        let cut_short = axes.into_iter().filter(|&axis| !conv.is_whole(&draft.graph.extents[axis]));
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
        let is_narrow = draft.graph.element(draft.value).bits() < 32;
        let lanes = if is_narrow { 2 * self.target.lanes } else { self.target.lanes };
        let cost = draft.graph.extents[inner].ceil_div(lanes) * TRANSFORM_CYCLES;
        let map = Map {
            outer: draft.loops.clone(),
            inner: Some(inner),
            lanes,
            unrolled: unrolled.into(),
            edge,
            ..Map::default()
        };
        draft.into_launch(Arrangement::Map(map), cost)
    }
}

/// A matrix product for each position. The buffers are the products, patches and weights.
fn multiply(draft: &Draft, conv: &Convolution, buffers: [TensorId; 3]) -> Product {
    let [channels, filters] = conv.channels().map(|counter| draft.graph.extents[counter].clone());
    let method = conv.method();
    let mut graph =
        GraphBuilder::over([method.patch().pow(2).into(), conv.patches(draft).0, filters, channels]);
    let [position, patch, filter, channel] = [0, 1, 2, 3].map(Counter::new);
    let [left, right] =
        [(1, [position, patch, channel]), (2, [position, channel, filter])].map(|(buffer, axes)| {
            let load = Expr::Load(Load::plain(BufferId::new(buffer), graph.dense_address(&axes)));
            let load = graph.add(load, method.factors);
            let factor =
                if conv.is_of_bytes() { graph.apply(Opcode::ExtendS, &[load], method.sums) } else { load };
            Operand { load, factor }
        });
    let [times, combiner] =
        if conv.is_of_bytes() { [Opcode::MulI, Opcode::AddI] } else { [Opcode::MulF, Opcode::AddF] };
    let value = graph.apply(times, &[left.factor, right.factor], method.sums);
    let sum = graph.add(Expr::Reduce { combiner, counters: vec![channel], value }, method.sums);
    let [outer, rows, columns, depth] = [position, patch, filter, channel].map(|counter| vec![counter]);
    let roles = Roles { sum, total: None, left, right, outer, rows, columns, depth, field: None };
    Product::new(Draft::new(graph, sum, roles.natural_order(), &buffers), roles)
}
