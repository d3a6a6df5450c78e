// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels)' --mlir-print-local-scope | FileCheck %s

// The Transpose becomes indices, and the Neg becomes the product's epilogue. [kernels.md](kernels.md)
// describes the dialect.
func.func @main_graph(%x: tensor<8x32xf32>, %w: tensor<64x32xf32>) -> tensor<8x64xf32> {
  %0 = "onnx.Transpose"(%w) {onnx_node_name = "t"} : (tensor<64x32xf32>) -> tensor<32x64xf32>
  %1 = "onnx.MatMul"(%x, %0) {onnx_node_name = "mm"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  %2 = "onnx.Neg"(%1) {onnx_node_name = "neg"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %2 : tensor<8x64xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<8x32xf32>, %arg1: tensor<64x32xf32>) -> tensor<8x64xf32> {
// CHECK-NEXT:   %0 = "kernel.contract"(%arg0, %arg1) <{extents = affine_map<() -> (8, 64, 32)>, nodes = ["t", "mm", "neg"]}> ({
// CHECK-NEXT:   ^bb0(%arg2: tensor<8x32xf32>, %arg3: tensor<64x32xf32>):
// CHECK-NEXT:     %1 = "kernel.load"(%arg2) <{at = affine_map<(d0, d1, d2) -> (d0, d2)>}> : (tensor<8x32xf32>) -> f32
// CHECK-NEXT:     %2 = "kernel.load"(%arg3) <{at = affine_map<(d0, d1, d2) -> (d1, d2)>}> : (tensor<64x32xf32>) -> f32
// CHECK-NEXT:     %3 = arith.mulf %1, %2 : f32
// CHECK-NEXT:     %4 = "kernel.combine"(%3) <{combiner = "arith.addf", loops = [2]}> : (f32) -> f32
// CHECK-NEXT:     %5 = arith.negf %4 : f32
// CHECK-NEXT:     kernel.yield %5 : f32
// CHECK-NEXT:   }) : (tensor<8x32xf32>, tensor<64x32xf32>) -> tensor<8x64xf32>
// CHECK-NEXT:   return %0 : tensor<8x64xf32>
// CHECK-NEXT: }
