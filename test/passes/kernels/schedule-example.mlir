// RUN: %mlir_opt %s --pass-pipeline='builtin.module(schedule-kernels{features=+avx,+avx2,+fma})' --mlir-print-local-scope | FileCheck %s

// Only attributes change. With no options, a function that has a `kernel.target` keeps it.
func.func @main_graph(%x: tensor<128x384xf32>) -> tensor<128x1536xf32> {
  %w = arith.constant dense<0.5> : tensor<384x1536xf32>
  %y = "kernel.contract"(%x, %w) <{extents = affine_map<() -> (128, 1536, 384)>}> ({
  ^bb0(%left: tensor<128x384xf32>, %right: tensor<384x1536xf32>):
    %0 = "kernel.load"(%left) <{at = affine_map<(m, n, k) -> (m, k)>}> : (tensor<128x384xf32>) -> f32
    %1 = "kernel.load"(%right) <{at = affine_map<(m, n, k) -> (k, n)>}> : (tensor<384x1536xf32>) -> f32
    %2 = arith.mulf %0, %1 : f32
    %3 = "kernel.combine"(%2) <{combiner = "arith.addf", loops = [2]}> : (f32) -> f32
    kernel.yield %3 : f32
  }) : (tensor<128x384xf32>, tensor<384x1536xf32>) -> tensor<128x1536xf32>
  return %y : tensor<128x1536xf32>
}

// CHECK: func.func @main_graph({{.*}} attributes {kernel.target = {features = "+avx,+avx2,+fma", triple = "x86_64"}} {
// CHECK:   %0 = "kernel.contract"(%arg0, %cst) <{extents = {{.*}}, layout = [0, 1], schedule = {block_rows = 128 : i64, columns = [1], depth = [2], method = "tiles", packing = "compile_time", rows = [0], tile = [4, 24]}}> ({
// CHECK:   return %0 : tensor<128x1536xf32>
// CHECK-NEXT: }
