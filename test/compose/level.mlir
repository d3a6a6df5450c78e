// The passes share the NNPA level. Only z17 has Gelu.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: echo '{"compile_options": ["-O3", "--march=z16"]}' > z16.json
// RUN: echo '{"compile_options": ["-mcpu z15"]}' > z15.json
// DEFINE: %{then} = partition-by-device,convert-onnx-to-nnpa)

// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement{load-config-file=z16.json},%{then}' \
// RUN:   -o lowered.mlir && FileCheck %s --check-prefix=Z16 < lowered.mlir
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement{march=z16})' -o placed.mlir
// RUN: %mlir_opt placed.mlir --pass-pipeline='builtin.module(device-placement,%{then}' | FileCheck %s --check-prefix=Z16
// RUN: stickler placed.mlir --maccel=NNPA --EmitMLIR --printIR | FileCheck %s --check-prefix=Z16
// RUN: stickler explain placed.mlir --maccel=NNPA | grep 'z16'
// Z16: stickler.nnpa_level = 16
// Z16: stickler.relu
// Z16-NOT: stickler.gelu

// The option outranks the config.
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement{load-config-file=z16.json march=z17},%{then}' \
// RUN:   -o z17.mlir && FileCheck %s --check-prefix=Z17 < z17.mlir
// Z17: stickler.nnpa_level = 17
// Z17: stickler.gelu

// RUN: not stickler z17.mlir --maccel=NNPA --march=z16 2>&1 | FileCheck %s --check-prefix=LATE
// LATE: already lowered for z17, so it cannot run on z16

// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement{load-config-file=z15.json})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=Z15
// Z15: warning: z15 has no NNPA
// Z15-NOT: device = "nnpa"

func.func @main_graph(%x: tensor<4x64xf32>) -> tensor<4x64xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<4x64xf32>) -> tensor<4x64xf32>
  %1 = "onnx.Gelu"(%0) {approximate = "tanh"} : (tensor<4x64xf32>) -> tensor<4x64xf32>
  return %1 : tensor<4x64xf32>
}
