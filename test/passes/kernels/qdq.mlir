// DEFINE: %{option} = keep-quantized-weights=true
// DEFINE: %{features} = +avx,+avx2
// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --mlir-elide-elementsattrs-if-larger=8 --pass-pipeline='builtin.module(simplify-onnx{%{option}}, \
// DEFINE:     convert-onnx-to-linalg,fuse-kernels,schedule-kernels{features=%{features}})'
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,PAIRS
// REDEFINE: %{features} = +avx512f,+avx512bw,+avx512vnni
// RUN: %{schedule} | FileCheck %s --implicit-check-not=winograd
// REDEFINE: %{option} = keep-quantized-weights=false
// RUN: %{schedule} | FileCheck %s --check-prefix=FOLDED --implicit-check-not=arith.muli

// Only bytes pass between the kernels, and the convolution's result is scaled with no division.
// CHECK-LABEL: @layer
// CHECK: "kernel.map"
// CHECK: -> tensor<1x32x18x18xi8>
// CHECK: "kernel.contract"
// PAIRS-SAME: winograd = true
// CHECK: arith.muli {{.*}} : i32
// CHECK-NOT: arith.divf
// CHECK: -> tensor<1x32x16x16xi8>
// CHECK: "kernel.reduce"
// CHECK: combiner = "arith.maxui"
// CHECK: -> tensor<1x32x8x8xi8>
// FOLDED-LABEL: @layer
// FOLDED: arith.constant {{.*}} : tensor<32x32x3x3xf32>
func.func @layer(%x: tensor<1x32x16x16xui8>) -> tensor<*xui8> {
  %none = "onnx.NoValue"() {value} : () -> none
  %scale = onnx.Constant dense<0.3> : tensor<f32>
  %zero = onnx.Constant dense<5> : tensor<ui8>
  %codes = onnx.Constant dense<RANDOM> : tensor<32x32x3x3xi8>
  %w = "onnx.DequantizeLinear"(%codes, %scale, %none) : (tensor<32x32x3x3xi8>, tensor<f32>, none) -> tensor<*xf32>
  %0 = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<1x32x16x16xui8>, tensor<f32>, tensor<ui8>) -> tensor<*xf32>
  %1 = "onnx.Conv"(%0, %w, %none) {pads = [1, 1, 1, 1]} : (tensor<*xf32>, tensor<*xf32>, none) -> tensor<*xf32>
  %2 = "onnx.QuantizeLinear"(%1, %scale, %zero) : (tensor<*xf32>, tensor<f32>, tensor<ui8>) -> tensor<*xui8>
  %3 = "onnx.DequantizeLinear"(%2, %scale, %zero) : (tensor<*xui8>, tensor<f32>, tensor<ui8>) -> tensor<*xf32>
  %4 = "onnx.MaxPoolSingleOut"(%3) {kernel_shape = [2, 2], strides = [2, 2]} : (tensor<*xf32>) -> tensor<*xf32>
  %5 = "onnx.QuantizeLinear"(%4, %scale, %zero) : (tensor<*xf32>, tensor<f32>, tensor<ui8>) -> tensor<*xui8>
  return %5 : tensor<*xui8>
}

// -----

// A Pad between equal conversions pads the bytes with the zero point.
// CHECK-LABEL: @padded
// CHECK-NOT: f32
// CHECK: return
func.func @padded(%x: tensor<4x6xui8>) -> tensor<*xui8> {
  %none = "onnx.NoValue"() {value} : () -> none
  %scale = onnx.Constant dense<0.3> : tensor<f32>
  %zero = onnx.Constant dense<5> : tensor<ui8>
  %pads = onnx.Constant dense<1> : tensor<4xi64>
  %0 = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<4x6xui8>, tensor<f32>, tensor<ui8>) -> tensor<*xf32>
  %1 = "onnx.Pad"(%0, %pads, %none, %none) : (tensor<*xf32>, tensor<4xi64>, none, none) -> tensor<*xf32>
  %2 = "onnx.QuantizeLinear"(%1, %scale, %zero) : (tensor<*xf32>, tensor<f32>, tensor<ui8>) -> tensor<*xui8>
  return %2 : tensor<*xui8>
}

// -----

// With a float input, the weights are converted in registers.
// CHECK-LABEL: @weights_alone
// CHECK-NOT: 64x48xf32
// CHECK: "kernel.contract"
// CHECK-SAME: packing = "compile_time"
// CHECK: arith.sitofp
// CHECK: combiner = "arith.addf"
// FOLDED-LABEL: @weights_alone
// FOLDED: arith.constant {{.*}} : tensor<64x48xf32>
func.func @weights_alone(%x: tensor<8x64xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %codes = onnx.Constant dense<RANDOM> : tensor<64x48xi8>
  %scales = onnx.Constant dense<RANDOM> : tensor<48xf32>
  %w = "onnx.DequantizeLinear"(%codes, %scales, %none) : (tensor<64x48xi8>, tensor<48xf32>, none) -> tensor<*xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<8x64xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// float16 weights stay 16 bits wide, while the input is widened once.
// CHECK-LABEL: @halves
// CHECK: "kernel.contract"
// CHECK: (tensor<8x64xf32>, tensor<64x48xf16>) -> tensor<8x48xf16>
func.func @halves(%x: tensor<8x64xf16>) -> tensor<*xf16> {
  %w = onnx.Constant dense<RANDOM> : tensor<64x48xf16>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<8x64xf16>, tensor<64x48xf16>) -> tensor<*xf16>
  return %0 : tensor<*xf16>
}
