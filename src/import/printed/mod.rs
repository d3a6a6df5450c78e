//! Models that are text: in ONNX's own syntax, or in protobuf's JSON.

mod json;
mod json_schema;
mod syntax;
mod syntax_values;

use std::path::Path;

use super::proto::ModelProto;
use crate::error::{Error, Result, invalid};

#[derive(Clone, Copy)]
pub(crate) enum PrintedForm {
    Syntax,
    Json,
}

/// What is wrong with a text, and at which byte.
struct Mistake {
    offset: usize,
    message: String,
}

impl PrintedForm {
    /// By the extensions of onnx-mlir, and those of `onnx.save`.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "onnxtext" | "onnxtxt" => Some(Self::Syntax),
            "json" | "onnxjson" => Some(Self::Json),
            _ => None,
        }
    }

    /// Takes UTF-8, or UTF-16 that starts with a byte-order mark. Errors name `path`.
    pub(super) fn read(self, file: &[u8], path: &Path) -> Result<ModelProto> {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(file);
        let model = match self {
            _ if is_malformed => Err(Mistake {
                offset: text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0),
                message: format!("the text is not valid {} here; save the file as UTF-8", encoding.name()),
            }),
            Self::Syntax => syntax::parse(&text),
            Self::Json => json::parse(&text),
        };
        model.map_err(|mistake| mistake.into_error(&text, path))
    }
}

impl Mistake {
    fn into_error(self, text: &str, path: &Path) -> Error {
        let (mut line, mut column) = (1, 1);
        for (_, character) in text.char_indices().take_while(|&(offset, _)| offset < self.offset) {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        invalid!("{}:{line}:{column}: {}", path.display(), self.message)
    }
}
