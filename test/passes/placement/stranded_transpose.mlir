// A Transpose that is sent to NNPA without its product stays, and its reason says who does the work.
// RUN: stickler explain %s --maccel=NNPA --march=z17 | FileCheck %s

// CHECK: turn {{.*}} nnpa {{.*}} where the CPU moves its data: NNPA transposes only the operands of a MatMul
// CHECK: product {{.*}} cpu
func.func @main_graph(%x: tensor<4x8xf32>) -> tensor<4x4xf32> {
  %0 = "onnx.Transpose"(%x) {device = "nnpa", onnx_node_name = "turn"} : (tensor<4x8xf32>) -> tensor<8x4xf32>
  %1 = "onnx.MatMul"(%x, %0) {device = "cpu", onnx_node_name = "product"}
    : (tensor<4x8xf32>, tensor<8x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}
