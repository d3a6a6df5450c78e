//! Joins a product, kernels over its rows, and a second product into one kernel, as in attention.
//!
//! Each task takes a block of rows through them all, so the scores never leave the cache. That is right
//! only if each kernel makes a row from the same row of the one before, and nothing else reads it.

use std::collections::BTreeMap;
use std::rc::Rc;

use index_vec::{IndexVec, index_vec};
use itertools::Itertools;

use super::draft::position_or_push;
use super::{Launch, Lowering};
use crate::cpu::dialect::KernelOp;
use crate::cpu::expr::{Affine, ExprGraph};
use crate::cpu::ids::{BufferId, Counter, ExprId, TensorId};
use crate::cpu::kernel::{Arrangement, Chain, Contraction, Kernel, Link, Map};
use crate::error::{Result, invalid};
use crate::ir::Dim;

/// How many launches read each tensor.
pub(crate) struct Readers(IndexVec<TensorId, usize>);

impl Lowering<'_> {
    /// Joins the kernels that have the same `chain` attribute.
    pub(super) fn join_marked_chains(&mut self, kernels: &[(TensorId, Rc<KernelOp>)]) -> Result<()> {
        let (readers, mut chains) = (self.readers(), BTreeMap::<i64, Vec<_>>::new());
        for (tensor, op) in kernels {
            op.choices
                .chain
                .into_iter()
                .for_each(|number| chains.entry(number).or_default().push((*tensor, op)));
        }
        for (number, marked) in chains {
            let (members, ops): (Vec<_>, Vec<_>) = marked.into_iter().unzip();
            if self.find_chain(&readers, members[members.len() - 1]).as_ref() != Some(&members) {
                return Err(ops[0].blame(invalid!(
                    "chain {number} must be two tiled products and the kernels between them, each of which \
                     passes whole rows, in order, to the next alone"
                )));
            }
            self.join_chain(&members);
        }
        Ok(())
    }

    pub fn readers(&self) -> Readers {
        let mut readers = index_vec![0; self.flow.tensors.len()];
        let launches = self.plan.launches.values().flatten().filter(|launch| !launch.is_alternative);
        let sources = launches.flat_map(|launch| launch.buffers.iter().skip(1));
        sources.for_each(|&tensor| readers[tensor] += 1);
        Readers(readers)
    }

    /// The results of the kernels of a chain that ends in `last`, in order.
    pub fn find_chain(&self, Readers(readers): &Readers, last: TensorId) -> Option<Vec<TensorId>> {
        let maker = |tensor: TensorId| self.plan.launches(tensor).last();
        let is_private = |tensor: TensorId| {
            readers[tensor] == 1
                && self.flow.tensors[tensor].pin.is_none()
                && self.flow.are_in_one_block(tensor, last)
        };
        let (launch, mut members) = (maker(last)?, vec![last]);
        let (plan, graph) = (contraction(launch)?, &launch.kernel.graph);
        let left = plan.left.load_in(graph);
        let [outer, rows, width] = dense_shape(graph, &left.address, [&plan.outer, &plan.rows, &plan.depth])?;
        // A packed operand is read by a launch of its own, which runs before the chain.
        let is_read_once = graph.loads().filter(|(_, load)| load.buffer == left.buffer).count() == 1;
        let mut next = is_read_once.then(|| launch.buffers[left.buffer]);
        while let Some(tensor) = next.filter(|&tensor| is_private(tensor)) {
            members.insert(0, tensor);
            let launch = maker(tensor)?;
            let Kernel { graph, address, arrangement, .. } = &launch.kernel;
            match arrangement {
                Arrangement::Contraction(plan) => {
                    let shape = dense_shape(graph, address, [&plan.outer, &plan.rows, &[plan.column]])?;
                    return (shape == [outer, rows, width]).then_some(members);
                }
                Arrangement::Map(Map {
                    outer: places,
                    inner: Some(inner),
                    piece: None,
                    across: None,
                    ..
                }) => {
                    dense_shape(graph, address, [places, &[*inner]])
                        .filter(|shape| *shape == [&outer * &rows, width.clone()])?;
                    let is_read_in_step = |buffer: &BufferId| {
                        let mut loads = graph.loads().filter(|(_, load)| load.buffer == *buffer);
                        loads.all(|(_, load)| load.address == *address && load.indirect.is_none())
                    };
                    let sources = launch.buffers.indices().skip(1).filter(is_read_in_step);
                    next = sources.map(|buffer| launch.buffers[buffer]).find(|&source| is_private(source));
                }
                _ => return None,
            }
        }
        None
    }

    /// Makes the last launch of each member into one. Those that pack operands run before it.
    /// Where one of them would be skipped, the others run apart.
    pub fn join_chain(&mut self, members: &[TensorId]) {
        let mut lists = members.iter().filter_map(|member| self.plan.launches.remove(member)).collect_vec();
        let parts = lists.iter_mut().filter_map(Vec::pop).collect_vec();
        let condition = Dim::product(parts.iter().map(|part| &part.condition).unique());
        for (list, part) in lists.iter_mut().zip(&parts).filter(|(_, part)| part.condition != condition) {
            list.push(Launch { condition: &part.condition - &condition, ..part.clone() });
        }
        lists.push(vec![Launch { condition, ..self.join(parts) }]);
        self.plan.launches.insert(members[members.len() - 1], lists.into_iter().flatten().collect());
    }

    fn join(&mut self, parts: Vec<Launch>) -> Launch {
        let (products, graph) = (parts.iter().filter_map(contraction).collect_vec(), &parts[0].kernel.graph);
        let [outer, rows, width] = [&products[0].outer[..], &products[0].rows, &[products[0].column]]
            .map(|loops| graph.points(loops));
        let mut block_rows = products.iter().map(|product| product.block_rows).max().unwrap_or(1);
        while products.iter().any(|product| block_rows % product.tile.rows != 0) {
            block_rows += 1;
        }
        let task_cost = &width * block_rows * parts.len() as i64;

        let mut buffers: IndexVec<BufferId, _> = parts.iter().rev().map(Launch::result).collect();
        let (written, mut temporaries) = (buffers.len(), Vec::new());
        for &tensor in buffers.iter().skip(1) {
            let passed = &mut self.flow.tensors[tensor];
            passed.shape = vec![outer.clone(), rows.ceil_div(block_rows) * block_rows, width.clone()];
            temporaries.push(passed.element);
        }
        let nodes = parts.iter().flat_map(|part| part.nodes.clone()).collect();
        let link = |Launch { mut kernel, buffers: own, .. }: Launch| {
            if let Arrangement::Contraction(product) = &mut kernel.arrangement {
                product.block_rows = block_rows;
            }
            Link {
                kernel,
                buffers: own.into_iter().map(|tensor| position_or_push(&mut buffers, tensor)).collect(),
            }
        };
        let chain = Chain {
            links: parts.into_iter().map(link).collect(),
            temporaries,
            outer,
            rows,
            width,
            block_rows,
        };
        let kernel = Kernel {
            graph: ExprGraph::default(),
            value: ExprId::new(0),
            address: Affine::constant(0),
            indirect: None,
            buffers: buffers.len(),
            arrangement: Arrangement::Chain(chain),
        };
        Launch { written, nodes, ..Launch::new(kernel, buffers, task_cost) }
    }
}

fn contraction(launch: &Launch) -> Option<&Contraction> {
    if let Arrangement::Contraction(plan) = &launch.kernel.arrangement { Some(plan) } else { None }
}

/// The extents of groups of counters, if `address` is row-major over them.
fn dense_shape<const N: usize>(
    graph: &ExprGraph,
    address: &Affine,
    groups: [&[Counter]; N],
) -> Option<[Dim; N]> {
    (*address == graph.dense_address(&groups.concat())).then(|| groups.map(|group| graph.points(group)))
}
