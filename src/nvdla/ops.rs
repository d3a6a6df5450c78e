//! The table of ops that NVDLA takes, and what each does to a chain.
//!
//! An error here is the reason that a node stays on the host.

use itertools::{Itertools, izip};

use super::hardware::check_image;
use super::layer::{Image, Operation, Pool, PoolKind, Sweep};
use super::weights::{ChannelAffine, Weights};
use super::{Form, Settings};
use crate::error::{Result, bug, ensure, invalid};
use crate::ir::{Constant, Dim, Element, show_shape};
use crate::ops::linear::Gemm;
use crate::ops::normalize::softmax_axes;
use crate::ops::window::{Conv, Window};
use crate::ops::{Node, Tensor, normalize_axis, standard_name};

pub(crate) struct NvdlaOp {
    /// The standard name, without `onnx.`.
    pub name: &'static str,
    /// For the manual. Besides these, data is f32, of a static shape within the hardware's limits.
    pub conditions: &'static str,
    pub(super) effect: fn(&Site) -> Result<Effect>,
}

pub(super) enum Effect {
    Layer(Operation),
    /// Changes the weights and bias of the layer before.
    Fold(ChannelAffine),
    Nothing,
}

/// A node whose data input and first output are static f32 tensors of rank 2 or 4.
pub(super) struct Site<'a> {
    pub node: &'a Node,
    pub settings: Settings,
    /// Which of the node's inputs the chain passes through.
    pub data: usize,
    pub input: &'a [i64],
    pub output: &'a [i64],
    /// The input as the hardware holds it, which is as it was before any flattening.
    pub image: Image,
    pub margins: Margins,
}

/// The zeros that a folded Pad puts before and after the rows, and then the columns.
pub(super) type Margins = [(i64, i64); 2];

const fn row(name: &'static str, effect: fn(&Site) -> Result<Effect>, conditions: &'static str) -> NvdlaOp {
    NvdlaOp { name, conditions, effect }
}

const FOLDED: &str = "of a per-channel constant, directly after Conv, Gemm or MatMul";
const FLATTENS: &str = "from rank 4 to [N, C·H·W], before Gemm or MatMul";
const GLOBAL: &str = "2-D; image up to 8 by 8";
const LOOKUP: &str = "nv_full only";

/// In alphabetical order.
static OPS: &[NvdlaOp] = &[
    row("Add", add, FOLDED),
    row("AveragePool", average_pool, "as MaxPool; padding counts in the divisor; no window overhangs"),
    row("BatchNormalization", batch_normalization, "directly after Conv, Gemm or MatMul"),
    row("Conv", conv, "2-D; one group; constant weights; kernel up to 32, strides up to 8"),
    row("Dropout", dropout, "inference, after a layer"),
    row("Flatten", flatten, FLATTENS),
    row("Gemm", gemm, "constant B; no transA; C is per-channel"),
    row("GlobalAveragePool", |site| global_pool(site, UNPADDED_AVERAGE), GLOBAL),
    row("GlobalMaxPool", |site| global_pool(site, PoolKind::Max), GLOBAL),
    row("Identity", |_| Ok(Effect::Nothing), "after a layer"),
    row("MatMul", matmul, "rank 2; a constant second matrix"),
    row("MaxPool", |site| pool(site, PoolKind::Max), "2-D; window and strides up to 8; no dilation"),
    row("Mul", mul, FOLDED),
    row("Pad", |_| Err(bug!("a Pad is taken with its Conv")), "of zeros, before a Conv, with --maccel=NVDLA"),
    row("ReduceMean", mean, "axes 2 and 3, kept; image up to 8 by 8"),
    row("Relu", |_| Ok(Effect::Layer(Operation::Relu)), "rank 2 or 4"),
    row("Reshape", flatten, FLATTENS),
    row("Sigmoid", |site| lookup(site, Operation::Sigmoid), LOOKUP),
    row("Softmax", softmax, "rank 2; the last axis"),
    row("Squeeze", flatten, FLATTENS),
    row("Tanh", |site| lookup(site, Operation::Tanh), LOOKUP),
    row("Transpose", transpose, "on both sides of an NHWC pool, in the described form"),
];

const UNPADDED_AVERAGE: PoolKind = PoolKind::Average { counts_padding: false };

impl NvdlaOp {
    /// Finds an op by any of its names, with or without `onnx.`.
    pub fn find(name: &str) -> Option<&'static NvdlaOp> {
        OPS.iter().find(|row| row.name == standard_name(name))
    }
}

impl Site<'_> {
    fn channels(&self) -> Result<usize> {
        check_image("output", Image::of(self.output))?;
        Ok(self.output[1] as usize)
    }

    /// Whether an input can be a weight or a bias.
    fn is_fixed(&self, position: usize) -> Result<bool> {
        let tensor = self.node.input(position)?;
        let is_static = Dim::all_fixed(&tensor.shape).is_some();
        Ok(tensor.is_constant()
            || is_static && self.settings.form.is_parameter(self.node.op.operands()[position]))
    }

    fn constant(&self, role: &str, position: usize) -> Result<Constant> {
        let tensor = self.node.input(position)?;
        ensure!(self.is_fixed(position)?, "{role} is not a constant");
        match (tensor.constant(), Dim::all_fixed(&tensor.shape)) {
            (Some(constant), _) => Ok(constant.clone()),
            // The described form stores only a weight's shape, so the values do not matter.
            (None, Some(shape)) if self.settings.form == Form::Described => {
                Ok(Constant::new(Element::F32, &shape, [1.0]))
            }
            _ => Err(invalid!("the data of {role} is elided")),
        }
    }

    /// A constant with one entry, or one for each channel of the output.
    fn vector(&self, role: &str, position: usize) -> Result<Vec<f64>> {
        let constant = self.constant(role, position)?;
        Ok((0..self.channels()?).map(constant.reader()).map(|number| number.as_f64()).collect())
    }

    /// A constant that broadcasts to the output, and varies only with its channel.
    fn per_channel(&self, role: &str, position: usize) -> Result<Vec<f64>> {
        let shape = &self.node.input(position)?.shape;
        let mut axes = shape.iter().rev().zip((0..self.output.len()).rev());
        let is_per_channel = axes.all(|(dim, axis)| dim.is(1) || axis == 1);
        ensure!(
            is_per_channel,
            "{role} has shape {}, expected one value for each channel",
            show_shape(shape)
        );
        self.vector(role, position)
    }

    /// What Add or Mul applies to the data.
    fn other_operand(&self) -> Result<Vec<f64>> {
        let position = 1 - self.data.min(1);
        let other = self.node.input(position)?;
        // An argument of the data's own rank is more likely a second stream of data.
        let is_constant = other.is_constant() || self.is_fixed(position)? && other.rank() < self.input.len();
        ensure!(is_constant, "neither input is a constant, and a chain has only one input");
        ensure!(self.input == self.output, "the constant changes the shape of the input");
        self.per_channel("the constant", position)
    }

    fn ones(&self) -> Result<Vec<f64>> {
        Ok(vec![1.0; self.channels()?])
    }

    fn expect_rank(&self, rank: usize) -> Result<()> {
        let (found, name) = (self.input.len(), standard_name(self.node.op.name()));
        ensure!(found == rank, "the input has rank {found}, and NVDLA takes {name} at rank {rank}");
        Ok(())
    }
}

fn sweeps(window: &Window) -> Result<[Sweep; 2]> {
    let sweeps = window.axes.iter().filter_map(|axis| {
        Some(Sweep {
            kernel: axis.kernel.fixed()?,
            stride: axis.stride,
            dilation: axis.dilation,
            pad_before: axis.pad_before.fixed()?,
            pad_after: axis.pad_after.fixed()?,
        })
    });
    sweeps.collect_array().ok_or_else(|| bug!("the window of a static image is not static"))
}

fn conv(site: &Site) -> Result<Effect> {
    let Conv { window, groups } = Conv::parse(site.node, site.node.input(1)?)?;
    ensure!(groups == 1, "there are {groups} groups, and NVDLA's compiler takes only 1");
    let data = site.constant("the weight", 1)?;
    let mut sweeps = sweeps(&window)?;
    for (sweep, (before, after)) in sweeps.iter_mut().zip(site.margins) {
        (sweep.pad_before, sweep.pad_after) = (sweep.pad_before + before, sweep.pad_after + after);
    }
    site.settings.hardware.check_convolution(site.image, site.channels()? as i64, &sweeps)?;
    let shift = site.node.optional(2).map(|_| site.vector("the bias", 2)).transpose()?;
    let weights = Weights::new(data, false, ChannelAffine { scale: site.ones()?, shift })?;
    Ok(Effect::Layer(Operation::Convolution(sweeps, weights)))
}

pub(super) fn margins(pad: &Node) -> Result<Margins> {
    let is_zero = match pad.optional(2).filter(|fill| !fill.count().is(0)) {
        Some(fill) => fill.splat().is_some_and(|fill| fill.as_f64() == 0.0),
        None => pad.float_or("value", 0.0)? == 0.0,
    };
    ensure!(is_zero && pad.text("mode")?.is_none_or(|mode| mode == "constant"), "NVDLA pads only with zeros");
    let pads = pad.constant_ints("pads", 1)?.unwrap_or_default();
    let axes = pad.constant_ints("axes", 3)?.unwrap_or_else(|| (0..4).collect());
    let mut all = [(0, 0); 4];
    for (&axis, &before, &after) in izip!(&axes, &pads, pads.iter().skip(axes.len())) {
        all[normalize_axis(axis, 4)?] = (before, after);
    }
    ensure!(all[..2] == [(0, 0); 2], "NVDLA pads only rows and columns");
    ensure!(pads.iter().all(|&pad| pad >= 0), "NVDLA cannot crop");
    Ok([all[2], all[3]])
}

fn gemm(site: &Site) -> Result<Effect> {
    let gemm = Gemm::parse(site.node)?;
    ensure!(!gemm.transpose_a, "NVDLA cannot transpose A");
    let addend = site.node.optional(2).filter(|_| gemm.beta != 0.0).map(|_| site.per_channel("C", 2));
    let shift = addend.transpose()?.map(|addend| addend.iter().map(|c| c * gemm.beta).collect());
    dense(site, !gemm.transpose_b, ChannelAffine { scale: vec![gemm.alpha; site.channels()?], shift })
}

fn matmul(site: &Site) -> Result<Effect> {
    site.expect_rank(2)?;
    site.node.input(1)?.expect_rank("the weight", 2..=2)?;
    dense(site, true, ChannelAffine { scale: site.ones()?, shift: None })
}

fn dense(site: &Site, has_units_last: bool, affine: ChannelAffine) -> Result<Effect> {
    let data = site.constant("the weight", 1)?;
    site.settings.hardware.check_dense(site.image, site.channels()? as i64)?;
    Ok(Effect::Layer(Operation::Dense(Weights::new(data, has_units_last, affine)?)))
}

fn add(site: &Site) -> Result<Effect> {
    Ok(Effect::Fold(ChannelAffine { scale: site.ones()?, shift: Some(site.other_operand()?) }))
}

fn mul(site: &Site) -> Result<Effect> {
    Ok(Effect::Fold(ChannelAffine { scale: site.other_operand()?, shift: None }))
}

fn batch_normalization(site: &Site) -> Result<Effect> {
    let is_training = site.node.flag("training_mode", false)? || site.node.wants(1);
    ensure!(!is_training, "NVDLA has no training mode");
    let (gains, biases) = (site.vector("the scale", 1)?, site.vector("the bias", 2)?);
    let (means, variances) = (site.vector("the mean", 3)?, site.vector("the variance", 4)?);
    let epsilon = site.node.float_or("epsilon", 1e-5)?;
    let scale: Vec<_> =
        izip!(gains, variances).map(|(gain, variance)| gain / (variance + epsilon).sqrt()).collect();
    let shift = izip!(biases, means, &scale).map(|(bias, mean, scale)| bias - mean * scale).collect();
    Ok(Effect::Fold(ChannelAffine { scale, shift: Some(shift) }))
}

fn pool_layer(site: &Site, kind: PoolKind, sweeps: [Sweep; 2], rounds_up: bool) -> Result<Effect> {
    site.settings.hardware.check_pool(&sweeps, Image::of(site.output))?;
    Ok(Effect::Layer(Operation::Pool(Pool { kind, sweeps, rounds_up, is_channels_last: false })))
}

fn pool(site: &Site, kind: PoolKind) -> Result<Effect> {
    pool_layer(site, kind, sweeps(&Window::of_pool(site.node)?)?, site.node.flag("ceil_mode", false)?)
}

fn average_pool(site: &Site) -> Result<Effect> {
    let counts_padding = site.node.flag("count_include_pad", false)?;
    for (sweep, input, output) in
        izip!(sweeps(&Window::of_pool(site.node)?)?, &site.input[2..], &site.output[2..])
    {
        let padding = sweep.pad_before + sweep.pad_after;
        ensure!(padding == 0 || counts_padding, "count_include_pad is 0, and NVDLA always counts padding");
        let reach = (output - 1) * sweep.stride + sweep.span();
        ensure!(
            reach <= input + padding,
            "with ceil_mode a window overhangs, and NVDLA would count that part"
        );
    }
    pool(site, PoolKind::Average { counts_padding })
}

fn global_pool(site: &Site, kind: PoolKind) -> Result<Effect> {
    site.expect_rank(4)?;
    pool_layer(site, kind, [site.input[2], site.input[3]].map(Sweep::covering), false)
}

fn mean(site: &Site) -> Result<Effect> {
    let axes = site.node.constant_ints("axes", 1)?.unwrap_or_default().into_iter();
    let axes: Vec<_> = axes.map(|axis| normalize_axis(axis, site.input.len())).try_collect()?;
    let is_pool = axes.into_iter().sorted().eq([2, 3]) && site.output.len() == 4;
    ensure!(is_pool, "NVDLA averages only over axes 2 and 3, and keeps them");
    global_pool(site, UNPADDED_AVERAGE)
}

/// Activations that go through the lookup table.
fn lookup(site: &Site, operation: Operation) -> Result<Effect> {
    let (name, hardware) = (standard_name(site.node.op.name()), site.settings.hardware);
    ensure!(hardware.has_fp16(), "{name} needs fp16, which {hardware} lacks and nv_full has");
    Ok(Effect::Layer(operation))
}

fn softmax(site: &Site) -> Result<Effect> {
    site.expect_rank(2)?;
    ensure!(softmax_axes(site.node)? == (1..2), "NVDLA takes Softmax only over the last axis");
    Ok(Effect::Layer(Operation::Softmax))
}

fn flatten(site: &Site) -> Result<Effect> {
    if site.input == site.output {
        return Ok(Effect::Nothing);
    }
    let keeps_batch = site.input.len() == 4 && site.output.len() == 2 && site.output[0] == site.input[0];
    ensure!(keeps_batch, "NVDLA reshapes only from [N, C, H, W] to [N, C·H·W]");
    Ok(Effect::Layer(Operation::Flatten))
}

fn dropout(site: &Site) -> Result<Effect> {
    let is_off = |mode: &Tensor| mode.splat().is_some_and(|mode| mode.as_i64() == 0);
    ensure!(site.node.optional(2).is_none_or(is_off), "NVDLA has no training mode");
    Ok(Effect::Nothing)
}

/// Always refuses. The two Transposes around an NHWC pool never get here, since the chain takes them
/// together with the pool.
fn transpose(site: &Site) -> Result<Effect> {
    Err(match site.settings.form {
        Form::Described => invalid!("NVDLA has no Transpose, other than on both sides of an NHWC pool"),
        Form::Compilable => invalid!("NVDLA's compiler has no Transpose"),
    })
}
