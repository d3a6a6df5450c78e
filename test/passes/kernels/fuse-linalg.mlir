// Linalg that `convert-onnx-to-linalg` does not write.
// RUN: %mlir_opt %s -split-input-file -verify-diagnostics --pass-pipeline='builtin.module(fuse-kernels)' | FileCheck %s

// CHECK-LABEL: @fill
// CHECK: "kernel.map"()
// CHECK-NEXT: %[[VALUE:.*]] = arith.constant 2.5
// CHECK-NEXT: kernel.yield %[[VALUE]]
func.func @fill() -> tensor<4xf32> {
  %value = arith.constant 2.5 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %0 = linalg.fill ins(%value : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// The initial value is added to the finished sum, in the same kernel.
// CHECK-LABEL: @sum_onto_a_tensor
// CHECK: "kernel.reduce"
// CHECK: %[[SUM:.*]] = "kernel.combine"
// CHECK: arith.addf {{.*}}%[[SUM]]
// CHECK-NOT: "kernel.map"
func.func @sum_onto_a_tensor(%x: tensor<4x8xf32>, %start: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%x : tensor<4x8xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
