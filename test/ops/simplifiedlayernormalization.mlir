// The root mean square of 1 and -7 is 5.
// RUN: stickler run %s --output-dir %t | FileCheck %s
// CHECK: f32[1, 2] = 1.0, -14.0
func.func @main_graph() -> tensor<1x2xf32> {
  %x = onnx.Constant dense<[[1.0, -7.0]]> : tensor<1x2xf32>
  %scale = onnx.Constant dense<[5.0, 10.0]> : tensor<2xf32>
  %y = "onnx.SimplifiedLayerNormalization"(%x, %scale) {epsilon = 0.0 : f32}
      : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
