//! The ops of ONNX Runtime's own domain that its quantizers write.

mod matmul;
mod quantized;

use super::elementwise::{gelu, sigmoid};
use super::{OpRecord, quantize};

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::microsoft("DequantizeLinear", quantize::dequantize),
    OpRecord::microsoft("DynamicQuantizeLSTM", matmul::lstm).limits("only the weights are quantized"),
    OpRecord::microsoft("DynamicQuantizeMatMul", matmul::quantizing),
    OpRecord::microsoft("Gelu", |node, b| {
        let input = node.input(0)?;
        Ok(vec![b.map([input], input.element, |[x]| gelu(x, false))?])
    }),
    OpRecord::microsoft("MatMulIntegerToFloat", matmul::to_float),
    OpRecord::microsoft("MatMulNBits", matmul::packed).limits("2, 4 or 8 bits, and no `g_idx`"),
    OpRecord::microsoft("QGemm", matmul::gemm),
    OpRecord::microsoft("QLinearAdd", |node, b| quantized::binary(node, b, |x, y| x + y)),
    OpRecord::microsoft("QLinearAveragePool", quantized::average_pool),
    OpRecord::microsoft("QLinearConcat", quantized::concat),
    OpRecord::microsoft("QLinearGlobalAveragePool", quantized::global_average_pool),
    OpRecord::microsoft("QLinearLeakyRelu", quantized::leaky_relu),
    OpRecord::microsoft("QLinearMul", |node, b| quantized::binary(node, b, |x, y| x * y)),
    OpRecord::microsoft("QLinearSigmoid", |node, b| {
        quantized::unary(node, b, |x| b.map([x], x.element, |[x]| sigmoid(x)))
    }),
    OpRecord::microsoft("QLinearSoftmax", quantized::softmax),
    OpRecord::microsoft("QLinearWhere", quantized::choose),
    OpRecord::microsoft("QuantizeLinear", quantize::quantize),
];
