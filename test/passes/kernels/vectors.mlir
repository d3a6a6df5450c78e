// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{features=+avx,+avx2})'
// RUN: %{schedule} | FileCheck %s
// RUN: %{schedule} | %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)' \
// RUN:   | FileCheck %s --check-prefix=EMIT

// Threads share the pieces of a whole tensor, and a second kernel combines them.
// CHECK-LABEL: @whole_sum
// CHECK: partial_terms = 32768
// EMIT: @main_graph_body
// EMIT-COUNT-2: call @stickler_launch
// EMIT: @run_main_graph
func.func @whole_sum(%x: tensor<1000x1000xf32>) -> tensor<*xf32> {
  %0 = "onnx.ReduceSumV11"(%x) : (tensor<1000x1000xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// A vector that lies in one part is loaded plainly. Only one that straddles both needs masks.
// CHECK-LABEL: @concat
// EMIT: @kernel_0_map
// EMIT-COUNT-2: llvm.load {{.*}} -> vector<8xf32>
// EMIT-COUNT-2: masked.load
// EMIT: @run_main_graph
func.func @concat(%a: tensor<4x30xf32>, %b: tensor<4x34xf32>) -> tensor<*xf32> {
  %0 = "onnx.Concat"(%a, %b) {axis = 1 : si64} : (tensor<4x30xf32>, tensor<4x34xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// Doubled pixels are loaded once and shuffled.
// CHECK-LABEL: @enlarged
// EMIT: @kernel_0_map
// EMIT-NOT: gather
// EMIT: vector.shuffle {{.*}} [0, 0, 1, 1, 2, 2, 3, 3] : vector<4xf32>
// EMIT: @run_main_graph
func.func @enlarged(%x: tensor<1x2x3x16xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %scales = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %0 = "onnx.Resize"(%x, %none, %scales) : (tensor<1x2x3x16xf32>, none, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// With few filters, the lanes run along the signal, and the filters share each load of it.
// CHECK-LABEL: @signal
// CHECK: "kernel.contract"
// CHECK-SAME: inner = 2
// CHECK-SAME: together = [1, 3]
func.func @signal(%x: tensor<1x2x?xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %w = onnx.Constant dense<RANDOM> : tensor<3x2x11xf32>
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [5, 5]} : (tensor<1x2x?xf32>, tensor<3x2x11xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
