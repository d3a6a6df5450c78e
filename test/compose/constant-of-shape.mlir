// canonicalize moves the constant out of the nest, which then captures it.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// INPUT: x = ramp(9)
// RESULT: full(9, 7)

func.func @main_graph(%x: tensor<?xf32>) -> tensor<?xf32> {
  %shape = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %0 = "onnx.ConstantOfShape"(%shape) {value = dense<7.0> : tensor<1xf32>} : (tensor<1xi64>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
