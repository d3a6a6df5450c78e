// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement{march=z16})' | FileCheck %s

// An attribute pins the Relu. NNPA has no Cos, so it stays unmarked, and runs on the CPU.
func.func @main_graph(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %0 = "onnx.Exp"(%x) : (tensor<8x64xf32>) -> tensor<8x64xf32>
  %1 = "onnx.Relu"(%0) {device = "cpu"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  %2 = "onnx.Cos"(%1) : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %2 : tensor<8x64xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<8x64xf32>) -> tensor<8x64xf32> {
// CHECK-NEXT:   %0 = "onnx.Exp"(%arg0) {device = "nnpa"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:   %1 = "onnx.Relu"(%0) {device = "cpu"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:   %2 = "onnx.Cos"(%1) : (tensor<8x64xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:   return %2 : tensor<8x64xf32>
// CHECK-NEXT: }
