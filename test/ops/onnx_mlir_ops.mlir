// Ops that are not in ONNX, but that onnx-mlir's --EmitONNXIR prints.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python -c "import numpy; numpy.save('x', numpy.float32([[2, -2], [1, 7], [0.5, 0.5]]))"
// RUN: stickler run %s --input x.npy
// RUN: %python -c "import numpy; [print(numpy.load(f'output_{n}.npy').astype(float).round(4).tolist()) for n in range(3)]" \
// RUN:   | FileCheck %s

// The rows' root mean squares are 2, 5 and 0.5.
// CHECK{LITERAL}: [[11.0, 18.0], [10.2, 22.8], [11.0, 22.0]]
// CHECK-NEXT{LITERAL}: [[0.5], [0.2], [2.0]]
// CHECK-NEXT{LITERAL}: [3.0]
func.func @main_graph(%x: tensor<?x2xf32>) -> (tensor<?x2xf32>, tensor<?x1xf32>, tensor<1xi64>) {
  %scale = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %bias = onnx.Constant dense<[10.0, 20.0]> : tensor<2xf32>
  %y, %inverse = "onnx.RMSLayerNormalization"(%x, %scale, %bias) <{axis = -1 : si64, epsilon = 0.0 : f32}>
      : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<?x2xf32>, tensor<?x1xf32>)
  %rows = "onnx.Dim"(%y) <{axis = 0 : si64}> : (tensor<?x2xf32>) -> tensor<1xi64>
  return %y, %inverse, %rows : tensor<?x2xf32>, tensor<?x1xf32>, tensor<1xi64>
}
