// RUN: %mlir_opt %s --pass-pipeline='builtin.module(strip-to-model)' | FileCheck %s

// If the model is in a nested module, it moves to the top.
func.func @unrelated(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
func.func private @needed()
func.func @run_main_graph() {
  call @needed() : () -> ()
  return
}

// CHECK: module {
// CHECK-NEXT:   func.func private @needed()
// CHECK-NEXT:   func.func @run_main_graph() {
// CHECK-NEXT:     call @needed() : () -> ()
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
