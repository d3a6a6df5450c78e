// RUN: not stickler opt %s --convert-nnpa-to-llvm 2>&1 | FileCheck %s
// CHECK: stickler.relu: it has a region
module attributes {stickler.nnpa_level = 17 : i64} {
  func.func @body(%call: !llvm.ptr) {
    "stickler.relu"(%call) ({
      "stickler.relu"(%call) : (!llvm.ptr) -> ()
      llvm.unreachable
    }) : (!llvm.ptr) -> ()
    return
  }
}
