// RUN: %mlir_opt %s --pass-pipeline='builtin.module(keep-kv-cache)' | FileCheck %s

// The model stays valid ONNX. `convert-onnx-to-linalg` then drops the marked arguments and results, and turns
// the marked nodes into [ops of the `cache` dialect](generation.md#in-the-ir).
func.func @main_graph(%new: tensor<1x?x8xf32>, %past: tensor<1x?x8xf32> {onnx.name = "past_key_values.0"})
    -> (tensor<1x?x8xf32>, tensor<1x?x8xf32> {onnx.name = "present.0"}) {
  %0 = "onnx.Concat"(%past, %new) {axis = 1 : si64} : (tensor<1x?x8xf32>, tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  %1 = "onnx.Relu"(%0) : (tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  return %1, %0 : tensor<1x?x8xf32>, tensor<1x?x8xf32>
}

// CHECK: func.func @main_graph(%arg0: {{.*}}, %arg1: {{.*}} {cache.axis = 1 : i64, {{.*}}}) -> ({{.*}}, {{.*}} {cache.kept, {{.*}}}) {
// CHECK-NEXT:   %0 = "onnx.Concat"(%arg1, %arg0) <{axis = 1 : si64}> {cache.extends = ["past_key_values.0"]} : {{.*}}
// CHECK-NEXT:   %1 = "onnx.Relu"(%0) : (tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
// CHECK-NEXT:   return %1, %0 : tensor<1x?x8xf32>, tensor<1x?x8xf32>
// CHECK-NEXT: }
