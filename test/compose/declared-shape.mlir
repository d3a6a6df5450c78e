// A declared type that says more than inference finds is kept, for the caller's sake.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(simplify-onnx,device-placement,partition-by-device,convert-onnx-to-nnpa)' | FileCheck %s 
// INPUT: x = ramp(2, 3)
// RESULT: maximum(x, 0)

// CHECK: func.func @main_graph(%arg0: tensor<?x3xf32>) -> tensor<2x3xf32>
// CHECK: func.func @caller(%arg0: tensor<?x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: call @main_graph
func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<2x3xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<?x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
func.func @caller(%x: tensor<?x3xf32>) -> tensor<2x3xf32> {
  %0 = call @main_graph(%x) : (tensor<?x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
