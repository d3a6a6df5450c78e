// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-nnpa)' | FileCheck %s

// Partitions are inlined, with conversions to and from sticks at their edges.
func.func private @main_graph_nnpa_0(%x: tensor<8x64xf32>) -> tensor<8x64xf32> attributes {device = "nnpa"} {
  %0 = "onnx.Relu"(%x) {device = "nnpa"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0 : tensor<8x64xf32>
}
func.func @main_graph(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %0 = call @main_graph_nnpa_0(%x) : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0 : tensor<8x64xf32>
}

// CHECK: module attributes {stickler.nnpa_level = 17 : i64} {
// CHECK-NEXT:   func.func @main_graph(%arg0: tensor<8x64xf32>) -> tensor<8x64xf32> {
// CHECK-NEXT:     %0 = tensor.empty() : tensor<1x1x1x32x64xi16>
// CHECK-NEXT:     %1 = "stickler.stick"(%arg0, %0) <{{.*}}> : (tensor<8x64xf32>, tensor<1x1x1x32x64xi16>) -> tensor<1x1x1x32x64xi16>
// CHECK-NEXT:     %2 = tensor.empty() : tensor<1x1x1x32x64xi16>
// CHECK-NEXT:     %3 = "stickler.relu"(%1, %2) <{{.*}}> : (tensor<1x1x1x32x64xi16>, tensor<1x1x1x32x64xi16>) -> tensor<1x1x1x32x64xi16>
// CHECK-NEXT:     %4 = tensor.empty() : tensor<8x64xf32>
// CHECK-NEXT:     %5 = "stickler.unstick"(%3, %4) <{{.*}}> : (tensor<1x1x1x32x64xi16>, tensor<8x64xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:     return %5 : tensor<8x64xf32>
// CHECK-NEXT:   }
// CHECK-NEXT: }
