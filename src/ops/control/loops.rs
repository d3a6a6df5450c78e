//! Loop and Scan.

use super::iteration::{Iteration, Outcome};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::Block;
use crate::ir::{Dim, Element};
use crate::ops::{Node, Tensor, TensorBuilder, Walk, normalize_axis};

/// Inference runs a loop's body several times, so compile time grows exponentially with the nesting.
const DEEPEST_LOOP: usize = 6;
/// The trip count of a loop that has none: never reached, yet far from overflow.
const FOREVER: i64 = 1 << 60;

fn body(node: &Node) -> Result<Block> {
    let enclosing = std::iter::successors(node.op.parent(), |op| op.parent());
    if enclosing.filter(|op| matches!(op.name(), "onnx.Loop" | "onnx.Scan")).count() >= DEEPEST_LOOP {
        return Err(unsupported!("loops nest more than {DEEPEST_LOOP} deep"));
    }
    node.op.body().ok_or_else(|| invalid!("attribute 'body' is missing"))
}

pub(super) fn lower_loop(node: &Node, walk: &mut Walk<'_>) -> Result<Vec<Tensor>> {
    let (b, body) = (walk.builder, body(node)?);
    let given = |position, role, default: i64| {
        node.optional(position).map_or(Ok(default.into()), |tensor| b.integer(role, tensor))
    };
    let count = given(0, "the trip count", FOREVER)?.clamped(0, FOREVER)
        * given(1, "the condition", 1)?.clamped(0, 1);
    let initial =
        (2..node.inputs.len()).map(|position| node.input(position).cloned()).collect::<Result<Vec<_>>>()?;
    let step = |walk: &mut Walk<'_>, number: &Dim, carried: &[Tensor]| {
        let number = b.reshape(&Tensor::from_sizes(std::slice::from_ref(number)), &[])?;
        let mut outputs =
            walk.subgraph(body, &[&[number, Tensor::scalar(Element::Bool, 1)], carried].concat())?;
        ensure!(
            outputs.len() > carried.len(),
            "the body has {} outputs, expected at least {}",
            outputs.len(),
            carried.len() + 1
        );
        let (slices, goes_on) = (outputs.split_off(1 + carried.len()), outputs.remove(0));
        Ok(Outcome {
            goes_on: b.integer("the body's condition", &goes_on)?.clamped(0, 1),
            carried: outputs,
            slices,
        })
    };
    Iteration { count, step: &step }.run(walk, &initial)
}

pub(super) fn lower_scan(node: &Node, walk: &mut Walk<'_>) -> Result<Vec<Tensor>> {
    if node.is("ScanV8") {
        return Err(unsupported!(
            "the form with a batch axis is not supported; convert the model to opset 9 or later"
        ));
    }
    let (b, body) = (walk.builder, body(node)?);
    let inputs: Vec<_> = node.variadic()?.into_iter().cloned().collect();
    let scanned = node.positive("num_scan_inputs", None)? as usize;
    ensure!(
        scanned <= inputs.len(),
        "attribute 'num_scan_inputs' is {scanned}, expected at most {}",
        inputs.len()
    );
    let (initial, sequences) = inputs.split_at(inputs.len() - scanned);
    let sequences = orient(node, b, "input", sequences, |tensor, axis| move_axis(b, tensor, axis, 0))?;
    let count = sequences[0].shape[0].clone();
    for sequence in &sequences {
        b.require_equal(&sequence.shape[0], &count, || {
            format!("the scanned inputs differ in length: {count} and {}", sequence.shape[0])
        })?;
    }
    let step = |walk: &mut Walk<'_>, number: &Dim, carried: &[Tensor]| {
        let slices =
            sequences.iter().map(|sequence| b.slice_at(sequence, number)).collect::<Result<Vec<_>>>()?;
        let mut outputs = walk.subgraph(body, &[carried, &slices].concat())?;
        ensure!(
            outputs.len() >= carried.len(),
            "the body has {} outputs, expected at least {}",
            outputs.len(),
            carried.len()
        );
        let slices = outputs.split_off(carried.len());
        Ok(Outcome { goes_on: Dim::ONE, carried: outputs, slices })
    };
    let mut results = Iteration { count, step: &step }.run(walk, initial)?;
    let stacks = results.split_off(initial.len());
    results.extend(orient(node, b, "output", &stacks, |tensor, axis| move_axis(b, tensor, 0, axis))?);
    Ok(results)
}

/// Applies the attributes `scan_<side>_axes` and `scan_<side>_directions`. `place` moves the axis.
fn orient(
    node: &Node,
    b: &TensorBuilder,
    side: &str,
    tensors: &[Tensor],
    place: impl Fn(&Tensor, usize) -> Result<Tensor>,
) -> Result<Vec<Tensor>> {
    let list = |kind: &str| {
        let name = format!("scan_{side}_{kind}");
        let list = node.ints(&name)?.unwrap_or_else(|| vec![0; tensors.len()]);
        ensure!(
            list.len() == tensors.len(),
            "attribute '{name}' has {} entries, expected {}",
            list.len(),
            tensors.len()
        );
        Ok(list)
    };
    let (axes, directions) = (list("axes")?, list("directions")?);
    let orient = |(n, tensor): (usize, &Tensor)| {
        let axis = normalize_axis(axes[n], tensor.rank())?;
        let along = if side == "input" { axis } else { 0 };
        let last = &tensor.shape[along] - 1;
        let reversed = || {
            b.compute(&tensor.shape, tensor.element, |at| {
                at.load(tensor, &at.indices_with(along, at.size(&last) - at.index(along)))
            })
        };
        place(&if directions[n] != 0 { reversed()? } else { tensor.clone() }, axis)
    };
    tensors.iter().enumerate().map(orient).collect()
}

fn move_axis(b: &TensorBuilder, tensor: &Tensor, from: usize, to: usize) -> Result<Tensor> {
    let mut order: Vec<_> = (0..tensor.rank()).filter(|&axis| axis != from).collect();
    order.insert(to, from);
    b.transpose(tensor, &order)
}
