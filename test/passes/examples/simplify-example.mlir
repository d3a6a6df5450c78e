// RUN: %mlir_opt %s --pass-pipeline='builtin.module(simplify-onnx)' | FileCheck %s

// The Neg is folded, and the Exp has no user.
func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<*xf32> {
  %c = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = "onnx.Neg"(%c) : (tensor<3xf32>) -> tensor<*xf32>
  %1 = "onnx.Exp"(%x) : (tensor<?x3xf32>) -> tensor<*xf32>
  %2 = "onnx.Add"(%x, %0) : (tensor<?x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:   %0 = onnx.Constant dense<[-1.000000e+00, -2.000000e+00, -3.000000e+00]> : tensor<3xf32>
// CHECK-NEXT:   %1 = "onnx.Add"(%arg0, %0) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:   return %1 : tensor<?x3xf32>
// CHECK-NEXT: }
