// onnx-mlir's own name for the op works. The first tree tests `x0 in {1, 3, 5}` as LightGBM's converter spells it,
// with a leaf for each value. The second sends a missing x1 to its true side.
// RUN: mkdir -p %t && %python -c "from numpy import *; \
// RUN:   save('%t/x.npy', float32([[3, nan], [nan, 0.5], [5, 9], [4, -1]]))"
// RUN: stickler run %s --input %t/x.npy --output-dir %t | FileCheck %s --check-prefix=RESULT
// RESULT: f32[4, 1] = 11.0, 22.0, 21.0, 12.0

// A walk follows links, so its kernels are scalar. With that schedule edited, the result is the same.
// RUN: stickler compile %s -o %t/model --mlir-print-ir-after=schedule-kernels 2> %t/scheduled.mlir
// RUN: FileCheck %s < %t/scheduled.mlir
// CHECK: kernel.map
// CHECK: kernel.{{map|reduce}}{{.*}}lanes = 1{{[ ,}]}}
// RUN: sed 's/lanes = 1\b/lanes = 8/' %t/scheduled.mlir > %t/edited.mlir
// RUN: stickler run %t/edited.mlir --input %t/x.npy --output-dir %t | FileCheck %s --check-prefix=RESULT
func.func @main_graph(%x: tensor<4x2xf32>) -> tensor<4x1xf32> {
  %y = "onnx.TreeEnsembleRegressor"(%x) {
    n_targets = 1 : si64,
    nodes_treeids = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1],
    nodes_nodeids = [0, 1, 2, 3, 4, 5, 6, 0, 1, 2],
    nodes_modes = ["BRANCH_EQ", "LEAF", "BRANCH_EQ", "LEAF", "BRANCH_EQ", "LEAF", "LEAF", "BRANCH_LT", "LEAF", "LEAF"],
    nodes_featureids = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0],
    nodes_values = [1.0 : f32, 0.0 : f32, 3.0 : f32, 0.0 : f32, 5.0 : f32, 0.0 : f32, 0.0 : f32, 0.5 : f32, 0.0 : f32, 0.0 : f32],
    nodes_truenodeids = [1, 0, 3, 0, 5, 0, 0, 1, 0, 0],
    nodes_falsenodeids = [2, 0, 4, 0, 6, 0, 0, 2, 0, 0],
    nodes_missing_value_tracks_true = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0],
    target_treeids = [0, 0, 0, 0, 1, 1],
    target_nodeids = [1, 3, 5, 6, 1, 2],
    target_ids = [0, 0, 0, 0, 0, 0],
    target_weights = [1.0 : f32, 1.0 : f32, 1.0 : f32, 2.0 : f32, 10.0 : f32, 20.0 : f32]
  } : (tensor<4x2xf32>) -> tensor<4x1xf32>
  return %y : tensor<4x1xf32>
}
