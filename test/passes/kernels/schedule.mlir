// DEFINE: %{options} = features=+avx512f,+avx512bw,+fma
// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{%{options}})'
// DEFINE: %{emit} = %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)'
// RUN: %{schedule} -o %t
// RUN: FileCheck %s --input-file=%t

// Scheduling again changes nothing, not even the target.
// RUN: %mlir_opt %t -split-input-file --mlir-print-local-scope --pass-pipeline='builtin.module(schedule-kernels)' | diff -B - %t
// RUN: %{emit} %t -o /dev/null

// The example at the head of src/cpu/scheduler/layout.rs.
// CHECK-LABEL: @convolutions_keep_channels_last
// CHECK: "kernel.contract"{{.*}} layout = [0, 2, 3, 1]
// CHECK-NOT: copy =
// CHECK: "kernel.map"{{.*}} layout = [0, 2, 3, 1]
// CHECK: "kernel.contract"{{.*}} layout = [0, 1, 2, 3]{{.*}} copy = {across = 1 : i64, inner = 3 : i64
func.func @convolutions_keep_channels_last(%x: tensor<2x3x18x18xf32>) -> tensor<2x16x16x16xf32> {
  %first = onnx.Constant dense<RANDOM> : tensor<16x3x3x3xf32>
  %second = onnx.Constant dense<RANDOM> : tensor<16x16x3x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %first, %none) : (tensor<2x3x18x18xf32>, tensor<16x3x3x3xf32>, none) -> tensor<2x16x16x16xf32>
  %1 = "onnx.Relu"(%0) : (tensor<2x16x16x16xf32>) -> tensor<2x16x16x16xf32>
  %2 = "onnx.Conv"(%1, %second, %none) {pads = [1, 1, 1, 1]} : (tensor<2x16x16x16xf32>, tensor<16x16x3x3xf32>, none) -> tensor<2x16x16x16xf32>
  return %2 : tensor<2x16x16x16xf32>
}

// -----

// The first kernel follows its source. The results must be row-major, so theirs transpose in registers.
// CHECK-LABEL: @transpose
// CHECK: "kernel.map"{{.*}} layout = [1, 0]{{.*}} schedule = {inner = 0 : i64, lanes = 16 : i64, method = "vectors"}
// CHECK-COUNT-2: "kernel.map"{{.*}} layout = [0, 1]{{.*}} schedule = {across = 0 : i64, inner = 1 : i64
func.func @transpose(%x: tensor<32x48xf32>) -> (tensor<48x32xf32>, tensor<48x32xf32>) {
  %0 = "onnx.Transpose"(%x) : (tensor<32x48xf32>) -> tensor<48x32xf32>
  %1 = "onnx.Exp"(%0) : (tensor<48x32xf32>) -> tensor<48x32xf32>
  %2 = "onnx.Neg"(%1) : (tensor<48x32xf32>) -> tensor<48x32xf32>
  return %1, %2 : tensor<48x32xf32>, tensor<48x32xf32>
}

// -----

// CHECK-LABEL: @packing
// CHECK: "kernel.contract"{{.*}} {block_depth = {{.*}} packing = "compile_time", rows = [0], short_rows = 2
// CHECK: "kernel.contract"
// CHECK-NOT: block_depth
// CHECK-SAME: packing = {run_time = {inner =
// CHECK-NOT: short_rows
func.func @packing(%x: tensor<?x4096xf32>, %y: tensor<64x64xf32>) -> tensor<?x64xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<4096x64xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x4096xf32>, tensor<4096x64xf32>) -> tensor<?x64xf32>
  %1 = "onnx.MatMul"(%0, %y) : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  return %1 : tensor<?x64xf32>
}

// -----

// One row would not repay packing, so the sum runs across the lanes.
// CHECK-LABEL: @matrix_times_vector
// CHECK: "kernel.contract"{{.*}} schedule = {method = "vectors"}
func.func @matrix_times_vector(%a: tensor<64x64xf32>, %x: tensor<64xf32>) -> tensor<64xf32> {
  %0 = "onnx.MatMul"(%a, %x) : (tensor<64x64xf32>, tensor<64xf32>) -> tensor<64xf32>
  return %0 : tensor<64xf32>
}

// -----

// CHECK-LABEL: @short_last_axis
// CHECK: "kernel.map"{{.*}} {inner = 0 : i64{{.*}} unrolled = 1 : i64
func.func @short_last_axis(%pixels: tensor<640x3xf32>, %mean: tensor<3xf32>) -> tensor<640x3xf32> {
  %0 = "onnx.Sub"(%pixels, %mean) : (tensor<640x3xf32>, tensor<3xf32>) -> tensor<640x3xf32>
  return %0 : tensor<640x3xf32>
}

// -----

// CHECK-LABEL: @constant_at_a_stride
// CHECK: "kernel.map"{{.*}} pack_constants = true
func.func @constant_at_a_stride(%x: tensor<32x48xf32>) -> tensor<32x48xf32> {
  %c = arith.constant dense<0.5> : tensor<48x32xf32>
  %y = "kernel.map"(%x, %c) <{extents = affine_map<() -> (32, 48)>}> ({
  ^bb0(%a: tensor<32x48xf32>, %b: tensor<48x32xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<32x48xf32>) -> f32
    %1 = "kernel.load"(%b) <{at = affine_map<(i, j) -> (j, i)>}> : (tensor<48x32xf32>) -> f32
    %2 = arith.addf %0, %1 : f32
    kernel.yield %2 : f32
  }) : (tensor<32x48xf32>, tensor<48x32xf32>) -> tensor<32x48xf32>
  return %y : tensor<32x48xf32>
}
