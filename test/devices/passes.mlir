// DEFINE: %{rules} = load-config-file=%root/examples/device/tpu.json
// DEFINE: %{placed} = device-placement{devices=tpu,npu %{rules}},partition-by-device

// RUN: %mlir_opt %s --pass-pipeline='builtin.module(%{placed})' -o %t.parts.mlir
// RUN: FileCheck %s --check-prefix=PARTS < %t.parts.mlir
// RUN: %mlir_opt %t.parts.mlir --pass-pipeline='builtin.module(partition-by-device,inline)' | FileCheck %s --check-prefix=PARTS
// RUN: stickler opt %s --devices=tpu,npu --device-placement=%{rules} --partition-by-device | FileCheck %s --check-prefix=PARTS
// PARTS: module attributes {stickler.devices = ["tpu", "npu"]
// PARTS: @main_graph_tpu_0({{.*}} attributes {device = "tpu", stickler.partition = 0 : i64}
// PARTS: @main_graph_npu_1({{.*}} attributes {device = "npu", stickler.partition = 0 : i64}
// PARTS: @main_graph_cpu_2({{.*}} attributes {device = "cpu"}
// PARTS: @main_graph_nnpa_3({{.*}} attributes {device = "nnpa"}
// PARTS: @main_graph_tpu_4({{.*}} attributes {device = "tpu", stickler.partition = 1 : i64}

// Lowering leaves those functions alone. The Add stays on NNPA, since the rows are still known to agree.
// RUN: %mlir_opt %t.parts.mlir --pass-pipeline='builtin.module(convert-onnx-to-nnpa,canonicalize)' -o %t.kept.mlir
// RUN: FileCheck %s --check-prefix=KEPT < %t.kept.mlir
// KEPT: call @main_graph_tpu_0
// KEPT: call @main_graph_npu_1
// KEPT: "stickler.add"
// KEPT: call @main_graph_tpu_4
// KEPT: func.func private @main_graph_tpu_0
// KEPT-NEXT: "onnx.Relu"

// RUN: not %mlir_opt %t.kept.mlir --pass-pipeline='builtin.module(fuse-kernels)' 2>&1 | FileCheck %s --check-prefix=LEFT
// LEFT: error: function 'main_graph_tpu_4' is for tpu; lower it with a pass of your own, or run use-device-handlers

// RUN: %mlir_opt %t.parts.mlir --pass-pipeline='builtin.module(use-device-handlers,convert-onnx-to-nnpa,cse)' -o %t.offers.mlir
// RUN: FileCheck %s --check-prefix=OFFERS < %t.offers.mlir
// OFFERS: %[[HANDLED:.*]] = "offload.offer"(%arg0) <{elements = [f32], nodes = ["first"], partition = 0 : i64, results = 1 : i64}> {device = "tpu"}
// OFFERS-NEXT: scf.if %[[HANDLED]]
// OFFERS-NOT: offload.size
// OFFERS: "offload.take"
// OFFERS: } else {
// OFFERS: linalg.generic
// OFFERS-NOT: func.func

// The command line finishes each of them, with no flags. relu(cos(-relu(x)) + x) is 0, 1, 1.54.
// RUN: %python -c "import numpy; numpy.save('%t.npy', numpy.float32([[-2, 0, 1]]))"
// RUN: for stage in parts kept offers; do \
// RUN:   stickler run %t.$stage.mlir --input %t.npy --output-dir %t.out | grep -E '= 0.0, 1.0, 1.54'; done

// RUN: not %mlir_opt %s --pass-pipeline='builtin.module(device-placement{%{rules}})' 2>&1 | FileCheck %s --check-prefix=RULE
// RUN: not stickler %s --devices=npu --config-file %root/examples/device/tpu.json -o %t 2>&1 | FileCheck %s --check-prefix=RULE
// RULE: tpu.json:6:32: nnpa_ops_config[0].pattern.rewrite.device: unknown device "tpu", expected {{.*}}--devices declares others

// RUN: not %mlir_opt %s --pass-pipeline='builtin.module(partition-by-device{devices=tpu})' 2>&1 | FileCheck %s --check-prefix=MARK
// RUN: not stickler %s -o %t 2>&1 | FileCheck %s --check-prefix=MARK
// MARK: onnx.Neg{{.*}}: attribute 'device' is "NPU", expected "cpu", "nnpa", "nvdla"

// A saved config declares the devices that it names.
// RUN: stickler explain %s --devices=tpu,npu --config-file %root/examples/device/tpu.json --save-config-file %t.json
// RUN: stickler explain %s --config-file %t.json | grep 'Nodes *2 on tpu, 1 on npu, 2 on the CPU'

// RUN: not stickler %s --devices=nvdla 2>&1 | grep '"nvdla" is built in; use --maccel'
// RUN: not stickler %s --devices='a b' 2>&1 | grep 'found "a b", expected a letter'

// RUN: stickler explain %s --maccel=NNPA --devices=tpu,npu --config-file %root/examples/device/tpu.json \
// RUN:   --html %t.html | FileCheck %s --check-prefix=EXPLAIN
// EXPLAIN: first onnx.Relu tpu 0 rule 0 sends it to tpu
// EXPLAIN: negated onnx.Neg npu - its device attribute sends it to npu
// EXPLAIN: handler partition nodes inputs results
// EXPLAIN-NEXT: npu 0 1 first:0: tensor<?x3xf32> negated:0: tensor<?x3xf32>
// EXPLAIN-NEXT: tpu 0 1 x: tensor<?x3xf32> first:0: tensor<?x3xf32>
// EXPLAIN-NEXT: tpu 1 1 sum:0: tensor<?x3xf32> last:0: tensor<?x3xf32>
// EXPLAIN: Nodes 1 on NNPA (0 in int8), 2 on tpu, 1 on npu, 1 on the CPU

// RUN: %python %S/Inputs/page.py %t.html | FileCheck %s --check-prefix=PAGE
// PAGE: devices: tpu npu CPU NNPA tpu
// PAGE-NEXT: crossings: CPU → NNPA, CPU → tpu, tpu → npu, npu → CPU, CPU → NNPA, NNPA → CPU, NNPA → tpu, tpu → CPU
// PAGE-NEXT: on tpu: first last
// PAGE-NEXT: problems: []

func.func @main_graph(%x: tensor<?x3xf32> {onnx.name = "x"}) -> tensor<?x3xf32> {
  %0 = "onnx.Relu"(%x) {onnx_node_name = "first"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Neg"(%0) {onnx_node_name = "negated", device = "NPU"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.Cos"(%1) {onnx_node_name = "wave"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %3 = "onnx.Add"(%2, %x) {onnx_node_name = "sum"} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %4 = "onnx.Relu"(%3) {onnx_node_name = "last"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %4 : tensor<?x3xf32>
}
