//! `convert-onnx-to-nnpa`: lowers NNPA functions to the `stickler` dialect, and the rest to linalg.

use super::onnx_to_linalg;
use crate::error::{Result, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::ir::Element;
use crate::nnpa::dialect::LEVEL;
use crate::nnpa::{Level, PartitionLowering, Settings};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "convert-onnx-to-nnpa",
    summary: "Lowers NNPA functions to zDNN ops on tensors in sticks, and all others to linalg",
    options: &[
        PassOption::text("march", "The NNPA level: z16 or z17, the default"),
        PassOption::flag("symmetric-activations", "Quantize activations without an offset"),
        PassOption::flag("disable-saturation", "Let data past DLFloat16's range become NaN"),
    ],
    run: |module, options| lower(module, settings(options)?),
};

fn settings(options: &PassOptions) -> Result<Settings> {
    let march = options.text("march").unwrap_or("z17");
    Ok(Settings {
        level: Level::from_march(march).ok_or_else(|| invalid!("march is {march:?}, expected z16 or z17"))?,
        has_symmetric_activations: options.flag("symmetric-activations"),
        saturates: !options.flag("disable-saturation"),
    })
}

pub(crate) fn lower(module: Op, settings: Settings) -> Result<()> {
    module.set_attribute(LEVEL, Element::I64.ty(module.context()).integer(settings.level as i64));
    let lowering = PartitionLowering::new(settings);
    onnx_to_linalg::lower(module, &|walk, function| lowering.lower(walk, function))
}
