// A function that is only declared is called through MLIR's C interface.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa)' | FileCheck %s 
// LINK: own_functions.c
// INPUT: x = ramp(3, 5)
// RESULT: tanh(2 * maximum(x, 0).T)

// CHECK: func.func private @doubled_transpose(tensor<3x5xf32>) -> tensor<5x3xf32>
// CHECK: stickler.relu
// CHECK: call @doubled_transpose
// CHECK: stickler.tanh
func.func private @doubled_transpose(tensor<3x5xf32>) -> tensor<5x3xf32>
func.func @main_graph(%x: tensor<3x5xf32>) -> tensor<5x3xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<3x5xf32>) -> tensor<3x5xf32>
  %1 = call @doubled_transpose(%0) : (tensor<3x5xf32>) -> tensor<5x3xf32>
  %2 = "onnx.Tanh"(%1) : (tensor<5x3xf32>) -> tensor<5x3xf32>
  return %2 : tensor<5x3xf32>
}
