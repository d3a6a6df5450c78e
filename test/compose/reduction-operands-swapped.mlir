// The total may be either operand. Where the order matters, the steps run one by one.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// INPUT: x = ramp(3, 20)
// RESULT: x.sum(1)
// RESULT: -x.sum(1)
// RESULT: x[:, 1::2].sum(1) - x[:, ::2].sum(1)

#matrix = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @main_graph(%x: tensor<3x20xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %sum = linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x20xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%term: f32, %total: f32):
    %next = arith.addf %term, %total : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  %negated = linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x20xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%term: f32, %total: f32):
    %next = arith.subf %total, %term : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  %alternating = linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x20xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%term: f32, %total: f32):
    %next = arith.subf %term, %total : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  return %sum, %negated, %alternating : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}
