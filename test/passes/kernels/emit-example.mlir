// RUN: %mlir_opt %s --pass-pipeline='builtin.module(emit-kernels)' | FileCheck %s

// A kernel becomes a function that runs a range of tasks. The body finds memory, and launches it.
func.func @main_graph(%x: tensor<4096xf32>) -> tensor<4096xf32> attributes {kernel.target = {}} {
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4096)>,
      schedule = {method = "vectors", inner = 0, lanes = 32, piece = 1024}}> ({
  ^bb0(%source: tensor<4096xf32>):
    %0 = "kernel.load"(%source) <{at = affine_map<(i) -> (i)>}> : (tensor<4096xf32>) -> f32
    %1 = arith.negf %0 : f32
    kernel.yield %1 : f32
  }) : (tensor<4096xf32>) -> tensor<4096xf32>
  return %y : tensor<4096xf32>
}

// CHECK: llvm.func internal @kernel_0_map(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64) {
// CHECK:   scf.for {{.*}}
// CHECK:     {{.*}} = llvm.load {{.*}} : !llvm.ptr -> vector<32xf32>
// CHECK-NEXT:     {{.*}} = arith.negf {{.*}} : vector<32xf32>
// CHECK:     llvm.store {{.*}} : vector<32xf32>, !llvm.ptr
// CHECK: llvm.func internal @main_graph_body(%arg0: !llvm.ptr) {
// CHECK:   {{.*}} = func.call @stickler_input({{.*}})
// CHECK:   {{.*}} = func.call @stickler_output({{.*}})
// CHECK:   func.call @stickler_launch({{.*}})
// CHECK: func.func @run_main_graph(%arg0: !llvm.ptr) -> !llvm.ptr {
