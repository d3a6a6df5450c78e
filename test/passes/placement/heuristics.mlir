// The expected devices follow from onnx-mlir's cost figures for z17, given here in microseconds.

// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement)' \
// RUN:   | FileCheck %s -DTINY=nnpa -DLONE=nnpa -DMODEST=nnpa
// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement{use-faster})' \
// RUN:   | FileCheck %s -DTINY=cpu -DLONE=nnpa -DMODEST=nnpa
// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement{use-faster-wsu=true})' \
// RUN:   | FileCheck %s -DTINY=cpu -DLONE=cpu -DMODEST=nnpa
// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement{use-much-faster-wsu})' \
// RUN:   | FileCheck %s -DTINY=cpu -DLONE=cpu -DMODEST=cpu
// RUN: %mlir_opt %s -pass-pipeline='builtin.module(device-placement{use-min-cut})' \
// RUN:   | FileCheck %s -DTINY=cpu -DLONE=cpu -DMODEST=nnpa

// RUN: for name in FasterOps FasterOpsWSU MinCut; do \
// RUN:   stickler explain %s --maccel=NNPA --nnpa-placement-heuristic=$name; done | FileCheck %s --check-prefix=WHY
// WHY: tiny {{.*}} FasterOps: estimated to be no faster on NNPA; a rule with "device": "nnpa" would move it
// WHY: pinned {{.*}} its device attribute sends it to NNPA
// WHY: modest {{.*}} FasterOps: estimated to be faster on NNPA
// WHY: lone {{.*}} FasterOpsWSU: its estimated gain on NNPA is too small, counting conversions
// WHY: modest {{.*}} FasterOpsWSU: its estimated gain on NNPA pays for the conversions
// WHY: lone {{.*}} MinCut: the estimated total is least this way

!tiny = tensor<2x2xf32>
!t = tensor<64x64xf32>
!big = tensor<512x512xf32>

// CPU 0.9, NNPA 2.0.
// CHECK: {device = "[[TINY]]", onnx_node_name = "tiny"}
// CHECK: {device = "nnpa", onnx_node_name = "pinned"}
func.func @tiny(%x: !tiny, %y: !tiny) -> (!tiny, !tiny) {
  %0 = "onnx.Relu"(%x) {onnx_node_name = "tiny"} : (!tiny) -> !tiny
  %1 = "onnx.Relu"(%y) {device = "nnpa", onnx_node_name = "pinned"} : (!tiny) -> !tiny
  return %0, %1 : !tiny, !tiny
}

// CPU 25.6, NNPA 14.1, stick 23.0, unstick 37.2.
// CHECK: {device = "[[LONE]]", onnx_node_name = "lone"}
func.func @lone(%x: !big) -> !big {
  %0 = "onnx.Sin"(%x) : (!big) -> !big
  %1 = "onnx.Relu"(%0) {onnx_node_name = "lone"} : (!big) -> !big
  return %1 : !big
}

// CPU 6.1, NNPA 2.1, stick 1.1, unstick 1.3.
// CHECK: {device = "[[MODEST]]", onnx_node_name = "modest"}
func.func @modest(%x: !t) -> !t {
  %0 = "onnx.Sin"(%x) : (!t) -> !t
  %1 = "onnx.Tanh"(%0) {onnx_node_name = "modest"} : (!t) -> !t
  return %1 : !t
}

// CPU 6781, NNPA 241.
// CHECK: {device = "nnpa", onnx_node_name = "heavy"}
func.func @heavy(%x: !big) -> !big {
  %0 = "onnx.MatMul"(%x, %x) {onnx_node_name = "heavy"} : (!big, !big) -> !big
  return %0 : !big
}
