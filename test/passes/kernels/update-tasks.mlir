// RUN: %mlir_opt %s -split-input-file \
// RUN:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,convert-linalg-to-kernels)' | FileCheck %s

// Each of the 7 rows is a task.
// CHECK: llvm.mlir.addressof @kernel_{{.*}}_update
// CHECK: %[[TASKS:.*]] = arith.constant 7 : i64
// CHECK: call @stickler_launch({{.*}}, %[[TASKS]],
func.func @rows_apart(%x: tensor<7x50xf32>) -> tensor<7x50xf32> {
  %axis = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.CumSum"(%x, %axis) : (tensor<7x50xf32>, tensor<i64>) -> tensor<7x50xf32>
  return %0 : tensor<7x50xf32>
}

// -----

// Rows of updates may go to the same row, so there is one task.
// CHECK: llvm.mlir.addressof @kernel_{{.*}}_update
// CHECK-NOT: arith.constant 7 : i64
// CHECK: call @stickler_launch
func.func @rows_by_data(%x: tensor<7x50xf32>, %rows: tensor<7x50xi64>) -> tensor<7x50xf32> {
  %0 = "onnx.ScatterElements"(%x, %rows, %x)
      : (tensor<7x50xf32>, tensor<7x50xi64>, tensor<7x50xf32>) -> tensor<7x50xf32>
  return %0 : tensor<7x50xf32>
}
