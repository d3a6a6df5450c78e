// RUN: %mlir_opt %s --pass-pipeline='builtin.module(shape-inference)' | FileCheck %s

func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<?x3xf32>) -> tensor<3x?xf32> {
// CHECK-NEXT:   %0 = "onnx.Transpose"(%arg0) : (tensor<?x3xf32>) -> tensor<3x?xf32>
// CHECK-NEXT:   return %0 : tensor<3x?xf32>
// CHECK-NEXT: }
