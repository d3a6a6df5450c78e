// RUN: %mlir_opt %s --pass-pipeline='builtin.module(keep-kv-cache,convert-onnx-to-linalg)' -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %mlir_opt %t.mlir --pass-pipeline='builtin.module(canonicalize,cse,fuse-kernels)' -o %t.fused.mlir
// RUN: FileCheck %s --check-prefix=FUSED --implicit-check-not=kernel.map < %t.fused.mlir
// RUN: stickler compile %t.fused.mlir --kv-cache -o %t
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(onnx-to-llvm{kv-cache tag=net})' | FileCheck %s --check-prefix=LLVM

// The past's first size is that of the new rows, and its last is fixed by them.
func.func @main_graph(%past: tensor<?x?x?xf32> {onnx.name = "past_key_values.0"}, %new: tensor<?x?x8xf32> {onnx.name = "x"})
    -> (tensor<?x?x?xf32> {onnx.name = "present.0"}, tensor<*xf32> {onnx.name = "y"}, tensor<*xf32>) {
  %same = "onnx.Identity"(%past) : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %all = "onnx.Concat"(%same, %new) {axis = -2 : si64} : (tensor<?x?x?xf32>, tensor<?x?x8xf32>) -> tensor<?x?x?xf32>
  %sum = "onnx.ReduceSumV11"(%all) {axes = [1]} : (tensor<?x?x?xf32>) -> tensor<*xf32>
  %old = "onnx.ReduceSumV11"(%past) {axes = [1]} : (tensor<?x?x?xf32>) -> tensor<*xf32>
  return %all, %sum, %old : tensor<?x?x?xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<?x?x8xf32> {{{.*}}onnx.name = "x"}) -> (tensor<?x1x8xf32> {onnx.name = "y"}, tensor<?x1x8xf32>)
// CHECK: "cache.length"() : () -> i64
// CHECK: "cache.read"(%{{.*}}) <{axis = 1 : i64, name = "past_key_values.0"}>
// CHECK: "cache.write"(%arg0, %{{.*}}) <{axis = 1 : i64, name = "past_key_values.0"}>

// Both sums read the storage itself.
// FUSED: %[[PAST:.*]] = "cache.read"
// FUSED: %[[PRESENT:.*]] = "cache.write"
// FUSED: "kernel.reduce"(%[[PRESENT]],
// FUSED: "kernel.reduce"(%[[PAST]],

// LLVM: llvm.func @sticklerSequenceCreate()
// LLVM: llvm.func @sticklerSequenceCreate_net()
