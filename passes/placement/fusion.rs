//! Sends to NNPA the nodes that it runs only as parts of one int8 matmul.

use std::collections::{HashMap, HashSet};

use super::{Device, Placed, Reason};
use crate::ffi::Op;
use crate::nnpa::{DynamicProducts, Level, Refusal};
use crate::ops::{Shapes, describe};

/// Runs before the heuristic, which then treats these nodes as fixed.
pub(super) fn fuse_dynamic_products(nodes: &mut [Placed], shapes: &Shapes, level: Level) {
    let index_of: HashMap<Op, usize> = nodes.iter().map(|node| node.op).zip(0..).collect();
    let invalid: HashSet<Op> = shapes.failures.iter().map(|failure| failure.0).collect();
    for quantizer in 0..nodes.len() {
        let found = DynamicProducts::find(nodes[quantizer].op, &|value| shapes.tensor(value).cloned(), level);
        let Some(found) = found else { continue };
        let allowed = found.and_then(|found| {
            let obstacle = found.ops().find_map(|op| match index_of.get(&op).map(|&index| &nodes[index]) {
                Some(node) if node.is_pinned_to_cpu() => Some((op, "is pinned to the CPU")),
                Some(node) if !node.is_open_to(Device::Nnpa) => Some((op, "is meant for another device")),
                Some(node) if node.hazard.is_some() && node.device == Device::Cpu => {
                    Some((op, "needs a number outside NNPA's range"))
                }
                Some(_) if !invalid.contains(&op) => None,
                _ => Some((op, "is invalid")),
            });
            match obstacle {
                Some((op, why)) => Err(Refusal { limit: format!("{} {why}", describe(op)), remedy: None }),
                None => Ok(found),
            }
        });
        let is_open = nodes[quantizer].is_open_to(Device::Nnpa);
        match (allowed, &mut nodes[quantizer].reason) {
            (Ok(found), _) => {
                for (op, reason) in reasons(&found) {
                    let node = &mut nodes[index_of[&op]];
                    (node.device, node.reason, node.suits_nnpa) = (Device::Nnpa, reason, true);
                }
            }
            (Err(Refusal { limit, remedy }), Reason::Refused(refusal)) if is_open => {
                let limit = format!("NNPA takes it only as part of an int8 matmul, and {limit}");
                *refusal = Refusal { limit, remedy };
            }
            (Err(_), _) => {}
        }
    }
}

fn reasons(found: &DynamicProducts) -> Vec<(Op, Reason)> {
    let quantizer = "the int8 matmuls that use it quantize its input, whose range the CPU finds";
    let mut reasons = vec![(found.quantizer, Reason::Absorbed(quantizer.to_owned()))];
    for product in &found.products {
        let [matmul, others @ ..] = product.ops;
        let absorbed = Reason::Absorbed(format!("part of the int8 matmul of {}", describe(matmul)));
        reasons.push((matmul, Reason::Fused(product.calls())));
        reasons.extend(others.into_iter().map(|op| (op, absorbed.clone())));
    }
    reasons
}
