// A fill with a constant, and one with a value that only the caller knows.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// INPUT: value = float32(-3)
// RESULT: full(6, 7)
// RESULT: full(6, -3)

func.func @main_graph(%value: f32) -> (tensor<6xf32>, tensor<6xf32>) {
  %seven = arith.constant 7.0 : f32
  %empty = tensor.empty() : tensor<6xf32>
  %0 = linalg.fill ins(%seven : f32) outs(%empty : tensor<6xf32>) -> tensor<6xf32>
  %1 = linalg.fill ins(%value : f32) outs(%empty : tensor<6xf32>) -> tensor<6xf32>
  return %0, %1 : tensor<6xf32>, tensor<6xf32>
}
