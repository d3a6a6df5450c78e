// The model is not called main_graph, and the body of its Loop goes to NNPA.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa)' | FileCheck %s 
// INPUT: x = ramp(4, 4) / 2
// INPUT: steps = int64(2)
// INPUT: starts = True
// RESULT: linalg.matrix_power(x, 3)

// CHECK: func.func @power
// CHECK: stickler.matmul
func.func @power(%x: tensor<4x4xf32>, %steps: tensor<i64>, %starts: tensor<i1>) -> tensor<4x4xf32> {
  %0 = "onnx.Loop"(%steps, %starts, %x) ({
  ^bb0(%step: tensor<i64>, %goes_on: tensor<i1>, %power: tensor<4x4xf32>):
    %1 = "onnx.MatMul"(%power, %x) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    onnx.Yield %goes_on, %1 : tensor<i1>, tensor<4x4xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}
