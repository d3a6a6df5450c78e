//! What every op is written with, and the walk that runs them.

mod abbreviate;
mod broadcast;
mod carried;
mod control;
mod dialect;
mod layout;
mod node;
mod point;
mod record;
mod tensor;
mod tensor_builder;
mod unrounded;
mod walk;

pub(crate) use carried::{Carried, LoopState};
pub(crate) use dialect::{ONNX_DIALECT, is_node};
pub(crate) use layout::{MOST_ELEMENTS, floor_remainder, replaced, to_index, unravel};
pub(crate) use node::{NODE_NAME, Node, describe, normalize_axis};
pub(crate) use point::{Point, Reduction, Store};
pub(crate) use record::{OpRecord, standard_name};
pub(crate) use tensor::Tensor;
pub(crate) use tensor_builder::TensorBuilder;
pub(crate) use walk::{CallLowering, Shapes, Walk};
