// RUN: %mlir_opt %s --pass-pipeline='builtin.module(specialize-onnx{shapeInformation=0:2x3})' | FileCheck %s

// Only the inputs change. `simplify-onnx` then carries their shapes through the graph.
func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<2x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:   %0 = "onnx.Relu"(%arg0) : (tensor<2x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:   return %0 : tensor<?x3xf32>
// CHECK-NEXT: }
