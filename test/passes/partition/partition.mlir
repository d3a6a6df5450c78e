// RUN: %mlir_opt %s -split-input-file -pass-pipeline='builtin.module(partition-by-device)' -o %t
// RUN: FileCheck %s < %t

// A second run changes nothing.
// RUN: %mlir_opt %t -split-input-file -pass-pipeline='builtin.module(partition-by-device)' | diff -B %t -

// A path that leaves NNPA and comes back splits it in two.
// CHECK-LABEL: func.func @diamond(
// CHECK-NEXT: %[[A:.*]] = call @diamond_nnpa_0(%arg0)
// CHECK-NEXT: %[[B:.*]] = call @diamond_cpu_1(%[[A]])
// CHECK-NEXT: %[[C:.*]] = call @diamond_nnpa_2(%[[A]], %[[B]])
// CHECK-NEXT: onnx.Return %[[C]]
// CHECK: func.func private @diamond_nnpa_0({{.*}} attributes {device = "nnpa"}
// CHECK-NEXT: onnx.Relu
// CHECK: func.func private @diamond_cpu_1({{.*}} attributes {device = "cpu"}
// CHECK-NEXT: onnx.Sin
// CHECK: func.func private @diamond_nnpa_2({{.*}} attributes {device = "nnpa"}
// CHECK-NEXT: onnx.Add
!t = tensor<4xf32>
func.func @diamond(%x: !t) -> !t {
  %0 = "onnx.Relu"(%x) {device = "nnpa"} : (!t) -> !t
  %1 = "onnx.Sin"(%0) : (!t) -> !t
  %2 = "onnx.Add"(%0, %1) {device = "nnpa"} : (!t, !t) -> !t
  onnx.Return %2 : !t
}

// -----

// Groups follow dependences, not the order in the file.
// CHECK-LABEL: func.func @interleaved(
// CHECK-COUNT-2: call
// CHECK-NEXT: return
!t = tensor<4xf32>
func.func @interleaved(%x: !t) -> !t {
  %0 = "onnx.Relu"(%x) {device = "nnpa"} : (!t) -> !t
  %1 = "onnx.Sin"(%x) {device = "cpu"} : (!t) -> !t
  %2 = "onnx.Tanh"(%0) {device = "NNPA"} : (!t) -> !t
  %3 = "onnx.Add"(%1, %2) {device = ""} : (!t, !t) -> !t
  return %3 : !t
}

// -----

// Each user gets the constant, and one that is returned also stays.
// CHECK-LABEL: func.func @constants(
// CHECK-NEXT: onnx.Constant dense<3.0
// CHECK-NEXT: call @constants_nnpa_0(%arg0)
// CHECK: func.func private @constants_nnpa_0
// CHECK-NEXT: onnx.Constant dense<2.0
// CHECK: func.func private @constants_cpu_1
// CHECK-NEXT: onnx.Constant dense<2.0
// CHECK: onnx.Constant dense<3.0
!t = tensor<4xf32>
func.func @constants(%x: !t) -> (!t, !t, !t) {
  %two = onnx.Constant dense<2.0> : !t
  %three = onnx.Constant dense<3.0> : !t
  %0 = "onnx.Add"(%x, %two) {device = "nnpa"} : (!t, !t) -> !t
  %1 = "onnx.Mul"(%0, %two) : (!t, !t) -> !t
  %2 = "onnx.Mul"(%1, %three) : (!t, !t) -> !t
  return %2, %three, %x : !t, !t, !t
}

// -----

// A region's nodes are outlined too, and what it captures orders its op.
// CHECK-LABEL: func.func @regions(
// CHECK-NEXT: %[[A:.*]] = call @[[BEFORE:.*]](%arg0)
// CHECK-NEXT: call @[[BRANCH:.*]](%arg1, %[[A]])
// CHECK: func.func private @[[INNER:regions_nnpa_[0-9]]]
// CHECK-NEXT: onnx.Tanh
// CHECK: func.func private @[[BRANCH]]
// CHECK-NEXT: onnx.If
// CHECK-NEXT: call @[[INNER]](%arg1)
!t = tensor<4xf32>
func.func @regions(%x: !t, %flag: tensor<i1>) -> !t {
  %0 = "onnx.Relu"(%x) {device = "nnpa"} : (!t) -> !t
  %1 = "onnx.If"(%flag) ({
    %2 = "onnx.Tanh"(%0) {device = "nnpa"} : (!t) -> !t
    onnx.Yield %2 : !t
  }, {
    onnx.Yield %0 : !t
  }) : (tensor<i1>) -> !t
  return %1 : !t
}

// -----

// Ops of other dialects stay, and a name that is taken is not used again.
// CHECK-LABEL: func.func @foreign(
// CHECK-NEXT: call @foreign_cpu_0_(
// CHECK-NEXT: call @foreign_cpu_0(
// CHECK-NEXT: call @foreign_cpu_1(
!t = tensor<4xf32>
func.func private @foreign_cpu_0(!t) -> !t
func.func @foreign(%x: !t) -> !t {
  %0 = "onnx.Sin"(%x) : (!t) -> !t
  %1 = call @foreign_cpu_0(%0) : (!t) -> !t
  %2 = "onnx.Sin"(%1) : (!t) -> !t
  return %2 : !t
}

// -----

// A node that was placed anew leaves its old partition.
// CHECK-LABEL: func.func @stale(
// CHECK-NEXT: call @stale_nnpa_0
// CHECK-NEXT: call @stale_cpu_1
// CHECK-NOT: @old
!t = tensor<4xf32>
func.func @stale(%x: !t) -> !t {
  %0 = call @old(%x) : (!t) -> !t
  return %0 : !t
}
func.func private @old(%x: !t) -> !t attributes {device = "nnpa"} {
  %0 = "onnx.Relu"(%x) : (!t) -> !t
  %1 = "onnx.Tanh"(%0) {device = "cpu"} : (!t) -> !t
  return %1 : !t
}

// -----

// Each branch takes the constant that it captured, and the outer copies go.
// CHECK-LABEL: func.func @captured_weights(
// CHECK-NOT: onnx.Constant
// CHECK: call @captured_weights_cpu_2
// CHECK: func.func private @captured_weights_nnpa_0
// CHECK-NEXT: onnx.Constant dense<{{[12]}}.0
// CHECK-NEXT: onnx.MatMul
// CHECK: func.func private @captured_weights_nnpa_1
// CHECK-NEXT: onnx.Constant dense<{{[12]}}.0
// CHECK-NEXT: onnx.MatMul
!t = tensor<4x4xf32>
func.func @captured_weights(%c: tensor<i1>, %x: !t) -> !t {
  %v = onnx.Constant dense<1.0> : !t
  %w = onnx.Constant dense<2.0> : !t
  %0 = "onnx.If"(%c) ({
    %1 = "onnx.MatMul"(%x, %v) {device = "nnpa"} : (!t, !t) -> !t
    "onnx.Yield"(%1) : (!t) -> ()
  }, {
    %1 = "onnx.MatMul"(%x, %w) {device = "nnpa"} : (!t, !t) -> !t
    "onnx.Yield"(%1) : (!t) -> ()
  }) : (tensor<i1>) -> !t
  return %0 : !t
}
