"""Takes the first seed and the one after the last. Odd seeds have dynamic shapes."""

import sys
import warnings

import numpy as np
import stickler
from conformance.differential import RECIPES as ANY_RECIPES
from conformance.differential import arithmetic, layers, movement
from conformance.differential.graph import Graph, Rejected, require
from conformance.peer import evaluate

HEURISTICS = ["QualifyingOps"] * 6 + ["FasterOps", "FasterOpsWSU", "MuchFasterOpsWSU", "MinCut"]
ROUNDING = 2**-10
INT8_STEP = 1 / 127
# Of a result's largest element: the most that noise may move it, and what is allowed besides noise.
MOST_NOISE, TOLERANCE = 0.05, 8 * ROUNDING
NOISE_MARGIN = 4


def largest(array):
    return np.abs(array.astype(float)).max(initial=0)


class NoisyGraph(Graph):
    """Shakes every float result by as much as DLFloat16 or int8 can, and draws a rule for each node."""

    def __init__(self, seed):
        super().__init__(seed, is_dynamic=seed % 2 == 1)
        self.opset = self.random.choice([11, 13, 17, 20, 21])
        self.rewrites, self.int8_noise = [], 0

    def add_many(self, op, inputs, accuracy, outputs, **attributes):
        rewrite = self.random.choice([{}] * 5 + [{"device": "cpu"}, {"device": "nnpa"}, {"device": "nnpa"}])
        self.int8_noise = 0
        if op in ("MatMul", "Gemm") and self.chance(0.35):
            rewrite = rewrite | {"quantize": True}
            left, right = (max(map(largest, value.runs)) for value in inputs[:2])
            depth = max(inputs[0].shape[0 if attributes.get("transA") else -1])
            self.int8_noise = depth**0.5 * left * right * INT8_STEP / 3
        require(accuracy != "stepped" or all(value.is_exact for value in inputs if value))
        results = super().add_many(op, inputs, "rounded", outputs, **attributes)
        self.nodes[-1].name = f"n{len(self.rewrites)}"
        self.rewrites.append(rewrite)
        return results

    def _shake(self, array):
        noise = self.numbers.choice([-1, 1], array.shape) * (ROUNDING * largest(array) + self.int8_noise)
        return np.asarray(array + noise, array.dtype)

    def _is_steady(self, array, shaken):
        return largest(shaken.astype(float) - array) <= MOST_NOISE * largest(array)

    def floats(self, ranks=range(1, 5)):
        return self.pick(ranks, "f")

    def rules(self):
        return [
            {"pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": node.name}, "rewrite": rewrite}}
            for node, rewrite in zip(self.nodes, self.rewrites, strict=True)
            if rewrite
        ]


def activation(g):
    op = g.random.choice(["Relu", "Relu", "Tanh", "Sigmoid", "Exp", "Softplus", "LeakyRelu", "Gelu"])
    g.add(op, [g.floats()], "rounded", **({"approximate": "tanh"} if op == "Gelu" else {}))


def of_positive(g):
    x = g.add("Sigmoid", [g.floats()], "rounded")
    for op in g.random.choice([["Log"], ["Sqrt"], ["Sqrt", "Reciprocal"]]):
        x = g.add(op, [x], "rounded")


def combine(g):
    x = g.floats()
    other = g.partner(x) if g.chance(0.6) else g.fresh(x.shape, x.dtype)
    g.add(g.random.choice(["Add", "Sub", "Mul", "Min", "Max"]), g.random.sample([x, other], 2), "rounded")


def dense(g):
    x, columns = g.floats(range(2, 5)), g.size()
    require(all(run.size for run in x.runs))
    batch = x.shape[:-2] if g.chance(0.4) else []
    if g.chance(0.3):
        swap = [*range(len(batch)), len(batch) + 1, len(batch)]
        weights = g.fresh([*batch, columns, x.shape[-1]], x.dtype, -4, 4)
        weights = g.add("Transpose", [weights], "exact", perm=swap)
    else:
        weights = g.fresh([*batch, x.shape[-1], columns], x.dtype, -4, 4)
    product = g.add("MatMul", [x, weights], "rounded")
    bias = g.fresh(g.random.choice([[columns], [*batch, 1, columns]]), x.dtype)
    g.add("Add", g.random.sample([product, bias], 2), "rounded")


def along_rows(g):
    x, op = g.floats(), g.random.choice(["Softmax", "LogSoftmax", "ReduceMax", "ReduceMin"])
    require(all(run.size for run in x.runs))
    if "Softmax" in op:
        g.add(op, [x], "rounded", axis=-1)
    else:
        g.add_with_list(op, x, "axes", [-1], 18, "rounded", keepdims=int(g.chance(0.5)))


def on_images(g):
    if not any(value.rank == 4 for value in g.results):
        g.add("Relu", [g.floats(range(4, 5))], "exact")
    g.random.choice([layers.convolve, layers.convolve, layers.pool, layers.normalize])(g)


RECIPES = [
    *[activation, combine, dense, on_images] * 3,
    *[of_positive, along_rows, arithmetic.divide, arithmetic.power, arithmetic.variadic],
    *[layers.matmul, layers.gemm, layers.recur, movement.transpose, movement.reshape],
]


def grow(seed):
    g = NoisyGraph(seed)
    steps = g.random.randint(3, 10)
    while steps:
        try:
            g.random.choice(RECIPES if g.chance(0.85) else ANY_RECIPES)(g)
            steps -= 1
        except Rejected:
            pass
    return g


def check(seed):
    """Gives how many nodes ran on NNPA."""
    g = grow(seed)
    model, feeds = g.finish()
    flags = [
        "--maccel=NNPA",
        g.random.choice(["--march=z16", "--march=z17"]),
        f"--nnpa-placement-heuristic={g.random.choice(HEURISTICS)}",
        g.random.choice(["-O0", "-O0", "-O3"]),
    ]
    options = {"flags": flags, "config": {"nnpa_ops_config": g.rules()}}
    devices = {node["name"]: node["device"] for node in stickler.explain(model, **options)["nodes"]}
    for node, rewrite in zip(g.nodes, g.rewrites, strict=True):
        assert rewrite.get("device") != "cpu" or devices.get(node.name) != "nnpa", node.name

    session, values = stickler.InferenceSession(model, **options), {value.name: value for value in g.results}
    for run, (feed, expected) in enumerate(zip(feeds, evaluate(model, feeds), strict=True)):
        for output, got, wanted in zip(model.graph.output, session.run(None, feed), expected, strict=True):
            assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype), (output.name, got.shape)
            noise = largest(values[output.name].shaken[run].astype(float) - wanted)
            error = largest(got.astype(float) - wanted)
            allowed = NOISE_MARGIN * noise + TOLERANCE * largest(wanted) + ROUNDING**2
            assert error <= allowed, f"{output.name} is off by {error}, not {allowed}, under {flags}"
    return list(devices.values()).count("nnpa")


if __name__ == "__main__":
    # Some rules cannot be met, on purpose.
    warnings.simplefilter("ignore", stickler.SticklerWarning)
    seeds, on_nnpa, failures = range(*map(int, sys.argv[1:])), 0, 0
    for seed in seeds:
        try:
            on_nnpa += check(seed)
        except (AssertionError, stickler.SticklerError) as error:
            print(f"seed {seed}: {error}", flush=True)
            failures += 1
    print(f"{len(seeds)} graphs, {on_nnpa} nodes on NNPA, {failures} failures")
    assert not failures and on_nnpa > len(seeds)
