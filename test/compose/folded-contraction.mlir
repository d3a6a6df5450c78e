// A folder may take the product out of a contraction that is already tiled. sed does so here.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(fuse-kernels,schedule-kernels)' -o %t.tiled.mlir
// RUN: grep 'method = "tiles"' %t.tiled.mlir
// RUN: sed -E 's/arith.mulf (%[0-9]+), %[0-9]+/arith.addf \1, \1/' %t.tiled.mlir > %t.sum.mlir
// RUN: %python -c "import numpy as np; np.save('%t.x.npy', np.ones((8, 16), 'f')); np.save('%t.w.npy', np.ones((16, 32), 'f'))"
// RUN: stickler run %t.sum.mlir --input %t.x.npy --input %t.w.npy --output-dir %t | FileCheck %s

// INPUT: x = ramp(8, 16)
// INPUT: w = ramp(16, 32)
// RESULT: x @ w

// CHECK: = 32.0, 32.0
func.func @main_graph(%x: tensor<8x16xf32>, %w: tensor<16x32xf32>) -> tensor<8x32xf32> {
  %zeros = arith.constant dense<0.0> : tensor<8x32xf32>
  %y = linalg.matmul ins(%x, %w : tensor<8x16xf32>, tensor<16x32xf32>) outs(%zeros : tensor<8x32xf32>) -> tensor<8x32xf32>
  return %y : tensor<8x32xf32>
}
