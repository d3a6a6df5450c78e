module attributes {onnx.opsets = {ai.onnx = 20 : i64}} {
  func.func @main_graph(%arg0: tensor<?x2x4x4xf32> {onnx.dim_params = "0:batch", onnx.name = "image"}, %arg1: tensor<?x5xf32> {onnx.dim_params = "0:priors", onnx.name = "prior"}) -> (tensor<?x3xf32> {onnx.name = "scores"}) {
    %0 = call @main_graph_nnpa_0(%arg0) : (tensor<?x2x4x4xf32>) -> tensor<?x3x2x2xf32>
    %1 = call @main_graph_cpu_1(%0) : (tensor<?x3x2x2xf32>) -> tensor<?x12xf32>
    %2 = call @main_graph_nnpa_2(%1) : (tensor<?x12xf32>) -> tensor<?x5xf32>
    %3 = call @main_graph_cpu_3(%2, %arg1) : (tensor<?x5xf32>, tensor<?x5xf32>) -> tensor<?x5xf32>
    %4 = call @main_graph_nnpa_4(%3) : (tensor<?x5xf32>) -> tensor<?x3xf32>
    %5 = call @main_graph_cpu_5(%4) : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return %5 : tensor<?x3xf32>
  }
  func.func private @main_graph_nnpa_0(%arg0: tensor<?x2x4x4xf32>) -> tensor<?x3x2x2xf32> attributes {device = "nnpa"} {
    %0 = onnx.Constant dense<[[[[3.750000e-01, 1.250000e-01, 0.000000e+00], [-2.500000e-01, -1.875000e-01, -5.000000e-01], [-4.375000e-01, -5.000000e-01, -3.750000e-01]], [[3.125000e-01, 1.875000e-01, 4.375000e-01], [0.000000e+00, 1.250000e-01, 5.000000e-01], [2.500000e-01, 1.250000e-01, 6.250000e-02]]], [[[6.250000e-02, 4.375000e-01, -2.500000e-01], [3.125000e-01, 1.875000e-01, -5.000000e-01], [-1.250000e-01, 3.750000e-01, 6.250000e-02]], [[-5.000000e-01, 3.125000e-01, 2.500000e-01], [3.750000e-01, -3.750000e-01, -4.375000e-01], [3.750000e-01, -5.000000e-01, 6.250000e-02]]], [[[-4.375000e-01, -1.875000e-01, 0.000000e+00], [-6.250000e-02, -1.250000e-01, -5.000000e-01], [-5.000000e-01, -3.750000e-01, -5.000000e-01]], [[1.875000e-01, 0.000000e+00, 1.875000e-01], [-2.500000e-01, 1.250000e-01, 2.500000e-01], [-1.250000e-01, -6.250000e-02, 5.000000e-01]]]]> : tensor<3x2x3x3xf32>
    %1 = onnx.Constant dense<[3.125000e-01, 5.000000e-01, -1.250000e-01]> : tensor<3xf32>
    %2 = "onnx.Conv"(%arg0, %0, %1) <{pads = [1, 1, 1, 1]}> {device = "nnpa", onnx_node_name = "stem/conv"} : (tensor<?x2x4x4xf32>, tensor<3x2x3x3xf32>, tensor<3xf32>) -> tensor<?x3x4x4xf32>
    %3 = "onnx.Relu"(%2) {device = "nnpa", onnx_node_name = "Relu_0"} : (tensor<?x3x4x4xf32>) -> tensor<?x3x4x4xf32>
    %4 = "onnx.MaxPoolSingleOut"(%3) <{kernel_shape = [2, 2], strides = [2, 2]}> {device = "nnpa", onnx_node_name = "stem/pool"} : (tensor<?x3x4x4xf32>) -> tensor<?x3x2x2xf32>
    return %4 : tensor<?x3x2x2xf32>
  }
  func.func private @main_graph_cpu_1(%arg0: tensor<?x3x2x2xf32>) -> tensor<?x12xf32> attributes {device = "cpu"} {
    %0 = "onnx.Flatten"(%arg0) {onnx_node_name = "flatten"} : (tensor<?x3x2x2xf32>) -> tensor<?x12xf32>
    return %0 : tensor<?x12xf32>
  }
  func.func private @main_graph_nnpa_2(%arg0: tensor<?x12xf32>) -> tensor<?x5xf32> attributes {device = "nnpa"} {
    %0 = onnx.Constant dense<[[1.875000e-01, 5.000000e-01, 1.875000e-01, 3.750000e-01, 1.875000e-01], [1.875000e-01, -1.250000e-01, 3.750000e-01, -3.750000e-01, 6.250000e-02], [2.500000e-01, 3.750000e-01, 0.000000e+00, -1.250000e-01, -1.875000e-01], [-6.250000e-02, 0.000000e+00, 2.500000e-01, 4.375000e-01, -4.375000e-01], [4.375000e-01, 6.250000e-02, -1.250000e-01, 1.875000e-01, 6.250000e-02], [-2.500000e-01, -1.875000e-01, 2.500000e-01, 1.250000e-01, 0.000000e+00], [-1.875000e-01, 2.500000e-01, -1.250000e-01, -1.875000e-01, 4.375000e-01], [-2.500000e-01, -3.125000e-01, 2.500000e-01, 1.250000e-01, -5.000000e-01], [-4.375000e-01, -1.250000e-01, 3.750000e-01, -1.250000e-01, 3.125000e-01], [-1.875000e-01, -2.500000e-01, 3.125000e-01, 3.750000e-01, -4.375000e-01], [-5.000000e-01, 1.875000e-01, -1.875000e-01, 6.250000e-02, -3.750000e-01], [3.750000e-01, -6.250000e-02, 4.375000e-01, 3.125000e-01, 1.875000e-01]]> : tensor<12x5xf32>
    %1 = onnx.Constant dense<[-3.125000e-01, 3.125000e-01, -5.000000e-01, 6.250000e-02, -1.250000e-01]> : tensor<5xf32>
    %2 = "onnx.Gemm"(%arg0, %0, %1) {device = "nnpa", onnx_node_name = "hidden"} : (tensor<?x12xf32>, tensor<12x5xf32>, tensor<5xf32>) -> tensor<?x5xf32>
    return %2 : tensor<?x5xf32>
  }
  func.func private @main_graph_cpu_3(%arg0: tensor<?x5xf32>, %arg1: tensor<?x5xf32>) -> tensor<?x5xf32> attributes {device = "cpu"} {
    %0 = "onnx.Add"(%arg0, %arg1) {device = "cpu", onnx_node_name = "head/add"} : (tensor<?x5xf32>, tensor<?x5xf32>) -> tensor<?x5xf32>
    return %0 : tensor<?x5xf32>
  }
  func.func private @main_graph_nnpa_4(%arg0: tensor<?x5xf32>) -> tensor<?x3xf32> attributes {device = "nnpa"} {
    %0 = onnx.Constant dense<[[5.000000e-01, -3.125000e-01, 5.000000e-01], [-4.375000e-01, 1.250000e-01, 6.250000e-02], [4.375000e-01, -1.875000e-01, 4.375000e-01], [1.875000e-01, 4.375000e-01, -3.125000e-01], [2.500000e-01, 5.000000e-01, -5.000000e-01]]> : tensor<5x3xf32>
    %1 = "onnx.MatMul"(%arg0, %0) {device = "nnpa", onnx_node_name = "project", quantize = true} : (tensor<?x5xf32>, tensor<5x3xf32>) -> tensor<?x3xf32>
    return %1 : tensor<?x3xf32>
  }
  func.func private @main_graph_cpu_5(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {device = "cpu"} {
    %0 = "onnx.Softmax"(%arg0) {device = "cpu", onnx_node_name = "head/softmax"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return %0 : tensor<?x3xf32>
  }
  "onnx.EntryPoint"() <{func = @main_graph}> : () -> ()
}

