// RUN: %mlir_opt %s --pass-pipeline='builtin.module(set-onnx-node-name)' | FileCheck %s

// The first node keeps its name, so a rule written for it still matches.
func.func @main_graph(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Relu"(%x) {onnx_node_name = "act"} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Relu"(%0) {onnx_node_name = "act"} : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "onnx.Exp"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:   %0 = "onnx.Relu"(%arg0) {onnx_node_name = "act"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   %1 = "onnx.Relu"(%0) {onnx_node_name = "act_1"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   %2 = "onnx.Exp"(%1) {onnx_node_name = "Exp_0"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %2 : tensor<4xf32>
// CHECK-NEXT: }
