// RUN: rm -rf %t && mkdir %t
// RUN: %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{output=%t/m.json})' %s -o /dev/null
// RUN: ls %t | FileCheck %s --check-prefix=TWO
// RUN: FileCheck %s --check-prefix=INDEX < %t/m.index.json
// TWO:      m.1.json
// TWO-NEXT: m.index.json
// TWO-NEXT: m.json
// INDEX:      "left_out"
// INDEX:      "name": "pinned",
// INDEX-NEXT: "op": "onnx.Relu",
// INDEX-NEXT: "reason": "a rule pins it to the CPU"

// With nothing to offload there is a warning, and the files of the run before are gone.
// RUN: %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{output=%t/m.json nvdla-config=nv_small})' \
// RUN:   %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=NOTHING
// RUN: test "$(ls %t)" = m.index.json
// NOTHING:      warning: nothing to offload to NVDLA (nv_small), so no sidecar is written
// NOTHING-NEXT: onnx.Sigmoid 'first': Sigmoid needs fp16, which nv_small lacks and nv_full has

// RUN: not %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{form=full})' %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FORM
// FORM: error: form: found "full", expected one of described, compilable

// RUN: not %mlir_opt --pass-pipeline='builtin.module(emit-nvdla-json{output=%t/no/m.json})' %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FOLDER
// FOLDER: error: {{.*}}no/m.json: cannot write: no such file or directory

func.func @main_graph(%x: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %0 = "onnx.Sigmoid"(%x) {onnx_node_name = "first"} : (tensor<1x8xf32>) -> tensor<1x8xf32>
  %1 = "onnx.Relu"(%0) {onnx_node_name = "pinned", device = "cpu"} : (tensor<1x8xf32>) -> tensor<1x8xf32>
  %2 = "onnx.Tanh"(%1) {onnx_node_name = "last", device = "nnpa"} : (tensor<1x8xf32>) -> tensor<1x8xf32>
  return %2 : tensor<1x8xf32>
}
