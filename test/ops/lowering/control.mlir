// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The size on which the branches differ becomes dynamic.
// CHECK-LABEL: @branches_of_two_sizes(
// CHECK-SAME: -> tensor<?xf32>
// CHECK: %[[RESULT:.*]] = scf.if
// CHECK-NEXT: tensor.cast %arg1 : tensor<2xf32> to tensor<?xf32>
// CHECK: } else {
// CHECK-NEXT: tensor.cast %arg2 : tensor<3xf32> to tensor<?xf32>
// CHECK: return %[[RESULT]]
func.func @branches_of_two_sizes(%flag: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "onnx.If"(%flag) ({
    onnx.Yield %x : tensor<2xf32>
  }, {
    onnx.Yield %y : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @constant_condition(
// CHECK-SAME: -> tensor<3xf32>
// CHECK-NEXT: return %arg1
func.func @constant_condition(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<*xf32> {
  %flag = onnx.Constant dense<false> : tensor<i1>
  %0 = "onnx.If"(%flag) ({
    onnx.Yield %x : tensor<2xf32>
  }, {
    onnx.Yield %y : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The carried tensor keeps its static shape.
// CHECK-LABEL: @counted_loop(
// CHECK-SAME: -> tensor<2xf32>
// CHECK: scf.while ({{.*}}, %[[STATE:arg[0-9]+]] = %arg1
// CHECK: %[[NEXT:.*]] = linalg.generic {{.*}} ins(%[[STATE]] : tensor<2xf32>)
// CHECK: math.exp
// CHECK: scf.yield {{.*}}%[[NEXT]]
func.func @counted_loop(%count: tensor<i64>, %x: tensor<2xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Loop"(%count, %none, %x) ({
  ^bb0(%step: tensor<i64>, %goes_on: tensor<i1>, %state: tensor<2xf32>):
    %next = "onnx.Exp"(%state) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %goes_on, %next : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, none, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
