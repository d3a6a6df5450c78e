// DEFINE: %{fuse} = device-placement,partition-by-device,convert-onnx-to-nnpa{inline-conversions},fuse-kernels
// RUN: %mlir_opt %s --split-input-file --pass-pipeline='builtin.module(%{fuse},schedule-kernels)' \
// RUN:   | FileCheck %s --implicit-check-not='"kernel.{{map|rows|reduce|contract|update}}"' --implicit-check-not='stick"('
// RUN: %mlir_opt %s --split-input-file \
// RUN:   --pass-pipeline='builtin.module(%{fuse},schedule-kernels{triple=s390x features=+vector,+nnp-assist},emit-kernels)' \
// RUN:   | FileCheck %s --check-prefix=Z --implicit-check-not=llvm.intr.masked.gather --implicit-check-not=llvm.intr.masked.scatter

// Z-DAG: llvm.s390.vcrnfs
// Z-DAG: llvm.s390.vclfnhs
// Z-DAG: llvm.s390.vclfnls

// Heads are merged by moving codes from sticks to sticks.
// CHECK-LABEL: func.func @main_graph
// CHECK:     "kernel.map"({{.*}}converts = "stick"
// CHECK:     "stickler.encode_saturating"
// CHECK:     kernel.store
// CHECK:     "stickler.tanh"
// CHECK:     "kernel.map"({{.*}}nodes = [{{.*}}"turn", "merge"
// CHECK-NOT: f32
// CHECK:     "stickler.sigmoid"
// CHECK:     "kernel.map"({{.*}}converts = "unstick"
// CHECK:     "stickler.decode"
func.func @main_graph(%x: tensor<6x5x32xf32>) -> tensor<5x192xf32> {
  %shape = onnx.Constant dense<[5, 192]> : tensor<2xi64>
  %0 = "onnx.Tanh"(%x) : (tensor<6x5x32xf32>) -> tensor<6x5x32xf32>
  %1 = "onnx.Transpose"(%0) {perm = [1, 0, 2], onnx_node_name = "turn"} : (tensor<6x5x32xf32>) -> tensor<5x6x32xf32>
  %2 = "onnx.Reshape"(%1, %shape) {onnx_node_name = "merge"} : (tensor<5x6x32xf32>, tensor<2xi64>) -> tensor<5x192xf32>
  %3 = "onnx.Sigmoid"(%2) : (tensor<5x192xf32>) -> tensor<5x192xf32>
  return %3 : tensor<5x192xf32>
}

// -----

!t = tensor<8x2048xf32>

// A norm reads and writes sticks, and its input stays in them for the later Add. Long rows go in strips.
// CHECK-LABEL: func.func @main_graph
// CHECK: "kernel.map"({{.*}}converts = "stick"{{.*}}down = true
// CHECK: %[[X:.*]] = "stickler.tanh"
// CHECK: "kernel.rows"(%{{.*}}, %[[X]]
// CHECK: "stickler.decode"
// CHECK: "kernel.combine"
// CHECK: "stickler.encode_saturating"
// CHECK: kernel.store
// CHECK: %[[Y:.*]] = "stickler.sigmoid"
// CHECK: "stickler.add"(%[[Y]], %[[X]],
// CHECK: "kernel.map"({{.*}}converts = "unstick"{{.*}}down = true
func.func @main_graph(%x: !t) -> !t {
  %0 = "onnx.Tanh"(%x) : (!t) -> !t
  %1 = "onnx.LpNormalization"(%0) : (!t) -> !t
  %2 = "onnx.Sigmoid"(%1) : (!t) -> !t
  %3 = "onnx.Add"(%2, %0) : (!t, !t) -> !t
  return %3 : !t
}

// -----

!t = tensor<8x128xf32>

// A product on the CPU takes floats, and rounds its results in its epilogue. Another kernel places those.
// CHECK-LABEL: func.func @main_graph
// CHECK: "kernel.map"({{.*}}converts = "stick"
// CHECK: "kernel.map"({{.*}}converts = "unstick"
// CHECK: "kernel.contract"
// CHECK: "stickler.encode_saturating"
// CHECK: "kernel.map"({{.*}}converts = "stick"
// CHECK: "kernel.map"({{.*}}converts = "unstick"
func.func @main_graph(%x: !t, %w: tensor<128x128xf32>) -> !t {
  %0 = "onnx.Tanh"(%x) : (!t) -> !t
  %1 = "onnx.MatMul"(%0, %w) {device = "cpu"} : (!t, tensor<128x128xf32>) -> !t
  %2 = "onnx.Sigmoid"(%1) : (!t) -> !t
  return %2 : !t
}
