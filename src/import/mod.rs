//! Reads ONNX models into the `onnx` dialect, in the form that onnx-mlir gives them.

mod attribute;
mod decode;
mod expand;
mod external;
mod form;
mod functions;
mod graph;
mod modifiers;
mod module_stack;
mod names;
mod nibbles;
mod order;
mod printed;
mod proto;
mod scopes;
mod specialize;
mod tensor;
mod types;
mod unsupported;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use names::NodeNames;
pub(crate) use printed::PrintedForm;
pub(crate) use specialize::{parse_shapes, specialize};
pub(crate) use tensor::read_tensor;
pub(crate) use unsupported::refuse_unsupported;

use self::proto::ModelProto;
use crate::error::Result;
use crate::ffi::{Bytes, Module, Session};
use crate::ops::mark_nonconforming;
use crate::output;

/// On the module: each domain's version, for messages.
const OPSETS: &str = "onnx.opsets";
/// On arguments and results.
pub(crate) const VALUE_NAME: &str = "onnx.name";

/// The weights of a binary model stay in the mapped files. Errors name `path`.
pub(crate) fn import<'s>(session: &'s Session, path: &Path) -> Result<Module<'s>> {
    let file = Bytes::open(path).map_err(|error| output::cannot_read(path, &error))?;
    import_bytes(session, file, path)
}

/// The extension of `path` gives the form, and external data is looked for beside it.
pub(crate) fn import_bytes<'s>(session: &'s Session, file: Bytes, path: &Path) -> Result<Module<'s>> {
    build(session, parse(&file, path)?, file, path).map_err(|error| error.about(path.display()))
}

/// The files of the model's external data, by their locations in the model.
pub(crate) fn external_files(path: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let file = Bytes::open(path).map_err(|error| output::cannot_read(path, &error))?;
    external::ExternalFiles::beside(path).named_by(&parse(&file, path)?)
}

fn parse(file: &Bytes, path: &Path) -> Result<ModelProto> {
    match PrintedForm::of(path) {
        Some(form) => form.read(file, path),
        None => decode::decode(file).map_err(|error| error.about(path.display())),
    }
}

fn build<'s>(session: &'s Session, mut model: ModelProto, file: Bytes, path: &Path) -> Result<Module<'s>> {
    let mut tensors = tensor::TensorReader::new(file, path);
    model.graph.iter_mut().try_for_each(|graph| nibbles::convert_initializers(graph, &mut tensors))?;
    model.for_each_node(modifiers::complete);
    form::imply_standard_opset(&mut model);
    expand::define_functions(&mut model);
    let mut module = session.empty_module();
    module.with_op(|module| {
        graph::import_model(&model, tensors, module).map(|()| mark_nonconforming(module))
    })?;
    Ok(module)
}
