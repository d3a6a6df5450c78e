// RUN: %mlir_opt %s --pass-pipeline='builtin.module(smooth-outliers{ranges-file=%S/Inputs/ranges.json})' | FileCheck %s

// The data's ranges are 1, 64 and 4, and those of the weights' rows 4, 1 and 1.
func.func @main_graph(%x: tensor<8x3xf32>) -> tensor<8x2xf32> {
  %w = onnx.Constant dense<[[4.0, 2.0], [0.5, -1.0], [1.0, 0.0]]> : tensor<3x2xf32>
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "query"} : (tensor<8x3xf32>, tensor<3x2xf32>) -> tensor<8x2xf32>
  return %0 : tensor<8x2xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<8x3xf32>) -> tensor<8x2xf32> {
// CHECK-NEXT:   %0 = onnx.Constant dense<{{.*}}> : tensor<3x2xf32>
// CHECK-NEXT:   %1 = "onnx.MatMul"(%arg0, %0) {onnx_node_name = "query", stickler.smoothing = dense<[5.000000e-01, 8.000000e+00, 2.000000e+00]> : tensor<3xf32>} : (tensor<8x3xf32>, tensor<3x2xf32>) -> tensor<8x2xf32>
// CHECK-NEXT:   return %1 : tensor<8x2xf32>
// CHECK-NEXT: }
