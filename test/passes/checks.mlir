// A run-time check carries the sizes that its message shows, and a name in it stays text.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python -c "import numpy; numpy.savez('xy', numpy.ones(2, 'f4'), numpy.ones(3, 'f4'))"
// RUN: not stickler run %s --input xy.npz 2>&1 | FileCheck %s --check-prefix=CALL
// CALL: onnx.Add 'why? 100%s{{.+}}': shapes [2] and [3] do not broadcast

// The sizes survive upstream's tools.
// RUN: stickler opt --convert-onnx-to-linalg %s -o linalg.mlir
// RUN: mlir-opt --cse linalg.mlir | stickler opt --convert-linalg-to-kernels | FileCheck %s --check-prefix=SIZES
// SIZES: shapes [\1A] and [\1A] do not broadcast
// SIZES: call @stickler_check_sizes

// An assertion that has none, as in IR from the first release, is still made.
// RUN: sed 's/{msg_parts.*//' linalg.mlir | stickler opt --convert-linalg-to-kernels | FileCheck %s --check-prefix=PLAIN
// PLAIN: shapes [?] and [?] do not broadcast
// PLAIN: call @stickler_check_sizes

func.func @main_graph(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %sum = "onnx.Add"(%x, %y) {onnx_node_name = "why? 100%s\1A"} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %sum : tensor<?xf32>
}
