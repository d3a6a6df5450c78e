// Named ops of linalg, and the ops of the tensor dialect that move elements.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// INPUT: x = ramp(4, 6)
// INPUT: k = ramp(2, 3)
// RESULT: x.T
// RESULT: (lib.stride_tricks.sliding_window_view(x, (2, 3)) * k).sum((2, 3))
// RESULT: x.prod(0)
// RESULT: concatenate([x, pad(k, ((0, 1), (2, 1)), constant_values=2)])
// RESULT: block([[x[:1]], [x[1:3, :2], k, x[1:3, 5:]], [x[3:]]])
// RESULT: exp(x)[1, ::2]

func.func @main_graph(%x: tensor<4x6xf32>, %k: tensor<2x3xf32>)
    -> (tensor<6x4xf32>, tensor<3x4xf32>, tensor<6xf32>, tensor<7x6xf32>, tensor<4x6xf32>, tensor<3xf32>) {
  %empty = tensor.empty() : tensor<6x4xf32>
  %0 = linalg.transpose ins(%x : tensor<4x6xf32>) outs(%empty : tensor<6x4xf32>) permutation = [1, 0]
  %zeros = arith.constant dense<0.0> : tensor<3x4xf32>
  %1 = linalg.conv_2d ins(%x, %k : tensor<4x6xf32>, tensor<2x3xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %ones = arith.constant dense<1.0> : tensor<6xf32>
  %2 = linalg.reduce { arith.mulf } ins(%x : tensor<4x6xf32>) outs(%ones : tensor<6xf32>) dimensions = [0]
  %two = arith.constant 2.0 : f32
  %padded = tensor.pad %k low[0, 2] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %two : f32
  } : tensor<2x3xf32> to tensor<3x6xf32>
  %3 = tensor.concat dim(0) %x, %padded : (tensor<4x6xf32>, tensor<3x6xf32>) -> tensor<7x6xf32>
  %4 = tensor.insert_slice %k into %x[1, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x6xf32>
  %powers = linalg.exp ins(%x : tensor<4x6xf32>) outs(%x : tensor<4x6xf32>) -> tensor<4x6xf32>
  %5 = tensor.extract_slice %powers[1, 0] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>
  return %0, %1, %2, %3, %4, %5
      : tensor<6x4xf32>, tensor<3x4xf32>, tensor<6xf32>, tensor<7x6xf32>, tensor<4x6xf32>, tensor<3xf32>
}
