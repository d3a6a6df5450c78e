"""Gathers many small cases into one model, and checks their devices and their results."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import stickler
from nvdla.Inputs.networks import Network
from onnx import helper

Z16, Z17, NEVER = 16, 17, 99

# Of the largest element. DLFloat16 rounds to 2^-10 of each value, a few times over.
FLOAT_TOLERANCE = 5e-3
INT8_TOLERANCE = 4e-2


class Cases(Network):
    def __init__(self):
        super().__init__("cases")
        self.makers, self.levels, self.tolerances, self.quantized = [], {}, [], []

    def fed(self, maker, *shape, dtype=np.float32):
        """An input. A dim that is a name gets its size for each run."""
        self.makers.append((maker, shape, dtype))
        return self.input(*shape, element=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def data(self, *shape):
        return self.fed(self.random.standard_normal, *shape)

    def positive(self, *shape):
        return self.fed(lambda sizes: self.random.uniform(0.5, 2, sizes), *shape)

    def normal(self, *shape):
        return self.constant(self.random.standard_normal(shape).astype(np.float32))

    def node(self, op, *inputs, on=Z16, quantize=False, **attributes):
        """`on` is the first level that is to take it."""
        value = self.add(op, *inputs, **attributes)
        name = self.graph.node[-1].name
        self.levels[name] = on
        self.quantized += [name] * quantize
        return value

    def result(self, value, tolerance=FLOAT_TOLERANCE):
        self.output(value)
        self.tolerances.append(tolerance)

    def case(self, op, *inputs, outputs=(True,), tolerance=None, **options):
        """`outputs` says which of the op's outputs are wanted."""
        self.node(op, *inputs, **options)
        node = self.graph.node[-1]
        node.output[:] = [f"{node.name}.{n}" if wanted else "" for n, wanted in enumerate(outputs)]
        for value in filter(None, node.output):
            self.result(value, tolerance or (INT8_TOLERANCE if options.get("quantize") else FLOAT_TOLERANCE))

    def model(self):
        return helper.make_model(self.graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)

    def options(self, level, *flags):
        match = {"node_type": "onnx.*", "onnx_node_name": "|".join(self.quantized)}
        rules = [{"pattern": {"match": match, "rewrite": {"quantize": True}}}] if self.quantized else []
        return {"config": {"nnpa_ops_config": rules}, "flags": ["--maccel=NNPA", f"--march=z{level}", *flags]}

    def check_devices(self, level):
        nodes = {
            node["name"]: node for node in stickler.explain(self.model(), **self.options(level))["nodes"]
        }
        for name, first in self.levels.items():
            assert (nodes[name]["device"] == "nnpa") == (first <= level), (level, nodes[name])
        assert all(nodes[name]["quantized"] for name in self.quantized)

    def lowered(self, level, flags):
        """The IR with the stickler dialect, read back to verify it. Compiling does that only later."""
        options = self.options(level, "--EmitMLIR", "--config-file=rules.json", *flags)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "cases.onnx").write_bytes(self.model().SerializeToString())
            Path(folder, "rules.json").write_text(json.dumps(options["config"]))
            subprocess.run(["stickler", "cases.onnx", *options["flags"]], cwd=folder, check=True)
            subprocess.run(["stickler", "opt", "cases.onnx.mlir", "-o", "read.mlir"], cwd=folder, check=True)
            return Path(folder, "cases.tmp").read_text()

    def feed(self, sizes):
        def make(maker, shape, dtype):
            return np.asarray(maker([sizes.get(dim, dim) for dim in shape]), dtype)

        return [make(*recipe) for recipe in self.makers]

    def compare(self, found, expected, context):
        failures = []
        for output, got, wanted, tolerance in zip(
            self.graph.output, found, expected, self.tolerances, strict=True
        ):
            assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype), (context, output.name, got.shape)
            error = np.abs(got.astype(float) - wanted).max(initial=0)
            if not error <= tolerance * np.abs(wanted.astype(float)).max(initial=0):
                failures.append(f"{output.name} is off by {error} under {context}")
        assert not failures, "\n".join(failures)

    def check(self, *levels, runs=({},), flags=()):
        """Compares with the CPU path. `runs` gives the sizes of the named dims."""
        cpu = stickler.InferenceSession(self.model(), flags=["-O0"])
        for level in levels:
            self.check_devices(level)
            self.lowered(level, flags)
            # Optimising fuses the conversions, so the last level tests that.
            optimization = "-O3" if level == levels[-1] else "-O0"
            nnpa = stickler.InferenceSession(self.model(), **self.options(level, optimization, *flags))
            for sizes in runs:
                inputs = self.feed(sizes)
                self.compare(nnpa(*inputs), cpu(*inputs), f"z{level} {sizes}")
