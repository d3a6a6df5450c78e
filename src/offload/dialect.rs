//! The `offload` dialect.

use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, AttributeKind, DialectTable, Op, OpForm, Type, Value};
use crate::ir::{Builder, Element, TensorType};

pub(crate) static OFFLOAD_DIALECT: DialectTable =
    DialectTable::new("offload", ops, |op| OffloadOp::read(op).map(drop)).refusing_unknown_ops();

const OFFER: &str = "offload.offer";
const SIZE: &str = "offload.size";
const TAKE: &str = "offload.take";

fn ops() -> Vec<(String, OpForm)> {
    [OFFER, SIZE, TAKE].map(|name| (name.to_owned(), OpForm::Effectful)).into()
}

/// The attributes of an op. Element types are among them since tensors have lost their signs.
pub(crate) enum OffloadOp {
    /// Passes its operands to the device's handler. Gives true if that has computed the results.
    /// `nodes` are for profiles, and may be left out.
    Offer { device: String, partition: i64, elements: Vec<Element>, results: i64, nodes: Vec<String> },
    /// Gives the size of an axis of a result.
    Size { result: i64, rank: i64, axis: i64 },
    /// Gives a result, which must have the shape of the empty tensor that is its operand.
    Take { result: i64, element: Element },
}

impl OffloadOp {
    pub fn read(op: Op) -> Result<Self> {
        let read = || {
            let found = Self::from_attributes(op)?;
            found.check(&op.operands())?;
            let ty = found.result_type(&Builder::before(op), &op.operands());
            ensure!(matches!(op.results()[..], [result] if result.ty() == ty), "it must give one {ty}");
            ensure!(op.blocks().is_empty(), "it must have no region");
            Ok(found)
        };
        read().map_err(|error: crate::error::Error| error.about(op.name()))
    }

    fn from_attributes(op: Op) -> Result<Self> {
        let missing = |name: &str, wanted: &str| invalid!("attribute '{name}' must be {wanted}");
        let count = |name| {
            let found = op.attribute(name).and_then(Attribute::as_integer).filter(|&count| count >= 0);
            found.ok_or_else(|| missing(name, "an integer that is not negative"))
        };
        let element = |attribute: Attribute| match attribute.kind() {
            AttributeKind::Type(ty) => Element::of(ty),
            _ => None,
        };
        Ok(match op.name() {
            OFFER => Self::Offer {
                device: op.text("device").ok_or_else(|| missing("device", "a string"))?,
                partition: count("partition")?,
                elements: (op.attribute("elements").and_then(Attribute::as_array))
                    .and_then(|types| types.into_iter().map(element).collect())
                    .ok_or_else(|| missing("elements", "a list of element types"))?,
                results: count("results")?,
                nodes: (op.attribute("nodes"))
                    .map_or(Some(Vec::new()), |names| {
                        names.as_array()?.into_iter().map(Attribute::as_text).collect()
                    })
                    .ok_or_else(|| missing("nodes", "a list of strings"))?,
            },
            SIZE => Self::Size { result: count("result")?, rank: count("rank")?, axis: count("axis")? },
            _ => Self::Take {
                result: count("result")?,
                element: (op.attribute("element").and_then(element))
                    .ok_or_else(|| missing("element", "an element type"))?,
            },
        })
    }

    fn check(&self, operands: &[Value]) -> Result<()> {
        let elements = match self {
            Self::Offer { elements, .. } => elements,
            Self::Size { rank, axis, .. } => {
                ensure!(axis < rank, "axis is {axis}, expected less than the rank, {rank}");
                &[][..]
            }
            Self::Take { element, .. } => std::slice::from_ref(element),
        };
        ensure!(
            operands.len() == elements.len(),
            "it has {} operands, expected {}",
            operands.len(),
            elements.len()
        );
        for (operand, element) in operands.iter().zip(elements) {
            let (ty, element) = (operand.ty(), element.signless());
            let fits = TensorType::of(ty).is_some_and(|ty| ty.element == element);
            ensure!(fits, "an operand has type {ty}, expected a ranked tensor of {element}");
        }
        Ok(())
    }

    fn result_type(&self, b: &Builder, operands: &[Value]) -> Type {
        match self {
            Self::Offer { .. } => b.ty(Element::Bool),
            Self::Size { .. } => b.ty(Element::I64),
            Self::Take { .. } => operands[0].ty(),
        }
    }

    pub(super) fn write(&self, b: &Builder, operands: &[Value]) -> Value {
        let int = |value: &i64| b.ty(Element::I64).integer(*value);
        let ty = |element: &Element| element.ty(b.context).attribute();
        let (name, attributes) = match self {
            Self::Offer { device, partition, elements, results, nodes } => (
                OFFER,
                vec![
                    ("device", b.context.text(device)),
                    ("partition", int(partition)),
                    ("elements", b.context.array(&elements.iter().map(ty).collect::<Vec<_>>())),
                    ("results", int(results)),
                    (
                        "nodes",
                        b.context.array(&nodes.iter().map(|name| b.context.text(name)).collect::<Vec<_>>()),
                    ),
                ],
            ),
            Self::Size { result, rank, axis } => {
                (SIZE, vec![("result", int(result)), ("rank", int(rank)), ("axis", int(axis))])
            }
            Self::Take { result, element } => (TAKE, vec![("result", int(result)), ("element", ty(element))]),
        };
        b.value(name, operands, self.result_type(b, operands), &attributes)
    }
}
