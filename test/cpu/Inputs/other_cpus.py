"""Compiles the quantized cases for other CPUs, and runs them under QEMU."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import quantized
import stickler
from graphs import check_session
from onnx import helper


class Emulated:
    def __init__(self, model, architecture, cpu):
        folder, self.order = f"/usr/{architecture}-linux-gnu", ">" if architecture == "s390x" else "<"
        self.command = [f"qemu-{architecture}", "-L", folder, "-E", "LD_LIBRARY_PATH=.", cpu]
        stickler.compile(model, f"{cpu}.so", flags=[f"--mtriple={architecture}-linux-gnu", f"--mcpu={cpu}"])
        sources = [f"-I{sys.argv[1]}/runtime/include", Path(__file__).with_name("client.c"), f"./{cpu}.so"]
        subprocess.run([f"{architecture}-linux-gnu-gcc", "-Wall", "-Werror", *sources, "-o", cpu], check=True)

    def run(self, _, feed):
        data = b"".join(map(self.encoded, feed.values()))
        stream = memoryview(subprocess.check_output(self.command, input=data))
        outputs = []
        while stream:
            element, rank = np.frombuffer(stream, f"{self.order}i8", 2)
            shape = np.frombuffer(stream, f"{self.order}i8", rank, 16)
            dtype, start = helper.tensor_dtype_to_np_dtype(element), 16 + shape.nbytes
            array = np.frombuffer(stream, dtype.newbyteorder(self.order), shape.prod(), start)
            outputs.append(array.astype(dtype).reshape(shape))
            stream = stream[start + array.nbytes :]
        return outputs

    def encoded(self, array):
        header = [helper.np_dtype_to_tensor_dtype(array.dtype), array.ndim, *array.shape]
        elements = array.astype(array.dtype.newbyteorder(self.order))
        return np.array(header, f"{self.order}i8").tobytes() + elements.tobytes()


graph = quantized.graph()
for architecture, cpu in [("s390x", "z14"), ("aarch64", "neoverse-n1"), ("aarch64", "neoverse-v1")]:
    session = Emulated(graph.model(), architecture, cpu)
    check_session(session, graph.model(), [graph.feed], cpu, list(graph.outputs.values()))
