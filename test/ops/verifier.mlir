// Ops that contradict their records are rejected on parsing. verifier_accepts.mlir has what must pass.
// RUN: %mlir_opt %s --split-input-file --verify-diagnostics

func.func @too_few_operands(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Sub 'difference': it has 1 operand, expected 2}}
  %0 = "onnx.Sub"(%x) {onnx_node_name = "difference"} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @too_many_operands(%x: tensor<f32>) {
  // expected-error @+1 {{onnx.Clip: it has 4 operands, expected 1 to 3}}
  %0 = "onnx.Clip"(%x, %x, %x, %x) : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @empty_variadic() {
  // expected-error @+1 {{onnx.Sum: it has 0 operands, expected at least 1}}
  %0 = "onnx.Sum"() : () -> tensor<3xf32>
  return
}

// -----

func.func @too_few_results(%x: tensor<3xf32>, %k: tensor<1xi64>) {
  // expected-error @+1 {{onnx.TopK: it has 1 result, expected 2}}
  %0 = "onnx.TopK"(%x, %k) : (tensor<3xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @required_operand_is_none(%x: tensor<3xf32>) {
  %none = "onnx.NoValue"() {value} : () -> none
  // expected-error @+1 {{onnx.Mul: operand 1 (B) has type none, expected a tensor}}
  %0 = "onnx.Mul"(%x, %none) : (tensor<3xf32>, none) -> tensor<3xf32>
  return
}

// -----

func.func @scalar_operand(%x: f32) {
  // expected-error @+1 {{onnx.Exp: operand 0 (X) has type f32, expected a tensor}}
  %0 = "onnx.Exp"(%x) : (f32) -> tensor<f32>
  return
}

// -----

func.func @element_class(%x: tensor<3xi32>) {
  // expected-error @+1 {{onnx.Sigmoid: operand 0 (X) has element type i32, expected a float}}
  %0 = "onnx.Sigmoid"(%x) : (tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @float_indices(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Gather: operand 1 (indices) has element type f32, expected an integer}}
  %0 = "onnx.Gather"(%x, %x) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @operands_disagree(%x: tensor<3xf32>, %y: tensor<3xf16>) {
  // expected-error @+1 {{onnx.Add: operand 1 (B) has element type f16, expected f32 to match A}}
  %0 = "onnx.Add"(%x, %y) : (tensor<3xf32>, tensor<3xf16>) -> tensor<3xf32>
  return
}

// -----

func.func @variadic_operands_disagree(%x: tensor<3xi64>, %y: tensor<3xi32>) {
  // expected-error @+1 {{operand 2 (inputs) has element type i32, expected i64 to match inputs}}
  %0 = "onnx.Concat"(%x, %x, %y) <{axis = 0 : si64}> : (tensor<3xi64>, tensor<3xi64>, tensor<3xi32>) -> tensor<9xi64>
  return
}

// -----

func.func @result_disagrees(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Neg: result 0 (Y) has element type f64, expected f32 to match X}}
  %0 = "onnx.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf64>
  return
}

// -----

func.func @fixed_result_element(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Shape: result 0 (shape) has element type i32, expected i64}}
  %0 = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi32>
  return
}

// -----

func.func @older_form(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.ReduceMeanV13: attribute 'axes' is not a list of integers}}
  %0 = "onnx.ReduceMeanV13"(%x) {axes = [0.5]} : (tensor<3xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @attribute_kind(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.LeakyRelu: attribute 'alpha' is not a float}}
  %0 = "onnx.LeakyRelu"(%x) <{alpha = 1 : si64}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @missing_attribute(%x: tensor<1x1x4xf32>) {
  // expected-error @+1 {{onnx.AveragePool: attribute 'kernel_shape' is missing}}
  %0 = "onnx.AveragePool"(%x) : (tensor<1x1x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @misspelt_attribute(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{onnx.Transpose: attribute 'prem' is unknown; did you mean 'perm'?}}
  %0 = "onnx.Transpose"(%x) {prem = [0, 1]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @unknown_property(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Tanh: attribute 'gain' is unknown}}
  %0 = "onnx.Tanh"(%x) <{gain = 2.0 : f32}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @missing_region(%count: tensor<i64>) {
  // expected-error @+1 {{onnx.Loop: it has 0 subgraphs, expected 1}}
  %0 = "onnx.Loop"(%count) : (tensor<i64>) -> tensor<?xf32>
  return
}

// -----

func.func @unexpected_region(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Abs: it has 1 subgraph, expected 0}}
  %0 = "onnx.Abs"(%x) ({
    onnx.Yield %x : tensor<3xf32>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @branch_outputs(%flag: tensor<i1>, %x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.If: a branch has 2 outputs, expected 1}}
  %0 = "onnx.If"(%flag) ({
    onnx.Yield %x : tensor<3xf32>
  }, {
    onnx.Yield %x, %x : tensor<3xf32>, tensor<3xf32>
  }) : (tensor<i1>) -> tensor<3xf32>
  return
}

// -----

func.func @cast_target(%x: tensor<3xf32>) {
  // expected-error @+1 {{onnx.Cast: the result has element type i32, but attribute 'to' is i64}}
  %0 = "onnx.Cast"(%x) <{to = i64}> : (tensor<3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @constant_shape() {
  // expected-error @+1 {{the result has type tensor<3xf32>, but the value has type tensor<5xf32>}}
  %0 = "onnx.Constant"() {value = dense<0.0> : tensor<5xf32>} : () -> tensor<3xf32>
  return
}

// -----

func.func @constant_without_value() {
  // expected-error @+1 {{onnx.Constant: it has no value}}
  %0 = "onnx.Constant"() : () -> tensor<3xf32>
  return
}

// -----

func.func @inner_sizes(%x: tensor<?x4xf32>) {
  %w = onnx.Constant dense<1.0> : tensor<5x6xf32>
  // expected-error @+1 {{onnx.MatMul: cannot multiply shapes [?, 4] and [5, 6]}}
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x4xf32>, tensor<5x6xf32>) -> tensor<?x6xf32>
  return
}

// -----

func.func @custom_op_with_a_record(%x: tensor<3xi8>, %scale: tensor<f32>) {
  // expected-error @+1 {{onnx.Custom: it has 2 operands, expected 4 to 5}}
  %0 = "onnx.Custom"(%x, %scale) {domain_name = "com.microsoft", function_name = "QLinearSigmoid"}
      : (tensor<3xi8>, tensor<f32>) -> tensor<3xi8>
  return
}

// -----

func.func @return_count(%x: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{onnx.Return: it has 2 operands, but its function has 1 result}}
  onnx.Return %x, %x : tensor<3xf32>, tensor<3xf32>
}

// -----

func.func @return_element(%x: tensor<3xf32>) -> tensor<3xi64> {
  // expected-error @+1 {{onnx.Return: operand 0 has element type f32, but its function returns i64}}
  onnx.Return %x : tensor<3xf32>
}

// -----

func.func @no_value_gives_a_tensor() {
  // expected-error @+1 {{onnx.NoValue: expected no operands, and one result of type none}}
  %0 = "onnx.NoValue"() {value} : () -> tensor<3xf32>
  return
}

// -----

// expected-error @+1 {{onnx.EntryPoint: attribute 'func' does not name a function}}
"onnx.EntryPoint"() : () -> ()
