//! Finds the longest chains: runs of nodes where each is the only user of the one before.

use std::collections::HashMap;

use index_vec::{IndexVec, define_index_type};

use super::boundary::Boundary;
use super::hardware::check_image;
use super::layer::{Image, Layer, Operation};
use super::ops::{Effect, Margins, NvdlaOp, Site, margins};
use super::{Exclusion, Form, Settings, node_name};
use crate::error::{Error, Result, ensure, invalid};
use crate::ffi::{Op, Value};
use crate::ir::{Dim, Element, show_shape};
use crate::ops::shape::permutation;
use crate::ops::{Node, Shapes, model_name, standard_name};

const TO_CHANNELS_FIRST: [usize; 4] = [0, 3, 1, 2];
const TO_CHANNELS_LAST: [usize; 4] = [0, 2, 3, 1];

define_index_type! {
    /// The position of a chain in graph order, which is also the number in its file's name.
    pub(crate) struct ChainId = usize;
    DISPLAY_FORMAT = "{}";
}

pub(crate) struct Chain {
    pub(super) input: Boundary,
    pub(super) output: Boundary,
    pub(super) layers: Vec<Layer>,
    pub ops: Vec<Op>,
    /// The names of those ops, which outlive them.
    pub(super) nodes: Vec<String>,
}

impl Chain {
    /// Any other layer takes the CPU less time than converting and copying its data would.
    pub fn has_products(&self) -> bool {
        self.layers
            .iter()
            .any(|layer| matches!(layer.operation, Operation::Convolution(..) | Operation::Dense(_)))
    }
}

/// A chain that is being extended.
#[derive(Default)]
struct Draft {
    layers: Vec<Layer>,
    ops: Vec<Op>,
    /// The last output as the hardware holds it.
    image: Option<Image>,
    /// The position in `ops` of a flatten that no dense layer follows yet.
    open_flatten: Option<usize>,
}

/// What one node, a pool with its Transposes, or a Conv with its Pad adds to a chain.
struct Step {
    ops: Vec<Op>,
    effect: Effect,
    shape: Vec<i64>,
    /// The output as the hardware holds it.
    image: Image,
}

impl Draft {
    /// On an error, the draft is unchanged.
    fn push(&mut self, step: Step) -> Result<()> {
        match step.effect {
            Effect::Nothing => ensure!(!self.layers.is_empty(), "it computes nothing, and follows no layer"),
            Effect::Fold(affine) => {
                let weights = self.layers.last_mut().and_then(|layer| layer.operation.weights_mut());
                let stray =
                    || invalid!("it folds only into a Conv, Gemm or MatMul just before it in a chain");
                weights.ok_or_else(stray)?.fold(&affine)?;
            }
            Effect::Layer(operation) => {
                let is_dense = matches!(operation, Operation::Dense(_));
                ensure!(is_dense || self.open_flatten.is_none(), "only a dense layer can follow a flatten");
                self.open_flatten = matches!(operation, Operation::Flatten).then_some(self.ops.len());
                self.layers.push(Layer {
                    operation,
                    shape: step.shape,
                    op: self.ops.len() + step.ops.len() - 1,
                });
            }
        }
        self.ops.extend(step.ops);
        self.image = Some(step.image);
        Ok(())
    }
}

pub(super) struct ChainFinder<'a> {
    shapes: &'a Shapes,
    failures: HashMap<Op, &'a Error>,
    settings: Settings,
    exclusion: Exclusion<'a>,
    pub chains: IndexVec<ChainId, Chain>,
    chain_of: HashMap<Op, ChainId>,
    /// Why each node stays on the host. A node may first fail to join a chain and then fail to start one;
    /// the first reason is kept, as the more useful.
    refusals: HashMap<Op, String>,
}

impl<'a> ChainFinder<'a> {
    pub fn new(shapes: &'a Shapes, settings: Settings, exclusion: Exclusion<'a>) -> Self {
        let failures = shapes.failures.iter().map(|(op, error)| (*op, error)).collect();
        let (chains, chain_of, refusals) = Default::default();
        Self { shapes, failures, settings, exclusion, chains, chain_of, refusals }
    }

    /// The node's chain, and the reason. Ask about nodes in graph order.
    pub fn decide(&mut self, op: Op) -> (Option<ChainId>, String) {
        if !self.chain_of.contains_key(&op) {
            self.grow_from(op);
        }
        let Some(&chain) = self.chain_of.get(&op) else {
            return (None, self.refusals.remove(&op).unwrap_or_default());
        };
        let is_emulated = standard_name(op.name()) == "Softmax";
        let note = if is_emulated { ", though NVDLA's runtime computes Softmax on the CPU" } else { "" };
        (Some(chain), format!("in chain {chain}{note}"))
    }

    fn grow_from(&mut self, first: Op) {
        let (mut draft, mut next) = (Draft::default(), Some(first));
        while let Some(op) = next {
            if let Err(error) = self.step(op, draft.image).and_then(|step| draft.push(step)) {
                self.refusals.entry(op).or_insert(error.message);
                break;
            }
            next = draft.ops.last().copied().and_then(|last| self.successor(last));
        }
        if let Some(position) = draft.open_flatten {
            let reason = "NVDLA flattens only on the way into a dense layer that it can run";
            self.refusals.insert(draft.ops[position], reason.to_owned());
            draft.ops.truncate(position);
            draft.layers.pop();
        }
        let Some(&last) = draft.ops.last() else { return };
        let input = Boundary::new(self.shapes, first.operands()[self.data_position(first)]);
        let output = Boundary::new(self.shapes, last.results()[0]);
        let nodes = draft.ops.iter().map(|&op| node_name(op)).collect();
        self.chain_of.extend(draft.ops.iter().map(|&op| (op, self.chains.next_idx())));
        self.chains.push(Chain { input, output, layers: draft.layers, ops: draft.ops, nodes });
    }

    /// The op that alone uses `op`'s first result, and takes it as its data.
    fn successor(&self, op: Op) -> Option<Op> {
        let result = *op.results().first()?;
        let user = result.only_user()?;
        let is_data = user.operands().get(self.data_position(user)) == Some(&result);
        (is_data && user.block() == op.block()).then_some(user)
    }

    /// The operand that the chain passes through: the first, unless an Add or Mul has its constant there.
    fn data_position(&self, op: Op) -> usize {
        let ("Add" | "Mul", &[first, second]) = (standard_name(op.name()), &op.operands()[..]) else {
            return 0;
        };
        let is_constant = |value| self.shapes.tensor(value).is_some_and(|tensor| tensor.is_constant());
        let is_parameter = || first.producer().is_none() && self.settings.form.is_parameter(first);
        usize::from(is_constant(first) || !is_constant(second) && is_parameter())
    }

    /// `image` is the output of the chain so far, if there is one.
    fn step(&self, op: Op, image: Option<Image>) -> Result<Step> {
        if self.settings.is_device && standard_name(op.name()) == "Pad" {
            return self.padded_convolution(op, image);
        }
        self.channels_last_pool(op).map_or_else(|| self.single_step(op, image, Margins::default()), Ok)
    }

    fn padded_convolution(&self, pad: Op, image: Option<Image>) -> Result<Step> {
        let (_, node) = self.admit(pad)?;
        let conv = self.successor(pad).filter(|conv| standard_name(conv.name()) == "Conv");
        let conv =
            conv.ok_or_else(|| invalid!("NVDLA pads only as part of a Conv that alone uses the result"))?;
        let image = image.unwrap_or(Image::of(&self.static_shape("input", pad.operands().first())?));
        let step = self.single_step(conv, Some(image), margins(&node)?);
        Ok(Step { ops: vec![pad, conv], ..step.map_err(|error| error.about("folded into its Conv"))? })
    }

    fn single_step(&self, op: Op, image: Option<Image>, margins: Margins) -> Result<Step> {
        let (row, node) = self.admit(op)?;
        let data = self.data_position(op);
        ensure!(!node.input(data)?.is_constant(), "its input is a constant");
        let input = self.static_shape("input", op.operands().get(data))?;
        let output = self.static_shape("output", op.results().first())?;
        ensure!(!op.results()[1..].iter().any(|extra| extra.is_used()), "NVDLA gives only the first output");

        let image = image.unwrap_or(Image::of(&input));
        check_image("input", image)?;
        let site = Site {
            node: &node,
            settings: self.settings,
            data,
            input: &input,
            output: &output,
            image,
            margins,
        };
        let effect = (row.effect)(&site)?;
        let image = match effect {
            Effect::Layer(Operation::Convolution(..) | Operation::Dense(_) | Operation::Pool(_)) => {
                Image::of(&output)
            }
            _ => image,
        };
        check_image("output", image)?;
        Ok(Step { ops: vec![op], effect, shape: output, image })
    }

    /// The checks that do not depend on what the op is.
    fn admit(&self, op: Op) -> Result<(&'static NvdlaOp, Node)> {
        (self.exclusion)(op).map_or(Ok(()), |reason| Err(invalid!("{reason}")))?;
        let lacking = || invalid!("NVDLA has no {}", model_name(op));
        let row = NvdlaOp::find(op.name()).filter(|row| self.settings.is_device || row.name != "Pad");
        let row = row.ok_or_else(lacking)?;
        ensure!(op.parent().is_some_and(|parent| parent.name() == "func.func"), "it is inside a subgraph");
        match self.failures.get(&op) {
            Some(&failure) => Err(failure.clone()),
            None => Ok((row, self.shapes.node(op)?)),
        }
    }

    fn static_shape(&self, role: &str, value: Option<&Value>) -> Result<Vec<i64>> {
        let tensor = value.and_then(|&value| self.shapes.tensor(value));
        let tensor = tensor.ok_or_else(|| invalid!("the shape of the {role} is unknown"))?;
        ensure!(
            tensor.element == Element::F32,
            "the {role} is {}, and the sidecar takes f32",
            tensor.element
        );
        ensure!(
            matches!(tensor.rank(), 2 | 4),
            "the {role} has rank {}, and NVDLA takes 2 or 4",
            tensor.rank()
        );
        let shape = Dim::all_fixed(&tensor.shape).ok_or_else(|| {
            let shape = show_shape(&tensor.shape);
            invalid!("the {role} has the dynamic shape {shape}; fix it with --shapeInformation")
        })?;
        ensure!(!shape.contains(&0), "the {role} is empty");
        Ok(shape)
    }

    /// A Transpose to NCHW, a pool and a Transpose back are how ONNX expresses an NHWC pool.
    fn channels_last_pool(&self, before: Op) -> Option<Step> {
        let transposes = |op: Op, wanted: [usize; 4]| {
            let order = || self.admit(op).and_then(|(_, node)| permutation(&node));
            standard_name(op.name()) == "Transpose" && order().is_ok_and(|order| order == wanted)
        };
        if self.settings.form != Form::Described || !transposes(before, TO_CHANNELS_FIRST) {
            return None;
        }
        let middle = self.successor(before)?;
        let after = self.successor(middle).filter(|&after| transposes(after, TO_CHANNELS_LAST))?;
        let mut step = self.single_step(middle, None, Margins::default()).ok()?;
        let Effect::Layer(Operation::Pool(pool)) = &mut step.effect else { return None };
        pool.is_channels_last = true;
        let shape = TO_CHANNELS_LAST.map(|axis| step.shape[axis]).to_vec();
        Some(Step { ops: vec![before, middle, after], shape, ..step })
    }
}
