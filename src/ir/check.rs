//! A run-time check whose message shows sizes, in upstream dialects only.
//!
//! `cf.assert` has a fixed message and one operand. So each size is joined to the condition by a comparison
//! that is always true, and an attribute holds the text around the sizes:
//!
//! ```mlir
//! %shown = arith.cmpi eq, %k, %k : i64
//! %condition = arith.andi %holds, %shown : i1
//! cf.assert %condition, "k is ?, expected 0 to 4" {msg_parts = ["k is ", ", expected 0 to 4"]}
//! ```
//!
//! To any other tool this is a plain assertion, and one that folds the comparisons away leaves the `?`.

use super::{Builder, Comparison, Element, Opcode};
use crate::ffi::{Attribute, Op, Value};

const PARTS: &str = "msg_parts";

pub(crate) struct Check {
    pub holds: Value,
    /// The text before, between and after the sizes.
    pub parts: Vec<String>,
    /// Each is an i64.
    pub sizes: Vec<Value>,
}

impl Check {
    pub fn write(&self, b: &Builder) {
        let join =
            |condition, &size| b.binary(Opcode::And, condition, b.compare(size, Comparison::Equal, size));
        let condition = self.sizes.iter().fold(self.holds, join);
        let assertion =
            b.effect("cf.assert", &[condition], &[("msg", b.context.text(&self.parts.join("?")))]);
        if !self.sizes.is_empty() {
            let parts: Vec<_> = self.parts.iter().map(|part| b.context.text(part)).collect();
            assertion.set_attribute(PARTS, b.context.array(&parts));
        }
    }

    /// Takes any `cf.assert`.
    pub fn read(assertion: Op) -> Self {
        Self::read_with_sizes(assertion).unwrap_or_else(|| Self {
            holds: assertion.operands()[0],
            parts: vec![assertion.text("msg").unwrap_or_default()],
            sizes: Vec::new(),
        })
    }

    fn read_with_sizes(assertion: Op) -> Option<Self> {
        let parts = assertion.attribute(PARTS)?.as_array()?;
        let parts: Vec<_> = parts.into_iter().map(Attribute::as_text).collect::<Option<_>>()?;
        let (mut holds, mut sizes) = (assertion.operands()[0], Vec::new());
        for _ in 1..parts.len() {
            let [rest, shown] = operands_of(holds, Opcode::And)?;
            sizes.insert(0, shown_size(shown)?);
            holds = rest;
        }
        Some(Self { holds, parts, sizes })
    }
}

/// The i64 that `shown` compares with itself.
fn shown_size(shown: Value) -> Option<Value> {
    let equal = Opcode::CompareSigned(Comparison::Equal);
    let [size, same] = operands_of(shown, equal)?;
    let is_true = size == same && shown.producer()?.attribute("predicate")?.as_integer() == equal.predicate();
    (is_true && Element::of(size.ty()) == Some(Element::I64)).then_some(size)
}

fn operands_of(value: Value, opcode: Opcode) -> Option<[Value; 2]> {
    value.producer().filter(|op| op.name() == opcode.name())?.operands().try_into().ok()
}
