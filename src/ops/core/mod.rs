//! What all ops share: their records and verifier, the builder that their lowerings use, and the walk
//! that runs those lowerings over a function.

mod abbreviate;
mod broadcast;
mod carried;
mod choice;
mod comparisons;
mod composite;
mod control;
mod device_calls;
mod dialect;
mod exclusion;
mod expanded_node;
mod expansion;
mod foreign;
mod inlining;
mod layout;
mod node;
mod point;
mod record;
mod scaled;
mod shapes;
mod signature;
mod tensor;
mod tensor_builder;
mod unrounded;
mod verify;
mod walk;

pub(crate) use carried::{Carried, LoopState};
pub(crate) use dialect::{ONNX_DIALECT, is_node};
pub(crate) use exclusion::{Arm, Exclusion, LEADING_ONES, Objection};
pub(crate) use expanded_node::{AttributeValue, ExpandedNode};
pub(crate) use expansion::{Expansion, ExpansionStep, ImportForm, StepAttribute, StepInput};
pub(crate) use inlining::{HANDLED, Inlining, PARTITION, awaits_own_pass, has_effects, is_onnx, is_outlined};
pub(crate) use layout::{MOST_ELEMENTS, floor_remainder, replaced, to_index, unravel};
pub(crate) use node::{NODE_NAME, Node, describe, normalize_axis, value_name};
pub(crate) use point::{Point, Reduction, Store};
pub(crate) use record::{
    CUSTOM_DOMAIN, CUSTOM_OP, FLOAT_UNARY, Lowering, NUMBER_UNARY, OpRecord, model_name, standard_name,
};
pub(crate) use scaled::Scaled;
pub(crate) use shapes::Shapes;
pub(crate) use tensor::Tensor;
pub(crate) use tensor_builder::{Scope, TensorBuilder};
pub(crate) use verify::{checked_element, mark_nonconforming, verify_operand_shapes};
pub(crate) use walk::{CallLowering, Walk, disagreement};
