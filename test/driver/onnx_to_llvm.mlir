// MLIR's own flags see each pass of the pipeline, and its remarks are at the nodes.
// DEFINE: %{lower} = %mlir_opt %s -o /dev/null --pass-pipeline='builtin.module(onnx-to-llvm{maccel=NNPA})'
// RUN: %{lower} --verify-diagnostics
// RUN: %{lower} --mlir-print-ir-after-all 2>&1 | FileCheck %s --check-prefix=DUMP
// RUN: %{lower} --mlir-timing 2>&1 | FileCheck %s --check-prefix=TIME
// RUN: stickler opt %s -o /dev/null --onnx-to-llvm=maccel=NNPA --mlir-print-ir-after=partition-by-device 2>&1 | FileCheck %s --check-prefix=ONE

// DUMP: IR Dump After set-onnx-node-name
// DUMP: IR Dump After simplify-onnx
// DUMP: IR Dump After device-placement
// DUMP:   "onnx.Cos"{{.*}}device = "cpu"
// DUMP: IR Dump After partition-by-device
// DUMP: IR Dump After convert-onnx-to-nnpa
// DUMP:   linalg.generic
// DUMP: IR Dump After {{.*}}kernels
// DUMP: IR Dump After convert-nnpa-to-llvm
// DUMP: IR Dump After {{.*}}(reconcile-unrealized-casts)

// TIME: onnx-to-llvm
// TIME:   simplify-onnx
// TIME:   device-placement
// TIME:   convert-onnx-to-nnpa
// TIME:   kernels

// ONE-NOT: IR Dump
// ONE:     IR Dump After partition-by-device
// ONE-NOT: IR Dump

func.func @main_graph(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @+1 {{onnx.Cos 'wave' will run on the CPU}}
  %1 = "onnx.Cos"(%0) {device = "nnpa", onnx_node_name = "wave"} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
