// DEFINE: %{options} =
// DEFINE: %{lower} = %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg,convert-linalg-to-kernels{%{options}})'

// REDEFINE: %{options} = features=+avx,+avx2,+fma
// RUN: %{lower} | FileCheck %s --check-prefixes=FUSED,AVX2
// REDEFINE: %{options} = features=+avx512f,+avx512bw,+fma
// RUN: %{lower} | FileCheck %s --check-prefixes=FUSED,AVX512
// REDEFINE: %{options} = triple=s390x-linux-gnu
// RUN: %{lower} | FileCheck %s --check-prefixes=FUSED,NARROW
// REDEFINE: %{options} = unoptimized=true
// RUN: %{lower} | FileCheck %s --check-prefix=PLAIN --implicit-check-not=_contract

// The two layers share a kernel for one row and another for more, which hold the activation.
// Softmax is one more.
// FUSED:      llvm.func internal @kernel_0_contract
// AVX2:         math.fma {{.*}} : vector<8xf32>
// AVX512:       math.fma {{.*}} : vector<16xf32>
// NARROW:       math.fma {{.*}} : vector<4xf32>
// FUSED:        arith.select
// FUSED:      llvm.func internal @kernel_1_contract
// FUSED:      llvm.func internal @kernel_2_map
// FUSED-NOT:  @kernel_3
// FUSED:      llvm.func internal @main_graph_body
// FUSED-COUNT-5: call @stickler_launch
// FUSED-NOT:     call @stickler_launch
// FUSED:      func.func @run_main_graph

// PLAIN: llvm.func internal @main_graph_body
// PLAIN-COUNT-9: call @stickler_launch
func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %first = "onnx.Constant"() {value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]> : tensor<3x3xf32>} : () -> tensor<3x3xf32>
  %0 = "onnx.MatMul"(%x, %first) : (tensor<?x3xf32>, tensor<3x3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.MatMul"(%1, %first) : (tensor<?x3xf32>, tensor<3x3xf32>) -> tensor<?x3xf32>
  %3 = "onnx.Relu"(%2) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %4 : tensor<?x3xf32>
}
