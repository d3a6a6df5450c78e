//! `specialize-onnx`: applies the compile flags that change the model itself.

use crate::error::Result;
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::import::specialize;

pub(crate) static PASS: PassRecord = PassRecord {
    name: "specialize-onnx",
    summary: "Sets the shapes of the inputs, and applies the other flags that change the model",
    options: &[
        PassOption::text("shapeInformation", "Set input shapes, as in 0:1x3x224x224,1:-1x8"),
        PassOption::text("dimParams", "Name dims that are equal, as in 0:0=batch,1=seq|1:0=batch"),
        PassOption::flag("disable-count-include-pad", "Leave padding out of every AveragePool"),
    ],
    run,
};

fn run(module: Op, options: &PassOptions) -> Result<()> {
    if options.flag("disable-count-include-pad") {
        let pools = module.descendants().into_iter().filter(|op| op.name() == "onnx.AveragePool");
        pools.for_each(|pool| pool.remove_attribute("count_include_pad"));
    }
    specialize(module, options.text("shapeInformation"), options.text("dimParams"))
}
