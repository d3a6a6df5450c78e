// A function that is not the model's is left as it is, even by the kernel passes.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa,convert-linalg-to-kernels)' | FileCheck %s 
// INPUT: x = ramp(5)
// RESULT: -x

// CHECK-LABEL: func.func @unrelated(%arg0: i1, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT: cf.br ^bb1
// CHECK: @run_main_graph
func.func @unrelated(%flag: i1, %x: tensor<2xf32>) -> tensor<2xf32> {
  cf.br ^end
^end:
  return %x : tensor<2xf32>
}
func.func @main_graph(%x: tensor<5xf32>) -> tensor<5xf32> {
  %0 = "onnx.Neg"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
