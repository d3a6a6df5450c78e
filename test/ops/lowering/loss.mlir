// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// Each label picks one score, which is negated. The result is their sum.
// CHECK-LABEL: @summed(
// CHECK-SAME: -> tensor<f32>
// CHECK: cf.assert {{.*}}a target is out of range for 5 classes
// CHECK: tensor.extract %arg0
// CHECK: arith.subf
// CHECK: iterator_types = ["reduction"]} ins(%{{.*}} : tensor<3xf32>) outs(%{{.*}} : tensor<f32>)
// CHECK: arith.addf
func.func @summed(%scores: tensor<3x5xf32>, %labels: tensor<3xi64>) -> tensor<*xf32> {
  %0 = "onnx.NegativeLogLikelihoodLoss"(%scores, %labels) <{reduction = "sum"}>
      : (tensor<3x5xf32>, tensor<3xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
