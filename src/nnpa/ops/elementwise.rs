//! Ops on matching elements.

use super::{Planned, floats};
use crate::ir::show_shape;
use crate::nnpa::Level;
use crate::nnpa::layout::StickShape;
use crate::nnpa::refusal::{refusal, require};
use crate::ops::Node;

pub(super) fn plan(node: &Node, level: Level) -> Planned {
    let count = if node.is("Pow") { 1 } else { node.inputs.len().max(1) };
    let inputs = (0..count).map(|position| floats(node, position, 0..=4)).collect::<Result<Vec<_>, _>>()?;
    let main = inputs.iter().position(|input| !input.is_constant()).unwrap_or(0);
    let shape = &floats(node, main, 1..=4)?.shape;
    for input in inputs {
        let stretches = input.rank() <= shape.len()
            && input
                .shape
                .iter()
                .rev()
                .zip(shape.iter().rev())
                .all(|(from, to)| from.is(1) || from == to || to.fixed().is_none());
        if input.shape != *shape && !(input.is_constant() && stretches) {
            let (first, second) = (show_shape(shape), show_shape(&input.shape));
            return Err(refusal!(
                "shapes {first} and {second} are not known to be equal, and NNPA does not broadcast"
            ));
        }
    }
    StickShape::matrices(shape).check("the input", level)
}

pub(super) fn gelu(node: &Node, level: Level) -> Planned {
    require!(node.choice("approximate", &["none", "tanh"])? == "tanh", "NNPA has only the tanh form of Gelu");
    plan(node, level)
}

pub(super) fn leaky_relu(node: &Node, level: Level) -> Planned {
    let alpha = node.float_or("alpha", 0.01)?;
    require!((0.0..=1.0).contains(&alpha), "alpha is {alpha}, and NNPA takes 0 to 1");
    plan(node, level)
}

pub(super) fn power(node: &Node, level: Level) -> Planned {
    let exponent = node.input(1)?.splat().map_or(0.0, |number| number.as_f64());
    require!(
        exponent.fract() == 0.0 && (1.0..=64.0).contains(&exponent),
        "the exponent is not a constant whole number from 1 to 64"
    );
    plan(node, level)
}
