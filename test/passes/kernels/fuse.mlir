// DEFINE: %{options} = remarks=true
// DEFINE: %{fuse} = %mlir_opt %s -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels{%{options}})'
// RUN: %{fuse} -verify-diagnostics -o %t
// RUN: FileCheck %s --input-file=%t --implicit-check-not='{{"kernel\.(map|reduce|contract|rows|update)}}' --implicit-check-not=linalg.

// Fusing again changes nothing, and without the option there are no remarks.
// RUN: %mlir_opt %t -split-input-file --mlir-print-local-scope --pass-pipeline='builtin.module(fuse-kernels)' | diff -B - %t
// REDEFINE: %{options} =
// RUN: %{fuse} 2>&1 | not grep remark:

// REDEFINE: %{options} = unoptimized=true remarks=true
// RUN: %{fuse} 2>&1 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=kernel.contract --implicit-check-not=kernel.rows
// PLAIN: a tensor of 'mm' is not fused into its user [unoptimized]

// CHECK-LABEL: @epilogue
// CHECK: "kernel.contract"{{.*}} nodes = ["mm", "bias", "relu"]
func.func @epilogue(%x: tensor<?x32xf32>, %w: tensor<32x64xf32>, %b: tensor<64xf32>) -> tensor<?x64xf32> {
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "mm"} : (tensor<?x32xf32>, tensor<32x64xf32>) -> tensor<?x64xf32>
  %1 = "onnx.Add"(%0, %b) {onnx_node_name = "bias"} : (tensor<?x64xf32>, tensor<64xf32>) -> tensor<?x64xf32>
  %2 = "onnx.Relu"(%1) {onnx_node_name = "relu"} : (tensor<?x64xf32>) -> tensor<?x64xf32>
  return %2 : tensor<?x64xf32>
}

// -----

// CHECK-LABEL: @no_epilogue_if_the_sums_are_needed_too
// CHECK: "kernel.contract"{{.*}} nodes = ["mm"]
// CHECK: "kernel.map"
// CHECK: "kernel.map"{{.*}} nodes = ["relu"]
func.func @no_epilogue_if_the_sums_are_needed_too(%x: tensor<8x32xf32>, %w: tensor<32x64xf32>) -> (tensor<8x64xf32>, tensor<8x64xf32>) {
  // expected-remark @below {{a tensor of 'mm' is not fused into its user [several-users]}}
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "mm"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  %1 = "onnx.Relu"(%0) {onnx_node_name = "relu"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0, %1 : tensor<8x64xf32>, tensor<8x64xf32>
}

// -----

// CHECK-LABEL: @no_epilogue_that_broadcasts_the_sums
// CHECK: "kernel.contract"{{.*}} nodes = ["mm"]
// CHECK: "kernel.map"{{.*}} nodes = ["add"]
func.func @no_epilogue_that_broadcasts_the_sums(%x: tensor<8x32xf32>, %w: tensor<32x64xf32>, %b: tensor<5x8x64xf32>) -> tensor<5x8x64xf32> {
  // expected-remark @below {{[not-one-to-one]}}
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "mm"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  %1 = "onnx.Add"(%0, %b) {onnx_node_name = "add"} : (tensor<8x64xf32>, tensor<5x8x64xf32>) -> tensor<5x8x64xf32>
  return %1 : tensor<5x8x64xf32>
}

// -----

// CHECK-LABEL: @one_contraction_to_a_kernel
// CHECK: "kernel.contract"{{.*}} nodes = ["first"]
// CHECK: "kernel.contract"{{.*}} nodes = ["second", "add"]
func.func @one_contraction_to_a_kernel(%x: tensor<8x32xf32>, %v: tensor<32x64xf32>, %w: tensor<32x64xf32>) -> tensor<8x64xf32> {
  // expected-remark @below {{[user-has-reduction]}}
  %0 = "onnx.MatMul"(%x, %v) {onnx_node_name = "first"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  %1 = "onnx.MatMul"(%x, %w) {onnx_node_name = "second"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  %2 = "onnx.Add"(%0, %1) {onnx_node_name = "add"} : (tensor<8x64xf32>, tensor<8x64xf32>) -> tensor<8x64xf32>
  return %2 : tensor<8x64xf32>
}

// -----

// CHECK-LABEL: @no_prologue
// CHECK: "kernel.map"{{.*}} nodes = ["exp"]
// CHECK: "kernel.contract"{{.*}} nodes = ["mm"]
func.func @no_prologue(%x: tensor<8x32xf32>, %w: tensor<32x64xf32>) -> tensor<8x64xf32> {
  // expected-remark @below {{[operand-of-contraction]}}
  %0 = "onnx.Exp"(%x) {onnx_node_name = "exp"} : (tensor<8x32xf32>) -> tensor<8x32xf32>
  %1 = "onnx.MatMul"(%0, %w) {onnx_node_name = "mm"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  return %1 : tensor<8x64xf32>
}

// -----

// The example at the head of src/cpu/fuse/mod.rs.
// CHECK-LABEL: @softmax_of_a_layer
// CHECK: "kernel.contract"{{.*}} nodes = ["t", "mm", "relu"]
// CHECK: "kernel.rows"{{.*}} nodes = ["softmax"]
// CHECK: combiner = "arith.maximumf", loops = [1]
// CHECK: math.exp
// CHECK-NOT: math.exp
// CHECK: combiner = "arith.addf", loops = [1]
// CHECK-NOT: math.exp
// CHECK: kernel.yield
func.func @softmax_of_a_layer(%x: tensor<8x32xf32>, %w: tensor<64x32xf32>) -> tensor<8x64xf32> {
  %0 = "onnx.Transpose"(%w) {onnx_node_name = "t"} : (tensor<64x32xf32>) -> tensor<32x64xf32>
  %1 = "onnx.MatMul"(%x, %0) {onnx_node_name = "mm"} : (tensor<8x32xf32>, tensor<32x64xf32>) -> tensor<8x64xf32>
  // expected-remark @below {{[user-has-reduction]}}
  %2 = "onnx.Relu"(%1) {onnx_node_name = "relu"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  %3 = "onnx.Softmax"(%2) {onnx_node_name = "softmax"} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %3 : tensor<8x64xf32>
}

// -----

// CHECK-LABEL: @reduction_down_the_columns
// CHECK: "kernel.reduce"{{.*}} nodes = ["top"]
// CHECK: "kernel.map"{{.*}} nodes = ["sub"]
func.func @reduction_down_the_columns(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %axes = onnx.Constant dense<[0]> : tensor<1xi64>
  // expected-remark @below {{[not-along-rows]}}
  %0 = "onnx.ReduceMax"(%x, %axes) {onnx_node_name = "top"} : (tensor<8x64xf32>, tensor<1xi64>) -> tensor<1x64xf32>
  %1 = "onnx.Sub"(%x, %0) {onnx_node_name = "sub"} : (tensor<8x64xf32>, tensor<1x64xf32>) -> tensor<8x64xf32>
  return %1 : tensor<8x64xf32>
}

// -----

// CHECK-LABEL: @an_epilogue_comes_before_rows
// CHECK: "kernel.reduce"{{.*}} nodes = ["top"]
// CHECK: "kernel.contract"{{.*}} nodes = ["mm", "sub"]
func.func @an_epilogue_comes_before_rows(%x: tensor<8x64xf32>, %w: tensor<64x64xf32>) -> tensor<8x64xf32> {
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "mm"} : (tensor<8x64xf32>, tensor<64x64xf32>) -> tensor<8x64xf32>
  // expected-remark @below {{[contraction-first]}}
  %1 = "onnx.ReduceMax"(%x, %axes) {onnx_node_name = "top"} : (tensor<8x64xf32>, tensor<1xi64>) -> tensor<8x1xf32>
  %2 = "onnx.Sub"(%0, %1) {onnx_node_name = "sub"} : (tensor<8x64xf32>, tensor<8x1xf32>) -> tensor<8x64xf32>
  return %2 : tensor<8x64xf32>
}

// -----

// CHECK-LABEL: @broadcast_arithmetic
// CHECK: "kernel.map"{{.*}} nodes = ["each_row"]
// CHECK: "kernel.map"{{.*}} nodes = ["once_a_row", "sum"]
func.func @broadcast_arithmetic(%x: tensor<8x64xf32>, %row: tensor<64xf32>, %column: tensor<8x1xf32>) -> tensor<8x64xf32> {
  // expected-remark @below {{[repeats-work]}}
  %0 = "onnx.Exp"(%row) {onnx_node_name = "each_row"} : (tensor<64xf32>) -> tensor<64xf32>
  %1 = "onnx.Exp"(%column) {onnx_node_name = "once_a_row"} : (tensor<8x1xf32>) -> tensor<8x1xf32>
  %2 = "onnx.Sum"(%x, %0, %1) {onnx_node_name = "sum"} : (tensor<8x64xf32>, tensor<64xf32>, tensor<8x1xf32>) -> tensor<8x64xf32>
  return %2 : tensor<8x64xf32>
}

// -----

// CHECK-LABEL: @reshape_that_merges_axes
// CHECK: "kernel.map"{{.*}} merged = {{\[}}[1, 2]], nodes = ["exp"]
// CHECK: "kernel.map"{{.*}} nodes = ["flatten", "neg"]
// CHECK: at = affine_map<(d0, d1) -> (d0, 0, d1)>
func.func @reshape_that_merges_axes(%x: tensor<2x3x4xf32>) -> tensor<2x12xf32> {
  // expected-remark @below {{[reshaped]}}
  %0 = "onnx.Exp"(%x) {onnx_node_name = "exp"} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %1 = "onnx.Flatten"(%0) {onnx_node_name = "flatten"} : (tensor<2x3x4xf32>) -> tensor<2x12xf32>
  %2 = "onnx.Neg"(%1) {onnx_node_name = "neg"} : (tensor<2x12xf32>) -> tensor<2x12xf32>
  return %2 : tensor<2x12xf32>
}

// -----

// CHECK-LABEL: @into_a_branch
// CHECK: "kernel.map"{{.*}} nodes = ["exp"]
// CHECK: "kernel.map"{{.*}} nodes = ["onnx.If"]
// CHECK: scf.if
// CHECK: "kernel.map"{{.*}} nodes = ["neg"]
// CHECK: else
// CHECK: "kernel.map"
// CHECK: scf.yield
// CHECK: "kernel.map"
func.func @into_a_branch(%x: tensor<8xf32>, %c: tensor<i1>) -> tensor<8xf32> {
  // expected-remark @below {{[other-block]}}
  %0 = "onnx.Exp"(%x) {onnx_node_name = "exp"} : (tensor<8xf32>) -> tensor<8xf32>
  %1 = "onnx.If"(%c) ({
    %2 = "onnx.Neg"(%0) {onnx_node_name = "neg"} : (tensor<8xf32>) -> tensor<8xf32>
    onnx.Yield %2 : tensor<8xf32>
  }, {
    onnx.Yield %x : tensor<8xf32>
  }) : (tensor<i1>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

// CHECK-LABEL: @around_an_update
// CHECK: "kernel.map"{{.*}} nodes = ["values"]
// CHECK: "kernel.map"{{.*}} nodes = ["start", "scatter"]
// CHECK: "kernel.update"{{.*}} nodes = ["scatter"]
// CHECK: kernel.store
// CHECK: "kernel.map"
func.func @around_an_update(%x: tensor<8xf32>, %u: tensor<2xf32>) -> tensor<8xf32> {
  %at = onnx.Constant dense<[5, 1]> : tensor<2xi64>
  // expected-remark @below {{[user-updates]}}
  %0 = "onnx.Exp"(%u) {onnx_node_name = "values"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "onnx.Neg"(%x) {onnx_node_name = "start"} : (tensor<8xf32>) -> tensor<8xf32>
  // expected-remark @below {{[update]}}
  %2 = "onnx.ScatterElements"(%1, %at, %0) {onnx_node_name = "scatter"} : (tensor<8xf32>, tensor<2xi64>, tensor<2xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// -----

// CHECK-LABEL: @read_as_a_scalar
// CHECK: "kernel.map"
// CHECK: tensor.extract
// CHECK: "kernel.map"
func.func @read_as_a_scalar() -> tensor<4xf32> {
  %value = arith.constant 2.5 : f32
  %first = arith.constant 0 : index
  %empty = tensor.empty() : tensor<4xf32>
  // expected-remark @below {{[read-by-host]}}
  %0 = linalg.fill ins(%value : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.extract %0[%first] : tensor<4xf32>
  return %0 : tensor<4xf32>
}
