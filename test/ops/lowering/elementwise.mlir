// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The second operand's indexing map leaves out the axis that it lacks.
// CHECK-LABEL: @broadcast(
// CHECK-SAME: -> tensor<2x3xf32>
// CHECK: [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>,
// CHECK-NEXT: ^bb0(%[[X:.*]]: f32, %[[Y:.*]]: f32, %{{.*}}: f32)
// CHECK-NEXT: arith.subf %[[X]], %[[Y]]
func.func @broadcast(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "onnx.Sub"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Integers become signless, so the sign moves into the predicate.
// CHECK-LABEL: @unsigned(
// CHECK-SAME: tensor<4xi8> {onnx.element_type = ui8}
// CHECK: arith.cmpi ult
func.func @unsigned(%x: tensor<4xui8>, %y: tensor<4xui8>) -> tensor<*xi1> {
  %0 = "onnx.Less"(%x, %y) : (tensor<4xui8>, tensor<4xui8>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// The square stays in f32, where it cannot overflow.
// CHECK-LABEL: @float16_is_rounded_once(
// CHECK-SAME: -> tensor<4xf16>
// CHECK: arith.extf
// CHECK-NEXT: arith.mulf {{.*}} : f32
// CHECK-NOT: arith.truncf
// CHECK: math.sqrt {{.*}} : f32
// CHECK: arith.truncf {{.*}} : f32 to f16
func.func @float16_is_rounded_once(%x: tensor<4xf16>) -> tensor<*xf16> {
  %0 = "onnx.Mul"(%x, %x) : (tensor<4xf16>, tensor<4xf16>) -> tensor<*xf16>
  %1 = "onnx.Sqrt"(%0) : (tensor<*xf16>) -> tensor<*xf16>
  return %1 : tensor<*xf16>
}
