//! The strings that a model mentions. Generated code sees only their *codes*, which number them from 0.

use std::cell::RefCell;

use indexmap::IndexSet;

use super::Function;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::Attribute;

/// On a lowered function: its strings, in the order of their codes.
const STRINGS: &str = "onnx.strings";

/// The empty string is always code 0, so padding with zeros pads with it. The runtime gives further codes to
/// the other strings that a call brings.
pub(crate) struct StringTable {
    texts: RefCell<IndexSet<String>>,
}

impl Default for StringTable {
    fn default() -> Self {
        Self { texts: IndexSet::from([String::new()]).into() }
    }
}

impl StringTable {
    /// Adds the text if it is new.
    pub fn code(&self, text: &str) -> Result<i64> {
        if let Some(code) = self.texts.borrow().get_index_of(text) {
            return Ok(code as i64);
        }
        if text.contains('\0') {
            return Err(unsupported!("the string {text:?} has a NUL character, which is not supported"));
        }
        Ok(self.texts.borrow_mut().insert_full(text.to_owned()).0 as i64)
    }

    /// In the order of their codes.
    pub fn into_texts(self) -> Vec<String> {
        Vec::from_iter(self.texts.into_inner())
    }

    /// Records the table on the function that was lowered with it.
    pub fn write(&self, function: Function) {
        let (context, texts) = (function.op.context(), self.texts.borrow());
        if texts.len() > 1 {
            let texts: Vec<_> = texts.iter().map(|text| context.text(text)).collect();
            function.op.set_attribute(STRINGS, context.array(&texts));
        }
    }

    pub fn read(function: Function) -> Result<Self> {
        let table = Self::default();
        let Some(listed) = function.op.attribute(STRINGS) else { return Ok(table) };
        let texts: Option<Vec<_>> =
            listed.as_array().and_then(|items| items.into_iter().map(Attribute::as_text).collect());
        let texts = texts.ok_or_else(|| invalid!("attribute '{STRINGS}' is not a list of strings"))?;
        for (position, text) in (0..).zip(texts) {
            ensure!(
                table.code(&text)? == position,
                "attribute '{STRINGS}' has {text:?} at {position}, expected \"\" first and no string twice"
            );
        }
        Ok(table)
    }
}
