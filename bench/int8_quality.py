"""Measures what each kind of int8 scale costs MiniLM and SmolLM2 on emulated NNPA, against ONNX Runtime."""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import onnxruntime
from engines import ROOT
from export_models import ensure_model
from exporting import MINILM, SMOLLM2, Array, token_ids
from results import table

sys.path.insert(0, str(ROOT / "python"))
import stickler

LENGTH, WINDOWS = 256, 8
INT8 = "--nnpa-quant-dynamic"

Feed = dict[str, Array]


def feeds(session: onnxruntime.InferenceSession, repo: str, text: str) -> list[Feed]:
    """One for each window of the text. A decoder gets an empty past."""

    def feed(ids: Array) -> Feed:
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(LENGTH)[None],
        }
        return {
            value.name: known[value.name]
            if value.name in known
            else np.zeros((1, value.shape[1], 0, value.shape[3]), np.float32)
            for value in session.get_inputs()
        }

    ids = token_ids(repo, LENGTH * WINDOWS, " ".join(text.split()))
    return [feed(ids[:, start : start + LENGTH]) for start in range(0, ids.size - LENGTH + 1, LENGTH)]


def cosine(found: Array, wanted: Array) -> float:
    x, y = found.ravel().astype(float), wanted.ravel().astype(float)
    return float(x @ y / np.linalg.norm(x) / np.linalg.norm(y))


def surprise(logits: Array, ids: Array) -> float:
    """The mean negative log-likelihood of each next token."""
    scores = logits[0, :-1].astype(float)
    scores -= scores.max(axis=1, keepdims=True)
    return float(np.mean(np.log(np.exp(scores).sum(axis=1)) - scores[np.arange(len(scores)), ids[0, 1:]]))


def measure(model: Path, repo: str, texts: tuple[str, str], work: Path) -> dict[str, list[str]]:
    peer = onnxruntime.InferenceSession(model)
    samples, tests = (feeds(peer, repo, text) for text in texts)
    work.mkdir()
    for number, sample in enumerate(samples):
        np.savez(work / f"{number}.npz", **sample)  # type: ignore[arg-type]
    first = [peer.get_outputs()[0].name]
    wanted = [peer.run(first, test)[0] for test in tests]
    builds = {
        "f32 on the CPU": [],
        "DLFloat16": ["--maccel=NNPA"],
        "int8, `tensor`": ["--maccel=NNPA", INT8],
        "int8, `vector`": ["--maccel=NNPA", INT8, "--nnpa-quant-scales=vector"],
        "int8, `vector`, with samples": ["--maccel=NNPA", INT8, f"--nnpa-quant-samples={work}"],
    }
    rows = {}
    for name, flags in builds.items():
        session = stickler.InferenceSession(model, flags=flags)
        found = [session.run(first, test)[0] for test in tests]
        rows[name] = [f"{min(map(cosine, found, wanted)):.4f}"]
        if repo == SMOLLM2:
            same = np.mean([x.argmax(-1) == y.argmax(-1) for x, y in zip(found, wanted, strict=True)])
            mean = np.mean([surprise(x, test["input_ids"]) for x, test in zip(found, tests, strict=True)])
            rows[name] += [f"{same:.1%}", f"{np.exp(mean):.2f}"]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--models-dir", type=Path, default=ROOT / "build/models", help="where models are exported"
    )
    parser.add_argument("--samples", type=Path, default=Path("/usr/share/common-licenses/Apache-2.0"))
    parser.add_argument("--text", type=Path, help="the text to measure on; by default Python's reference")
    options = parser.parse_args()
    os.environ["STICKLER_CACHE"] = "off"
    text = options.text.read_text() if options.text else topics["execmodel"] + topics["objects"]
    with tempfile.TemporaryDirectory() as work:
        encoder, decoder = (
            measure(
                ensure_model(options.models_dir, name) / "model.onnx",
                repo,
                (options.samples.read_text(), text),
                Path(work, name),
            )
            for name, repo in [("minilm", MINILM), ("decode", SMOLLM2)]
        )
    heads = ["Build", "MiniLM's cosine", "SmolLM2's cosine", "Same next token", "Perplexity"]
    print(table(heads, [[name, *encoder[name], *decoder[name]] for name in encoder]))


if __name__ == "__main__":
    main()
