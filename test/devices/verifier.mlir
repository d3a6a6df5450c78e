// RUN: %mlir_opt %s -split-input-file -verify-diagnostics

func.func @elements(%x: tensor<4xi8>) {
  // expected-error @below {{offload.offer: an operand has type tensor<4xi8>, expected a ranked tensor of f32}}
  %0 = "offload.offer"(%x) {device = "tpu", partition = 0, elements = [f32], results = 1} : (tensor<4xi8>) -> i1
  return
}

// -----

func.func @nodes() {
  // expected-error @below {{attribute 'nodes' must be a list of strings}}
  %0 = "offload.offer"() {device = "tpu", partition = 0, elements = [], results = 1, nodes = [1]} : () -> i1
  return
}

// -----

func.func @axis() {
  // expected-error @below {{axis is 2, expected less than the rank, 2}}
  %0 = "offload.size"() {result = 0, rank = 2, axis = 2} : () -> i64
  return
}

// -----

func.func @result(%empty: tensor<4xi8>) {
  // expected-error @below {{it must give one tensor<4xi8>}}
  %0 = "offload.take"(%empty) {result = 0, element = ui8} : (tensor<4xi8>) -> tensor<5xi8>
  return
}
