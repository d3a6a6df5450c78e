//! Matches an op's operands and attributes to its function's parameters, for the verifier and the lowering.

use std::ops::Range;

use super::callee::{Callee, Parameter};
use super::names::{DIMS, DYNAMIC, FORMAT, SCALED, STICKS};
use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, AttributeKind, Op, Value};
use crate::nnpa::layout::Format;

/// A position among an op's operands.
#[derive(Clone, Copy)]
pub(crate) struct OperandIndex(usize);

impl OperandIndex {
    pub fn of(self, operands: &[Value]) -> Value {
        operands[self.0]
    }
}

impl std::fmt::Display for OperandIndex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "operand {}", self.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Size {
    Fixed(i64),
    Dynamic(OperandIndex),
}

pub(crate) struct SticksArgument {
    pub codes: OperandIndex,
    pub format: Format,
    pub dims: [Size; 4],
    /// The reciprocal scale and the offset.
    pub scale: Option<OperandIndex>,
}

/// What an op passes for one parameter.
pub(crate) enum Argument {
    Sticks(SticksArgument),
    /// A plain tensor.
    Data(OperandIndex),
    Int(i64),
    Float(f64),
    Size(Size),
    Sizes([Size; 4]),
    Null,
    /// The inference in progress.
    Call,
    Nodes,
    Probe,
}

pub(crate) fn is_bufferized(op: Op) -> bool {
    op.operands().first().is_some_and(|first| first.ty().is_pointer())
}

/// One argument for each parameter. It checks the attributes and the number of operands, but not types.
pub(crate) fn read_arguments(op: Op, callee: &Callee) -> Result<Vec<Argument>> {
    let (first, count) = (usize::from(is_bufferized(op)), op.operands().len());
    let mut reader = ArgumentReader {
        op,
        // These may run past the real operands, so that the error can say how many are needed.
        inputs: first..usize::MAX,
        destinations: count.saturating_sub(callee.result_count())..usize::MAX,
        descriptions: descriptions(op, callee)?.into_iter(),
    };
    let arguments = callee.parameters.iter().map(|&parameter| reader.argument(parameter));
    let arguments = arguments.collect::<Result<_>>()?;
    let needed = reader.inputs.start + callee.result_count();
    ensure!(count == needed, "it has {count} operands, expected {needed}");
    Ok(arguments)
}

fn descriptions(op: Op, callee: &Callee) -> Result<Vec<Attribute>> {
    let list = op.attribute(STICKS).map_or(Some(Vec::new()), Attribute::as_array);
    let list = list.ok_or_else(|| invalid!("attribute '{STICKS}' is not a list"))?;
    let needed = callee.sticks_count();
    ensure!(list.len() == needed, "attribute '{STICKS}' describes {} tensors, expected {needed}", list.len());
    Ok(list)
}

/// Holds the operands and descriptions that no parameter has taken yet.
struct ArgumentReader {
    op: Op,
    inputs: Range<usize>,
    destinations: Range<usize>,
    descriptions: std::vec::IntoIter<Attribute>,
}

fn take(operands: &mut Range<usize>) -> OperandIndex {
    operands.start += 1;
    OperandIndex(operands.start - 1)
}

impl ArgumentReader {
    fn argument(&mut self, parameter: Parameter) -> Result<Argument> {
        let op = self.op;
        let required = |name| op.attribute(name).ok_or_else(|| invalid!("attribute '{name}' is missing"));
        Ok(match parameter {
            Parameter::Call => Argument::Call,
            Parameter::Nodes => Argument::Nodes,
            Parameter::Probe => Argument::Probe,
            Parameter::Fixed(value) => Argument::Int(value),
            Parameter::Data => Argument::Data(take(&mut self.inputs)),
            Parameter::NewData => Argument::Data(take(&mut self.destinations)),
            Parameter::Optional(name) if op.attribute(name).is_some() => {
                Argument::Data(take(&mut self.inputs))
            }
            Parameter::Optional(_) | Parameter::Null => Argument::Null,
            Parameter::Sticks => {
                let codes = take(&mut self.inputs);
                self.sticks(codes)?
            }
            Parameter::NewSticks => {
                let codes = take(&mut self.destinations);
                self.sticks(codes)?
            }
            Parameter::Int(name) => match required(name)?.kind() {
                AttributeKind::Integer(value) => Argument::Int(value),
                _ => return Err(invalid!("attribute '{name}' is not an integer")),
            },
            Parameter::Float(name) => match required(name)?.kind() {
                AttributeKind::Float(value) => Argument::Float(value),
                _ => return Err(invalid!("attribute '{name}' is not a float")),
            },
            Parameter::Size(name) => Argument::Size(self.sizes::<1>(name, Some(required(name)?))?[0]),
            Parameter::Sizes(name) => Argument::Sizes(self.sizes(name, Some(required(name)?))?),
        })
    }

    fn sizes<const N: usize>(&mut self, name: &str, list: Option<Attribute>) -> Result<[Size; N]> {
        let sizes = match list.map(Attribute::kind) {
            Some(AttributeKind::Sizes(sizes)) => <[i64; N]>::try_from(sizes).ok(),
            _ => None,
        };
        let sizes = sizes.ok_or_else(|| invalid!("'{name}' is not an array<i64> of length {N}"))?;
        ensure!(
            sizes.iter().all(|&size| size >= DYNAMIC),
            "'{name}' has a negative size other than {DYNAMIC}"
        );
        Ok(sizes.map(|size| match size {
            DYNAMIC => Size::Dynamic(take(&mut self.inputs)),
            _ => Size::Fixed(size),
        }))
    }

    fn sticks(&mut self, codes: OperandIndex) -> Result<Argument> {
        let description = self.descriptions.next().expect("there is one for each parameter in sticks");
        let name = description.entry(FORMAT).and_then(Attribute::as_text);
        let name = name.ok_or_else(|| invalid!("an entry of '{STICKS}' has no '{FORMAT}'"))?;
        let format = Format::from_name(&name)
            .ok_or_else(|| invalid!("'{FORMAT}' is {name:?}, expected one of {}", Format::all_names()))?;
        let dims = self.sizes(DIMS, description.entry(DIMS))?;
        let scale = description.entry(SCALED).map(|_| take(&mut self.inputs));
        Ok(Argument::Sticks(SticksArgument { codes, format, dims, scale }))
    }
}
