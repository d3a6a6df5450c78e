// A partition in a loop's body can read a carried value whose type states no rank.
// RUN: stickler run %s --maccel=NNPA --output-dir %t | FileCheck %s
// CHECK: f32[2] = 16.0, 81.0
func.func @main_graph() -> tensor<*xf32> {
  %count = onnx.Constant dense<2> : tensor<i64>
  %true = onnx.Constant dense<true> : tensor<i1>
  %first = onnx.Constant dense<[2.0, -3.0]> : tensor<2xf32>
  %last = "onnx.Loop"(%count, %true, %first) ({
  ^bb0(%step: tensor<i64>, %goes_on: tensor<i1>, %state: tensor<*xf32>):
    %square = "onnx.Mul"(%state, %state) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    "onnx.Yield"(%goes_on, %square) : (tensor<i1>, tensor<*xf32>) -> ()
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  return %last : tensor<*xf32>
}
