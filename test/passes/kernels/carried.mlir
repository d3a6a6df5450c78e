// A loop's next value is made in the memory of the current one. So a kernel that reverses the carried
// tensor needs a copy after it.
// RUN: stickler opt %s --schedule-kernels -o %t.mlir
// RUN: stickler compile %t.mlir --start-after=schedule-kernels -o %t
// RUN: stickler run %t.so --output-dir %t.out | FileCheck %s
// CHECK: f32[4] = 4.0, 3.0, 2.0, 1.0

// RUN: sed 's/scf.yield %%next/scf.yield %%reversed/; s/"kernel.map"(%%reversed)/"kernel.map"(%%first)/' %s \
// RUN:   | not stickler opt --convert-linalg-to-kernels 2>&1 | FileCheck %s --check-prefix=OVERWRITTEN
// OVERWRITTEN: error: scf.for: a kernel that the loop yields overwrites a carried tensor that is still read

func.func @main_graph() -> tensor<4xf32> {
  %first = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %start = "kernel.map"(%first) <{extents = affine_map<() -> (4)>}> ({
  ^bb0(%a: tensor<4xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i) -> (i)>}> : (tensor<4xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4xf32>) -> tensor<4xf32>
  %last = scf.for %step = %zero to %three step %one iter_args(%carried = %start) -> tensor<4xf32> {
    %reversed = "kernel.map"(%carried) <{extents = affine_map<() -> (4)>}> ({
    ^bb0(%a: tensor<4xf32>):
      %0 = "kernel.load"(%a) <{at = affine_map<(i) -> (3 - i)>}> : (tensor<4xf32>) -> f32
      kernel.yield %0 : f32
    }) : (tensor<4xf32>) -> tensor<4xf32>
    %next = "kernel.map"(%reversed) <{extents = affine_map<() -> (4)>}> ({
    ^bb0(%a: tensor<4xf32>):
      %0 = "kernel.load"(%a) <{at = affine_map<(i) -> (i)>}> : (tensor<4xf32>) -> f32
      kernel.yield %0 : f32
    }) : (tensor<4xf32>) -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  %result = "kernel.map"(%last) <{extents = affine_map<() -> (4)>}> ({
  ^bb0(%a: tensor<4xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i) -> (i)>}> : (tensor<4xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return %result : tensor<4xf32>
}
