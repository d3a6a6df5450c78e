//! Which reductions each kind of kernel may hold.

use itertools::Itertools;

use crate::cpu::expr::Expr;
use crate::cpu::fused::{FusedKernel, KernelKind};
use crate::error::{Result, ensure, invalid};
use crate::ir::Opcode;

pub(super) fn check(kernel: &FusedKernel) -> Result<()> {
    let graph = &kernel.graph;
    if let Some(free) = graph.counters(kernel.value).iter().find(|&&counter| counter >= kernel.rank) {
        return Err(invalid!("its value varies with {free}, which is no axis and is not combined"));
    }
    if let Some(target) = kernel.target.filter(|_| kernel.is_placed()) {
        let is_guarded = matches!(graph[target], Expr::Element { guard: Some(_), .. });
        let has_reduction =
            graph.needed_by(target, |_| true).iter().any(|&id| matches!(graph[id], Expr::Reduce { .. }));
        ensure!(
            !is_guarded
                && !has_reduction
                && kernel.merged.is_empty()
                && graph.counters(target) == kernel.axes(),
            "its store must be unguarded, at indices that are made of all its axes; otherwise use kernel.update"
        );
    }
    let mut combined = graph.reductions().flat_map(|(_, loops)| loops);
    match kernel.kind {
        KernelKind::Map | KernelKind::Update => {
            ensure!(!graph.has_reduction(), "it cannot hold a kernel.combine");
        }
        KernelKind::Rows => {
            let last = kernel.axes().pop().ok_or_else(|| invalid!("its result has no axis longer than 1"))?;
            ensure!(combined.all(|&counter| counter == last), "it may combine only its last axis, {last}");
        }
        KernelKind::Reduce | KernelKind::Contract => {
            let combined = combined.collect_vec();
            ensure!(
                combined.iter().all(|&&counter| counter >= kernel.rank),
                "it combines an axis of its result"
            );
            ensure!(combined.iter().all_unique(), "it combines a loop twice");
        }
    }
    ensure!(
        kernel.kind != KernelKind::Contract || is_one_sum_of_products(kernel),
        "it must hold one sum of products"
    );
    Ok(())
}

/// Upstream's folders may take the product out of a contraction, as in `x * 1`, or its whole sum.
pub(super) fn is_folded_contraction(kernel: &FusedKernel) -> bool {
    let graph = &kernel.graph;
    let is_sum = |id| matches!(graph[id], Expr::Reduce { combiner: Opcode::AddF | Opcode::AddI, .. });
    kernel.kind == KernelKind::Contract
        && !is_one_sum_of_products(kernel)
        && graph.reductions().all(|(id, _)| is_sum(id))
        && graph
            .reductions()
            .tuple_windows()
            .all(|((inner, _), (outer, _))| graph.needed_by(outer, |_| true).contains(&inner))
}

/// A further sum may add up terms that are made of it.
fn is_one_sum_of_products(kernel: &FusedKernel) -> bool {
    let graph = &kernel.graph;
    let term = |id| match graph[id] {
        Expr::Reduce { combiner: Opcode::AddF | Opcode::AddI, value, .. } => Some(value),
        _ => None,
    };
    let is_of_products = |sum| {
        term(sum).is_some_and(|term| matches!(graph[term], Expr::Apply(Opcode::MulF | Opcode::MulI, _)))
    };
    match graph.reductions().map(|(id, _)| id).collect_vec()[..] {
        [sum] => is_of_products(sum),
        [sum, total] => {
            let is_only_inside = !graph.needed_by(kernel.value, |expr| *expr != graph[total]).contains(&sum);
            is_of_products(sum) && term(total).is_some() && is_only_inside
        }
        _ => false,
    }
}
