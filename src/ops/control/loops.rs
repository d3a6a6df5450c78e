//! Loop, Scan and SequenceMap.

use super::iteration::{Iteration, Outcome};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::Block;
use crate::ir::{Dim, Element};
use crate::ops::sequence::{Held, HeldNode, Part, Sequence};
use crate::ops::{Node, Tensor, TensorBuilder, Walk, normalize_axis};

/// Inference runs a loop's body several times, so compile time grows exponentially with the nesting.
const DEEPEST_LOOP: usize = 6;
/// The trip count of a loop that has none: never reached, yet far from overflow.
const FOREVER: i64 = 1 << 60;

fn body(node: &Node) -> Result<Block> {
    let enclosing = std::iter::successors(node.op.parent(), |op| op.parent());
    if enclosing.filter(|op| matches!(op.name(), "onnx.Loop" | "onnx.Scan" | "onnx.SequenceMap")).count()
        >= DEEPEST_LOOP
    {
        return Err(unsupported!("loops nest more than {DEEPEST_LOOP} deep"));
    }
    node.op.body().ok_or_else(|| invalid!("attribute 'body' is missing"))
}

fn tensors(values: &[Held], role: &str) -> Result<Vec<Tensor>> {
    values.iter().map(|value| value.tensor(role).cloned()).collect()
}

fn held(tensors: &[Tensor]) -> Vec<Held> {
    tensors.iter().cloned().map(Held::Tensor).collect()
}

pub(super) fn lower_loop(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (b, body) = (walk.builder, body(&input.node)?);
    let given = |position, role, default: i64| {
        input.optional_tensor(position)?.map_or(Ok(default.into()), |tensor| b.integer(role, tensor))
    };
    let count = given(0, "the trip count", FOREVER)?.clamped(0, FOREVER)
        * given(1, "the condition", 1)?.clamped(0, 1);
    let step = |walk: &mut Walk<'_>, number: &Dim, carried: &[Held]| {
        let number = b.reshape(&Tensor::from_sizes(std::slice::from_ref(number)), &[])?;
        let mut outputs =
            walk.subgraph(body, &[&held(&[number, Tensor::scalar(Element::Bool, 1)]), carried].concat())?;
        ensure!(
            outputs.len() > carried.len(),
            "the body has {} outputs, expected at least {}",
            outputs.len(),
            carried.len() + 1
        );
        let (slices, goes_on) = (outputs.split_off(1 + carried.len()), outputs.remove(0));
        let role = "the body's condition";
        Ok(Outcome {
            goes_on: b.integer(role, goes_on.tensor(role)?)?.clamped(0, 1),
            carried: outputs,
            slices: tensors(&slices, "a scan output")?,
        })
    };
    let (carried, stacks) = Iteration { count, step: &step }.run(walk, &input.inputs_from(2)?)?;
    Ok([carried, held(&stacks)].concat())
}

/// A loop that appends each output of the body to a sequence.
pub(super) fn lower_map(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let (b, body) = (walk.builder, body(&input.node)?);
    let (count, inputs) = (input.sequence(0)?.length(), input.inputs_from(0)?);
    for input in &inputs {
        if let Held::Sequence(sequence) = input {
            let length = sequence.length();
            b.require_equal(&length, &count, || {
                format!("the sequences differ in length: {count} and {length}")
            })?;
        }
    }
    let apply = |walk: &mut Walk<'_>, number: &Dim| {
        let argument = |input: &Held| match input {
            Held::Sequence(sequence) => sequence.at(b, number).map(Held::Tensor),
            other => Ok(other.clone()),
        };
        let arguments = inputs.iter().map(argument).collect::<Result<Vec<_>>>()?;
        tensors(&walk.subgraph(body, &arguments)?, "an output of the body")
    };
    let empty = |like: &Tensor| Held::Sequence(Sequence { element: like.element, parts: Vec::new() });
    let initial: Vec<_> = walk.trial(|walk| apply(walk, &b.symbols.extent()))?.iter().map(empty).collect();
    let step = |walk: &mut Walk<'_>, number: &Dim, carried: &[Held]| {
        let mut carried = carried.to_vec();
        for (results, item) in carried.iter_mut().zip(apply(walk, number)?) {
            if let Held::Sequence(results) = results {
                results.parts.push(Part::Item(item));
            }
        }
        Ok(Outcome { goes_on: Dim::ONE, carried, slices: Vec::new() })
    };
    Ok(Iteration { count, step: &step }.run(walk, &initial)?.0)
}

pub(super) fn lower_scan(input: &HeldNode, walk: &mut Walk<'_>) -> Result<Vec<Held>> {
    let node = &input.node;
    if node.is("ScanV8") {
        return Err(unsupported!(
            "the form with a batch axis is not supported; convert the model to opset 9 or later"
        ));
    }
    let (b, body) = (walk.builder, body(node)?);
    let inputs = input.tensors()?;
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
    let step = |walk: &mut Walk<'_>, number: &Dim, carried: &[Held]| {
        let slices =
            sequences.iter().map(|sequence| b.slice_at(sequence, number)).collect::<Result<Vec<_>>>()?;
        let mut outputs = walk.subgraph(body, &[carried, &held(&slices)].concat())?;
        ensure!(
            outputs.len() >= carried.len(),
            "the body has {} outputs, expected at least {}",
            outputs.len(),
            carried.len()
        );
        let slices = tensors(&outputs.split_off(carried.len()), "a scan output")?;
        Ok(Outcome { goes_on: Dim::ONE, carried: outputs, slices })
    };
    let (carried, stacks) = Iteration { count, step: &step }.run(walk, &held(initial))?;
    let stacks = orient(node, b, "output", &stacks, |tensor, axis| move_axis(b, tensor, 0, axis))?;
    Ok([carried, held(&stacks)].concat())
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
