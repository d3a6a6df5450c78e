// y = relu(x · W + b) · V, for any number of rows of x.
func.func @main_graph(%x: tensor<?x4xf32> {onnx.name = "x"}) -> (tensor<?x2xf32> {onnx.name = "y"}) {
  %w = onnx.Constant dense<[[1.0, 0.0, -1.0], [0.0, 1.0, 0.5], [2.0, -1.0, 0.0], [0.5, 0.5, 1.0]]> : tensor<4x3xf32>
  %b = onnx.Constant dense<[1.0, -2.0, 0.0]> : tensor<3xf32>
  %v = onnx.Constant dense<[[1.0, -1.0], [2.0, 0.5], [0.5, 1.0]]> : tensor<3x2xf32>
  %0 = "onnx.Gemm"(%x, %w, %b) {onnx_node_name = "hidden"}
      : (tensor<?x4xf32>, tensor<4x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Relu"(%0) {onnx_node_name = "activation"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.MatMul"(%1, %v) {onnx_node_name = "output"} : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}
