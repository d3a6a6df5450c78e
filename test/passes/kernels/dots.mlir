// DEFINE: %{options} = features=+avx512f,+avx512bw,+avx512vnni
// DEFINE: %{schedule} = %python %S/Inputs/weights.py %s | %mlir_opt -split-input-file --mlir-print-local-scope \
// DEFINE:   --pass-pipeline='builtin.module(convert-onnx-to-linalg,fuse-kernels,schedule-kernels{%{options}})'
// DEFINE: %{emit} = %mlir_opt -split-input-file --pass-pipeline='builtin.module(emit-kernels)'
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,VNNI --implicit-check-not='dot ='
// RUN: %{schedule} | %{emit} | FileCheck %s --check-prefix=EMIT
// REDEFINE: %{options} = features=+avx,+avx2
// RUN: %{schedule} | FileCheck %s --check-prefixes=CHECK,AVX2 --implicit-check-not='dot ='
// REDEFINE: %{options} = triple=s390x-linux-gnu
// RUN: %{schedule} | FileCheck %s --implicit-check-not='dot ='

// CHECK-LABEL: @unsigned_by_signed
// VNNI: dot = "fused"
// AVX2: dot = "widened"
// EMIT: llvm.x86.avx512.vpdpbusd.512
// EMIT: @run_main_graph
func.func @unsigned_by_signed(%x: tensor<16x32xui8>) -> tensor<16x64xi32> {
  %w = onnx.Constant dense<RANDOM> : tensor<32x64xi8>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.MatMulInteger"(%x, %w, %none, %none) : (tensor<16x32xui8>, tensor<32x64xi8>, none, none) -> tensor<16x64xi32>
  return %0 : tensor<16x64xi32>
}

// -----

// The fused instruction would read the left operand as unsigned.
// CHECK-LABEL: @signed_by_signed
// VNNI: dot = "widened"
// AVX2: dot = "widened"
// EMIT-NOT: vpdpbusd
// EMIT: llvm.x86.avx512.pmaddw.d.512
// EMIT: @run_main_graph
func.func @signed_by_signed(%x: tensor<16x32xi8>) -> tensor<16x64xi32> {
  %w = arith.constant dense<3> : tensor<32x64xi8>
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

// CHECK-LABEL: @words
// VNNI: dot = "pairs"
// AVX2: dot = "pairs"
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

// The last group of four would read past the end of a row.
// CHECK-LABEL: @depth_of_30
// CHECK: method = "tiles"
// EMIT-NOT: llvm.x86
func.func @depth_of_30(%x: tensor<16x30xi8>) -> tensor<16x64xi32> {
  %w = arith.constant dense<3> : tensor<30x64xi8>
  %y = "kernel.contract"(%x, %w) <{extents = affine_map<() -> (16, 64, 30)>}> ({
  ^bb0(%left: tensor<16x30xi8>, %right: tensor<30x64xi8>):
    %0 = "kernel.load"(%left) <{at = affine_map<(m, n, k) -> (m, k)>}> : (tensor<16x30xi8>) -> i8
    %1 = "kernel.load"(%right) <{at = affine_map<(m, n, k) -> (k, n)>}> : (tensor<30x64xi8>) -> i8
    %2 = arith.extui %0 : i8 to i32
    %3 = arith.extsi %1 : i8 to i32
    %4 = arith.muli %2, %3 : i32
    %5 = "kernel.combine"(%4) <{combiner = "arith.addi", loops = [2]}> : (i32) -> i32
    kernel.yield %5 : i32
  }) : (tensor<16x30xi8>, tensor<30x64xi8>) -> tensor<16x64xi32>
  return %y : tensor<16x64xi32>
}
