//! The ops of ONNX Runtime's own domain that its quantizers, optimizers and model builder write.
//!
//! They reach the compiler in two ways, and each record has both:
//!
//! - From a model file, most become standard ops (`expand.rs`), which rules can place on an accelerator.
//! - In MLIR text, such as onnx-mlir's, each is an `onnx.Custom`, which stays one node and is lowered for
//!   the CPU (`matmul.rs`, `quantized.rs`). So is a node that import does not expand.
//!
//! The records here are the quantizers'. Those of the other tools are in `optimized.rs`. Most of them have no
//! lowering of their own, and an `onnx.Custom` runs the steps that import would have written.

mod attention;
mod expand;
mod fused;
mod gather;
mod matmul;
mod norms;
mod optimized;
mod quantized;

pub(super) use optimized::OPS as OPTIMIZED;

use super::elementwise::{gelu, sigmoid};
use super::{FLOAT_UNARY, OpRecord, quantize};

const QUANTIZED_BINARY: &str = "A: integer, A_scale: float, A_zero_point?: A, B: A, B_scale: float, \
                                B_zero_point?: A, C_scale: float, C_zero_point?: A -> C: A";
const QUANTIZED_UNARY: &str =
    "X: integer, X_scale: float, X_zero_point?: X, Y_scale: float, Y_zero_point?: X -> Y: X";

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::microsoft(
        "DequantizeLinear",
        "x: integer, x_scale: float, x_zero_point?: x -> y: x_scale",
        quantize::dequantize,
    )
    .attributes("axis: int")
    .imported_as_standard(),
    OpRecord::microsoft(
        "DynamicQuantizeLSTM",
        "X: float, W: integer, R: W, B?: X, sequence_lens?: integer, initial_h?: X, initial_c?: X, \
         P?: X, W_scale: X, W_zero_point: W, R_scale: X, R_zero_point: W -> Y?: X, Y_h?: X, Y_c?: X",
        matmul::lstm,
    )
    .attributes(
        "activation_alpha: floats, activation_beta: floats, activations: strings, clip: float, \
         direction: string, hidden_size: int, input_forget: int",
    )
    .limits("only the weights are quantized")
    .expanded_by(expand::lstm),
    OpRecord::microsoft(
        "DynamicQuantizeMatMul",
        "A: float, B: integer, b_scale: A, b_zero_point?: B, bias?: A -> Y: A",
        matmul::quantizing,
    ),
    OpRecord::microsoft(
        "GatherBlockQuantized",
        "data: integer, indices: integer, scales: float, zero_points?: data -> output: scales",
        gather::lower,
    )
    .attributes("bits: int, block_size: int, default_zero_point: int, gather_axis: int, quantize_axis: int")
    .limits("integer codes of 2, 4 or 8 bits"),
    OpRecord::microsoft("Gelu", FLOAT_UNARY, |node, b| {
        let input = node.input(0)?;
        Ok(vec![b.map([input], input.element, |[x]| gelu(x, false))?])
    }),
    OpRecord::microsoft(
        "MatMulIntegerToFloat",
        "A: integer, B: integer, a_scale: float, b_scale: a_scale, a_zero_point?: A, \
         b_zero_point?: B, bias?: a_scale -> Y: a_scale",
        matmul::to_float,
    ),
    OpRecord::microsoft(
        "MatMulNBits",
        "A: float, B: integer, scales: A, zero_points?: number, g_idx?: integer, bias?: A -> Y: A",
        matmul::packed,
    )
    .attributes("K!: int, N!: int, accuracy_level: int, bits: int, block_size!: int, weight_prepacked: int")
    .limits("2, 4 or 8 bits, and no `g_idx`"),
    OpRecord::microsoft(
        "QGemm",
        "A: integer, a_scale: float, a_zero_point: A, B: integer, b_scale: a_scale, b_zero_point: B, \
         C?: integer, y_scale?: a_scale, y_zero_point?: integer -> Y: number",
        matmul::gemm,
    )
    .attributes("alpha: float, transA: int, transB: int")
    .expanded_by(expand::gemm),
    OpRecord::microsoft("QLinearAdd", QUANTIZED_BINARY, |node, b| quantized::binary(node, b, |x, y| x + y))
        .expanded_by(|steps| expand::binary(steps, "Add")),
    OpRecord::microsoft("QLinearAveragePool", QUANTIZED_UNARY, quantized::average_pool)
        .attributes(
            "auto_pad: string, ceil_mode: int, channels_last: int, count_include_pad: int, \
             kernel_shape!: ints, pads: ints, strides: ints",
        )
        .expanded_by(|steps| expand::unary(steps, "AveragePool")),
    OpRecord::microsoft(
        "QLinearConcat",
        "Y_scale: float, Y_zero_point: integer, inputs+: mixed -> Y: Y_zero_point",
        quantized::concat,
    )
    .attributes("axis!: int")
    .expanded_by(expand::concat),
    OpRecord::microsoft(
        "QLinearGlobalAveragePool",
        "X: integer, x_scale: float, x_zero_point: X, y_scale: float, y_zero_point: X -> Y: X",
        quantized::global_average_pool,
    )
    .attributes("channels_last: int")
    .expanded_by(|steps| expand::unary(steps, "GlobalAveragePool")),
    OpRecord::microsoft("QLinearLeakyRelu", QUANTIZED_UNARY, quantized::leaky_relu)
        .attributes("alpha: float")
        .expanded_by(|steps| expand::unary(steps, "LeakyRelu")),
    OpRecord::microsoft("QLinearMul", QUANTIZED_BINARY, |node, b| quantized::binary(node, b, |x, y| x * y))
        .expanded_by(|steps| expand::binary(steps, "Mul")),
    OpRecord::microsoft("QLinearSigmoid", QUANTIZED_UNARY, |node, b| {
        quantized::unary(node, b, |x| b.map([x], x.element, |[x]| sigmoid(x)))
    })
    .expanded_by(|steps| expand::unary(steps, "Sigmoid")),
    OpRecord::microsoft(
        "QLinearSoftmax",
        "X: integer, X_scale: float, x_zero_point?: X, y_scale: float, y_zero_point: X -> Y: X",
        quantized::softmax,
    )
    .attributes("axis: int, opset!: int")
    .expanded_by(|steps| expand::unary(steps, "Softmax")),
    OpRecord::microsoft(
        "QLinearWhere",
        "condition: bool, X: integer, x_scale: float, x_zero_point: X, Y: X, y_scale: x_scale, \
         y_zero_point: X, z_scale: x_scale, z_zero_point: X -> Z: X",
        quantized::choose,
    )
    .expanded_by(expand::choose),
    OpRecord::microsoft(
        "QuantizeLinear",
        "x: float, y_scale: x, y_zero_point?: integer -> y: y_zero_point",
        quantize::quantize,
    )
    .attributes("axis: int")
    .imported_as_standard(),
];
