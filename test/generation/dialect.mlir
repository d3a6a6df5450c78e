// RUN: %mlir_opt %s --split-input-file --verify-diagnostics

func.func @axis(%rows: tensor<1x8xf32>, %length: i64) {
  // expected-error @+1 {{expected a tensor with an axis 2}}
  %0 = "cache.write"(%rows, %length) {name = "k", axis = 2} : (tensor<1x8xf32>, i64) -> tensor<1x8xf32>
  return
}

// -----

func.func @fixed_capacity(%rows: tensor<1x8xf32>, %length: i64) {
  // expected-error @+1 {{it must give one tensor<?x8xf32>}}
  %0 = "cache.write"(%rows, %length) {name = "k", axis = 0} : (tensor<1x8xf32>, i64) -> tensor<1x8xf32>
  return
}

// -----

func.func @no_length(%rows: tensor<1x8xf32>) {
  // expected-error @+1 {{it takes a tensor, an i64 and perhaps a list of i64}}
  %0 = "cache.write"(%rows) {name = "k", axis = 0} : (tensor<1x8xf32>) -> tensor<?x8xf32>
  return
}
