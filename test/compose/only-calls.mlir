// The entry function has no node of its own. MLIR's inliner takes onnx ops.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(inline)' | FileCheck %s 
// INPUT: x = ramp(4, 4) / 2
// RESULT: linalg.matrix_power(x, 4)

// CHECK-NOT: @square
// CHECK-COUNT-2: "onnx.MatMul"
func.func private @square(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = "onnx.MatMul"(%x, %x) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}
func.func @main_graph(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = call @square(%x) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = call @square(%0) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}
