// RUN: stickler opt --shape-inference %s | FileCheck %s --check-prefixes=CHECK,INFER
// RUN: stickler opt --simplify-onnx %s | FileCheck %s --check-prefixes=CHECK,FOLD

// CHECK: func.func @f({{.*}}) -> tensor<?x3xf32>
// INFER: "onnx.Neg"({{.*}}) : (tensor<3xf32>) -> tensor<3xf32>
// FOLD: onnx.Constant dense<-2.000000e+00> : tensor<3xf32>
// CHECK-NEXT: "onnx.Add"({{.*}}) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<?x3xf32>
// INFER-NEXT: "onnx.Relu"
// INFER-NEXT: onnx.Return
// FOLD-NEXT: {{^ *}}return
func.func @f(%x: tensor<?x1xf32>) -> tensor<*xf32> {
  %two = onnx.Constant dense<2.0> : tensor<3xf32>
  %0 = "onnx.Neg"(%two) : (tensor<3xf32>) -> tensor<*xf32>
  %1 = "onnx.Add"(%x, %0) : (tensor<?x1xf32>, tensor<*xf32>) -> tensor<*xf32>
  %unused = "onnx.Relu"(%1) : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}
