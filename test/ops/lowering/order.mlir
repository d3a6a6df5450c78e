// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// In a short row, each element counts those that come before it, and goes to that place.
// CHECK-LABEL: @top_k(
// CHECK-SAME: -> (tensor<3xf32>, tensor<3xi64>)
// CHECK: %[[PLACES:.*]] = linalg.generic {{.*}} "reduction"]} {{.*}} outs(%{{.*}} : tensor<1x8xi32>)
// CHECK: tensor.extract %[[PLACES]]
// CHECK: kernel.distinct_stores
// CHECK: %[[VALUES:.*]] = linalg.generic {{.*}} ins(%[[INDICES:[0-9]+]] : tensor<3xi64>)
// CHECK: tensor.extract %arg0
// CHECK: return %[[VALUES]], %[[INDICES]]
func.func @top_k(%x: tensor<8xf32>) -> (tensor<*xf32>, tensor<*xi64>) {
  %k = onnx.Constant dense<3> : tensor<1xi64>
  %values, %indices = "onnx.TopK"(%x, %k) : (tensor<8xf32>, tensor<1xi64>) -> (tensor<*xf32>, tensor<*xi64>)
  return %values, %indices : tensor<*xf32>, tensor<*xi64>
}

// A long row takes three passes, each with a table of 2048 counts, and compares no pairs.
// CHECK-LABEL: @long_row(
// CHECK-NOT: "reduction"
// CHECK: arith.constant 3 : i64
// CHECK: scf.for
// CHECK: tensor<1x2048xi64>
// CHECK-NOT: "reduction"
// CHECK: return
func.func @long_row(%x: tensor<100000xf32>) -> tensor<*xi64> {
  %k = onnx.Constant dense<100000> : tensor<1xi64>
  %values, %indices = "onnx.TopK"(%x, %k) : (tensor<100000xf32>, tensor<1xi64>) -> (tensor<*xf32>, tensor<*xi64>)
  return %indices : tensor<*xi64>
}

// Scores are searched in 31,500 blocks of 64. The loop that compares boxes has no tensor of the model's length.
// CHECK-LABEL: @suppression(
// CHECK: scf.while
// CHECK: tensor<31500xi8>
// CHECK: scf.while {{.*}} tensor<2x2x?xf32>
// CHECK-NOT: linalg.generic {{.*}}25200
// CHECK: arith.divf
// CHECK-NOT: linalg.generic {{.*}}25200
// CHECK: return
func.func @suppression(%boxes: tensor<1x25200x4xf32>, %scores: tensor<1x80x25200xf32>, %most: tensor<1xi64>)
    -> tensor<*xi64> {
  %0 = "onnx.NonMaxSuppression"(%boxes, %scores, %most)
      : (tensor<1x25200x4xf32>, tensor<1x80x25200xf32>, tensor<1xi64>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}
