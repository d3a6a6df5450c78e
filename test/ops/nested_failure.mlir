// The refusal gives the reason of the node inside, not just that the outer If has no result.
// RUN: not stickler %s -o %t 2>&1 | FileCheck %s
// CHECK: 'inner': the branches give shapes [] and [1], expected the same rank

func.func @main_graph(%flag: tensor<i1>, %x: tensor<f32>, %list: tensor<1xf32>) -> tensor<*xf32> {
  %0 = "onnx.If"(%flag) ({
    %1 = "onnx.If"(%flag) ({
      onnx.Yield %x : tensor<f32>
    }, {
      onnx.Yield %list : tensor<1xf32>
    }) {onnx_node_name = "inner"} : (tensor<i1>) -> tensor<*xf32>
    onnx.Yield %1 : tensor<*xf32>
  }, {
    onnx.Yield %x : tensor<f32>
  }) {onnx_node_name = "outer"} : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
