//! Quantization, and arithmetic on quantized tensors.

mod convert;
mod matmul;

use super::OpRecord;

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("DequantizeLinear", convert::dequantize),
    OpRecord::new("DynamicQuantizeLinear", convert::quantize_dynamically),
    OpRecord::new("MatMulInteger", matmul::matmul_integer),
];
