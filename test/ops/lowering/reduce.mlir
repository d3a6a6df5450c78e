// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --mlir-print-local-scope \
// RUN:   | FileCheck %s

// CHECK-LABEL: @mean(
// CHECK-SAME: -> tensor<2xf32>
// CHECK: "reduction"]} ins(%arg0 : tensor<2x5xf32>) outs(%{{.*}} : tensor<2x1xf32>)
// CHECK: arith.addf
// CHECK: %[[COUNT:.*]] = arith.constant 5.000000e+00
// CHECK-NEXT: arith.divf %{{.*}}, %[[COUNT]]
func.func @mean(%x: tensor<2x5xf32>) -> tensor<*xf32> {
  %axes = onnx.Constant dense<-1> : tensor<1xi64>
  %0 = "onnx.ReduceMean"(%x, %axes) <{keepdims = 0 : si64}> : (tensor<2x5xf32>, tensor<1xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// One reduction finds the maximum, and a second the least position that has it.
// CHECK-LABEL: @arg_max(
// CHECK-SAME: -> tensor<1xi64>
// CHECK: %[[MAX:.*]] = linalg.generic
// CHECK: arith.maximumf
// CHECK: ins(%arg0, %[[MAX]] :
// CHECK: arith.cmpf oeq
// CHECK: linalg.index
// CHECK: arith.minsi
func.func @arg_max(%x: tensor<5xf32>) -> tensor<*xi64> {
  %0 = "onnx.ArgMax"(%x) : (tensor<5xf32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}
