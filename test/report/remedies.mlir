// A refusal says what would lift it.

// RUN: stickler explain %s --maccel=NNPA | FileCheck %s
// CHECK: Add_0 {{.*}} cpu {{.*}} say so with --dimParams or --shapeInformation
// CHECK: Mul_0 {{.*}} cpu {{.*}} an Expand would make them equal
// CHECK: Relu_0 {{.*}} cpu {{.*}} input 0 is f64, and NNPA takes f32 and f16; export the model in f32
// CHECK: Gelu_0 {{.*}} cpu {{.*}} export it with approximate=tanh

// RUN: stickler explain %s --maccel=NNPA --dimParams='0:0=n|1:0=n' --require-nnpa Add_0

!t = tensor<?x8xf32>
func.func @f(%a: !t, %b: !t, %row: tensor<8xf32>, %wide: tensor<8xf64>) -> (!t, tensor<8xf64>, !t) {
  %0 = "onnx.Add"(%a, %b) : (!t, !t) -> !t
  %1 = "onnx.Mul"(%0, %row) : (!t, tensor<8xf32>) -> !t
  %2 = "onnx.Relu"(%wide) : (tensor<8xf64>) -> tensor<8xf64>
  %3 = "onnx.Gelu"(%a) : (!t) -> !t
  return %1, %2, %3 : !t, tensor<8xf64>, !t
}
