// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{features=+avx,+avx2})'
// RUN: %{schedule} | FileCheck %s
// RUN: %{schedule} | %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)' \
// RUN:   | FileCheck %s --check-prefix=EMIT

// A single row reads its weights in four streams, and needs no kernel for more rows.
// CHECK-LABEL: @one_row
// CHECK: few_rows = {most = 1 : i64, streams = 4 : i64}
// EMIT-LABEL: @kernel_0_contract
// EMIT-NOT: prefetch
// EMIT: @main_graph_body
// EMIT-COUNT-1: call @stickler_launch
// EMIT-NOT: call @stickler_launch
// EMIT: @run_main_graph
func.func @one_row(%x: tensor<1x8xf32>) -> tensor<1x256xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<8x256xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x8xf32>, tensor<8x256xf32>) -> tensor<1x256xf32>
  return %0 : tensor<1x256xf32>
}

// -----

// The repeated and transposed keys are never stored. Three heads read each key together.
// CHECK-LABEL: @grouped_heads
// CHECK-NOT: "kernel.map"
// CHECK: "kernel.contract"
// CHECK-SAME: few_rows = {in_place = {interleaved = true, together = [1, 3]}, most = 4 : i64}
// CHECK: arith.divui
// CHECK-NOT: "kernel.map"
// CHECK: return
// EMIT: @run_main_graph
func.func @grouped_heads(%queries: tensor<1x6x?x16xf32>, %keys: tensor<1x2x1x500x16xf32>) -> tensor<*xf32> {
  %repeats = onnx.Constant dense<[1, 1, 3, 1, 1]> : tensor<5xi64>
  %shape = onnx.Constant dense<[1, 6, 500, 16]> : tensor<4xi64>
  %0 = "onnx.Expand"(%keys, %repeats) : (tensor<1x2x1x500x16xf32>, tensor<5xi64>) -> tensor<*xf32>
  %1 = "onnx.Reshape"(%0, %shape) : (tensor<*xf32>, tensor<4xi64>) -> tensor<*xf32>
  %2 = "onnx.Transpose"(%1) {perm = [0, 1, 3, 2]} : (tensor<*xf32>) -> tensor<*xf32>
  %3 = "onnx.MatMul"(%queries, %2) : (tensor<1x6x?x16xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// -----

// A cache that is both read and returned is made in the output, so two kernels do for three.
// CHECK-LABEL: @returned_cache
// CHECK-COUNT-3: "kernel.{{map|reduce}}"
// EMIT: @main_graph_body
// EMIT-COUNT-2: call @stickler_launch
// EMIT-NOT: call @stickler_launch
// EMIT: @run_main_graph
func.func @returned_cache(%past: tensor<2x?x16xf32>, %new: tensor<2x1x16xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0 = "onnx.Concat"(%past, %new) {axis = 1 : si64} : (tensor<2x?x16xf32>, tensor<2x1x16xf32>) -> tensor<*xf32>
  %1 = "onnx.ReduceMaxV13"(%0) {axes = [1]} : (tensor<*xf32>) -> tensor<*xf32>
  return %0, %1 : tensor<*xf32>, tensor<*xf32>
}
