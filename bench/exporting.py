"""What the exporters of the benchmark's models share."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MINILM = "Xenova/all-MiniLM-L6-v2"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"

TEXT = (
    "The committee met on Tuesday to discuss the budget for the coming year. After a long "
    "debate about the cost of the new bridge, the members agreed to repair the old one and "
    "to spend what was left on the library, whose roof had been leaking since the winter. "
) * 8


def token_ids(repo: str, length: int, text: str = TEXT) -> Array:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(repo, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return np.array([tokenizer.encode(text).ids[:length]], dtype=np.int64)


def image(size: int = 224) -> Array:
    return np.random.default_rng(0).standard_normal((1, 3, size, size), dtype=np.float32)


def export(
    folder: Path, model: Any, inputs: dict[str, Array], dynamo: bool = False, **fixed: Any
) -> list[Array]:
    """Exports `model`'s first output; `inputs` maps names to arrays, `fixed` are constants."""
    import torch

    class FirstOutput(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            # Adopting the children keeps node names as they are in published exports.
            for name, child in model.named_children():
                self.add_module(name, child)

        def forward(self, *args: Any) -> Any:
            return model.forward(**dict(zip(inputs, args, strict=True)), **fixed)[0]

    model.eval()
    torch.onnx.export(
        FirstOutput().eval(),
        tuple(torch.from_numpy(array) for array in inputs.values()),
        str(folder / "model.onnx"),
        input_names=list(inputs),
        output_names=["output"],
        opset_version=18 if dynamo else 17,
        dynamo=dynamo,
    )
    return list(inputs.values())


def load(kind: str, repo: str, **options: Any) -> Any:
    import torch
    import transformers

    return getattr(transformers, kind).from_pretrained(repo, dtype=torch.float32, **options)
