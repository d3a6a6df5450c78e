//! Decodes a model, or says what the file is instead.

use prost::Message;

use super::proto::ModelProto;
use crate::error::{Error, Result, ensure, invalid, unsupported};
use crate::ffi::Bytes;

/// prost decodes at most 100 nested messages, and each level of subgraphs takes three.
const DEEPEST_SUBGRAPH: usize = 31;

/// The first bytes of files that get mistaken for models, and what to call each.
const OTHER_FILES: [(&[u8], &str); 8] = [
    (b"version https://git-lfs", "a Git LFS pointer; fetch the model with 'git lfs pull'"),
    (b"PK\x03\x04", "a zip archive or a PyTorch checkpoint"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x89HDF", "an HDF5 file"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"GGUF", "a GGUF file"),
    (b"\x7fELF", "a compiled program or library"),
    (b"ML\xefR", "MLIR bytecode; give it the extension .mlir"),
];

/// The model's tensors point into `file`.
pub(super) fn decode(file: &Bytes) -> Result<ModelProto> {
    ensure!(!file.is_empty(), "not an ONNX model: the file is empty");
    match ModelProto::decode(prost::bytes::Bytes::from_owner(file.clone())) {
        Ok(model) if model.graph.is_some() => Ok(model),
        Ok(_) => Err(explain(file, "it has no graph")),
        Err(error) => Err(explain(file, &error.to_string())),
    }
}

fn explain(file: &[u8], complaint: &str) -> Error {
    if let Some((_, kind)) = OTHER_FILES.iter().find(|(magic, _)| file.starts_with(magic)) {
        return invalid!("not an ONNX model: the file is {kind}");
    }
    if file.iter().take(512).all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) {
        return invalid!(
            "not an ONNX model: the file is text, expected ONNX's binary format; a model in text needs \
             the extension .onnxtext or .json"
        );
    }
    if file.get(4..8) == Some(b"ORTM") {
        return invalid!("not an ONNX model: the file is in ONNX Runtime's own .ort format");
    }
    // prost's errors have no kind to match on.
    if complaint.contains("recursion limit") {
        unsupported!("subgraphs nest more than {DEEPEST_SUBGRAPH} deep")
    } else if complaint.contains("UTF-8") {
        invalid!("the model is damaged: a name is not UTF-8")
    } else {
        invalid!("not a whole ONNX model: the file is cut short, damaged or of another format")
    }
}
