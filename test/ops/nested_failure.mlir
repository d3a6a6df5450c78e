// The refusal gives the reason of the node inside, not just that the outer If has no result.
// RUN: not stickler %s -o %t 2>&1 | FileCheck %s
// CHECK: 'inner': carried value 0, from step to step: it has ranks 0 and 1, expected the same

func.func @main_graph(%flag: tensor<i1>, %count: tensor<i64>, %x: tensor<f32>, %list: tensor<1xf32>) -> tensor<*xf32> {
  %0 = "onnx.If"(%flag) ({
    %1 = "onnx.Loop"(%count, %flag, %x) ({
    ^bb0(%step: tensor<i64>, %on: tensor<i1>, %state: tensor<*xf32>):
      onnx.Yield %on, %list : tensor<i1>, tensor<1xf32>
    }) {onnx_node_name = "inner"} : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<*xf32>
    onnx.Yield %1 : tensor<*xf32>
  }, {
    onnx.Yield %x : tensor<f32>
  }) {onnx_node_name = "outer"} : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
