// RUN: %mlir_opt %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(convert-nnpa-to-llvm)' | FileCheck %s

#fixed = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
#dynamic = {format = "feature", dims = array<i64: 1, 1, -1, 70>}

// CHECK-LABEL: func.func @body
// CHECK: call @stickler_nnpa_require
// CHECK: call @[[FIXED:nnpa_exp_[0-9]+]](
// CHECK: call @[[FIXED]](
// CHECK: call @[[DYNAMIC:nnpa_exp_[0-9]+]](
// CHECK: llvm.mlir.global external @stickler_nnpa_level(16 : i32)

// CHECK: func.func private @[[FIXED]]
// CHECK-COUNT-2: call @stickler_nnpa_tensor
// CHECK-NOT: call
// CHECK: %[[STATUS:.*]] = call @zdnn_exp
// CHECK-NEXT: %[[WIDE:.*]] = arith.extui %[[STATUS]]
// CHECK: call @stickler_nnpa_check(%arg0, %[[WIDE]],

// CHECK: func.func private @[[DYNAMIC]]
// CHECK: call @stickler_nnpa_takes
// CHECK: scf.if
// CHECK-NEXT: call @zdnn_exp
// CHECK: else
// CHECK-NEXT: call @stickler_cpu_exp
// CHECK: call @stickler_nnpa_check
module attributes {stickler.nnpa_level = 16} {
  func.func @body(%call: !llvm.ptr, %x: !llvm.ptr, %y: !llvm.ptr, %rows: i64) {
    "stickler.exp"(%call, %x, %y) {nodes = "a", sticks = [#fixed, #fixed]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    "stickler.exp"(%call, %y, %x) {nodes = "b", sticks = [#fixed, #fixed]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    "stickler.exp"(%call, %x, %rows, %rows, %y) {may_exceed, sticks = [#dynamic, #dynamic]}
      : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr) -> ()
    return
  }
}

// -----

#codes = {format = "int8", dims = array<i64: 1, 1, 1, 1>}
#weights = {format = "int8_weights", dims = array<i64: 1, 1, 1, 1>}
#sums = {format = "feature", dims = array<i64: 1, 1, 1, 1>}

// zDNN is inaccurate without a pre-computed bias.
// CHECK-LABEL: func.func private @nnpa_quantized_matmul_op
// CHECK: call @stickler_nnpa_use_cpu_path
// CHECK-NEXT: call @stickler_cpu_quantized_matmul_op
module attributes {stickler.nnpa_level = 17} {
  func.func @offsets(%call: !llvm.ptr, %x: !llvm.ptr, %y: !llvm.ptr) {
    "stickler.quantized_matmul_op"(%call, %x, %x, %x, %y) {pre_computed = 0, sticks = [#codes, #weights, #codes, #sums]}
      : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
    return
  }
}

// -----

module attributes {stickler.nnpa_level = 16} {
  func.func @on_tensors() {
    %y = tensor.empty() : tensor<4xf32>
    // expected-error @below {{stickler.inspect is not bufferized; run convert-linalg-to-kernels first}}
    "stickler.inspect"(%y) {probe = 0, count = array<i64: 4>} : (tensor<4xf32>) -> ()
    return
  }
}
