//! Reads `.onnx` files into the `onnx` dialect, in the form that onnx-mlir gives them.

mod attribute;
mod decode;
mod expand;
mod external;
mod form;
mod functions;
mod graph;
mod module_stack;
mod names;
mod nibbles;
mod order;
mod proto;
mod scopes;
mod specialize;
mod tensor;
mod types;
mod unsupported;

use std::path::Path;

pub(crate) use names::NodeNames;
pub(crate) use specialize::{parse_shapes, specialize};
pub(crate) use tensor::read_tensor;
pub(crate) use unsupported::refuse_unsupported;

use crate::error::Result;
use crate::ffi::{Bytes, Module, Session};
use crate::ops::mark_nonconforming;
use crate::output;

/// On the module: each domain's version, for messages.
const OPSETS: &str = "onnx.opsets";
/// On arguments and results.
pub(crate) const VALUE_NAME: &str = "onnx.name";

/// Weights stay in the mapped files. Errors name `path`.
pub(crate) fn import<'s>(session: &'s Session, path: &Path) -> Result<Module<'s>> {
    let file = Bytes::open(path).map_err(|error| output::cannot_read(path, &error))?;
    import_bytes(session, file, path).map_err(|error| error.about(path.display()))
}

/// External data is looked for beside `path`.
pub(crate) fn import_bytes<'s>(session: &'s Session, file: Bytes, path: &Path) -> Result<Module<'s>> {
    let mut model = decode::decode(&file)?;
    let mut tensors = tensor::TensorReader::new(file, path);
    model.graph.iter_mut().try_for_each(|graph| nibbles::convert_initializers(graph, &mut tensors))?;
    form::imply_standard_opset(&mut model);
    expand::define_functions(&mut model);
    let mut module = session.empty_module();
    module.with_op(|module| {
        graph::import_model(&model, tensors, module).map(|()| mark_nonconforming(module))
    })?;
    Ok(module)
}
