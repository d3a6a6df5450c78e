// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// The window spans 7 of the 11 elements, and so fits 3 times.
// CHECK-LABEL: @stride_and_dilation(
// CHECK-SAME: -> tensor<2x4x3xf32>
// CHECK: -> (d0, d3, d2 * 2 + d4 * 3)>, affine_map<(d0, d1, d2, d3, d4) -> (d1, d3, d4)>,
// CHECK-SAME: "reduction", "reduction"]} ins(%arg0, %arg1 :
func.func @stride_and_dilation(%x: tensor<2x3x11xf32>, %w: tensor<4x3x3xf32>) -> tensor<*xf32> {
  %0 = "onnx.Conv"(%x, %w) <{dilations = [3], strides = [2]}> : (tensor<2x3x11xf32>, tensor<4x3x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The padding is -inf, so that it never wins.
// CHECK-LABEL: @padded_max_pool(
// CHECK-SAME: -> tensor<2x3x6xf32>
// CHECK: %[[PADDED:.*]] = linalg.generic {{.*}} outs(%{{.*}} : tensor<2x3x8xf32>)
// CHECK: %[[LOWEST:.*]] = arith.constant 0xFF800000
// CHECK-NEXT: arith.select {{.*}}, %[[LOWEST]]
// CHECK: -> (d0, d1, d2 + d3)>{{.*}} ins(%[[PADDED]],
// CHECK: arith.maximumf
func.func @padded_max_pool(%x: tensor<2x3x6xf32>) -> tensor<*xf32> {
  %0 = "onnx.MaxPoolSingleOut"(%x) <{kernel_shape = [3], pads = [1, 1]}> : (tensor<2x3x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// A window of 1,001 takes only as many steps as the input has elements, and nothing is padded.
// CHECK-LABEL: @window_past_the_input(
// CHECK-NOT: linalg.generic
// CHECK: linalg.generic {{.*}} "reduction"]} ins(%{{.*}} : tensor<6xf32>) outs(%{{.*}} : tensor<2x3x6xf32>)
// CHECK: tensor.extract %arg0
func.func @window_past_the_input(%x: tensor<2x3x6xf32>) -> tensor<*xf32> {
  %0 = "onnx.MaxPoolSingleOut"(%x) <{kernel_shape = [1001], pads = [500, 500]}>
      : (tensor<2x3x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Blocks of 16 at a stride of 8 overlap only in pairs.
// CHECK-LABEL: @blocks_far_apart(
// CHECK: "reduction"]} ins(%{{.*}} : tensor<2xf32>) outs(%{{.*}} : tensor<1x1x48xf32>)
func.func @blocks_far_apart(%x: tensor<1x16x5xf32>) -> tensor<*xf32> {
  %image = onnx.Constant dense<48> : tensor<1xi64>
  %block = onnx.Constant dense<16> : tensor<1xi64>
  %0 = "onnx.Col2Im"(%x, %image, %block) <{strides = [8]}>
      : (tensor<1x16x5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
