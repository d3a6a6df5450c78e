// DEFINE: %{options} = features=+avx512f,+avx512bw,+avx512vnni
// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{%{options}})'
// DEFINE: %{emit} = %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)'
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,VNNI --implicit-check-not='dot ='
// RUN: %{schedule} | %{emit} | FileCheck %s --check-prefix=EMIT
// REDEFINE: %{options} = features=+avx,+avx2,+ssse3
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,PLAIN,X86 --implicit-check-not='dot ='
// REDEFINE: %{options} = triple=s390x-linux-gnu
// RUN: %{schedule} | FileCheck %s --implicit-check-not='dot ='
// REDEFINE: %{options} = triple=s390x-linux-gnu features=+vector
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,PLAIN,Z --implicit-check-not='dot ='
// REDEFINE: %{options} = triple=aarch64-linux-gnu features=+dotprod
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,ARM --implicit-check-not='dot ='

// PLAIN is for AVX2 and IBM Z, which have no instruction that adds four products.
// CHECK-LABEL: @unsigned_by_signed
// VNNI: dot = "fused"
// PLAIN: dot = "pairs"
// ARM: dot = "fused"
// EMIT: llvm.x86.avx512.vpdpbusd.512
// EMIT: @run_main_graph
func.func @unsigned_by_signed(%x: tensor<16x32xui8>) -> tensor<16x64xi32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x64xi8>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.MatMulInteger"(%x, %w, %none, %none) : (tensor<16x32xui8>, tensor<32x64xi8>, none, none) -> tensor<16x64xi32>
  return %0 : tensor<16x64xi32>
}

// -----

// x86's fused instruction would read the left operand as unsigned.
// CHECK-LABEL: @signed_by_signed
// VNNI: dot = "pairs"
// PLAIN: dot = "pairs"
// ARM: dot = "fused"
// EMIT-NOT: vpdpbusd
// EMIT: llvm.x86.avx512.pmaddw.d.512
// EMIT: @run_main_graph
func.func @signed_by_signed(%x: tensor<16x32xi8>) -> tensor<16x64xi32> {
  %w = arith.constant dense<-100> : tensor<32x64xi8>
  %y = "kernel.contract"(%x, %w) <{extents = affine_map<() -> (16, 64, 32)>}> ({
  ^bb0(%left: tensor<16x32xi8>, %right: tensor<32x64xi8>):
    %0 = "kernel.load"(%left) <{at = affine_map<(m, n, k) -> (m, k)>}> : (tensor<16x32xi8>) -> i8
    %1 = "kernel.load"(%right) <{at = affine_map<(m, n, k) -> (k, n)>}> : (tensor<32x64xi8>) -> i8
    %2 = arith.extsi %0 : i8 to i32
    %3 = arith.extsi %1 : i8 to i32
    %4 = arith.muli %2, %3 : i32
    %5 = "kernel.combine"(%4) <{combiner = "arith.addi", loops = [2]}> : (i32) -> i32
    kernel.yield %5 : i32
  }) : (tensor<16x32xi8>, tensor<32x64xi8>) -> tensor<16x64xi32>
  return %y : tensor<16x64xi32>
}

// -----

// Widening all of the left operand's tensor would cost more than the product.
// CHECK-LABEL: @few_rows_of_many
// VNNI: dot = "fused"
// PLAIN: dot = "widened"
// ARM: dot = "fused"
// EMIT: @run_main_graph
func.func @few_rows_of_many(%x: tensor<900x32xui8>) -> tensor<9x64xi32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x64xi8>
  %none = "onnx.NoValue"() {value} : () -> none
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<9> : tensor<1xi64>
  %0 = "onnx.Slice"(%x, %start, %end, %none, %none) : (tensor<900x32xui8>, tensor<1xi64>, tensor<1xi64>, none, none) -> tensor<9x32xui8>
  %1 = "onnx.MatMulInteger"(%0, %w, %none, %none) : (tensor<9x32xui8>, tensor<32x64xi8>, none, none) -> tensor<9x64xi32>
  return %1 : tensor<9x64xi32>
}

// -----

// Two products with weights of seven bits fit 16 bits. IBM Z multiplies only bytes of like sign.
// CHECK-LABEL: @seven_bits
// VNNI: dot = "fused"
// X86: dot = "narrow"
// Z: dot = "pairs"
// ARM: dot = "fused"
// EMIT: @run_main_graph
func.func @seven_bits(%x: tensor<16x4xui8>) -> tensor<16x2xi32> {
  %w = onnx.Constant dense<[[64, -64], [1, 2], [3, 4], [5, 6]]> : tensor<4x2xi8>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.MatMulInteger"(%x, %w, %none, %none) : (tensor<16x4xui8>, tensor<4x2xi8>, none, none) -> tensor<16x2xi32>
  return %0 : tensor<16x2xi32>
}

// -----

// The weights stay at four bits: a byte has two fields, and a block has a sum of its own.
// CHECK-LABEL: @nibbles
// CHECK: "kernel.contract"
// CHECK-SAME: depth = [2, 4, 3]
// VNNI-SAME: dot = "fused"
// PLAIN-SAME: dot = "narrow"
// ARM-SAME: dot = "fused"
// CHECK: arith.shrui {{.*}} : i8
// CHECK: combiner = "arith.addi", loops = [3, 4]
// CHECK: combiner = "arith.addf", loops = [2]
// EMIT: llvm.x86.avx512.vpdpbusd.512
// EMIT: @run_main_graph
func.func @nibbles(%x: tensor<16x64xf32>) -> tensor<16x16xf32> {
  %w = onnx.Constant dense<RANDOM> : tensor<16x2x16xui8>
  %scales = onnx.Constant dense<RANDOM> : tensor<16x2xf32>
  %0 = "onnx.Custom"(%x, %w, %scales) {domain_name = "com.microsoft", function_name = "MatMulNBits",
      K = 64 : si64, N = 16 : si64, block_size = 32 : si64, accuracy_level = 4 : si64}
      : (tensor<16x64xf32>, tensor<16x2x16xui8>, tensor<16x2xf32>) -> tensor<16x16xf32>
  return %0 : tensor<16x16xf32>
}

// -----

// CHECK-LABEL: @words
// VNNI: dot = "pairs"
// PLAIN: dot = "pairs"
// EMIT: llvm.x86.avx512.pmaddw.d.512
// EMIT: @run_main_graph
func.func @words(%x: tensor<16x30xi16>) -> tensor<16x64xi32> {
  %w = arith.constant dense<3> : tensor<30x64xi16>
  %y = "kernel.contract"(%x, %w) <{extents = affine_map<() -> (16, 64, 30)>}> ({
  ^bb0(%left: tensor<16x30xi16>, %right: tensor<30x64xi16>):
    %0 = "kernel.load"(%left) <{at = affine_map<(m, n, k) -> (m, k)>}> : (tensor<16x30xi16>) -> i16
    %1 = "kernel.load"(%right) <{at = affine_map<(m, n, k) -> (k, n)>}> : (tensor<30x64xi16>) -> i16
    %2 = arith.extsi %0 : i16 to i32
    %3 = arith.extsi %1 : i16 to i32
    %4 = arith.muli %2, %3 : i32
    %5 = "kernel.combine"(%4) <{combiner = "arith.addi", loops = [2]}> : (i32) -> i32
    kernel.yield %5 : i32
  }) : (tensor<16x30xi16>, tensor<30x64xi16>) -> tensor<16x64xi32>
  return %y : tensor<16x64xi32>
}

// -----

// The last group would read past the end of a row.
// CHECK-LABEL: @depth_of_31
// CHECK: method = "tiles"
// EMIT-NOT: llvm.x86
func.func @depth_of_31(%x: tensor<16x31xi8>) -> tensor<16x64xi32> {
  %w = arith.constant dense<3> : tensor<31x64xi8>
  %y = "kernel.contract"(%x, %w) <{extents = affine_map<() -> (16, 64, 31)>}> ({
  ^bb0(%left: tensor<16x31xi8>, %right: tensor<31x64xi8>):
    %0 = "kernel.load"(%left) <{at = affine_map<(m, n, k) -> (m, k)>}> : (tensor<16x31xi8>) -> i8
    %1 = "kernel.load"(%right) <{at = affine_map<(m, n, k) -> (k, n)>}> : (tensor<31x64xi8>) -> i8
    %2 = arith.extui %0 : i8 to i32
    %3 = arith.extsi %1 : i8 to i32
    %4 = arith.muli %2, %3 : i32
    %5 = "kernel.combine"(%4) <{combiner = "arith.addi", loops = [2]}> : (i32) -> i32
    kernel.yield %5 : i32
  }) : (tensor<16x31xi8>, tensor<31x64xi8>) -> tensor<16x64xi32>
  return %y : tensor<16x64xi32>
}
