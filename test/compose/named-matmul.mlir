// A named product adds to its initial value, and still becomes a contraction.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(fuse-kernels)' | FileCheck %s 
// INPUT: x = ramp(9, 40)
// INPUT: w = ramp(40, 33)
// RESULT: x @ w + 7

// CHECK: "kernel.contract"
// CHECK-NOT: "kernel.map"
func.func @main_graph(%x: tensor<9x40xf32>, %w: tensor<40x33xf32>) -> tensor<9x33xf32> {
  %seven = arith.constant 7.0 : f32
  %empty = tensor.empty() : tensor<9x33xf32>
  %start = linalg.fill ins(%seven : f32) outs(%empty : tensor<9x33xf32>) -> tensor<9x33xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<9x40xf32>, tensor<40x33xf32>) outs(%start : tensor<9x33xf32>)
      -> tensor<9x33xf32>
  return %0 : tensor<9x33xf32>
}
