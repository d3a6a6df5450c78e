// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The maximum is subtracted first, so that the exponential cannot overflow.
// CHECK-LABEL: @softmax(
// CHECK-SAME: -> tensor<2x3x4xf32>
// CHECK: %[[MAX:.*]] = linalg.generic {{.*}} ins(%arg0 : {{.*}} outs(%{{.*}} : tensor<2x1x4xf32>)
// CHECK: arith.maximumf
// CHECK: ins(%arg0, %[[MAX]] :
// CHECK: arith.subf
// CHECK: math.exp
// CHECK: "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x1x4xf32>)
// CHECK: arith.addf
// CHECK: arith.divf
func.func @softmax(%x: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %0 = "onnx.Softmax"(%x) <{axis = 1 : si64}> : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Before opset 13, Softmax spans every axis from `axis` on.
// CHECK-LABEL: @softmax_of_opset_11(
// CHECK-SAME: -> tensor<2x3x4xf32>
// CHECK-COUNT-2: "reduction", "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x1x1xf32>)
func.func @softmax_of_opset_11(%x: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %0 = "onnx.SoftmaxV11"(%x) <{axis = 1 : si64}> : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
