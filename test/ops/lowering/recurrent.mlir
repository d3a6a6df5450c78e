// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The input is projected for all 7 steps in one product. Only the product with R is in the loop.
// CHECK-LABEL: @rnn(
// CHECK-SAME: -> (tensor<7x1x2x4xf32>, tensor<1x2x4xf32>)
// CHECK: ins(%arg0, %arg1 : {{.*}} outs(%{{.*}} : tensor<7x2x4xf32>)
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %{{.*}}, %[[HIDDEN:.*]] = %{{.*}}) -> (tensor<7x2x4xf32>, tensor<2x4xf32>)
// CHECK: ins(%[[HIDDEN]], %arg2 :
// CHECK: math.tanh
func.func @rnn(%x: tensor<7x2x3xf32>, %w: tensor<1x4x3xf32>, %r: tensor<1x4x4xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %all, %last = "onnx.RNN"(%x, %w, %r) <{hidden_size = 4 : si64}>
      : (tensor<7x2x3xf32>, tensor<1x4x3xf32>, tensor<1x4x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %all, %last : tensor<*xf32>, tensor<*xf32>
}
