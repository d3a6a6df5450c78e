"""Exports one step of decoding, with the input and output names that Optimum gives a KV cache."""

from pathlib import Path
from typing import Any

from exporting import Array, load, token_ids


def decoder(folder: Path, repo: str, past: int = 128) -> list[Array]:
    import torch
    from transformers import DynamicCache

    model = load("AutoModelForCausalLM", repo, attn_implementation="eager").eval()

    class Step(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            for name, child in model.named_children():
                self.add_module(name, child)

        def forward(self, ids: Any, mask: Any, positions: Any, *flat: Any) -> Any:
            cache = DynamicCache()
            for layer, (key, value) in enumerate(zip(flat[::2], flat[1::2], strict=True)):
                cache.update(key, value, layer)
            visible = torch.ones_like(mask[0]).cumsum(0) - 1 <= positions[:, :, None]
            bias = torch.where(visible & (mask[:, None] != 0), 0.0, torch.finfo(torch.float32).min)
            out = model(ids, attention_mask=bias[:, None], position_ids=positions, past_key_values=cache)
            return out.logits, *(
                t for layer in out.past_key_values.layers for t in (layer.keys, layer.values)
            )

    ids = torch.from_numpy(token_ids(repo, past + 2))
    with torch.no_grad():
        layers = model(ids[:, :past], use_cache=True).past_key_values.layers
    flat = [t for layer in layers for t in (layer.keys, layer.values)]
    slots = [f"{layer}.{part}" for layer in range(len(layers)) for part in ("key", "value")]
    axes = {name: {0: "batch_size", 1: "sequence_length"} for name in ("input_ids", "position_ids", "logits")}
    axes["attention_mask"] = {0: "batch_size", 1: "total_sequence_length"}
    axes |= {f"past_key_values.{s}": {0: "batch_size", 2: "past_sequence_length"} for s in slots}
    axes |= {f"present.{s}": {0: "batch_size", 2: "total_sequence_length"} for s in slots}

    def inputs(new: int) -> list[Any]:
        mask = torch.ones(1, past + new, dtype=torch.int64)
        return [ids[:, past : past + new], mask, torch.arange(past, past + new)[None], *flat]

    torch.onnx.export(
        Step().eval(),
        tuple(inputs(2)),
        str(folder / "model.onnx"),
        input_names=["input_ids", "attention_mask", "position_ids", *(f"past_key_values.{s}" for s in slots)],
        output_names=["logits", *(f"present.{s}" for s in slots)],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    return [tensor.contiguous().numpy() for tensor in inputs(1)]
