// RUN: %mlir_opt %s -o /dev/null --pass-pipeline='builtin.module(generate-config-file{output-config-file=/dev/stdout})' | FileCheck %s

// The IR is unchanged.
func.func @main_graph(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Relu"(%x) {device = "cpu", onnx_node_name = "act"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK: {
// CHECK-NEXT:   "nnpa_ops_config": [
// CHECK-NEXT:     {
// CHECK-NEXT:       "pattern": {
// CHECK-NEXT:         "match": {
// CHECK:           "node_type": "onnx.Relu",
// CHECK-NEXT:           "onnx_node_name": "act",
// CHECK:         "rewrite": {
// CHECK-NEXT:           "device": "cpu"
// CHECK-NEXT:         }
// CHECK: }
