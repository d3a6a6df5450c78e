// DEFINE: %{options} = features=+avx,+avx2,+fma
// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{%{options}})'
// DEFINE: %{emit} = %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)'
// RUN: %{schedule} | FileCheck %s --implicit-check-not='winograd ='
// RUN: %{schedule} | %{emit} | FileCheck %s --check-prefix=EMIT
// REDEFINE: %{options} = unoptimized=true
// RUN: %{schedule} | not grep -e 'winograd =' -e '"tiles"'

// The padding, the input's transform, the products, their transform, and the copy to NCHW. The weights are
// stored transformed: 36 positions of 32 × 32.
// EMIT: @kernel_0_map
// EMIT: @kernel_1_map
// EMIT: @kernel_2_contract
// EMIT: tensor<36864xf32>
// EMIT: @kernel_3_map
// EMIT: @kernel_4_map
// EMIT-NOT: @kernel_5
// EMIT: @main_graph_body

// CHECK-LABEL: @fires
// CHECK: "kernel.contract"{{.*}} winograd = true
func.func @fires(%x: tensor<1x32x16x16xf32>) -> tensor<1x32x16x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x32x3x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<1x32x16x16xf32>, tensor<32x32x3x3xf32>, none) -> tensor<1x32x16x16xf32>
  return %0 : tensor<1x32x16x16xf32>
}

// -----

// CHECK-LABEL: @few_channels
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @few_channels(%x: tensor<1x16x16x16xf32>) -> tensor<1x32x16x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x16x3x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<1x16x16x16xf32>, tensor<32x16x3x3xf32>, none) -> tensor<1x32x16x16xf32>
  return %0 : tensor<1x32x16x16xf32>
}

// -----

// CHECK-LABEL: @few_patches
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @few_patches(%x: tensor<1x32x8x8xf32>) -> tensor<1x32x8x8xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x32x3x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<1x32x8x8xf32>, tensor<32x32x3x3xf32>, none) -> tensor<1x32x8x8xf32>
  return %0 : tensor<1x32x8x8xf32>
}

// -----

// CHECK-LABEL: @stride_2
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @stride_2(%x: tensor<1x32x32x32xf32>) -> tensor<1x32x16x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x32x3x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1], strides = [2, 2]} : (tensor<1x32x32x32xf32>, tensor<32x32x3x3xf32>, none) -> tensor<1x32x16x16xf32>
  return %0 : tensor<1x32x16x16xf32>
}

// -----

// CHECK-LABEL: @dilated
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @dilated(%x: tensor<1x32x18x18xf32>) -> tensor<1x32x16x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x32x3x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1], dilations = [2, 2]} : (tensor<1x32x18x18xf32>, tensor<32x32x3x3xf32>, none) -> tensor<1x32x16x16xf32>
  return %0 : tensor<1x32x16x16xf32>
}

// -----

// CHECK-LABEL: @window_of_5
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @window_of_5(%x: tensor<1x32x18x18xf32>) -> tensor<1x32x16x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x32x5x5xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<1x32x18x18xf32>, tensor<32x32x5x5xf32>, none) -> tensor<1x32x16x16xf32>
  return %0 : tensor<1x32x16x16xf32>
}

// -----

// CHECK-LABEL: @doubles
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @doubles(%x: tensor<1x32x16x16xf64>) -> tensor<1x32x16x16xf64> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x32x3x3xf64>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<1x32x16x16xf64>, tensor<32x32x3x3xf64>, none) -> tensor<1x32x16x16xf64>
  return %0 : tensor<1x32x16x16xf64>
}

// -----

// CHECK-LABEL: @weights_at_run_time
// CHECK: "kernel.contract"{{.*}} method = "tiles"
func.func @weights_at_run_time(%x: tensor<1x32x16x16xf32>, %w: tensor<32x32x3x3xf32>) -> tensor<1x32x16x16xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Conv"(%x, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<1x32x16x16xf32>, tensor<32x32x3x3xf32>, none) -> tensor<1x32x16x16xf32>
  return %0 : tensor<1x32x16x16xf32>
}
