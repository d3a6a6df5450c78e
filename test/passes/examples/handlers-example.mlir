// RUN: %mlir_opt %s --pass-pipeline='builtin.module(use-device-handlers)' | FileCheck %s

// An NVDLA chain also becomes ops that round as the hardware does. A further device's function keeps its nodes.
func.func private @chain(%x: tensor<1x4xf32>) -> tensor<1x4xf32>
    attributes {device = "nvdla", stickler.partition = 0} {
  %y = "onnx.Relu"(%x) : (tensor<1x4xf32>) -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

// CHECK: func.func private @chain({{.*}} attributes {device = "nvdla", stickler.handled, stickler.partition = 0 : i64} {
// CHECK-NEXT:   %0 = onnx.Constant dense<-6.550400e+04> : tensor<f32>
// CHECK-NEXT:   %1 = onnx.Constant dense<6.550400e+04> : tensor<f32>
// CHECK-NEXT:   %2 = "onnx.Clip"(%arg0, %0, %1) {{.*}}
// CHECK-NEXT:   %3 = "onnx.Cast"(%2) {{.*}} -> tensor<1x4xf16>
// CHECK-NEXT:   %4 = "onnx.Cast"(%3) {{.*}} -> tensor<1x4xf32>
// CHECK-NEXT:   %5 = "onnx.Relu"(%4) {{.*}}
// CHECK-NEXT:   return %5 : tensor<1x4xf32>
// CHECK-NEXT: }
