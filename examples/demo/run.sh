#!/bin/sh
# usage: run.sh FOLDER
# Places, compiles and runs a small model in FOLDER. Needs stickler on PATH, and Python with onnx.
set -eu
here=$(dirname "$0")
folder=$1

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

"${PYTHON:-python3}" "$here/make_model.py" "$folder"
show stickler explain "$folder/model.onnx" --config-file "$here/config.json"
show stickler compile "$folder/model.onnx" --config-file "$here/config.json" --emit-nvdla-json
show stickler run "$folder/model.so" --input "$folder/input.npy" --output-dir "$folder"
printf '\nThe NVDLA sidecar is %s\n' "$(ls "$folder/model.nvdla.json")"
