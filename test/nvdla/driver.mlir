// RUN: rm -rf %t && split-file %s %t && cd %t

// A rule's pin leaves a node out. Falling back from NNPA, as the Flatten does, does not.
// RUN: stickler model.mlir --EmitONNXIR --maccel=NNPA --config-file=rules.json --emit-nvdla-json -o out 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NOTE
// RUN: FileCheck %s --check-prefix=INDEX < out.nvdla.index.json
// NOTE:  the NVDLA sidecar has 2 chains, the first in out.nvdla.json
// INDEX: "form": "described",
// INDEX: "config": "nv_full",
// INDEX: "file": "out.nvdla.json",
// INDEX: "flatten",
// INDEX: "file": "out.nvdla.1.json",
// INDEX: "reason": "a rule pins it to the CPU"

// The sidecar does not change the library.
// RUN: stickler model.mlir -O0 && mv model.so plain.so
// RUN: stickler model.mlir -O0 --emit-nvdla-json=compilable && cmp model.so plain.so
// RUN: FileCheck %s --check-prefix=WEIGHTS < model.nvdla.json
// WEIGHTS: "weight_shape":[1,2],"weights":[0.5,-1.0]

// RUN: not stickler model.mlir --nvdla-config=opendla-small 2>&1 | FileCheck %s --check-prefix=CONFIG
// CONFIG: --nvdla-config: found "opendla-small", expected one of nv_full, nv_large, nv_small

// RUN: stickler model.mlir --EmitONNXBasic --emit-nvdla-json 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: warning: --EmitONNXBasic stops before the NVDLA sidecar is written

//--- rules.json
{"nnpa_ops_config": [
  {"pattern": {"match": {"node_type": "onnx.Relu"}, "rewrite": {"device": "cpu"}}},
  {"pattern": {"match": {"node_type": "onnx.*"}, "rewrite": {"device": "nnpa"}}}
]}
//--- model.mlir
func.func @main_graph(%x: tensor<1x2x1x1xf32>) -> tensor<1x1xf32> {
  %w = onnx.Constant dense<[[0.5], [-1.0]]> : tensor<2x1xf32>
  %0 = "onnx.Flatten"(%x) {onnx_node_name = "flatten"} : (tensor<1x2x1x1xf32>) -> tensor<1x2xf32>
  %1 = "onnx.MatMul"(%0, %w) {onnx_node_name = "dense"} : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %2 = "onnx.Relu"(%1) {onnx_node_name = "relu"} : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %3 = "onnx.Softmax"(%2) {onnx_node_name = "softmax"} : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %3 : tensor<1x1xf32>
}
