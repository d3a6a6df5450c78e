// The format's second published example, with each dense layer spelt another way.
// RUN: %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{output=%t.json})' %s -o /dev/null
// RUN: %python %S/Inputs/same_json.py %t.json %S/Inputs/perceptron.json

func.func @main_graph(%data: tensor<1x1x28x28xf32>) -> tensor<1x10xf32> {
  %w1 = onnx.Constant dense_resource<__elided__> : tensor<128x784xf32>
  %b1 = onnx.Constant dense_resource<__elided__> : tensor<128xf32>
  %w2 = onnx.Constant dense<0.5> : tensor<128x64xf32>
  %b2 = onnx.Constant dense<0.5> : tensor<64xf32>
  %w3 = onnx.Constant dense<0.5> : tensor<64x10xf32>
  %b3 = onnx.Constant dense<0.0> : tensor<1x10xf32>
  %0 = "onnx.Flatten"(%data) : (tensor<1x1x28x28xf32>) -> tensor<1x784xf32>
  %1 = "onnx.Gemm"(%0, %w1, %b1) {transB = 1 : si64} : (tensor<1x784xf32>, tensor<128x784xf32>, tensor<128xf32>) -> tensor<1x128xf32>
  %2 = "onnx.Relu"(%1) : (tensor<1x128xf32>) -> tensor<1x128xf32>
  %3 = "onnx.MatMul"(%2, %w2) : (tensor<1x128xf32>, tensor<128x64xf32>) -> tensor<1x64xf32>
  %4 = "onnx.Add"(%b2, %3) : (tensor<64xf32>, tensor<1x64xf32>) -> tensor<1x64xf32>
  %5 = "onnx.Relu"(%4) : (tensor<1x64xf32>) -> tensor<1x64xf32>
  %6 = "onnx.Gemm"(%5, %w3, %b3) : (tensor<1x64xf32>, tensor<64x10xf32>, tensor<1x10xf32>) -> tensor<1x10xf32>
  %7 = "onnx.Softmax"(%6) {axis = 1 : si64} : (tensor<1x10xf32>) -> tensor<1x10xf32>
  return %7 : tensor<1x10xf32>
}
