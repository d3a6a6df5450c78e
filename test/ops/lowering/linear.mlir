// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// CHECK-LABEL: @batches_share_a_matrix(
// CHECK-SAME: -> tensor<5x2x4xf32>
// CHECK: linalg.fill
// CHECK-NEXT: -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>,
// CHECK-SAME: ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 :
// CHECK: arith.mulf
// CHECK-NEXT: arith.addf
func.func @batches_share_a_matrix(%a: tensor<5x2x3xf32>, %b: tensor<3x4xf32>) -> tensor<*xf32> {
  %0 = "onnx.MatMul"(%a, %b) : (tensor<5x2x3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// transB changes an indexing map, and copies nothing.
// CHECK-LABEL: @transposed_weights(
// CHECK-SAME: -> tensor<2x4xf32>
// CHECK: %[[PRODUCT:.*]] = linalg.generic {{.*}} -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>,
// CHECK-SAME: ins(%arg0, %arg1 :
// CHECK: ins(%[[PRODUCT]], %arg2 :
// CHECK: %[[ALPHA:.*]] = arith.constant 5.000000e-01
// CHECK-NEXT: arith.mulf %{{.*}}, %[[ALPHA]]
// CHECK-NEXT: arith.addf
func.func @transposed_weights(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>, %c: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "onnx.Gemm"(%a, %b, %c) <{alpha = 0.5 : f32, transB = 1 : si64}>
      : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Each operand is summed over its own label, and only those sums are multiplied.
// CHECK-LABEL: @private_labels(
// CHECK: %[[LEFT:.*]] = linalg.generic {{.*}} ins(%arg0 : tensor<2x3xf32>) outs(%{{.*}} : tensor<2xf32>)
// CHECK: %[[RIGHT:.*]] = linalg.generic {{.*}} ins(%arg1 : tensor<4x5xf32>) outs(%{{.*}} : tensor<4xf32>)
// CHECK: ["parallel", "parallel"]} ins(%[[LEFT]], %[[RIGHT]] :
func.func @private_labels(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) -> tensor<*xf32> {
  %0 = "onnx.Einsum"(%a, %b) <{equation = "ij,kl->ik"}> : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The vector is multiplied first, so no matrix is made.
// CHECK-LABEL: @cheapest_pair_first(
// CHECK: %[[VECTOR:.*]] = linalg.generic {{.*}} ins(%arg0, %arg1 : {{.*}} outs(%{{.*}} : tensor<9xf32>)
// CHECK: ins(%arg0, %[[VECTOR]] :
func.func @cheapest_pair_first(%a: tensor<9x9xf32>, %v: tensor<9xf32>) -> tensor<*xf32> {
  %0 = "onnx.Einsum"(%a, %a, %v) <{equation = "ij,jk,k->i"}>
      : (tensor<9x9xf32>, tensor<9x9xf32>, tensor<9xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
