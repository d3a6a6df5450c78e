// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement)' -verify-diagnostics -o %t
// RUN: FileCheck %s --check-prefixes=CHECK,Z17 < %t
// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement{march=z16})' | FileCheck %s --check-prefixes=CHECK,Z16

// A second run changes nothing.
// RUN: %mlir_opt %t -pass-pipeline='builtin.module(device-placement)' | diff %t -

!t = tensor<4x8xf32>

// CHECK-LABEL: @unplaced
func.func @unplaced(%x: !t) -> !t {
  // CHECK-NEXT: onnx.Constant dense
  %c = onnx.Constant dense<2.0> : !t
  // CHECK-NEXT: "onnx.Add"({{.*}}) {device = "nnpa"} :
  %0 = "onnx.Add"(%x, %c) : (!t, !t) -> !t
  // CHECK-NEXT: "onnx.Sin"(%{{[0-9]+}}) :
  %1 = "onnx.Sin"(%0) : (!t) -> !t
  // Z17-NEXT: "onnx.Sqrt"({{.*}}) {device = "nnpa"} :
  // Z16-NEXT: "onnx.Sqrt"(%{{[0-9]+}}) :
  %2 = "onnx.Sqrt"(%1) : (!t) -> !t
  // CHECK-NEXT: "onnx.Softmax"({{.*}}) <{axis = -1 : si64}> {device = "nnpa"} :
  %3 = "onnx.Softmax"(%2) {axis = -1 : si64} : (!t) -> !t
  return %3 : !t
}

// CHECK-LABEL: @already_marked
func.func @already_marked(%x: !t) -> !t {
  // CHECK-NEXT: {device = "cpu"}
  %0 = "onnx.Relu"(%x) {device = "cpu"} : (!t) -> !t
  // CHECK-NEXT: {device = "CPU"}
  %1 = "onnx.Relu"(%0) {device = "CPU"} : (!t) -> !t
  // CHECK-NEXT: {device = "nnpa"}
  %2 = "onnx.Tanh"(%1) {device = ""} : (!t) -> !t
  // CHECK-NEXT: {device = "cpu", onnx_node_name = "wave"}
  // expected-remark @below {{onnx.Sin 'wave' will run on the CPU: NNPA has no Sin}}
  %3 = "onnx.Sin"(%2) {device = "nnpa", onnx_node_name = "wave"} : (!t) -> !t
  return %3 : !t
}

// CHECK-LABEL: @inferred_rank
func.func @inferred_rank(%x: !t, %unranked: tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  // CHECK-COUNT-2: {device = "nnpa"}
  %0 = "onnx.Relu"(%x) : (!t) -> tensor<*xf32>
  %1 = "onnx.Relu"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK-NEXT: "onnx.Relu"(%arg1) :
  %2 = "onnx.Relu"(%unranked) : (tensor<*xf32>) -> tensor<*xf32>
  return %1, %2 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @transpose_follows_its_product
func.func @transpose_follows_its_product(%x: !t) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  // Z17-NEXT: "onnx.Transpose"(%arg0) {device = "nnpa"} :
  %0 = "onnx.Transpose"(%x) : (!t) -> tensor<8x4xf32>
  %1 = "onnx.MatMul"(%x, %0) : (!t, tensor<8x4xf32>) -> tensor<4x4xf32>
  // CHECK: "onnx.Transpose"(%arg0) :
  %2 = "onnx.Transpose"(%x) : (!t) -> tensor<8x4xf32>
  %3 = "onnx.MatMul"(%x, %2) {device = "cpu"} : (!t, tensor<8x4xf32>) -> tensor<4x4xf32>
  return %1, %3 : tensor<4x4xf32>, tensor<4x4xf32>
}
