// RUN: %mlir_opt %s --pass-pipeline='builtin.module(partition-by-device)' | FileCheck %s

// The Exp does not wait for the Cos, so it joins the Relu in one NNPA function.
func.func @main_graph(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Relu"(%x) {device = "nnpa"} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Cos"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "onnx.Exp"(%0) {device = "nnpa"} : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Add"(%1, %2) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:   %0:2 = call @main_graph_nnpa_0(%arg0) : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
// CHECK-NEXT:   %1 = call @main_graph_cpu_1(%0#0, %0#1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %1 : tensor<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @main_graph_nnpa_0(%arg0: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) attributes {device = "nnpa"} {
// CHECK-NEXT:   %0 = "onnx.Relu"(%arg0) {device = "nnpa"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   %1 = "onnx.Exp"(%0) {device = "nnpa"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %0, %1 : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @main_graph_cpu_1(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> attributes {device = "cpu"} {
// CHECK-NEXT:   %0 = "onnx.Cos"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   %1 = "onnx.Add"(%0, %arg1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %1 : tensor<4xf32>
// CHECK-NEXT: }
