"""Writes this folder's files. It needs torch, onnxscript and transformers, so the tests do not run it.

NAME.onnx is from PyTorch's newer exporter. NAME.txt lists the nodes of the same model from its older one.
"""

import io
from pathlib import Path

import onnx
import torch
import transformers
from torch import nn

KEPT = {"pkg.torch.onnx.name_scopes", "pkg.torch.onnx.class_hierarchy"}


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc, self.act = nn.Linear(4, 4, bias=False), nn.ReLU()
        self.mlp = nn.Sequential(nn.Linear(4, 4), nn.Sequential(nn.Tanh(), nn.Sigmoid()))

    def forward(self, x):
        return self.act(self.mlp(self.act(self.fc(x)))) + x + x


class Modules(nn.Module):
    """Each kind of container, a batch norm that is folded, and modules that are called twice."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(1, 2, 1), nn.BatchNorm2d(2))
        self.layers = nn.ModuleList([Block(), Block()])
        self.grid = nn.ModuleList([nn.ModuleList([nn.Tanh(), nn.Sigmoid()])])
        self.heads = nn.ModuleDict({"it's": nn.Tanh(), "größe": nn.Sigmoid()})
        self.shared = nn.Linear(4, 4)

    def forward(self, x):
        x = self.layers[1](self.layers[0](self.stem(x)))
        for module in [*self.grid[0], *self.heads.values()]:
            x = module(x)
        return -self.shared(self.shared(self.layers[0](x)))


class Llama(transformers.LlamaForCausalLM):
    def forward(self, ids):
        return super().forward(ids, torch.ones_like(ids), use_cache=False).logits


def record(name, model, x, dynamic):
    old = io.BytesIO()
    torch.onnx.export(model.eval(), (x,), old, dynamo=False, input_names=["x"], dynamic_axes={"x": dynamic})
    nodes = onnx.load_from_string(old.getvalue()).graph.node
    names = [node.name for node in nodes if node.op_type not in ("Constant", "Identity")]
    Path(__file__).with_name(f"{name}.txt").write_text("\n".join(names) + "\n")

    new = torch.onnx.export(model, (x,), dynamo=True, dynamic_shapes=(dynamic,)).model_proto
    for item in [new.graph, *new.graph.node, *new.graph.input, *new.graph.output, *new.graph.value_info]:
        kept = [(entry.key, entry.value) for entry in item.metadata_props if entry.key in KEPT]
        onnx.helper.set_metadata_props(item, dict(kept))
    onnx.save(new, Path(__file__).with_name(f"{name}.onnx"))


torch.manual_seed(0)
record("modules", Modules(), torch.ones(1, 1, 3, 4), {})
sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2, "vocab_size": 8}
config = transformers.LlamaConfig(**sizes, num_hidden_layers=2, attn_implementation="eager")
record("llama", Llama(config), torch.ones(2, 5, dtype=torch.long), {0: "batch", 1: "length"})
