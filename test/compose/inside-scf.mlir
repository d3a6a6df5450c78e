// A node inside a loop of another dialect is placed and lowered there.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa)' | FileCheck %s
// INPUT: x = ramp(4, 4) / 2
// INPUT: steps = int64(3)
// RESULT: linalg.matrix_power(x, 4)

// CHECK: scf.for
// CHECK: stickler.matmul
// CHECK: scf.yield
func.func @main_graph(%x: tensor<4x4xf32>, %steps: index) -> tensor<4x4xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = scf.for %step = %zero to %steps step %one iter_args(%power = %x) -> tensor<4x4xf32> {
    %0 = "onnx.MatMul"(%power, %x) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    scf.yield %0 : tensor<4x4xf32>
  }
  return %last : tensor<4x4xf32>
}
