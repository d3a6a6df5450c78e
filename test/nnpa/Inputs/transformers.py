"""The cases of transformers.test."""

import re
import subprocess

import numpy as np
import onnx
import onnxruntime
import stickler
from layers import Layers

NNPA = ["--maccel=NNPA", "--march=z17"]


def stack(kind, count, dtype=np.float32):
    c = Layers(96, 3, dtype)
    x = c.x
    for _ in range(count):
        x = getattr(c, kind)(x)
    c.result(x, 2e-2)
    return c


def profile(c, inputs, *flags):
    """The calls of each kernel and function."""
    onnx.save(c.model(), "model.onnx")
    np.savez("sample.npz", **{value.name: array for value, array in zip(c.graph.input, inputs, strict=True)})
    command = ["stickler", "run", "model.onnx", "--input=sample.npz", "--profile", *flags]
    rows = re.findall(r"% +(\d+)  (\w+)", subprocess.check_output(command, text=True))
    return {name: int(calls) for calls, name in rows}


for kind in ["encoder", "decoder"]:
    two, three = (stickler.explain(stack(kind, count).model(), flags=NNPA) for count in (2, 3))
    # Two for each of a layer's four runs of products, and not one conversion more.
    assert len(three["partitions"]) - len(two["partitions"]) == 8, kind
    assert three["stand_alone_conversions"] == two["stand_alone_conversions"], kind

    c = stack(kind, 2)
    inputs = c.feed({"batch": 2, "length": 37})
    for flags in [
        [],
        ["-O0"],
        ["--nnpa-quant-dynamic"],
        ["--nnpa-quant-dynamic", "--nnpa-quant-scales=vector"],
    ]:
        calls = profile(c, inputs, *NNPA, *flags)
        counted = stickler.explain(c.model(), flags=[*NNPA, *flags])["stand_alone_conversions"]
        assert counted == {"to_nnpa": calls.get("stick", 0), "from_nnpa": calls.get("unstick", 0)}, (
            flags,
            calls,
        )
        assert calls.get("zdnn_gelu", 0) == 2 * (kind == "encoder"), calls

    for dtype in [np.float32, np.float16]:
        c = stack(kind, 2, dtype)
        products = [
            node for node in stickler.explain(c.model(), flags=NNPA)["nodes"] if node["op"] == "onnx.MatMul"
        ]
        assert {node["device"] for node in products} == {"nnpa"}
        peer = onnxruntime.InferenceSession(c.model().SerializeToString())
        for level in ["--march=z16", "--march=z17"]:
            session = stickler.InferenceSession(c.model(), flags=["--maccel=NNPA", level])
            for sizes in [{"batch": 2, "length": 37}, {"batch": 1, "length": 1}]:
                inputs = c.feed(sizes)
                feed = {value.name: array for value, array in zip(c.graph.input, inputs, strict=True)}
                c.compare(session(*inputs), peer.run(None, feed), f"{kind} {dtype} {level} {sizes}")
