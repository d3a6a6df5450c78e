// A reduction starts from its initial value, which stays as it was for its other users.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// INPUT: x = ramp(3, 20)
// INPUT: start = ramp(3) + 1.5
// RESULT: x.sum(1) + 100
// RESULT: full(3, 100)
// RESULT: maximum(x.max(1), start)

#matrix = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @main_graph(%x: tensor<3x20xf32>, %start: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %hundred = arith.constant 100.0 : f32
  %empty = tensor.empty() : tensor<3xf32>
  %filled = linalg.fill ins(%hundred : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %sum = linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x20xf32>) outs(%filled : tensor<3xf32>) {
  ^bb0(%term: f32, %total: f32):
    %next = arith.addf %total, %term : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  %greatest = linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x20xf32>) outs(%start : tensor<3xf32>) {
  ^bb0(%term: f32, %total: f32):
    %next = arith.maximumf %total, %term : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  return %sum, %filled, %greatest : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}
