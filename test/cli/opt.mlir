// Each pass is a flag, and --march reaches the passes that take it. Only z17 has LeakyRelu.
// RUN: stickler opt --device-placement --march=z17 --maccel=NNPA --split-input-file %s | FileCheck %s --check-prefix=Z17
// RUN: stickler opt -device-placement -march z16 -O3 %s | FileCheck %s --check-prefix=Z16
// RUN: stickler opt --mcpu=z16 --pass-pipeline='builtin.module(device-placement)' < %s | FileCheck %s --check-prefix=Z16
// RUN: stickler opt --march=z16 --device-placement=march=z17 --cse %s | FileCheck %s --check-prefix=Z17
// RUN: not stickler opt --maccel=GPU %s 2>&1 | FileCheck %s --check-prefix=BAD

// Z17: "onnx.LeakyRelu"{{.*}}device = "nnpa"
// Z16: "onnx.LeakyRelu"
// Z16-NOT: device
// BAD: error: --maccel: found "GPU"

// The whole pipeline also runs in stock mlir-opt, and leaves only what LLVM can take.
// RUN: %mlir_opt --pass-pipeline='builtin.module(onnx-to-llvm{maccel=NNPA march=z17 tag=net})' %s > %t
// RUN: mlir-translate --mlir-to-llvmir %t | FileCheck %s --check-prefix=LLVM
// RUN: not stickler opt --onnx-to-llvm=O=9 %s 2>&1 | FileCheck %s --check-prefix=BAD-LEVEL

// LLVM-DAG: call {{.*}} @zdnn_leaky_relu(
// LLVM-DAG: define ptr @run_main_graph_net(
// BAD-LEVEL: error: -O: found "9"

func.func @main_graph(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %0 = "onnx.LeakyRelu"(%x) {alpha = 0.25 : f32} : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %0 : tensor<8x64xf32>
}
