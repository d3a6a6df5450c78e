// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// 8 real samples give 5 complex bins. The sums are in f64, over a constant table of the 8 roots of unity.
// CHECK-LABEL: @one_sided_transform(
// CHECK-SAME: -> tensor<3x5x2xf32>
// CHECK: %[[ROOTS:.*]] = arith.constant dense<{{.*}}> : tensor<8x2x2xf64>
// CHECK: "reduction"]}
// CHECK: arith.extf {{.*}} : f32 to f64
// CHECK: tensor.extract %[[ROOTS]]
// CHECK: arith.truncf {{.*}} : f64 to f32
func.func @one_sided_transform(%x: tensor<3x8x1xf32>) -> tensor<*xf32> {
  %0 = "onnx.DFT"(%x) <{onesided = 1 : si64}> : (tensor<3x8x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// 0.5 - 0.5 cos(2πn / 4), folded.
// CHECK-LABEL: @constant_window(
// CHECK-SAME: -> tensor<4xf32>
// CHECK-NEXT: arith.constant dense<[0.000000e+00, 5.000000e-01, 1.000000e+00, 5.000000e-01]>
// CHECK-NEXT: return
func.func @constant_window() -> tensor<*xf32> {
  %size = onnx.Constant dense<4> : tensor<i64>
  %0 = "onnx.HannWindow"(%size) : (tensor<i64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// A length of 60 takes stages of radix 4, 3 and 5.
// CHECK-LABEL: @fast_transform(
// CHECK: "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x4x1x15xf64>)
// CHECK: "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x3x4x5xf64>)
// CHECK: "reduction"]} {{.*}} outs(%{{.*}} : tensor<2x5x12x1xf64>)
// CHECK-NOT: "reduction"
func.func @fast_transform(%x: tensor<1x60x2xf32>) -> tensor<*xf32> {
  %0 = "onnx.DFT"(%x) : (tensor<1x60x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
