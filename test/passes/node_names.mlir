// RUN: %mlir_opt %s -pass-pipeline='builtin.module(set-onnx-node-name)' | FileCheck %s

// A made-up name never takes one that a later node has.
// CHECK: onnx.Constant dense
// CHECK: {onnx_node_name = "Relu_1"}
// CHECK: {onnx_node_name = "Relu_0"}
// CHECK: {onnx_node_name = "Relu_0_1"}
// CHECK: {onnx_node_name = "Add_0"}
!t = tensor<2xf32>
func.func @f(%x: !t) -> !t {
  %c = onnx.Constant dense<1.0> : !t
  %0 = "onnx.Relu"(%x) : (!t) -> !t
  %1 = "onnx.Relu"(%0) {onnx_node_name = "Relu_0"} : (!t) -> !t
  %2 = "onnx.Relu"(%1) {onnx_node_name = "Relu_0"} : (!t) -> !t
  %3 = "onnx.Add"(%2, %c) {onnx_node_name = ""} : (!t, !t) -> !t
  return %3 : !t
}
