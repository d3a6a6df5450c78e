// The format's first published example: a pool between layout Transposes is one NHWC layer.
// RUN: rm -rf %t && mkdir %t
// RUN: %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{output=%t/m.json})' %s > %t/after.mlir
// RUN: %python %S/Inputs/same_json.py %t/m.json %S/Inputs/pool.json
// RUN: FileCheck %s --check-prefix=INDEX < %t/m.index.json
// RUN: %mlir_opt %s | diff - %t/after.mlir

// NVDLA's compiler reads every shape as NCHW, so there the Transposes stay on the host.
// RUN: %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{form=compilable})' %s -o /dev/null \
// RUN:   | FileCheck %s --check-prefix=COMPILABLE

// INDEX:      "file": "m.json",
// INDEX-NEXT: "nodes": [
// INDEX-NEXT:   "in",
// INDEX-NEXT:   "pool",
// INDEX-NEXT:   "out"
// INDEX:      "name": "data",
// INDEX:      "name": "out:0",
// INDEX:      "left_out": []

// COMPILABLE{LITERAL}: "shape":[[[1,512,14,14]]]
// COMPILABLE{LITERAL}: "layout":[["NCHW"]]
func.func @main_graph(%data: tensor<1x14x14x512xf32> {onnx.name = "data"}) -> tensor<*xf32> {
  %0 = "onnx.Transpose"(%data) {onnx_node_name = "in", perm = [0, 3, 1, 2]} : (tensor<1x14x14x512xf32>) -> tensor<*xf32>
  %1 = "onnx.MaxPoolSingleOut"(%0) {onnx_node_name = "pool", kernel_shape = [2, 2], strides = [2, 2]} : (tensor<*xf32>) -> tensor<*xf32>
  %2 = "onnx.Transpose"(%1) {onnx_node_name = "out", perm = [0, 2, 3, 1]} : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}
