// RUN: %mlir_opt %s --split-input-file --pass-pipeline='builtin.module(simplify-onnx)' | FileCheck %s
// RUN: %mlir_opt %s --split-input-file --pass-pipeline='builtin.module(simplify-onnx,simplify-onnx)' | FileCheck %s
// RUN: %mlir_opt %s --split-input-file --pass-pipeline='builtin.module(simplify-onnx,convert-onnx-to-linalg)' | FileCheck %s --check-prefix=LOWERED

// The Transpose allows only rank 3.
// CHECK-LABEL: @uneven
// CHECK: stickler.then_fails = "it gives shape [?, 4], and the nodes after it are compiled for rank 3"} : (tensor<i1>) -> tensor<?x1x4xf32>
// LOWERED-LABEL: @uneven
// LOWERED: cf.assert {{.*}}the condition chose then_branch
// LOWERED-NOT: scf.if
func.func @uneven(%flag: tensor<i1>, %x: tensor<?x1x4xf32>, %y: tensor<?x4xf32>) -> tensor<*xf32> {
  %0 = "onnx.If"(%flag) ({
    onnx.Yield %y : tensor<?x4xf32>
  }, {
    onnx.Yield %x : tensor<?x1x4xf32>
  }) : (tensor<i1>) -> tensor<*xf32>
  %1 = "onnx.Transpose"(%0) {perm = [2, 1, 0]} : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @either
// CHECK: "onnx.Squeeze"(%arg0) {stickler.leading_ones} : (tensor<?x1x4xf32>) -> tensor<?x4xf32>
// LOWERED-LABEL: @either
func.func @either(%x: tensor<?x1x4xf32>, %y: tensor<?x4xf32>) -> tensor<*xf32> {
  %0 = "onnx.Squeeze"(%x) : (tensor<?x1x4xf32>) -> tensor<*xf32>
  %1 = "onnx.Add"(%0, %y) : (tensor<*xf32>, tensor<?x4xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// The first two inputs always meet, and so keep their name. The third meets them only in a branch.
// CHECK-LABEL: @names
// CHECK-SAME: dim_params = "0:n"}, {{.*}}dim_params = "0:n"}, {{.*}}dim_params = "0:n#1"}
// CHECK: "onnx.If"
// CHECK-NEXT: %[[SAME:.*]] = "onnx.Custom"(%arg2, %arg0) {{.*}}function_name = "SameSize"
// CHECK-NEXT: "onnx.Mul"(%{{.*}}, %[[SAME]])
// With one symbol, the product needs no broadcast.
// LOWERED-LABEL: @names
// LOWERED-NOT: do not broadcast
func.func @names(%x: tensor<?xf32> {onnx.dim_params = "0:n"}, %y: tensor<?xf32> {onnx.dim_params = "0:n"},
                 %z: tensor<?xf32> {onnx.dim_params = "0:n"}, %flag: tensor<i1>) -> tensor<*xf32> {
  %0 = "onnx.Add"(%x, %y) : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
  %1 = "onnx.If"(%flag) ({
    %2 = "onnx.Mul"(%0, %z) : (tensor<*xf32>, tensor<?xf32>) -> tensor<*xf32>
    onnx.Yield %2 : tensor<*xf32>
  }, {
    onnx.Yield %0 : tensor<*xf32>
  }) : (tensor<i1>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// A sequence of fixed length leaves no trace.
// CHECK-LABEL: @fixed
// CHECK: "onnx.SequenceConstruct"{{.*}} -> !onnx.Seq<tensor<?xf32>>
// LOWERED-LABEL: @fixed
// LOWERED-NOT: linalg
// LOWERED: return %arg1
func.func @fixed(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<*xf32> {
  %last = onnx.Constant dense<-1> : tensor<i64>
  %0 = "onnx.SequenceConstruct"(%x, %y) : (tensor<2xf32>, tensor<3xf32>) -> !onnx.Seq<tensor<*xf32>>
  %1 = "onnx.SequenceAt"(%0, %last) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}
