// A reason names the op that an onnx.Custom stands for.
// RUN: stickler explain %s --maccel=NNPA | FileCheck %s
// CHECK: NNPA has no QuickGelu
func.func @main_graph(%x: tensor<2x64xf32>) -> tensor<2x64xf32> {
  %y = "onnx.Custom"(%x) {domain_name = "com.microsoft", function_name = "QuickGelu"}
      : (tensor<2x64xf32>) -> tensor<2x64xf32>
  return %y : tensor<2x64xf32>
}
