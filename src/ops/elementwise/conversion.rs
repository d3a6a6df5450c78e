//! Ops that change at most the element type.

use crate::error::invalid;
use crate::ops::OpRecord;

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("Cast", |node, b| {
        let to = node.element("to")?.ok_or_else(|| invalid!("attribute 'to' is missing"))?;
        Ok(vec![b.cast(node.input(0)?, to)?])
    })
    .limits("no strings, and no floats or integers under 16 and 8 bits"),
    OpRecord::new("CastLike", |node, b| Ok(vec![b.cast(node.input(0)?, node.input(1)?.element)?])),
    OpRecord::new("Identity", |node, _| Ok(vec![node.input(0)?.clone()])),
];
