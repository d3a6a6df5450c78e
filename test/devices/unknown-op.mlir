// A device may have an op that Stickler lacks, if a pass of the user's lowers it.
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(partition-by-device{devices=tpu},convert-onnx-to-linalg)' | FileCheck %s

// CHECK: call @main_graph_tpu_0
// CHECK: math.exp
// CHECK: func.func private @main_graph_tpu_0
// CHECK-NEXT: "onnx.Unheard"
func.func @main_graph(%x: tensor<?xui8>) -> tensor<?xf32> {
  %0 = "onnx.Unheard"(%x) {device = "tpu"} : (tensor<?xui8>) -> tensor<?xf32>
  %1 = "onnx.Exp"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
