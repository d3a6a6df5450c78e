// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// Four query heads share two key heads, so each product takes the rows of two query heads at once.
// Q and K are each scaled by the root of 1/√8.
// CHECK-LABEL: @grouped_queries(
// CHECK-SAME: -> tensor<1x4x3x6xf32>
// CHECK-COUNT-2: arith.constant 0.5946
// CHECK: ins({{.*}} : tensor<1x2x6x8xf32>, tensor<1x2x8x5xf32>)
// CHECK: arith.maximumf
// CHECK: math.exp
// CHECK: arith.divf
// CHECK: ins(%{{.*}}, %arg2 : tensor<1x2x6x5xf32>, tensor<1x2x5x6xf32>)
func.func @grouped_queries(%q: tensor<1x4x3x8xf32>, %k: tensor<1x2x5x8xf32>, %v: tensor<1x2x5x6xf32>) -> tensor<*xf32> {
  %0 = "onnx.Attention"(%q, %k, %v) : (tensor<1x4x3x8xf32>, tensor<1x2x5x8xf32>, tensor<1x2x5x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
