// The format's second published example, with the weights as arguments, as its Relay text has them.
// RUN: %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{output=%t.json})' %s -o /dev/null
// RUN: %python %S/Inputs/same_json.py %t.json %S/Inputs/perceptron.json

// NVDLA's compiler needs the values.
// RUN: stickler explain %s --emit-nvdla-json=compilable | FileCheck %s
// CHECK: onnx.Gemm {{.*}} left out: C is not a constant
// CHECK: onnx.MatMul {{.*}} left out: the weight is not a constant

func.func @main(%data: tensor<1x1x28x28xf32>, %w1: tensor<128x784xf32>, %b1: tensor<128xf32>,
                %w2: tensor<64x128xf32>, %b2: tensor<64xf32>,
                %w3: tensor<64x10xf32>, %b3: tensor<10xf32>) -> tensor<1x10xf32> {
  %0 = "onnx.Flatten"(%data) : (tensor<1x1x28x28xf32>) -> tensor<1x784xf32>
  %1 = "onnx.Gemm"(%0, %w1, %b1) {transB = 1 : si64} : (tensor<1x784xf32>, tensor<128x784xf32>, tensor<128xf32>) -> tensor<1x128xf32>
  %2 = "onnx.Relu"(%1) : (tensor<1x128xf32>) -> tensor<1x128xf32>
  %turned = "onnx.Transpose"(%w2) : (tensor<64x128xf32>) -> tensor<128x64xf32>
  %3 = "onnx.MatMul"(%2, %turned) : (tensor<1x128xf32>, tensor<128x64xf32>) -> tensor<1x64xf32>
  %4 = "onnx.Add"(%b2, %3) : (tensor<64xf32>, tensor<1x64xf32>) -> tensor<1x64xf32>
  %5 = "onnx.Relu"(%4) : (tensor<1x64xf32>) -> tensor<1x64xf32>
  %6 = "onnx.MatMul"(%5, %w3) : (tensor<1x64xf32>, tensor<64x10xf32>) -> tensor<1x10xf32>
  %7 = "onnx.Add"(%6, %b3) : (tensor<1x10xf32>, tensor<10xf32>) -> tensor<1x10xf32>
  %8 = "onnx.Softmax"(%7) : (tensor<1x10xf32>) -> tensor<1x10xf32>
  return %8 : tensor<1x10xf32>
}
