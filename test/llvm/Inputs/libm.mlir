// Calls functions of libm that have had a new version since glibc 2.28, and has a node for NNPA.
func.func @main_graph(%x: tensor<?xf64>, %y: tensor<?x64xf32>) -> (tensor<?xf64>, tensor<?x64xf32>) {
  %0 = "onnx.Exp"(%x) : (tensor<?xf64>) -> tensor<?xf64>
  %1 = "onnx.Log"(%x) : (tensor<?xf64>) -> tensor<?xf64>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf64>, tensor<?xf64>) -> tensor<?xf64>
  %3 = "onnx.Mod"(%2, %x) {fmod = 1 : si64} : (tensor<?xf64>, tensor<?xf64>) -> tensor<?xf64>
  %w = onnx.Constant dense<0.5> : tensor<64x64xf32>
  %4 = "onnx.MatMul"(%y, %w) : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  return %3, %4 : tensor<?xf64>, tensor<?x64xf32>
}
