// DEFINE: %{options} = features=+avx,+avx2,+fma
// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{%{options}})'
// DEFINE: %{emit} = %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)'
// RUN: %{schedule} | FileCheck %s --implicit-check-not='chain ='
// RUN: %{schedule} | %{emit} | FileCheck %s --check-prefix=EMIT --implicit-check-not=_chain\(

// Without the attribute the kernels run one by one, and scheduling again does not bring it back.
// RUN: %{schedule} | sed 's/chain = 0 : i64, //' \
// RUN:   | %mlir_opt -split-input-file --pass-pipeline='builtin.module(schedule-kernels,emit-kernels)' | not grep _chain

// Both right operands are packed first, by one kernel or two. Then a single launch does the rest.
// EMIT: llvm.func internal @kernel_{{[0-9]}}_chain(
// EMIT: @main_graph_body
// EMIT-COUNT-3: call @stickler_launch
// EMIT-NOT: call @stickler_launch
// EMIT: @run_main_graph

// CHECK-LABEL: @attention
// CHECK: "kernel.contract"{{.*}} <{chain = 0 : i64
// CHECK: "kernel.rows"{{.*}} <{chain = 0 : i64
// CHECK: "kernel.contract"{{.*}} <{chain = 0 : i64
func.func @attention(%q: tensor<4x64x32xf32>, %k: tensor<4x32x80xf32>, %v: tensor<4x80x32xf32>) -> tensor<4x64x32xf32> {
  %0 = "onnx.MatMul"(%q, %k) : (tensor<4x64x32xf32>, tensor<4x32x80xf32>) -> tensor<4x64x80xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<4x64x80xf32>) -> tensor<4x64x80xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<4x64x80xf32>, tensor<4x80x32xf32>) -> tensor<4x64x32xf32>
  return %2 : tensor<4x64x32xf32>
}

// -----

// CHECK-LABEL: @probabilities_are_returned
func.func @probabilities_are_returned(%q: tensor<4x64x32xf32>, %k: tensor<4x32x80xf32>, %v: tensor<4x80x32xf32>) -> (tensor<4x64x32xf32>, tensor<4x64x80xf32>) {
  %0 = "onnx.MatMul"(%q, %k) : (tensor<4x64x32xf32>, tensor<4x32x80xf32>) -> tensor<4x64x80xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<4x64x80xf32>) -> tensor<4x64x80xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<4x64x80xf32>, tensor<4x80x32xf32>) -> tensor<4x64x32xf32>
  return %2, %1 : tensor<4x64x32xf32>, tensor<4x64x80xf32>
}

// -----

// A block of rows does not hold a whole column.
// CHECK-LABEL: @softmax_down_the_columns
func.func @softmax_down_the_columns(%q: tensor<4x64x32xf32>, %k: tensor<4x32x80xf32>, %v: tensor<4x80x32xf32>) -> tensor<4x64x32xf32> {
  %0 = "onnx.MatMul"(%q, %k) : (tensor<4x64x32xf32>, tensor<4x32x80xf32>) -> tensor<4x64x80xf32>
  %1 = "onnx.Softmax"(%0) {axis = 1 : si64} : (tensor<4x64x80xf32>) -> tensor<4x64x80xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<4x64x80xf32>, tensor<4x80x32xf32>) -> tensor<4x64x32xf32>
  return %2 : tensor<4x64x32xf32>
}

// -----

// Each block would fetch the weights again.
// CHECK-LABEL: @layers_with_weights
func.func @layers_with_weights(%x: tensor<64x32xf32>) -> tensor<64x32xf32> {
  %up = onnx.Constant dense<RANDOM> : tensor<32x80xf32>
  %down = onnx.Constant dense<RANDOM> : tensor<80x32xf32>
  %0 = "onnx.MatMul"(%x, %up) : (tensor<64x32xf32>, tensor<32x80xf32>) -> tensor<64x80xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<64x80xf32>) -> tensor<64x80xf32>
  %2 = "onnx.MatMul"(%1, %down) : (tensor<64x80xf32>, tensor<80x32xf32>) -> tensor<64x32xf32>
  return %2 : tensor<64x32xf32>
}
