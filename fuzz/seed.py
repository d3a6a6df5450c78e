"""Fills fuzz/corpus with ONNX's small node tests and the configs in docs/ and examples/."""

import re
import warnings
from pathlib import Path

import onnx
from onnx import numpy_helper
from onnx.backend.test.case.node import collect_testcases

LARGEST_SEED_BYTES = 4096
FUZZ = Path(__file__).resolve().parent


def write(target: str, name: str, content: bytes) -> None:
    if len(content) <= LARGEST_SEED_BYTES:
        folder = FUZZ / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def seed_models() -> None:
    with warnings.catch_warnings(action="ignore"):
        cases = collect_testcases()
    for case in cases:
        if case.model is None or not case.data_sets:
            continue
        write("import", case.name, case.model.SerializeToString())
        # With initializers for its inputs, the same model reaches tensor data and constant folding.
        folded = onnx.ModelProto()
        folded.CopyFrom(case.model)
        for declared, array in zip(folded.graph.input, case.data_sets[0][0], strict=False):
            if hasattr(array, "dtype"):
                folded.graph.initializer.append(numpy_helper.from_array(array, declared.name))
        write("import", f"{case.name}_folded", folded.SerializeToString())


def seed_configs() -> None:
    root = FUZZ.parent
    texts = re.findall(r"```json\n(.*?)```", (root / "docs" / "config.md").read_text(), re.DOTALL)
    texts += [
        path.read_text() for path in sorted([*root.glob("examples/**/*.json"), *root.glob("test/**/*.json")])
    ]
    for number, text in enumerate(texts):
        write("config", f"seed_{number}", text.encode())


if __name__ == "__main__":
    seed_models()
    seed_configs()
