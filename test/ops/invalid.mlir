// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' --split-input-file --verify-diagnostics

func.func @broadcast(%x: tensor<2x3xf32>, %y: tensor<4xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{onnx.Add 'sum': shapes [2, 3] and [4] do not broadcast}}
  %0 = "onnx.Add"(%x, %y) {onnx_node_name = "sum"} : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @constant_index(%x: tensor<3xf32>) -> tensor<*xf32> {
  %index = onnx.Constant dense<[0, 3]> : tensor<2xi64>
  // expected-error @+1 {{an index is out of range for an axis of size 3}}
  %0 = "onnx.Gather"(%x, %index) : (tensor<3xf32>, tensor<2xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @reshape(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %shape = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  // expected-error @+1 {{cannot reshape [2, 3] to [4, 2]}}
  %0 = "onnx.Reshape"(%x, %shape) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @unknown_rank(%x: tensor<6xf32>, %shape: tensor<?xi64>) -> tensor<*xf32> {
  // expected-error @+1 {{the shape has shape [?], expected a short one that is fixed}}
  %0 = "onnx.Reshape"(%x, %shape) : (tensor<6xf32>, tensor<?xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @equation(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{equation "ij->k": the result has a letter that no input has}}
  %0 = "onnx.Einsum"(%x) {equation = "ij->k"} : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @gates(%x: tensor<5x1x3xf32>, %w: tensor<1x6x3xf32>, %r: tensor<1x8x2xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{W has shape [1, 6, 3], expected [1, 8, 3]}}
  %0 = "onnx.LSTM"(%x, %w, %r) : (tensor<5x1x3xf32>, tensor<1x6x3xf32>, tensor<1x8x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @mode(%x: tensor<4xf32>, %pads: tensor<2xi64>) -> tensor<*xf32> {
  // expected-error @+1 {{attribute 'mode' is "mirror", expected one of constant, edge, reflect, wrap}}
  %0 = "onnx.Pad"(%x, %pads) {mode = "mirror"} : (tensor<4xf32>, tensor<2xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @training(%x: tensor<4xf32>) -> tensor<*xf32> {
  %ratio = onnx.Constant dense<1.5> : tensor<f32>
  %training = onnx.Constant dense<true> : tensor<i1>
  // expected-error @+1 {{the ratio must be at least 0 and less than 1}}
  %0 = "onnx.Dropout"(%x, %ratio, %training) : (tensor<4xf32>, tensor<f32>, tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @too_many_axes(%x: tensor<3x4xf32>, %axes: tensor<118xi64>) -> tensor<*xf32> {
  // expected-error @+1 {{118 axes of rank 2 are past the limit of 64 axes}}
  %0 = "onnx.ReduceSum"(%x, %axes) : (tensor<3x4xf32>, tensor<118xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @too_many_run_time_axes(%x: tensor<3x4xf32>, %axes: tensor<9xi64>) -> tensor<*xf32> {
  // expected-error @+1 {{more than 8 axes are known only at run time}}
  %0 = "onnx.Unsqueeze"(%x, %axes) : (tensor<3x4xf32>, tensor<9xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
