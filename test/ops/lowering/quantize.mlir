// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// saturate(round(x / scale) + zero). Adding 1.5 · 2^23 rounds, with ties to even.
// CHECK-LABEL: @quantize(
// CHECK-SAME: -> tensor<4xi8>
// CHECK: arith.divf
// CHECK: arith.constant 0x4B400000
// CHECK-NEXT: arith.addf
// CHECK-NEXT: arith.bitcast
// CHECK: arith.constant 127 : i32
// CHECK: arith.constant -128 : i32
// CHECK: arith.trunci
func.func @quantize(%x: tensor<4xf32>, %scale: tensor<f32>, %zero: tensor<i8>) -> tensor<*xi8> {
  %0 = "onnx.QuantizeLinear"(%x, %scale, %zero) : (tensor<4xf32>, tensor<f32>, tensor<i8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// (A - a) · B is computed as A · B - a · (B's column sums), so that the product is of bytes.
// CHECK-LABEL: @bytes_are_multiplied(
// CHECK-SAME: -> tensor<2x4xi32>
// CHECK: %[[RAW:.*]] = linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<2x3xi8>, tensor<3x4xi8>)
// CHECK: arith.extui
// CHECK-NEXT: arith.extsi
// CHECK-NEXT: arith.muli
// CHECK: %[[SUMS:.*]] = linalg.generic {{.*}} ins(%arg1 : tensor<3x4xi8>) outs(%{{.*}} : tensor<1x4xi32>)
// CHECK: ins(%{{.*}}, %[[RAW]], %[[SUMS]] :
// CHECK: arith.muli
// CHECK-NEXT: arith.subi
func.func @bytes_are_multiplied(%a: tensor<2x3xui8>, %b: tensor<3x4xi8>, %zero: tensor<ui8>) -> tensor<*xi32> {
  %0 = "onnx.MatMulInteger"(%a, %b, %zero) : (tensor<2x3xui8>, tensor<3x4xi8>, tensor<ui8>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
