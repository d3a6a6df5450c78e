!t = tensor<8xf32>
func.func @main_graph(%x: !t) -> !t {
  %c = onnx.Constant dense<0.5> : !t
  %0 = "onnx.Mul"(%x, %c) {onnx_node_name = "half"} : (!t, !t) -> !t
  %1 = "onnx.Mul"(%0, %0) {onnx_node_name = "square"} : (!t, !t) -> !t
  return %1 : !t
}
