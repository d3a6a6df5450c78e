// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-nnpa,convert-linalg-to-kernels,convert-nnpa-to-llvm)' | FileCheck %s

// Each op becomes a call of a small function, which describes its tensors, calls zDNN and checks the status.
func.func private @main_graph_nnpa_0(%x: tensor<8x64xf32>) -> tensor<8x64xf32> attributes {device = "nnpa"} {
  %0 = "onnx.Relu"(%x) {device = "nnpa"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0 : tensor<8x64xf32>
}
func.func @main_graph(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %0 = call @main_graph_nnpa_0(%x) : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0 : tensor<8x64xf32>
}

// CHECK: llvm.func internal @main_graph_body({{.*}}) {
// CHECK:   func.call @stickler_nnpa_require({{.*}})
// CHECK:   func.call @nnpa_stick_0({{.*}})
// CHECK:   func.call @nnpa_relu_1({{.*}})
// CHECK:   func.call @nnpa_unstick_2({{.*}})
// CHECK: func.func private @nnpa_relu_1({{.*}}) {{.*}} {
// CHECK:   call @stickler_nnpa_tensor({{.*}})
// CHECK:   call @stickler_nnpa_tensor({{.*}})
// CHECK:   {{.*}} = call @zdnn_relu({{.*}})
// CHECK:   call @stickler_nnpa_check({{.*}})
// CHECK-NEXT:   return
// CHECK-NEXT: }
