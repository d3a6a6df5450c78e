// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// Both operands are dequantized, added as floats, and quantized again.
// CHECK-LABEL: @quantized_add(
// CHECK-SAME: -> tensor<6xi8>
// CHECK: %[[A:.*]] = linalg.generic {{.*}} ins(%arg2, %arg0, %arg3 :
// CHECK: arith.sitofp
// CHECK: %[[B:.*]] = linalg.generic {{.*}} ins(%arg2, %arg1, %arg3 :
// CHECK: arith.sitofp
// CHECK: %[[SUM:.*]] = linalg.generic {{.*}} ins(%[[A]], %[[B]] :
// CHECK: arith.addf
// CHECK: ins(%[[SUM]], %arg2, %arg3 :
// CHECK: arith.divf
func.func @quantized_add(%a: tensor<6xi8>, %b: tensor<6xi8>, %scale: tensor<f32>, %zero: tensor<i8>) -> tensor<*xi8> {
  %0 = "onnx.Custom"(%a, %scale, %zero, %b, %scale, %zero, %scale, %zero)
      {domain_name = "com.microsoft", function_name = "QLinearAdd"}
      : (tensor<6xi8>, tensor<f32>, tensor<i8>, tensor<6xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}
