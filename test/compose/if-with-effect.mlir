// A branch whose result is unused stays if it has an effect.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(canonicalize,simplify-onnx)' | FileCheck %s 
// LINK: own_functions.c
// INPUT: x = float32([1, 2, 3, 4])
// INPUT: condition = True
// RESULT: 10

// CHECK: "onnx.If"
// CHECK-NEXT: call @record
func.func private @record(tensor<4xf32>)
func.func private @take_recorded_sum() -> f32
func.func @main_graph(%x: tensor<4xf32>, %condition: tensor<i1>) -> f32 {
  %unused = "onnx.If"(%condition) ({
    func.call @record(%x) : (tensor<4xf32>) -> ()
    onnx.Yield %x : tensor<4xf32>
  }, {
    onnx.Yield %x : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  %sum = call @take_recorded_sum() : () -> f32
  return %sum : f32
}
