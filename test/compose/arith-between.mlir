// An op of another dialect stays between the partitions.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement,partition-by-device)' | FileCheck %s 
// INPUT: x = ramp(4, 4)
// RESULT: (maximum(x, 0) + x) @ x

// CHECK-LABEL: func.func @main_graph(
// CHECK-NEXT: call @main_graph_nnpa_0
// CHECK-NEXT: arith.addf
// CHECK-NEXT: call @main_graph_nnpa_1
func.func @main_graph(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = arith.addf %0, %x : tensor<4x4xf32>
  %2 = "onnx.MatMul"(%1, %x) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %2 : tensor<4x4xf32>
}
