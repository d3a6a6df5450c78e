"""A decoder of two layers, in each form that --kv-cache takes, and ONNX Runtime's run of it."""

import numpy as np
import onnx
import onnxruntime

# Each form leaves some constants unused, which it would warn of.
onnxruntime.set_default_logger_severity(3)

VOCABULARY, HEADS, HEAD_SIZE = 20, 2, 8
WIDTH = HEADS * HEAD_SIZE
SLOTS = [f"{layer}.{part}" for layer in range(2) for part in ("key", "value")]

CONSTANTS = """
    zero = Constant <value_int = 0> ()
    one = Constant <value_int = 1> ()
    first = Constant <value_ints = [0]> ()
    second = Constant <value_ints = [1]> ()
    time_axis = Constant <value_ints = [2]> ()
    split = Constant <value_ints = [0, 0, 2, 8]> ()
    merge = Constant <value_ints = [0, 0, 16]> ()
    shown = Constant <value_float = 0.0> ()
    hidden = Constant <value_float = -100.0> ()
"""

# Each token's position comes from the shape of the past.
CAUSAL_MASK = """
    old = Shape <start = 2, end = 3> ("past_key_values.0.key")
    added = Shape <start = 1> (input_ids)
    total = Add(old, added)
    start = Squeeze(old)
    end = Squeeze(total)
    key_positions = Range(zero, end, one)
    positions = Range(start, end, one)
    query_positions = Unsqueeze(positions, second)
    is_visible = LessOrEqual(key_positions, query_positions)
    mask = Where(is_visible, shown, hidden)
"""

BY_HEAD = """
    {name}_split# = Reshape({name}#, split)
    {name}_heads# = Transpose <perm = [0, 2, 1, 3]> ({name}_split#)
"""

PRODUCTS = """
    keys# = Transpose <perm = [0, 1, 3, 2]> ("present.#.key")
    scores# = MatMul(query_heads#, keys#)
    masked# = Add(scores#, mask)
    weights# = Softmax(masked#)
    mixed# = MatMul(weights#, "present.#.value")
    by_time# = Transpose <perm = [0, 2, 1, 3]> (mixed#)
    attended# = Reshape(by_time#, merge)
"""

CONCAT = """
    [concat_{name}#] "present.#.{name}" = Concat <axis = -2> ("past_key_values.#.{name}", {name}_heads#)
"""

SCATTER = """
    {name}_padded# = Pad("past_key_values.#.{name}", pads, , time_axis)
    "present.#.{name}" = TensorScatter({name}_padded#, {name}_heads#, write_indices)
"""

ATTENTION = """
    attended#, "present.#.key", "present.#.value" = Attention <q_num_heads = 2, kv_num_heads = 2>
        (query#, key#, value#, mask, "past_key_values.#.key", "past_key_values.#.value")
"""


def layer(form):
    def each(text, names):
        return "".join(text.format(name=name) for name in names)

    projections = each("{name}# = MatMul(x#, {name}_weights#)\n", ["query", "key", "value"])
    if form == "attention":
        return projections + ATTENTION
    extend = each(CONCAT if form == "concat" else SCATTER, ["key", "value"])
    return projections + each(BY_HEAD, ["query", "key", "value"]) + extend + PRODUCTS


def text(form):
    """The last input, `shift`, is read after the caches are written, and is out of range if it is not 0."""
    shape = f"float[batch, {HEADS}, past, {HEAD_SIZE}]"
    pasts = ", ".join(f'{shape} "past_key_values.{slot}"' for slot in SLOTS)
    presents = ", ".join(f'{shape.replace("past", "total")} "present.{slot}"' for slot in SLOTS)
    layers = (layer(form).replace("#", str(n)) + f"x{n + 1} = Add(x{n}, attended{n})\n" for n in range(2))
    indices = "int64[batch] write_indices, " if form == "scatter" else ""
    return f"""<ir_version: 10, opset_import: ["": 24]>
    decoder (int64[batch, new] input_ids, {pasts}, {indices} int64[1] shift)
        => ({presents}, float[batch, new, {VOCABULARY}] logits) {{
        {CONSTANTS} {CAUSAL_MASK}
        pads = Concat <axis = 0> (first, added)
        x0 = Gather(embeddings, input_ids)
        {"".join(layers)}
        unshifted = MatMul(x2, output_weights)
        bias = Gather(biases, shift)
        logits = Add(unshifted, bias)
    }}"""


def build(source):
    model, random = onnx.parser.parse_model(source), np.random.default_rng(0)
    shapes = {f"{name}_weights{n}": (WIDTH, WIDTH) for name in ["query", "key", "value"] for n in range(2)}
    shapes |= {"embeddings": (VOCABULARY, WIDTH), "output_weights": (WIDTH, VOCABULARY)}
    for name, shape in (shapes | {"biases": (1, VOCABULARY)}).items():
        weights = random.normal(0, 1 if name == "embeddings" else 0.2, shape).astype(np.float32)
        model.graph.initializer.append(onnx.numpy_helper.from_array(weights, name))
    return model


class Reference:
    """Has the interface of a sequence, and passes each present back as the next past."""

    def __init__(self, model, batch=1):
        self.session = onnxruntime.InferenceSession(model.SerializeToString())
        empty = np.zeros((batch, HEADS, 0, HEAD_SIZE), np.float32)
        self.pasts = {f"past_key_values.{slot}": empty for slot in SLOTS}

    @property
    def length(self):
        return self.pasts["past_key_values.0.key"].shape[2]

    def run(self, _, feed):
        *presents, logits = self.session.run(None, feed | self.pasts)
        self.pasts = dict(zip(self.pasts, presents, strict=True))
        return [logits]

    def truncate(self, length):
        self.pasts = {name: past[:, :, :length].copy() for name, past in self.pasts.items()}
