// RUN: %mlir_opt %s --split-input-file -pass-pipeline='builtin.module(device-placement)' | FileCheck %s
// RUN: %mlir_opt %s --split-input-file -pass-pipeline='builtin.module(device-placement{use-min-cut})' \
// RUN:   | FileCheck %s --check-prefix=CUT
// RUN: %mlir_opt %s --split-input-file -pass-pipeline='builtin.module(device-placement{march=z16})' \
// RUN:   | FileCheck %s --check-prefix=Z16

!t = tensor<64x256xf32>
!r = tensor<64x1xf32>
!s = tensor<f32>

// Nodes that NNPA cannot run stay unmarked.
// CHECK-LABEL: @norm_is_whole
// CHECK:      "onnx.Pow"({{.*}}"cpu"
// CHECK:      "onnx.Add"({{.*}}"cpu"
// CHECK-NEXT: "onnx.Sqrt"({{.*}}"cpu"
// CHECK:      "onnx.Mul"({{.*}}"cpu"
// CHECK-NEXT: "onnx.Tanh"({{.*}}"nnpa"
func.func @norm_is_whole(%x: !t) -> !t {
  %two = onnx.Constant dense<2.0> : !s
  %gain = onnx.Constant dense<3.0> : tensor<256xf32>
  %0 = "onnx.Pow"(%x, %two) : (!t, !s) -> !t
  %1 = "onnx.ReduceMeanV13"(%0) {axes = [-1]} : (!t) -> !r
  %2 = "onnx.Add"(%1, %two) : (!r, !s) -> !r
  %3 = "onnx.Sqrt"(%2) : (!r) -> !r
  %4 = "onnx.Div"(%x, %3) : (!t, !r) -> !t
  %5 = "onnx.Mul"(%4, %gain) : (!t, tensor<256xf32>) -> !t
  %6 = "onnx.Tanh"(%5) : (!t) -> !t
  return %6 : !t
}

// CHECK-LABEL: @request_breaks_a_norm_up
// CHECK:      "onnx.Pow"({{.*}}"nnpa"
// CHECK:      "onnx.Add"({{.*}}"nnpa"
// CHECK-NEXT: "onnx.Sqrt"({{.*}}"nnpa"
func.func @request_breaks_a_norm_up(%x: !t) -> !t {
  %two = onnx.Constant dense<2.0> : !s
  %0 = "onnx.Pow"(%x, %two) : (!t, !s) -> !t
  %1 = "onnx.ReduceMeanV13"(%0) {axes = [-1]} : (!t) -> !r
  %2 = "onnx.Add"(%1, %two) {device = "nnpa"} : (!r, !s) -> !r
  %3 = "onnx.Sqrt"(%2) : (!r) -> !r
  %4 = "onnx.Div"(%x, %3) : (!t, !r) -> !t
  return %4 : !t
}

// -----

!t = tensor<64x256xf32>
!s = tensor<f32>

// CHECK-LABEL: @gelu_is_whole
// CHECK-COUNT-5: "nnpa"
// CUT-LABEL: @gelu_is_whole
// CUT-COUNT-5: "nnpa"
// Z16-LABEL: @gelu_is_whole
// Z16: "onnx.Erf"(%{{[0-9]+}}) :
func.func @gelu_is_whole(%x: !t) -> !t {
  %root = onnx.Constant dense<1.41421354> : !s
  %one = onnx.Constant dense<1.0> : !s
  %half = onnx.Constant dense<0.5> : !s
  %0 = "onnx.Div"(%x, %root) : (!t, !s) -> !t
  %1 = "onnx.Erf"(%0) : (!t) -> !t
  %2 = "onnx.Add"(%1, %one) : (!t, !s) -> !t
  %3 = "onnx.Mul"(%x, %2) : (!t, !t) -> !t
  %4 = "onnx.Mul"(%3, %half) : (!t, !s) -> !t
  return %4 : !t
}

// CHECK-LABEL: @pin_breaks_a_gelu_up
// CHECK:      "onnx.Div"({{.*}}"nnpa"
// CHECK-NEXT: "onnx.Erf"(%{{[0-9]+}}) :
// CHECK-NEXT: "onnx.Add"({{.*}}"cpu"
func.func @pin_breaks_a_gelu_up(%x: !t) -> !t {
  %root = onnx.Constant dense<1.41421354> : !s
  %one = onnx.Constant dense<1.0> : !s
  %half = onnx.Constant dense<0.5> : !s
  %0 = "onnx.Div"(%x, %root) : (!t, !s) -> !t
  %1 = "onnx.Erf"(%0) : (!t) -> !t
  %2 = "onnx.Add"(%1, %one) {device = "cpu"} : (!t, !s) -> !t
  %3 = "onnx.Mul"(%x, %2) : (!t, !t) -> !t
  %4 = "onnx.Mul"(%3, %half) : (!t, !s) -> !t
  return %4 : !t
}

// -----

!t = tensor<64x256xf32>

// CHECK-LABEL: @light_ops
func.func @light_ops(%x: !t) -> !t {
  %0 = "onnx.Sin"(%x) : (!t) -> !t
  // Between CPU nodes, they would add two conversions.
  // CHECK:      "onnx.Neg"({{.*}}"cpu"
  // CHECK-NEXT: "onnx.Relu"({{.*}}"cpu"
  %1 = "onnx.Neg"(%0) : (!t) -> !t
  %2 = "onnx.Relu"(%1) : (!t) -> !t
  %3 = "onnx.Cos"(%2) : (!t) -> !t
  // It would need both its inputs converted, and on the CPU only its result is.
  // CHECK: "onnx.Add"({{.*}}"cpu"
  %4 = "onnx.Add"(%3, %0) : (!t, !t) -> !t
  %5 = "onnx.Tanh"(%4) : (!t) -> !t
  // These add none.
  // CHECK:      "onnx.Cast"({{.*}}"nnpa"
  // CHECK-NEXT: "onnx.Relu"({{.*}}"nnpa"
  %6 = "onnx.Cast"(%5) {to = f32} : (!t) -> !t
  %7 = "onnx.Relu"(%6) : (!t) -> !t
  %8 = "onnx.Sin"(%7) : (!t) -> !t
  // CHECK: "onnx.Cast"({{.*}}"cpu"
  %9 = "onnx.Cast"(%8) {to = f32} : (!t) -> !t
  return %9 : !t
}
