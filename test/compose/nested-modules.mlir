// Each module calls its own function, although the two have one name.
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(convert-onnx-to-linalg)' -o %t.both.mlir
// RUN: FileCheck %s < %t.both.mlir

// A library holds one model, which may be in a nested module.
// RUN: not stickler %t.both.mlir -o %t.both 2>&1 | FileCheck %s --check-prefix=BOTH
// RUN: { grep '^// [IR][NE][PS]' %s; sed '/module @second/,/^  }/d' %t.both.mlir; } > %t.first.mlir
// RUN: %python %S/Inputs/run.py %t.first.mlir %t %mlir_opt
// INPUT: x = ramp(3)
// RESULT: -x

// BOTH: there are 2 modules with a model, expected one
// CHECK: module @first
// CHECK: arith.negf
// CHECK: module @second
// CHECK-NOT: arith.negf
// CHECK: math.exp
module {
  module @first {
    func.func private @layer(%x: tensor<3xf32>) -> tensor<3xf32> {
      %0 = "onnx.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
      return %0 : tensor<3xf32>
    }
    func.func @main_graph(%x: tensor<3xf32>) -> tensor<3xf32> {
      %0 = call @layer(%x) : (tensor<3xf32>) -> tensor<3xf32>
      %1 = "onnx.Identity"(%0) : (tensor<3xf32>) -> tensor<3xf32>
      return %1 : tensor<3xf32>
    }
  }
  module @second {
    func.func private @layer(%x: tensor<3xf32>) -> tensor<3xf32> {
      %0 = "onnx.Exp"(%x) : (tensor<3xf32>) -> tensor<3xf32>
      return %0 : tensor<3xf32>
    }
    func.func @main_graph(%x: tensor<3xf32>) -> tensor<3xf32> {
      %0 = call @layer(%x) : (tensor<3xf32>) -> tensor<3xf32>
      %1 = "onnx.Identity"(%0) : (tensor<3xf32>) -> tensor<3xf32>
      return %1 : tensor<3xf32>
    }
  }
}
