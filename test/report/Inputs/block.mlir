!x = tensor<8x16xf32>
!w = tensor<16x16xf32>
func.func @main_graph(%x: !x) -> !x {
  %half = onnx.Constant dense<0.25> : !w
  %w = "onnx.Add"(%half, %half) {onnx_node_name = "weights"} : (!w, !w) -> !w
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "fc1"} : (!x, !w) -> !x
  %1 = "onnx.Sin"(%0) {onnx_node_name = "wave"} : (!x) -> !x
  %2 = "onnx.MatMul"(%1, %w) {onnx_node_name = "fc2"} : (!x, !w) -> !x
  %3 = "onnx.Add"(%2, %0) {onnx_node_name = "skip"} : (!x, !x) -> !x
  %4 = "onnx.Sqrt"(%3) {onnx_node_name = "root"} : (!x) -> !x
  return %4 : !x
}
