// RUN: %mlir_opt %s -o /dev/null --pass-pipeline='builtin.module(emit-nvdla-json)' | FileCheck %s

// The IR is unchanged. [nvdla.md](nvdla.md) describes the format.
func.func @main_graph(%x: tensor<1x8x4x4xf32>) -> tensor<1x8x2x2xf32> {
  %0 = "onnx.MaxPoolSingleOut"(%x) {kernel_shape = [2, 2], strides = [2, 2], onnx_node_name = "pool"}
      : (tensor<1x8x4x4xf32>) -> tensor<1x8x2x2xf32>
  return %0 : tensor<1x8x2x2xf32>
}

// CHECK: {
// CHECK-NEXT:   "input": {
// CHECK:   "max_pool2d_0": {
// CHECK:     "pool_size": [
// CHECK-NEXT:       [
// CHECK-NEXT:         "2",
// CHECK-NEXT:         "2"
// CHECK-NEXT:       ]
// CHECK-NEXT:     ],
// CHECK: }
