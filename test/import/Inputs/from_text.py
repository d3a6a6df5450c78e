"""Writes NAME.onnx for each NAME.txt, a model in ONNX's text form, in a folder."""

import sys
from pathlib import Path

import onnx.parser

for path in Path(sys.argv[1]).glob("*.txt"):
    path.with_suffix(".onnx").write_bytes(onnx.parser.parse_model(path.read_text()).SerializeToString())
