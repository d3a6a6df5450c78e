// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// CHECK-LABEL: @transpose(
// CHECK-SAME: -> tensor<4x2x3xf32>
// CHECK: [affine_map<(d0, d1, d2) -> (d1, d2, d0)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>]
func.func @transpose(%x: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [2, 0, 1]}> : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Elements 1, 4 and 7.
// CHECK-LABEL: @strided_slice(
// CHECK-SAME: -> tensor<3xf32>
// CHECK: affine_map<(d0) -> (d0 * 3 + 1)>
func.func @strided_slice(%x: tensor<10xf32>) -> tensor<*xf32> {
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<-1> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %step = onnx.Constant dense<3> : tensor<1xi64>
  %0 = "onnx.Slice"(%x, %start, %end, %axis, %step)
      : (tensor<10xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The batch cancels out of the -1, so that size is static and nothing is checked at run time.
// CHECK-LABEL: @dynamic_reshape(
// CHECK-SAME: -> tensor<?x6xf32>
// CHECK-NOT: cf.assert
// CHECK: tensor.reshape %arg0
// CHECK-NEXT: return
func.func @dynamic_reshape(%x: tensor<?x2x3xf32>) -> tensor<*xf32> {
  %shape = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %0 = "onnx.Reshape"(%x, %shape) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
