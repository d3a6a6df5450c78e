//! Typed building blocks over MLIR: element types, constants, symbolic sizes, and loop nests.

mod builder;
mod byte_sums;
mod check;
mod constant;
mod dim;
mod element;
mod evaluate;
mod formula;
mod function;
mod globals;
mod memory;
mod message;
mod nest;
mod nest_reader;
mod nest_writer;
mod opcode;
mod scalar;
mod sizes;
mod vector;

pub(crate) use builder::Builder;
pub(crate) use check::Check;
pub(crate) use constant::Constant;
pub(crate) use dim::{Dim, Symbols};
pub(crate) use element::{Element, Number, TensorType};
pub(crate) use evaluate::Known;
pub(crate) use formula::{Formula, Term, TermId};
pub(crate) use function::{DIM_PARAMS, Function, dim_names};
pub(crate) use globals::Globals;
pub(crate) use memory::{CACHE_LINE_BYTES, WORD_BYTES};
pub(crate) use message::{show_shape, split_at_sizes};
pub(crate) use nest::{LoopNest, NestKind};
pub(crate) use nest_reader::{constant_number, read_nest};
pub(crate) use nest_writer::{empty_tensor, write_nest};
pub(crate) use opcode::{Comparison, Opcode};
pub(crate) use scalar::{Scalar, Tape};
pub(crate) use sizes::Sizes;
