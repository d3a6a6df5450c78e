// canonicalize folds the body of the simplest op.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg,canonicalize,convert-linalg-to-kernels)' | FileCheck %s 
// INPUT: x = ramp(5)
// RESULT: maximum(x, 0)

// CHECK: @run_main_graph
func.func @main_graph(%x: tensor<5xf32>) -> tensor<5xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
