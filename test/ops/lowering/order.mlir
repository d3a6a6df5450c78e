// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// A bitonic network sorts the positions of 8 elements in 3 levels. The values are then gathered.
// CHECK-LABEL: @top_k(
// CHECK-SAME: -> (tensor<3xf32>, tensor<3xi64>)
// CHECK: arith.constant 3 : i64
// CHECK: %[[POSITIONS:.*]] = arith.constant dense<{{\[\[}}0, 1, 2, 3, 4, 5, 6, 7]]>
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %[[POSITIONS]])
// CHECK: scf.for
// CHECK: arith.cmpf olt
// CHECK: %[[VALUES:.*]] = linalg.generic {{.*}} ins(%[[INDICES:[0-9]+]] : tensor<3xi64>)
// CHECK: tensor.extract %arg0
// CHECK: return %[[VALUES]], %[[INDICES]]
func.func @top_k(%x: tensor<8xf32>) -> (tensor<*xf32>, tensor<*xi64>) {
  %k = onnx.Constant dense<3> : tensor<1xi64>
  %values, %indices = "onnx.TopK"(%x, %k) : (tensor<8xf32>, tensor<1xi64>) -> (tensor<*xf32>, tensor<*xi64>)
  return %values, %indices : tensor<*xf32>, tensor<*xi64>
}
