// RUN: %mlir_opt %s --split-input-file \
// RUN:   --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa)' \
// RUN:   | FileCheck %s --implicit-check-not='"stickler.'
// RUN: %mlir_opt %s --split-input-file --pass-pipeline='builtin.module(device-placement)' \
// RUN:   | FileCheck %s --check-prefix=PLACED

// The weights are in sticks already, the Add is the product's bias, and nothing leaves sticks between ops.
// CHECK-LABEL: func.func @stays_in_sticks
// CHECK: %[[X:.*]] = "stickler.stick"
// CHECK: %[[W:.*]] = arith.constant {{.*}} : tensor<1x1x1x32x64xi16>
// CHECK: %[[B:.*]] = arith.constant {{.*}} : tensor<1x1x1x32x64xi16>
// CHECK: %[[Y:.*]] = "stickler.matmul_op"(%[[X]], %[[W]], %[[B]], {{.*}}nodes = "product, bias"
// CHECK: %[[Z:.*]] = "stickler.softmax"(%[[Y]], {{.*}}log = 1
// CHECK: "stickler.unstick"(%[[Z]],
func.func @stays_in_sticks(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<[5.0, 6.0]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "product"} : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Add"(%0, %b) {onnx_node_name = "bias"} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %3 = "onnx.Log"(%2) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// -----

// The first Tanh takes the layout that the Conv will need. Only the Relu on NNPA is fused.
// CHECK-LABEL: func.func @no_fusion_across_a_pin
// CHECK: "stickler.stick"
// CHECK: "stickler.tanh"({{.*}}dims = array<i64: 1, 5, 7, 2>
// CHECK: "stickler.stick"
// CHECK: "stickler.conv2d"({{.*}}relu = 1
// CHECK: "stickler.stick"
// CHECK: "stickler.conv2d"({{.*}}relu = 0
// CHECK: "stickler.unstick"
// CHECK: linalg.generic
func.func @no_fusion_across_a_pin(%x: tensor<1x2x5x7xf32>, %w: tensor<2x2x1x1xf32>) -> tensor<1x2x5x7xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Tanh"(%x) : (tensor<1x2x5x7xf32>) -> tensor<1x2x5x7xf32>
  %1 = "onnx.Conv"(%0, %w, %none) : (tensor<1x2x5x7xf32>, tensor<2x2x1x1xf32>, none) -> tensor<1x2x5x7xf32>
  %2 = "onnx.Relu"(%1) : (tensor<1x2x5x7xf32>) -> tensor<1x2x5x7xf32>
  %3 = "onnx.Conv"(%2, %w, %none) : (tensor<1x2x5x7xf32>, tensor<2x2x1x1xf32>, none) -> tensor<1x2x5x7xf32>
  %4 = "onnx.Relu"(%3) {device = "cpu"} : (tensor<1x2x5x7xf32>) -> tensor<1x2x5x7xf32>
  return %4 : tensor<1x2x5x7xf32>
}

// -----

// CHECK-LABEL: func.func @transposes_for_free
// CHECK-COUNT-2: "stickler.stick"
// CHECK: "stickler.matmul_transpose_op"({{.*}}may_exceed, {{.*}}transpose_a = 0 : i64, transpose_b = 1
// CHECK: "stickler.unstick"
func.func @transposes_for_free(%x: tensor<?x4xf32>) -> tensor<?x?xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<?x4xf32>) -> tensor<4x?xf32>
  %1 = "onnx.MatMul"(%x, %0) : (tensor<?x4xf32>, tensor<4x?xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// A Transpose stays with its product.
// CHECK-LABEL: func.func @pinned_product
// PLACED-LABEL: func.func @pinned_product
// PLACED-NOT: "nnpa"
func.func @pinned_product(%x: tensor<3x4xf32>) -> tensor<3x3xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "onnx.MatMul"(%x, %0) {device = "cpu"} : (tensor<3x4xf32>, tensor<4x3xf32>) -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}
