// The config specification's example for transformers.

// RUN: %mlir_opt %s -pass-pipeline='builtin.module(apply-config{config-file=%S/Inputs/transformer.json})' | FileCheck %s

!t = tensor<8x8xf32>
func.func @layer(%x: !t, %w: !t) -> !t {
  // CHECK: {onnx_node_name = "/model/layers.11/self_attn/q_proj/MatMul", quantize = true}
  %0 = "onnx.MatMul"(%x, %w) {onnx_node_name = "/model/layers.11/self_attn/q_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/self_attn/k_proj/MatMul", quantize = true}
  %1 = "onnx.MatMul"(%0, %w) {onnx_node_name = "/model/layers.11/self_attn/k_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/self_attn/v_proj/MatMul", quantize = true}
  %2 = "onnx.MatMul"(%1, %w) {onnx_node_name = "/model/layers.11/self_attn/v_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/self_attn/v_proj/MatMul_1", quantize = false}
  %3 = "onnx.MatMul"(%2, %w) {onnx_node_name = "/model/layers.11/self_attn/v_proj/MatMul_1"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/self_attn/MatMul", quantize = false}
  %4 = "onnx.MatMul"(%3, %w) {onnx_node_name = "/model/layers.11/self_attn/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/self_attn/o_proj/MatMul", quantize = true}
  %5 = "onnx.MatMul"(%4, %w) {onnx_node_name = "/model/layers.11/self_attn/o_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/mlp/gate_proj/MatMul", quantize = true}
  %6 = "onnx.MatMul"(%5, %w) {onnx_node_name = "/model/layers.11/mlp/gate_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/mlp/up_proj/MatMul", quantize = true}
  %7 = "onnx.MatMul"(%6, %w) {onnx_node_name = "/model/layers.11/mlp/up_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/model/layers.11/mlp/down_proj/MatMul", quantize = false}
  %8 = "onnx.MatMul"(%7, %w) {onnx_node_name = "/model/layers.11/mlp/down_proj/MatMul"} : (!t, !t) -> !t
  // CHECK: {onnx_node_name = "/lm_head/MatMul", quantize = true}
  %9 = "onnx.MatMul"(%8, %w) {onnx_node_name = "/lm_head/MatMul"} : (!t, !t) -> !t
  return %9 : !t
}
