// The body of a Scan has no ranks, and goes to NNPA.
// RUN: %python %S/Inputs/run.py %s %t %mlir_opt
// RUN: %mlir_opt %s --pass-pipeline='builtin.module(device-placement,partition-by-device,convert-onnx-to-nnpa)' | FileCheck %s 
// INPUT: start = ramp(3)
// INPUT: rows = ramp(4, 3)
// RESULT: start + rows.sum(0)

// CHECK: scf.while
// CHECK: stickler.add
func.func @main_graph(%start: tensor<3xf32>, %rows: tensor<4x3xf32>) -> tensor<*xf32> {
  %0 = "onnx.Scan"(%start, %rows) ({
  ^bb0(%total: tensor<*xf32>, %row: tensor<*xf32>):
    %1 = "onnx.Add"(%total, %row) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    onnx.Yield %1 : tensor<*xf32>
  }) {num_scan_inputs = 1 : si64} : (tensor<3xf32>, tensor<4x3xf32>) -> tensor<*xf32>
  onnx.Return %0 : tensor<*xf32>
}
