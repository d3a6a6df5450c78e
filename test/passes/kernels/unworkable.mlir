// Edits that verify, but that `emit-kernels` cannot carry out. The function itself is in order.
// DEFINE: %{emit} = %mlir_opt --pass-pipeline='builtin.module(emit-kernels)' -o /dev/null
// RUN: %{emit} %s

// RUN: sed 's/tile = \[4, 8\]/tile = [4, 6]/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=WIDTH
// WIDTH: error: kernel.contract 'mm': the tile's width is 6, expected a multiple of 4
// RUN: sed 's/tile = \[4, 8\]/tile = [400, 8]/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=HEIGHT
// HEIGHT: error: kernel.contract 'mm': the tile's height is 400, expected 1 to 16
// RUN: sed 's/rows = \[0\], columns = \[1\]/rows = [1], columns = [0]/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=PACKING
// PACKING: error: kernel.contract 'mm': the right operand is not a constant that can be packed at compile time
// RUN: sed 's/-> (k, n)/-> (k + 1, n)/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=PACKING
// RUN: sed 's/depth = \[2\]/depth = [1]/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=DEPTH
// DEPTH: error: kernel.contract 'mm': depth must list the loops of the sum
// RUN: sed 's/block_rows = 8/&, dot = "fused"/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=DOT
// DOT: error: kernel.contract 'mm': this dot does not suit the target, operands or depth
// RUN: sed 's/block_rows = 8/&, winograd = true/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=WINOGRAD
// WINOGRAD: error: kernel.contract 'mm': winograd needs a 3×3 convolution
// RUN: sed 's/layout = \[0, 1\]/layout = [1, 0]/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=LAYOUT
// LAYOUT: error: kernel.contract 'mm': its layout must be in order
// RUN: sed 's/layout = \[0, 1\]/chain = 7/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=CHAIN
// CHAIN: error: kernel.contract 'mm': chain 7 must be two tiled products
// RUN: sed '/^ *schedule = /d' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=SCHEDULE
// SCHEDULE: error: kernel.contract 'mm': it has no schedule; run schedule-kernels first
// RUN: sed 's/attributes {kernel.target = {}}//' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: function 'main_graph' has no kernel.target; run schedule-kernels first
// RUN: sed 's/return %%y/return %%x/' %s | not %{emit} 2>&1 | FileCheck %s --check-prefix=RETURNED
// RETURNED: error: a tensor that is returned, yielded, carried into a loop or updated must come from a kernel
// RUN: %mlir_opt %S/fuse-example.mlir --pass-pipeline='builtin.module(convert-onnx-to-linalg)' | not %{emit} 2>&1 | FileCheck %s --check-prefix=FUSE
// FUSE: error: linalg.generic is not in a kernel; run fuse-kernels first

func.func @main_graph(%x: tensor<8x16xf32>) -> tensor<8x16xf32> attributes {kernel.target = {}} {
  %w = arith.constant dense<0.5> : tensor<16x16xf32>
  %y = "kernel.contract"(%x, %w) <{extents = affine_map<() -> (8, 16, 16)>, layout = [0, 1],
      schedule = {method = "tiles", rows = [0], columns = [1], depth = [2], tile = [4, 8], block_rows = 8, packing = "compile_time"},
      nodes = ["mm"]}> ({
  ^bb0(%left: tensor<8x16xf32>, %right: tensor<16x16xf32>):
    %0 = "kernel.load"(%left) <{at = affine_map<(m, n, k) -> (m, k)>}> : (tensor<8x16xf32>) -> f32
    %1 = "kernel.load"(%right) <{at = affine_map<(m, n, k) -> (k, n)>}> : (tensor<16x16xf32>) -> f32
    %2 = arith.mulf %0, %1 : f32
    %3 = "kernel.combine"(%2) <{combiner = "arith.addf", loops = [2]}> : (f32) -> f32
    kernel.yield %3 : f32
  }) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32>
  return %y : tensor<8x16xf32>
}
