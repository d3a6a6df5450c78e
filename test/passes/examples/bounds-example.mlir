// RUN: %mlir_opt %s --pass-pipeline='builtin.module(check-input-bounds{shapeInformationUB=0:16x3})' | FileCheck %s

func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  return %x : tensor<?x3xf32>
}

// CHECK: func.func @main_graph(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %dim = tensor.dim %arg0, %c0 : tensor<?x3xf32>
// CHECK-NEXT:   %0 = arith.index_cast %dim : index to i64
// CHECK-NEXT:   %c16_i64 = arith.constant 16 : i64
// CHECK-NEXT:   %1 = arith.cmpi sle, %0, %c16_i64 : i64
// CHECK-NEXT:   %2 = arith.cmpi eq, %0, %0 : i64
// CHECK-NEXT:   %3 = arith.andi %1, %2 : i1
// CHECK-NEXT:   cf.assert %3, "dim 0 of input 0 is above its upper bound of 16: it is ?" {msg_parts = ["dim 0 of input 0 is above its upper bound of 16: it is ", ""]}
// CHECK-NEXT:   return %arg0 : tensor<?x3xf32>
// CHECK-NEXT: }
