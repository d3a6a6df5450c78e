// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The indices are checked before any load.
// CHECK-LABEL: @gather(
// CHECK-SAME: -> tensor<3x4xf32>
// CHECK-NOT: tensor.extract %arg0
// CHECK: cf.assert {{.*}}"onnx.Gather: an index is out of range for an axis of size 10"
// CHECK: linalg.generic {{.*}} ins(%arg1 : tensor<3xi64>)
// CHECK: tensor.extract %arg0
func.func @gather(%table: tensor<10x4xf32>, %rows: tensor<3xi64>) -> tensor<*xf32> {
  %0 = "onnx.Gather"(%table, %rows) : (tensor<10x4xf32>, tensor<3xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Indices may repeat, so the updates are a sequential loop. Constant indices need no check at run time.
// CHECK-LABEL: @scatter_add(
// CHECK-SAME: -> tensor<10xf32>
// CHECK-NOT: cf.assert
// CHECK: scf.for {{.*}} iter_args(%[[DATA:.*]] = %arg0)
// CHECK: %[[OLD:.*]] = tensor.extract %[[DATA]]
// CHECK: %[[UPDATE:.*]] = tensor.extract %arg1
// CHECK: %[[SUM:.*]] = arith.addf %[[OLD]], %[[UPDATE]]
// CHECK: tensor.insert %[[SUM]] into %[[DATA]]
func.func @scatter_add(%data: tensor<10xf32>, %updates: tensor<3xf32>) -> tensor<*xf32> {
  %indices = onnx.Constant dense<[7, 2, 7]> : tensor<3xi64>
  %0 = "onnx.ScatterElements"(%data, %indices, %updates) <{reduction = "add"}>
      : (tensor<10xf32>, tensor<3xi64>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
