//! Joins a product, kernels over its rows, and a second product into one kernel, as in attention.
//!
//! Each task takes a block of rows through them all, so the scores never leave the cache.

use std::collections::HashMap;

use super::Launch;
use super::addresses::position_or_push;
use crate::cpu::expr::{Affine, Counter, Graph};
use crate::cpu::kernel::{Chain, Contraction, Kernel, Link, Map, RESULT, Schedule};
use crate::cpu::{Program, TensorId};
use crate::ir::Dim;

/// A block has about this many rows: enough to repay fetching the right operands.
const BLOCK_ROWS: i64 = 48;

pub(super) fn join_chains(program: &mut Program, launches: &mut HashMap<TensorId, Vec<Launch>>) {
    let mut readers = vec![0; program.tensors.len()];
    launches
        .values()
        .flatten()
        .flat_map(|launch| &launch.buffers[1..])
        .for_each(|&tensor| readers[tensor] += 1);
    for last in 0..program.tensors.len() {
        if let Some(members) = find(program, launches, &readers, last) {
            let mut lists: Vec<_> = members.iter().filter_map(|member| launches.remove(member)).collect();
            let parts = lists.iter_mut().filter_map(Vec::pop).collect();
            lists.push(vec![join(program, parts)]);
            launches.insert(last, lists.into_iter().flatten().collect());
        }
    }
}

fn contraction(launch: &Launch) -> Option<&Contraction> {
    if let Schedule::Contraction(plan) = &launch.kernel.schedule { Some(plan) } else { None }
}

/// The extents of groups of counters, if `address` is row-major over them.
fn dense_shape<const N: usize>(graph: &Graph, address: &Affine, groups: [&[Counter]; N]) -> Option<[Dim; N]> {
    (*address == graph.dense_address(&groups.concat())).then(|| groups.map(|group| graph.points(group)))
}

/// The tensors of a chain that ends in `last`, in order.
fn find(
    program: &Program,
    launches: &HashMap<TensorId, Vec<Launch>>,
    readers: &[usize],
    last: TensorId,
) -> Option<Vec<TensorId>> {
    let maker = |tensor: TensorId| launches.get(&tensor)?.last();
    let is_private = |tensor: TensorId| {
        let of = &program.tensors[tensor];
        readers[tensor] == 1 && !of.is_pinned && of.scope == program.tensors[last].scope
    };
    let (launch, mut members) = (maker(last)?, vec![last]);
    let (plan, graph) = (contraction(launch)?, &launch.kernel.graph);
    let left = plan.left.load_in(graph);
    let [outer, rows, width] = dense_shape(graph, &left.address, [&plan.outer, &plan.rows, &plan.depth])?;
    // Weights would have to be fetched again for each block.
    let has_no_weights = |launch: &Launch, plan: &Contraction| {
        !program.tensors[launch.buffers[plan.right.load_in(&launch.kernel.graph).buffer]].is_constant()
    };
    let is_read_once = graph.loads().filter(|(_, load)| load.buffer == left.buffer).count() == 1;
    let mut next = Some(launch.buffers[left.buffer]).filter(|_| is_read_once && has_no_weights(launch, plan));
    while let Some(tensor) = next.filter(|&tensor| is_private(tensor)) {
        members.insert(0, tensor);
        let launch = maker(tensor)?;
        let Kernel { graph, address, schedule, .. } = &launch.kernel;
        match schedule {
            Schedule::Contraction(plan) => {
                let shape = dense_shape(graph, address, [&plan.outer, &plan.rows, &[plan.column]])?;
                return (shape == [outer, rows, width] && has_no_weights(launch, plan)).then_some(members);
            }
            Schedule::Map(Map { outer: places, inner: Some(inner), piece: None, across: None, .. }) => {
                dense_shape(graph, address, [places, &[*inner]])
                    .filter(|shape| *shape == [&outer * &rows, width.clone()])?;
                let is_read_in_step = |buffer: &usize| {
                    graph.loads().all(|(_, load)| {
                        load.buffer != *buffer || load.address == *address && load.indirect.is_none()
                    })
                };
                let sources = (RESULT + 1..launch.buffers.len()).filter(is_read_in_step);
                next = sources.map(|buffer| launch.buffers[buffer]).find(|&source| is_private(source));
            }
            _ => return None,
        }
    }
    None
}

fn join(program: &mut Program, parts: Vec<Launch>) -> Launch {
    let (first, graph) =
        (contraction(&parts[0]).expect("a chain starts with a product"), &parts[0].kernel.graph);
    let (outer, rows, width) =
        (graph.points(&first.outer), graph.points(&first.rows), graph.extents[first.column].clone());
    let fits_tiles = |rows: &i64| parts.iter().filter_map(contraction).all(|plan| rows % plan.tile.rows == 0);
    let block_rows = (1..=BLOCK_ROWS).rev().chain(BLOCK_ROWS..).find(fits_tiles).unwrap_or(1);
    let task_cost = &width * block_rows * parts.len() as i64;

    let (passed, mut buffers) =
        (parts.len() - 1, parts.iter().rev().map(|part| part.buffers[RESULT]).collect::<Vec<_>>());
    let mut temporaries = Vec::new();
    for &tensor in &buffers[1..] {
        program.tensors[tensor].shape =
            vec![outer.clone(), rows.ceil_div(block_rows) * block_rows, width.clone()];
        temporaries.push(program.tensors[tensor].element);
    }
    let nodes = parts.iter().flat_map(|part| part.nodes.clone()).collect();
    let link = |Launch { mut kernel, buffers: own, .. }: Launch| {
        if let Schedule::Contraction(plan) = &mut kernel.schedule {
            plan.block_rows = block_rows;
        }
        Link {
            kernel,
            buffers: own.into_iter().map(|tensor| position_or_push(&mut buffers, tensor)).collect(),
        }
    };
    let chain =
        Chain { links: parts.into_iter().map(link).collect(), temporaries, outer, rows, width, block_rows };
    let kernel = Kernel {
        graph: Graph::default(),
        value: 0,
        address: Affine::constant(0),
        buffers: buffers.len(),
        schedule: Schedule::Chain(chain),
    };
    Launch { kernel, buffers, written: 1 + passed, task_cost, nodes }
}
