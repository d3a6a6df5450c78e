//! What every op's planning function returns, and the checks that most of them begin with.

use std::ops::RangeInclusive;

use crate::error;
use crate::ir::Element;
use crate::nnpa::refusal::{Refusal, refusal};
use crate::nnpa::step::NnpaStep;
use crate::nnpa::value::NnpaValue;
use crate::ops::{Node, Tensor, standard_name};

/// Writes the calls for a node, and returns the results of the last node that its step then covers.
pub(in crate::nnpa) type NodePlan<'n> =
    Box<dyn FnOnce(&mut NnpaStep<'_>) -> error::Result<Vec<NnpaValue>> + 'n>;
pub(in crate::nnpa) type Planned<'n> = Result<NodePlan<'n>, Refusal>;

/// A plan with one result.
pub(super) fn planned<'n>(
    write: impl FnOnce(&mut NnpaStep<'_>) -> error::Result<NnpaValue> + 'n,
) -> Planned<'n> {
    Ok(Box::new(|step| Ok(vec![write(step)?])))
}

/// An input that must be f32 or float16, with a rank in `ranks`.
pub(super) fn floats(node: &Node, position: usize, ranks: RangeInclusive<usize>) -> Result<&Tensor, Refusal> {
    let input = node.input(position)?;
    if !matches!(input.element, Element::F32 | Element::F16) {
        let remedy = input.element.is_float().then(|| "export the model in f32".to_owned());
        return Err(Refusal {
            remedy,
            ..refusal!("input {position} is {}, and NNPA takes f32 and f16", input.element)
        });
    }
    Ok(input.expect_rank(&format!("input {position}"), ranks)?)
}

/// The op's standard name.
pub(super) fn name_of(node: &Node) -> &str {
    standard_name(node.op.name())
}
