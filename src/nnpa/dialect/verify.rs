//! Checks an op of the `stickler` dialect against its function's parameters.
//!
//! Whether the tensors suit each other, as the two sides of a product must, is left to zDNN at run time.

use itertools::Itertools;

use super::arguments::{Argument, OperandIndex, Size, SticksArgument, is_bufferized, read_arguments};
use super::callee::{Callee, Parameter};
use super::names::{MAY_EXCEED, NODES, PROBE, STICKS, WHEN};
use crate::error::{Result, bug, ensure};
use crate::ffi::{Op, TypeKind, Value};
use crate::ir::{Dim, Element, Opcode};
use crate::nnpa::layout::StickShape;

pub(super) fn verify(op: Op) -> Result<()> {
    if let Some([from, to]) = Opcode::from_op(op.name(), None).and_then(Opcode::dlfloat16_types) {
        let is_one =
            |values: Vec<Value>, of: Element| matches!(values[..], [one] if one.ty() == of.ty(op.context()));
        ensure!(
            is_one(op.operands(), from) && is_one(op.results(), to) && op.blocks().is_empty(),
            "{}: it must take one {from} and give one {to}",
            op.name()
        );
        return Ok(());
    }
    let callee = Callee::find(op.name()).ok_or_else(|| bug!("{} has no callee", op.name()))?;
    verify_against(op, callee).map_err(|error| error.about(op.name()))
}

fn verify_against(op: Op, callee: &Callee) -> Result<()> {
    ensure!(op.blocks().is_empty(), "it has a region");
    verify_attributes(op, callee)?;
    let arguments = read_arguments(op, callee)?;
    let operands = TypedOperands { values: op.operands(), is_bufferized: is_bufferized(op) };
    arguments.iter().try_for_each(|argument| operands.verify_argument(argument))?;
    operands.verify_results(&op.results(), callee.result_count())
}

/// Checks the attributes that `read_arguments` does not read.
fn verify_attributes(op: Op, callee: &Callee) -> Result<()> {
    for (name, value) in op.attributes() {
        match name.as_str() {
            NODES => ensure!(value.as_text().is_some(), "attribute '{name}' is not a string"),
            PROBE | WHEN => ensure!(
                value.as_integer().is_some_and(|number| number >= 0),
                "attribute '{name}' is not an integer from 0 up"
            ),
            STICKS | MAY_EXCEED => {}
            // As anywhere in MLIR, another dialect may annotate an op.
            _ if name.contains('.') => {}
            _ => ensure!(callee.has_attribute(&name), "it takes no attribute '{name}'"),
        }
    }
    let needs_probe = op.attribute(WHEN).is_some() || callee.parameters.contains(&Parameter::Probe);
    ensure!(!needs_probe || op.attribute(PROBE).is_some(), "attribute '{PROBE}' is missing");
    Ok(())
}

struct TypedOperands {
    values: Vec<Value>,
    is_bufferized: bool,
}

impl TypedOperands {
    fn verify_argument(&self, argument: &Argument) -> Result<()> {
        match argument {
            Argument::Sticks(sticks) => {
                self.verify_sizes(&sticks.dims)?;
                self.verify_tensor(sticks.codes, Some((sticks.format.element(), &storage_shape(sticks))))?;
                let pair = Some((Element::F32, &[Some(2)][..]));
                sticks.scale.map_or(Ok(()), |scale| self.verify_tensor(scale, pair))
            }
            Argument::Data(index) => self.verify_tensor(*index, None),
            Argument::Size(size) => self.verify_sizes(&[*size]),
            Argument::Sizes(sizes) => self.verify_sizes(sizes),
            Argument::Int(_) | Argument::Float(_) => Ok(()),
            Argument::Null | Argument::Call | Argument::Nodes | Argument::Probe => Ok(()),
        }
    }

    fn verify_sizes(&self, sizes: &[Size]) -> Result<()> {
        for size in sizes {
            if let Size::Dynamic(index) = size {
                let ty = index.of(&self.values).ty();
                ensure!(ty == Element::I64.ty(ty.context()), "{index} has type {ty}, expected a size in i64");
            }
        }
        Ok(())
    }

    /// Without `wanted`, any ranked tensor will do.
    fn verify_tensor(&self, index: OperandIndex, wanted: Option<(Element, &[Option<i64>])>) -> Result<()> {
        let ty = index.of(&self.values).ty();
        if self.is_bufferized {
            ensure!(ty.is_pointer(), "{index} has type {ty}, expected !llvm.ptr");
            return Ok(());
        }
        let Some((wanted_element, wanted_shape)) = wanted else {
            let is_ranked = matches!(ty.kind(), TypeKind::Tensor { shape: Some(_), .. });
            ensure!(is_ranked, "{index} has type {ty}, expected a ranked tensor");
            return Ok(());
        };
        let wanted_element = wanted_element.ty(ty.context());
        let may_be_equal = |(a, b): (&Option<i64>, &Option<i64>)| a == b || a.is_none() || b.is_none();
        let agrees = matches!(ty.kind(), TypeKind::Tensor { element, shape: Some(shape) }
            if element == wanted_element
                && shape.len() == wanted_shape.len()
                && shape.iter().zip(wanted_shape).all(may_be_equal));
        ensure!(agrees, "{index} has type {ty}, expected {}", wanted_element.tensor(wanted_shape.to_vec()));
        Ok(())
    }

    /// On tensors, each result has the type of its destination.
    fn verify_results(&self, results: &[Value], destination_count: usize) -> Result<()> {
        let needed = if self.is_bufferized { 0 } else { destination_count };
        ensure!(results.len() == needed, "it has {} results, expected {needed}", results.len());
        let destinations = &self.values[self.values.len() - needed..];
        for (position, (result, destination)) in results.iter().zip(destinations).enumerate() {
            let (found, wanted) = (result.ty(), destination.ty());
            ensure!(
                found == wanted,
                "result {position} has type {found}, expected its destination's {wanted}"
            );
        }
        Ok(())
    }
}

/// The shape of the codes in memory. Unless all dims are fixed, only the rank and the stick's length are known.
fn storage_shape(sticks: &SticksArgument) -> [Option<i64>; 5] {
    // Padding a larger size could overflow.
    const LARGEST: i64 = 1 << 56;
    let fixed = sticks.dims.iter().map_while(|&size| match size {
        Size::Fixed(size @ ..LARGEST) => Some(Dim::from(size)),
        _ => None,
    });
    let (rows, columns) = sticks.format.stick_extent();
    match fixed.collect_array() {
        Some(dims) => StickShape { format: sticks.format, dims }.storage().map(|dim| dim.fixed()),
        None => [None, None, None, None, Some(rows * columns)],
    }
}
