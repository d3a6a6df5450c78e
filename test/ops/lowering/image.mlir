// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// Repeating each pixel divides the index, and needs no table of positions.
// CHECK-LABEL: @whole_factor(
// CHECK-SAME: -> tensor<1x2x3x8xf32>
// CHECK: arith.divui
// CHECK: tensor.extract %arg0
// CHECK-NOT: tensor.extract
// CHECK: return
func.func @whole_factor(%x: tensor<1x2x3x4xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %scales = onnx.Constant dense<[1.0, 1.0, 1.0, 2.0]> : tensor<4xf32>
  %0 = "onnx.Resize"(%x, %none, %scales) : (tensor<1x2x3x4xf32>, none, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The samples lie at -0.25, 0.25, 0.75 and 1.25. Their neighbours and weights are worked out at compile time.
// CHECK-LABEL: @linear(
// CHECK-SAME: -> tensor<4xf32>
// CHECK{LITERAL}: dense<[[0, 0], [0, 1], [0, 1], [1, 1]]>
// CHECK{LITERAL}: dense<[[2.500000e-01, 7.500000e-01], [7.500000e-01, 2.500000e-01], [2.500000e-01,
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: tensor.extract %arg0
func.func @linear(%x: tensor<2xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %scales = onnx.Constant dense<2.0> : tensor<1xf32>
  %0 = "onnx.Resize"(%x, %none, %scales) <{mode = "linear"}> : (tensor<2xf32>, none, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Each of the 5 regions reads its own sizes, and then pools a crop of that size: down its rows, then along them.
// CHECK-LABEL: @regions_of_their_own_size(
// CHECK: scf.for {{.*}} -> (tensor<5x2x2x8xf32>)
// CHECK: tensor.extract {{.*}} : tensor<3xi64>
// CHECK: outs(%{{.*}} : tensor<?x?x8xf32>)
// CHECK: "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x?xf32>)
// CHECK: "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x2x8xf32>)
func.func @regions_of_their_own_size(%x: tensor<1x8x50x50xf32>, %rois: tensor<5x4xf32>, %images: tensor<5xi64>)
    -> tensor<*xf32> {
  %0 = "onnx.RoiAlign"(%x, %rois, %images) <{output_height = 2 : si64, output_width = 2 : si64}>
      : (tensor<1x8x50x50xf32>, tensor<5x4xf32>, tensor<5xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The axis that shrinks goes first.
// CHECK-LABEL: @column_to_row(
// CHECK-NOT: tensor<50x50xf32>
// CHECK: return
func.func @column_to_row(%x: tensor<50x2xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %sizes = onnx.Constant dense<[2, 50]> : tensor<2xi64>
  %0 = "onnx.Resize"(%x, %none, %none, %sizes) : (tensor<50x2xf32>, none, none, tensor<2xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
