// What the verifier rejects on parsing.
// RUN: %mlir_opt %s -split-input-file -verify-diagnostics

func.func @result_shape(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{kernel.map 'n': extents must start with the sizes of its result, tensor<4x8xf32>}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 9)>, nodes = ["n"]}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @result_element(%x: tensor<4x8xf32>) -> tensor<4x8xf64> {
  // expected-error @below {{its body gives f32, expected f64 to match its result}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf64>
  return %y : tensor<4x8xf64>
}

// -----

func.func @symbol_without_operand(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{extents has 1 symbols, expected 0}}
  %y = "kernel.map"(%x) <{extents = affine_map<()[n] -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @division(%x: tensor<4x8xf32>, %n: i64) -> tensor<4x8xf32> {
  // expected-error @below {{a map may add and multiply, but not divide}}
  %y = "kernel.map"(%x, %n) <{extents = affine_map<()[n] -> (4, n floordiv 2)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>, i64) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @block_arguments(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{its block must take its tensor operands' types}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>, %b: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @misspelt_attribute(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{there is no attribute 'layuot'}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, layuot = [1, 0]}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @rank_of_a_load(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    // expected-error @below {{kernel.load: at has 1 results, expected 2}}
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @element_of_a_load(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    // expected-error @below {{its value is i32, expected f32 to match the tensor}}
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> i32
    %1 = arith.sitofp %0 : i32 to f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @index_without_operand(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    // expected-error @below {{at has 3 dims, expected 2}}
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j, k) -> (i, k)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @foreign_op(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    // expected-error @below {{llvm.fneg: a kernel cannot hold this op}}
    %1 = llvm.fneg %0 : f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @combiner(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  %y = "kernel.reduce"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    // expected-error @below {{combiner is 'arith.subf', expected an associative op on f32}}
    %1 = "kernel.combine"(%0) <{combiner = "arith.subf", loops = [1]}> : (f32) -> f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @loop_that_is_not_combined(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  // expected-error @below {{its value varies with d1, which is no axis and is not combined}}
  %y = "kernel.reduce"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @reduction_in_a_map(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  // expected-error @below {{it cannot hold a kernel.combine}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    %1 = "kernel.combine"(%0) <{combiner = "arith.addf", loops = [1]}> : (f32) -> f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @reduction_of_an_axis(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{it combines an axis of its result}}
  %y = "kernel.reduce"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    %1 = "kernel.combine"(%0) <{combiner = "arith.addf", loops = [1]}> : (f32) -> f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @rows_down_the_columns(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{it may combine only its last axis, d1}}
  %y = "kernel.rows"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    %1 = "kernel.combine"(%0) <{combiner = "arith.addf", loops = [0]}> : (f32) -> f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @contraction_without_a_sum(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  // expected-error @below {{it must hold one sum of products}}
  %y = "kernel.contract"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    %1 = "kernel.combine"(%0) <{combiner = "arith.maximumf", loops = [1]}> : (f32) -> f32
    kernel.yield %1 : f32
  }) : (tensor<4x8xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @update_that_yields(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{its block must end with kernel.store}}
  %y = "kernel.update"(%x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @layout_with_a_repeat(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{layout names a loop twice}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, layout = [1, 1]}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @layout_against_merged(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{layout splits or reorders axes that are merged}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, merged = [[0, 1]], layout = [1, 0]}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @method(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{the schedule's method does not suit this kernel, expected vectors}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, schedule = {method = "rows"}}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @misspelt_field(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{schedule: unknown field `lane`}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, schedule = {method = "vectors", lane = 8}}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @lanes(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{lanes is 12, expected a power of two}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, schedule = {method = "vectors", inner = 1, lanes = 12}}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @loop_out_of_range(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{the schedule names loop 2, expected one below 2}}
  %y = "kernel.map"(%x) <{extents = affine_map<() -> (4, 8)>, schedule = {method = "vectors", inner = 2}}> ({
  ^bb0(%a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    kernel.yield %0 : f32
  }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// -----

func.func @outside_a_kernel() -> i64 {
  // expected-error @below {{kernel.index: it must be directly inside a kernel}}
  %0 = "kernel.index"() <{map = affine_map<() -> (0)>}> : () -> i64
  return %0 : i64
}

// -----

func.func @unknown_op() {
  // expected-error @below {{unregistered operation 'kernel.scan'}}
  "kernel.scan"() : () -> ()
  return
}

// -----

func.func @store_that_skips_an_axis(%to: tensor<8xf32>, %x: tensor<4x8xf32>) -> tensor<8xf32> {
  // expected-error @below {{at indices that are made of all its axes; otherwise use kernel.update}}
  %y = "kernel.map"(%to, %x) <{extents = affine_map<() -> (4, 8)>}> ({
  ^bb0(%target: tensor<8xf32>, %a: tensor<4x8xf32>):
    %0 = "kernel.load"(%a) <{at = affine_map<(i, j) -> (i, j)>}> : (tensor<4x8xf32>) -> f32
    "kernel.store"(%0, %target) <{at = affine_map<(i, j) -> (j)>}> : (f32, tensor<8xf32>) -> ()
  }) : (tensor<8xf32>, tensor<4x8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
