"""Compares decoding with --kv-cache against ONNX Runtime on one file: the tokens, and the time for each."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
PAST, PRESENT = "past_key_values.", "present."

# "The capital of France is" to SmolLM2. Any other model just gets five tokens.
PROMPT = [504, 3575, 282, 4649, 314]
# A long context goes in by pieces, whose scores and logits are small.
PIECE = 128
# The engines take turns, so that a change in the machine's speed reaches both.
ROUNDS = 5
# Long enough for the other engine's threads to stop spinning.
PAUSE_SECONDS = 0.3


class Decoder:
    """One text in one engine."""

    inputs: list[str]
    length = 0

    def append(self, tokens: Sequence[int]) -> int:
        """Returns the likeliest next token."""
        start, self.length = self.length, self.length + len(tokens)
        known = {
            "input_ids": np.array([tokens], np.int64),
            "attention_mask": np.ones((1, self.length), np.int64),
            "position_ids": np.arange(start, self.length, dtype=np.int64)[None],
        }
        return int(self.logits({name: known[name] for name in self.inputs})[0, -1].argmax())

    def logits(self, feed: dict[str, NDArray[Any]]) -> NDArray[Any]:
        raise NotImplementedError


class Stickler(Decoder):
    def __init__(self, session: Any) -> None:
        self.inputs = [tensor.name for tensor in session.get_inputs()]
        self.sequence = session.new_sequence()

    def logits(self, feed: dict[str, NDArray[Any]]) -> NDArray[Any]:
        return np.asarray(self.sequence.run(["logits"], feed)[0])


class OnnxRuntime(Decoder):
    """Each present is passed back as the next past, which copies nothing in Python."""

    def __init__(self, session: Any, head_size: int) -> None:
        self.session = session
        self.inputs = [tensor.name for tensor in session.get_inputs() if not tensor.name.startswith(PAST)]
        self.pasts = {}
        for tensor in session.get_inputs():
            if tensor.name.startswith(PAST):
                _, heads, _, size = tensor.shape
                dtype = np.float16 if tensor.type == "tensor(float16)" else np.float32
                shape = (1, heads, 0, size if isinstance(size, int) else head_size)
                self.pasts[tensor.name] = np.zeros(shape, dtype)
        self.outputs = ["logits", *(PRESENT + name.removeprefix(PAST) for name in self.pasts)]

    def logits(self, feed: dict[str, NDArray[Any]]) -> NDArray[Any]:
        logits, *presents = self.session.run(self.outputs, feed | self.pasts)
        self.pasts = dict(zip(self.pasts, presents, strict=True))
        return np.asarray(logits)


def greedy(decoder: Decoder, count: int) -> list[int]:
    tokens = [decoder.append(PROMPT)]
    while len(tokens) < count:
        tokens.append(decoder.append(tokens[-1:]))
    return tokens


def seconds_per_token(decoders: Sequence[Decoder], context: int, steps: int) -> list[float]:
    """The median for each decoder. The text grows from `context` tokens, as it would in use."""
    text = np.random.default_rng(0).integers(100, 1000, context).tolist()
    for decoder in decoders:
        for start in range(0, context, PIECE):
            decoder.append(text[start : start + PIECE])
    times: list[list[float]] = [[] for _ in decoders]
    for _ in range(ROUNDS):
        for decoder, own in zip(decoders, times, strict=True):
            time.sleep(PAUSE_SECONDS)
            token = decoder.append(PROMPT[:1])
            for _ in range(steps):
                began = time.perf_counter()
                token = decoder.append([token])
                own.append(time.perf_counter() - began)
    return [statistics.median(own) for own in times]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a decoder's .onnx file")
    parser.add_argument("--stickler", type=Path, default=ROOT / "target/release/stickler")
    parser.add_argument("--library", type=Path, help="the model, already compiled with --kv-cache")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--context", type=int, nargs="+", default=[128, 2048], help="tokens in the cache")
    parser.add_argument("--tokens", type=int, default=30, help="greedy tokens to compare")
    parser.add_argument("--steps", type=int, default=8, help=f"timed tokens in each of {ROUNDS} rounds")
    parser.add_argument("--head-size", type=int, default=64, help="if the model leaves it dynamic")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    os.environ["OMP_NUM_THREADS"] = str(options.threads)
    sys.path.insert(0, str(ROOT / "python"))
    import onnxruntime
    import stickler

    with tempfile.TemporaryDirectory() as folder:
        library = options.library or Path(folder, "model.so")
        if not options.library:
            subprocess.run([options.stickler, options.model, "--kv-cache", "-o", library], check=True)
        ours = stickler.InferenceSession(library)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads
    theirs = onnxruntime.InferenceSession(options.model, settings, providers=["CPUExecutionProvider"])

    def new_decoders() -> list[Decoder]:
        return [Stickler(ours), OnnxRuntime(theirs, options.head_size)]

    found, wanted = (greedy(decoder, options.tokens) for decoder in new_decoders())
    equal = len(os.path.commonprefix([found, wanted]))
    print(f"The first {equal} of {options.tokens} greedy tokens equal ONNX Runtime's.\n")
    print(
        "| Context | Threads | Stickler, ms | ONNX Runtime, ms | Speed-up |\n| --- | --- | --- | --- | --- |"
    )
    for context in options.context:
        own, peer = seconds_per_token(new_decoders(), context, options.steps)
        print(
            f"| {context} | {options.threads} | {own * 1e3:.1f} | {peer * 1e3:.1f} | {peer / own:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
