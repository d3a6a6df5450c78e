//! `convert-onnx-to-nnpa`: lowers NNPA functions to the `stickler` dialect, and the rest to linalg.

use super::onnx_to_linalg;
use crate::error::Result;
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nnpa::{Level, PartitionLowering, Scales, Settings};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-onnx-to-nnpa",
    summary: "Lowers NNPA functions to zDNN ops on tensors in sticks, and all others to linalg",
    options: &[
        PassOption::text("march", "The NNPA level, z16 or z17; by default the module's, or z17"),
        PassOption::text("scales", "The scales of int8: one for each tensor (default), or a vector of them"),
        PassOption::flag("symmetric-activations", "Quantize activations without an offset"),
        PassOption::flag("disable-saturation", "Let data past DLFloat16's range become NaN"),
        PassOption::flag(
            "inline-conversions",
            "Convert to and from sticks in loop nests, which can be fused",
        ),
    ],
    run: lower,
};

/// Attach it to the pass's options if the code will not be run. Weights are then left out.
pub(crate) struct Sketch;

fn lower(module: Op, options: &PassOptions) -> Result<()> {
    let settings = Settings {
        level: Level::of_pass(module, options.text("march"))?,
        scales: Scales::of_pass(options.text("scales"))?.unwrap_or_default(),
        has_symmetric_activations: options.flag("symmetric-activations"),
        saturates: !options.flag("disable-saturation"),
        inlines_conversions: options.flag("inline-conversions"),
    };
    settings.level.record(module)?;
    let lowering = PartitionLowering::new(settings, options.attachment::<Sketch>().is_some());
    onnx_to_linalg::lower(module, &|walk, function| lowering.lower(walk, function))?;
    // A result that only later partitions on NNPA use stays in sticks.
    let is_needless = |op: &Op| op.name() == "stickler.unstick" && op.results().len() == 1 && !op.is_used();
    module.descendants().into_iter().filter(is_needless).for_each(Op::erase);
    Ok(())
}
