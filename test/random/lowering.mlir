// Equal random nodes are not merged, hoisted or folded, either before lowering or after it.

// RUN: %mlir_opt %s --pass-pipeline='builtin.module(simplify-onnx,cse,canonicalize,loop-invariant-code-motion,convert-onnx-to-linalg,cse,canonicalize,loop-invariant-code-motion)' \
// RUN:   | FileCheck %s --implicit-check-not=call

// CHECK: call @stickler_random_key
// CHECK: call @stickler_random_key
// CHECK: scf.for
// CHECK: call @stickler_random_key
// CHECK: scf.yield
// CHECK: func.func private @stickler_random_key(i64, i64, i64) -> i64
func.func @main_graph(%steps: index) -> tensor<8xf32> {
  %zeros = onnx.Constant dense<0.0> : tensor<8xf32>
  %a = "onnx.RandomNormalLike"(%zeros) : (tensor<8xf32>) -> tensor<8xf32>
  %b = "onnx.RandomNormalLike"(%zeros) : (tensor<8xf32>) -> tensor<8xf32>
  %start = "onnx.Sub"(%a, %b) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %walk = scf.for %n = %c0 to %steps step %c1 iter_args(%sum = %start) -> tensor<8xf32> {
    %step = "onnx.RandomUniform"() {shape = [8], seed = 1.0 : f32} : () -> tensor<8xf32>
    %next = "onnx.Add"(%sum, %step) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %walk : tensor<8xf32>
}
