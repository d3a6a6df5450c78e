#!/bin/sh
# Runs a model with nothing of Stickler's but convert-onnx-to-linalg. Upstream MLIR does the rest.
set -eu
here=$(dirname "$0")
llvm=${MLIR_SYS_220_PREFIX:-/usr/lib/llvm-22}
plugin=$(stickler plugin-path)

cat "$here/../perceptron.mlir" "$here/main.mlir" |
  "$llvm/bin/mlir-opt" --load-dialect-plugin="$plugin" --load-pass-plugin="$plugin" \
    --pass-pipeline='builtin.module(convert-onnx-to-linalg)' |
  "$llvm/bin/mlir-opt" --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops \
    --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts |
  "$llvm/bin/mlir-runner" --entry-point-result=void \
    --shared-libs="$(ls "$llvm"/lib/libmlir_runner_utils.so* | head -n 1)"
