// An op that its custom syntax cannot express is an error, and prints in generic form.

// RUN: %mlir_opt %s --split-input-file --verify-diagnostics
// RUN: %mlir_opt %s --split-input-file --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false \
// RUN:   | FileCheck %s

func.func @return_in_the_middle(%x: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: "onnx.Return"(%arg0)
  // expected-error @+1 {{'onnx.Return' op must be the last operation in the parent block}}
  onnx.Return %x : tensor<2xf32>
  return %x : tensor<2xf32>
}

// -----

func.func @return_with_result() {
  // CHECK: = "onnx.Return"()
  // expected-error @+1 {{'onnx.Return' op requires zero results}}
  %0 = "onnx.Return"() : () -> tensor<2xf32>
}

// -----

func.func @constant_without_result() {
  // CHECK: "onnx.Constant"()
  // expected-error @+1 {{'onnx.Constant' op requires one result}}
  "onnx.Constant"() {value = dense<1> : tensor<i64>} : () -> ()
  return
}

// -----

func.func @constant_with_operand(%x: tensor<i64>) {
  // CHECK: "onnx.Constant"(%arg0)
  // expected-error @+1 {{'onnx.Constant' op requires zero operands}}
  %0 = "onnx.Constant"(%x) {value = dense<1> : tensor<i64>} : (tensor<i64>) -> tensor<i64>
  return
}
