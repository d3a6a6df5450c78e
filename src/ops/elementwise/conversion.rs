//! Ops that change at most the element type.

use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::Op;
use crate::ir::Element;
use crate::ops::{Node, OpRecord, Tensor, TensorBuilder, checked_element};

pub(crate) const OPS: &[OpRecord] = &[
    OpRecord::new("BitCast", "input: any -> output: any", bit_cast).attributes("to!: element"),
    OpRecord::new("Cast", "input: any -> output: any", |node, b| {
        Ok(vec![b.cast(node.input(0)?, target(node)?)?])
    })
    .attributes("round_mode: string, saturate: int, to!: element")
    .verified_by(verify_cast),
    OpRecord::new("CastLike", "input: any, target_type: any -> output: target_type", |node, b| {
        Ok(vec![b.cast(node.input(0)?, node.input(1)?.element)?])
    })
    .attributes("round_mode: string, saturate: int"),
    OpRecord::new(
        "Dropout",
        "data: float, ratio?: float, training_mode?: bool -> output: data, mask?: any",
        dropout,
    )
    .attributes("ratio: float, seed: int")
    .forms(&[(9, "DropoutV7")])
    .limits("in training mode the ratio must be 0"),
    OpRecord::new("Identity", "input: any -> output: input", identity),
    OpRecord::new("OptionalGetElement", "input: any -> output: any", identity)
        .limits("the input must be a plain tensor"),
    OpRecord::new("OptionalHasElement", "input?: any -> output: bool", |node, _| {
        Ok(vec![Tensor::scalar(Element::Bool, i64::from(node.optional(0).is_some()))])
    })
    .limits("the input must be a plain tensor, or omitted"),
];

fn identity(node: &Node, _: &TensorBuilder) -> Result<Vec<Tensor>> {
    Ok(vec![node.input(0)?.clone()])
}

fn target(node: &Node) -> Result<Element> {
    node.element("to")?.ok_or_else(|| invalid!("attribute 'to' is missing"))
}

fn verify_cast(op: Op) -> Result<()> {
    let to = target(&Node { op, inputs: Vec::new() });
    if let (Ok(to), Some(found)) = (to, checked_element(op.result().ty())) {
        ensure!(found == to, "the result has element type {found}, but attribute 'to' is {to}");
    }
    Ok(())
}

fn bit_cast(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    let (input, to) = (node.input(0)?, target(node)?);
    let from = input.element;
    ensure!(from.bytes() == to.bytes(), "element types {from} and {to} differ in width");
    // One-byte types convert without changing their bits, and a bool is a byte in memory.
    let output = b.map([input], to, |[x]| if to.bytes() == 1 { x } else { x.cast(from).bitcast(to) })?;
    Ok(vec![output])
}

fn dropout(node: &Node, b: &TensorBuilder) -> Result<Vec<Tensor>> {
    const RANDOM: &str = "random dropout, in training mode with a ratio above 0, is not supported";
    let input = node.input(0)?;
    if let Some(training) = node.optional(2).filter(|training| training.splat() != Some(0.into())) {
        let ratio = node
            .optional(1)
            .map_or(Ok(Tensor::scalar(Element::F32, 0.5)), |ratio| b.scalar("the ratio", ratio))?;
        let keeps_all =
            b.map([training, &ratio], Element::Bool, |[training, ratio]| !training | ratio.eq(0))?;
        let keeps_all = b.integer("training_mode", &keeps_all)?;
        if keeps_all.is(0) {
            return Err(unsupported!("{RANDOM}"));
        }
        b.require(&keeps_all, || RANDOM.into())?;
    }
    let mut outputs = vec![input.clone()];
    if node.wants(1) {
        outputs.push(b.fill(
            &input.shape,
            if node.is("DropoutV7") { input.element } else { Element::Bool },
            1,
        )?);
    }
    Ok(outputs)
}
