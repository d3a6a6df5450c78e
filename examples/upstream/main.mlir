// Calls @main_graph of examples/perceptron.mlir, and prints the result.
func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %rows = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [0.0, 4.0, 0.0, 2.0]]> : tensor<2x4xf32>
  %x = tensor.cast %rows : tensor<2x4xf32> to tensor<?x4xf32>
  %y = func.call @main_graph(%x) : (tensor<?x4xf32>) -> tensor<?x2xf32>
  %any = tensor.cast %y : tensor<?x2xf32> to tensor<*xf32>
  func.call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
