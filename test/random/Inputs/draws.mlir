func.func @main_graph() -> (tensor<3x7xf32>, tensor<3x7xf32>) {
  %seeded = "onnx.RandomUniform"() {shape = [3, 7], seed = 1.0 : f32} : () -> tensor<3x7xf32>
  %unseeded = "onnx.RandomUniform"() {shape = [3, 7]} : () -> tensor<3x7xf32>
  return %seeded, %unseeded : tensor<3x7xf32>, tensor<3x7xf32>
}
