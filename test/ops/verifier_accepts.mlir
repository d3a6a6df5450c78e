// What the verifier must let through. Each case also reads back as it was printed.
// RUN: %mlir_opt %s | %mlir_opt | FileCheck %s

// An op that has no record can still be placed.
// CHECK-LABEL: @unknown_ops
// CHECK: "onnx.Frobnicate"(%arg0, %arg0) {level = "high"}
// CHECK: "onnx.Custom"(%arg0) <{domain_name = "org.example", function_name = "Gelu", level = 3 : si64}>
func.func @unknown_ops(%x: tensor<3xi1>) {
  %0 = "onnx.Frobnicate"(%x, %x) {level = "high"} : (tensor<3xi1>, tensor<3xi1>) -> tensor<7xf64>
  %1 = "onnx.Custom"(%x) {domain_name = "org.example", function_name = "Gelu", level = 3 : si64}
      : (tensor<3xi1>) -> tensor<7xf64>
  return
}

// CHECK-LABEL: @optional_values
// CHECK-COUNT-2: "onnx.LayerNormalization"
func.func @optional_values(%x: tensor<2x3xf16>, %scale: tensor<3xf16>) {
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.LayerNormalization"(%x, %scale) : (tensor<2x3xf16>, tensor<3xf16>) -> tensor<2x3xf16>
  %1:3 = "onnx.LayerNormalization"(%x, %scale, %none)
      : (tensor<2x3xf16>, tensor<3xf16>, none) -> (tensor<2x3xf16>, none, tensor<2x1xf32>)
  return
}

// The op's own attributes become properties, and those of other tools stay outside.
// CHECK-LABEL: @annotations
// CHECK: <{axis = 0 : si64}> {device = "cpu", my.note, onnx_node_name = "s", reviewed = true}
func.func @annotations(%x: tensor<3xf32>) {
  %0 = "onnx.Softmax"(%x) {axis = 0 : si64, device = "cpu", my.note, onnx_node_name = "s", reviewed = true}
      : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// Before inference, the element type of an unranked tensor is a guess, and shapes may be stale.
// CHECK-LABEL: @before_inference
// CHECK: onnx.Return %{{.*}}, %{{.*}} : tensor<*xf32>, tensor<2x6xf32>
func.func @before_inference(%x: tensor<2x4xf32>, %w: tensor<4x6xf32>) -> (tensor<2x4xi1>, tensor<?x6xf32>) {
  %0 = "onnx.IsNaN"(%x) : (tensor<2x4xf32>) -> tensor<*xf32>
  %1 = "onnx.Relu"(%x) : (tensor<2x4xf32>) -> tensor<2x9xf32>
  %2 = "onnx.MatMul"(%1, %w) : (tensor<2x9xf32>, tensor<4x6xf32>) -> tensor<2x6xf32>
  onnx.Return %0, %2 : tensor<*xf32>, tensor<2x6xf32>
}

// These are valid ONNX. It is the lowering that refuses them.
// CHECK-LABEL: @unsupported_types
// CHECK: "onnx.Equal"
// CHECK: "onnx.DequantizeLinear"
// CHECK: "onnx.Identity"
func.func @unsupported_types(%text: tensor<3x!onnx.String>, %bytes: tensor<3xf8E4M3FN>, %scale: tensor<f32>,
                             %list: !onnx.Seq<tensor<3xf32>>) {
  %0 = "onnx.Equal"(%text, %text) : (tensor<3x!onnx.String>, tensor<3x!onnx.String>) -> tensor<3xi1>
  %1 = "onnx.DequantizeLinear"(%bytes, %scale) : (tensor<3xf8E4M3FN>, tensor<f32>) -> tensor<3xf32>
  %2 = "onnx.Identity"(%list) : (!onnx.Seq<tensor<3xf32>>) -> !onnx.Seq<tensor<3xf32>>
  return
}

// onnx-mlir types a tensor in NNPA's layout as f16, and lets ops mix it with f32.
// CHECK-LABEL: @encoded_tensor
// CHECK: "onnx.Add"
func.func @encoded_tensor(%x: tensor<3xf16, "sticks">, %y: tensor<3xf32>) {
  %0 = "onnx.Add"(%x, %y) : (tensor<3xf16, "sticks">, tensor<3xf32>) -> tensor<3xf32>
  return
}
