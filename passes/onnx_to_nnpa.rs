//! `convert-onnx-to-nnpa`: lowers NNPA functions to the `stickler` dialect, and the rest to linalg.

use super::onnx_to_linalg;
use crate::error::Result;
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::nnpa::{Level, PartitionLowering, Settings};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-onnx-to-nnpa",
    summary: "Lowers NNPA functions to zDNN ops on tensors in sticks, and all others to linalg",
    options: &[
        PassOption::text("march", "The NNPA level, z16 or z17; by default the module's, or z17"),
        PassOption::flag("symmetric-activations", "Quantize activations without an offset"),
        PassOption::flag("disable-saturation", "Let data past DLFloat16's range become NaN"),
    ],
    run: lower,
};

fn lower(module: Op, options: &PassOptions) -> Result<()> {
    let settings = Settings {
        level: Level::of_pass(module, options.text("march"))?,
        has_symmetric_activations: options.flag("symmetric-activations"),
        saturates: !options.flag("disable-saturation"),
    };
    settings.level.record(module)?;
    let lowering = PartitionLowering::new(settings);
    onnx_to_linalg::lower(module, &|walk, function| lowering.lower(walk, function))
}
