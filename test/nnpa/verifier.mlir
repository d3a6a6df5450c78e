// RUN: %mlir_opt %s --split-input-file --verify-diagnostics | FileCheck %s

// 3 rows of 70 elements take 2 sticks each, and the rows are padded to 32.
#fixed = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
#dynamic = {format = "feature", dims = array<i64: 1, 1, -1, 70>}
!fixed = tensor<1x2x1x32x64xi16>
!dynamic = tensor<1x2x1x?x64xi16>

// CHECK-LABEL: func.func @valid
// CHECK-COUNT-3: "stickler.exp"
func.func @valid(%x: !fixed, %y: !dynamic, %rows: i64, %p: !llvm.ptr) {
  %0 = "stickler.exp"(%x, %x) {sticks = [#fixed, #fixed], nodes = "a", other.note} : (!fixed, !fixed) -> !fixed
  %1 = "stickler.exp"(%y, %rows, %rows, %y) {sticks = [#dynamic, #dynamic], may_exceed}
    : (!dynamic, i64, i64, !dynamic) -> !dynamic
  "stickler.exp"(%p, %p, %p) {sticks = [#fixed, #fixed]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  return
}

// -----

func.func @unknown_op() {
  // expected-error @below {{unregistered operation 'stickler.stik'}}
  "stickler.stik"() : () -> ()
  return
}

// -----

func.func @nothing_given() {
  // expected-error @below {{stickler.stick: attribute 'sticks' describes 0 tensors, expected 1}}
  %0 = "stickler.stick"() : () -> tensor<2xf32>
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @too_few_operands(%x: !s) {
  // expected-error @below {{stickler.exp: it has 1 operands, expected 2}}
  %0 = "stickler.exp"(%x) {sticks = [#s, #s]} : (!s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
func.func @too_many_operands(%p: !llvm.ptr) {
  // expected-error @below {{it has 4 operands, expected 3}}
  "stickler.exp"(%p, %p, %p, %p) {sticks = [#s, #s]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @no_result(%x: !s) {
  // expected-error @below {{it has 0 results, expected 1}}
  "stickler.exp"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> ()
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @result_unlike_destination(%x: !s) {
  // expected-error @below {{result 0 has type tensor<2xf32>, expected its destination's tensor<1x2x1x32x64xi16>}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> tensor<2xf32>
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
func.func @bufferized_with_result(%p: !llvm.ptr) {
  // expected-error @below {{it has 1 results, expected 0}}
  %0 = "stickler.exp"(%p, %p, %p) {sticks = [#s, #s]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.ptr
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @half_bufferized(%p: !llvm.ptr, %x: !s) {
  // expected-error @below {{operand 1 has type tensor<1x2x1x32x64xi16>, expected !llvm.ptr}}
  "stickler.exp"(%p, %x, %p) {sticks = [#s, #s]} : (!llvm.ptr, !s, !llvm.ptr) -> ()
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @storage_too_small(%small: tensor<1x1x1x32x64xi16>, %x: !s) {
  // expected-error @below {{operand 0 has type tensor<1x1x1x32x64xi16>, expected tensor<1x2x1x32x64xi16>}}
  %0 = "stickler.exp"(%small, %x) {sticks = [#s, #s]} : (tensor<1x1x1x32x64xi16>, !s) -> !s
  return
}

// -----

#s = {format = "int8", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @codes_of_another_format(%x: !s) {
  // expected-error @below {{expected tensor<1x1x1x32x128xi8>}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "fast", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @unknown_format(%x: !s) {
  // expected-error @below {{'format' is "fast", expected one of feature, kernel,}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @three_dims(%x: !s) {
  // expected-error @below {{'dims' is not an array<i64> of length 4}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, -3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @negative_dim(%x: !s) {
  // expected-error @below {{'dims' has a negative size other than -1}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>, scaled}
!s = tensor<1x2x1x32x64xi16>
func.func @scale_of_one_number(%x: !s, %scale: tensor<f32>) {
  // expected-error @below {{operand 1 has type tensor<f32>, expected tensor<2xf32>}}
  %0 = "stickler.exp"(%x, %scale, %scale, %x) {sticks = [#s, #s]} : (!s, tensor<f32>, tensor<f32>, !s) -> !s
  return
}

// -----

func.func @size_in_index(%x: tensor<?xf32>, %count: index) {
  // expected-error @below {{operand 1 has type index, expected a size in i64}}
  "stickler.inspect"(%x, %count) {probe = 0, count = array<i64: -1>} : (tensor<?xf32>, index) -> ()
  return
}

// -----

func.func @scalar_for_tensor(%x: f32) {
  // expected-error @below {{operand 0 has type f32, expected a ranked tensor}}
  "stickler.inspect"(%x) {probe = 0, count = array<i64: 1>} : (f32) -> ()
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @no_probe(%x: !s) {
  // expected-error @below {{attribute 'probe' is missing}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s], when = 1} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @missing_attribute(%x: !s) {
  // expected-error @below {{stickler.softmax: attribute 'log' is missing}}
  %0 = "stickler.softmax"(%x, %x) {sticks = [#s, #s]} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @attribute_of_wrong_kind(%x: !s) {
  // expected-error @below {{attribute 'alpha' is not a float}}
  %0 = "stickler.leaky_relu"(%x, %x) {sticks = [#s, #s], alpha = 1} : (!s, !s) -> !s
  return
}

// -----

#s = {format = "feature", dims = array<i64: 1, 1, 3, 70>}
!s = tensor<1x2x1x32x64xi16>
func.func @misspelled_attribute(%x: !s) {
  // expected-error @below {{it takes no attribute 'may_exced'}}
  %0 = "stickler.exp"(%x, %x) {sticks = [#s, #s], may_exced} : (!s, !s) -> !s
  return
}

// -----

func.func @region() {
  // expected-error @below {{stickler.relu: it has a region}}
  "stickler.relu"() ({ llvm.unreachable }) : () -> ()
  return
}

// -----

func.func @decode_of_a_float(%x: f32) {
  // expected-error @below {{stickler.decode: it must take one}}
  %0 = "stickler.decode"(%x) : (f32) -> f32
  return
}
