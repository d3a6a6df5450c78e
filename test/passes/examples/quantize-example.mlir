// RUN: %mlir_opt %s --pass-pipeline='builtin.module(nnpa-quant-ops-selection{load-config-file=%S/Inputs/rules.json})' | FileCheck %s

// The `device` in the first rule is ignored.
func.func @main_graph(%x: tensor<8x64xf32>, %w: tensor<64x64xf32>) -> tensor<8x64xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<8x64xf32>, tensor<64x64xf32>) -> tensor<8x64xf32>
  %1 = "onnx.Relu"(%0) : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %1 : tensor<8x64xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<8x64xf32>, %arg1: tensor<64x64xf32>) -> tensor<8x64xf32> {
// CHECK-NEXT:   %0 = "onnx.MatMul"(%arg0, %arg1) {quantize = true} : (tensor<8x64xf32>, tensor<64x64xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:   %1 = "onnx.Relu"(%0) : (tensor<8x64xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:   return %1 : tensor<8x64xf32>
// CHECK-NEXT: }
