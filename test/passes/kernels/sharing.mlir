// RUN: %python %S/Inputs/weights.py %s \
// RUN:   | %mlir_opt -split-input-file --pass-pipeline='builtin.module(convert-onnx-to-linalg,convert-linalg-to-kernels)' \
// RUN:   | FileCheck %s --implicit-check-not='llvm.func internal @kernel' --implicit-check-not='call @stickler_launch' \
// RUN:       --implicit-check-not='constant @weights'

// Other weights, the same work: one function.
// CHECK: llvm.func internal @kernel_0_contract
// CHECK-COUNT-2: constant @weights
// CHECK-COUNT-2: call @stickler_launch
func.func @equal_layers(%x: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %v = onnx.Constant dense<RANDOM> : tensor<16x16xf32>
  %w = onnx.Constant dense<RANDOM> : tensor<16x16xf32>
  %0 = "onnx.MatMul"(%x, %v) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32>
  return %1 : tensor<8x16xf32>
}

// -----

// The same weights, other work: two functions, and the weights are packed and stored once.
// CHECK: llvm.func internal @kernel_0_contract
// CHECK: constant @weights
// CHECK: llvm.func internal @kernel_1_contract
// CHECK-COUNT-2: call @stickler_launch
func.func @other_epilogue(%x: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<16x16xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32>
  %2 = "onnx.Relu"(%1) : (tensor<8x16xf32>) -> tensor<8x16xf32>
  return %2 : tensor<8x16xf32>
}

// -----

// CHECK: llvm.func internal @kernel_0_map
// CHECK: llvm.func internal @kernel_1_map
// CHECK-COUNT-2: call @stickler_launch
func.func @other_size(%x: tensor<16xf32>, %y: tensor<17xf32>) -> (tensor<16xf32>, tensor<17xf32>) {
  %0 = "onnx.Neg"(%x) : (tensor<16xf32>) -> tensor<16xf32>
  %1 = "onnx.Neg"(%y) : (tensor<17xf32>) -> tensor<17xf32>
  return %0, %1 : tensor<16xf32>, tensor<17xf32>
}

// -----

// Other rows of one input: one function, which is passed the offset.
// CHECK: llvm.func internal @kernel_0_map
// CHECK-COUNT-2: call @stickler_launch
func.func @other_offset(%x: tensor<2x16xf32>) -> (tensor<1x16xf32>, tensor<1x16xf32>) {
  %a, %b = "onnx.Split"(%x) : (tensor<2x16xf32>) -> (tensor<1x16xf32>, tensor<1x16xf32>)
  %0 = "onnx.Neg"(%a) : (tensor<1x16xf32>) -> tensor<1x16xf32>
  %1 = "onnx.Neg"(%b) : (tensor<1x16xf32>) -> tensor<1x16xf32>
  return %0, %1 : tensor<1x16xf32>, tensor<1x16xf32>
}
