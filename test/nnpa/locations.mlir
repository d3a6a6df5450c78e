// RUN: %mlir_opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa)' \
// RUN:   | FileCheck %s
// RUN: %mlir_opt %s --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa,convert-linalg-to-kernels,convert-nnpa-to-llvm)' \
// RUN:   | FileCheck %s --check-prefix=CALLS

// The product absorbs the Add, so it has the lines of both.
// CHECK: "stickler.matmul_op"{{.*}} loc("product, bias"(fused[{{.*}}"net.py":10:1{{.*}}"net.py":11:1
// CHECK: "stickler.tanh"{{.*}} loc("squash"({{.*}}"net.py":12:1
// CHECK: "stickler.unstick"{{.*}} loc("squash"({{.*}}"net.py":12:1

// CALLS: call @nnpa_matmul_op{{.*}} loc({{.*}}"net.py":10:1{{.*}}"net.py":11:1
// CALLS: call @nnpa_tanh{{.*}} loc({{.*}}"net.py":12:1
// CALLS: call @zdnn_tanh{{.*}} loc({{.*}}"net.py":12:1
func.func @main_graph(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<[5.0, 6.0]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "product"}
    : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32> loc("net.py":10:1)
  %1 = "onnx.Add"(%0, %b) {onnx_node_name = "bias"}
    : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32> loc("net.py":11:1)
  %2 = "onnx.Tanh"(%1) {onnx_node_name = "squash"} : (tensor<3x2xf32>) -> tensor<3x2xf32> loc("net.py":12:1)
  return %2 : tensor<3x2xf32>
}
