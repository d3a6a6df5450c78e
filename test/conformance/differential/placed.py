"""A graph with a random rule for each node, which tracks how far right answers can differ under them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..harness import Array, Case
from ..peer import case_against_peer
from .graph import Accuracy, Graph, Value, largest, require

HEURISTICS = ["QualifyingOps"] * 6 + ["FasterOps", "FasterOpsWSU", "MuchFasterOpsWSU", "MinCut"]
INTEGER_PRODUCTS = ["MatMulInteger", "QLinearMatMul", "DynamicQuantizeLinear"]

# What one op may add to the error, as a share of its largest result.
F32_ROUNDING = 2**-20
SHORT_ROUNDING = 2**-10
"""Of DLFloat16 and of float16."""
INT8_STEP = 1 / 127
# Anything smaller may become 0, in f32 and in DLFloat16.
SMALLEST_F32, SMALLEST_ON_NNPA = 2**-126, 2**-30
MOST_NOISE = 0.05
"""A node whose result noise moves by more than this share of its largest element is rejected."""
NOISE_MARGIN, ROUNDINGS_ALLOWED = 4, 8
"""A result may be off by this many times the noise that was seen, and this many roundings."""
FEW_ELEMENTS = 4
"""In a result this small, the noise of one node often cancels that of another, so the margin doubles."""
TERMS_PER_ROUNDING = 256
"""ONNX Runtime adds the terms of some reductions one by one, so its own error grows with their number."""


class PlacedGraph(Graph):
    """`level` is NNPA's, or None for a graph that runs on the CPU alone."""

    def __init__(self, seed: int, level: int | None) -> None:
        super().__init__(seed, is_dynamic=seed % 2 == 1)
        self.level, self.opset = level, self.random.choice([11, 13, 17, 20, 21])
        self.rewrites: dict[str, dict[str, Any]] = {}
        self.depth = 0
        """How many subgraphs the next node is inside."""
        self.repeats = 1
        """How many roundings the next node stands for, which in a loop is more than one."""
        self.may_quantize = True
        """Off in the body of a loop, whose noise is not followed from step to step."""
        self._rounding, self._int8_noise, self._terms = F32_ROUNDING, 0.0, 0

    def add_many(
        self, op: str, inputs: Sequence[Value | None], accuracy: Accuracy, outputs: int, **attributes: Any
    ) -> list[Value]:
        given = [value for value in inputs if value]
        require(accuracy != "stepped" or all(value.is_exact for value in given))
        rewrite = self._draw_rewrite(op)
        may_be_on_nnpa = self.level and (rewrite.get("device") != "cpu" or op in ("Loop", "Scan"))
        self._rounding, self._int8_noise = SHORT_ROUNDING if may_be_on_nnpa else F32_ROUNDING, 0.0
        is_reduction = op.startswith("Reduce") or op == "Einsum"
        self._terms = max(run.size for run in given[0].runs) if is_reduction else 0
        if rewrite.get("quantize"):
            left, right = (max(map(largest, value.runs)) for value in given[:2])
            depth = max(given[0].shape[0 if attributes.get("transA") else -1])
            self._int8_noise = depth**0.5 * left * right * INT8_STEP / 3
        # ONNX leaves open whether a float16 result is rounded before the next op takes it.
        if may_be_on_nnpa or any(value.dtype == np.float16 for value in given):
            accuracy = "rounded"
        results = super().add_many(op, inputs, accuracy, outputs, **attributes)
        self.name_latest(rewrite)
        return results

    def name_latest(self, rewrite: dict[str, Any]) -> None:
        self.nodes[-1].name = f"n{len(self.rewrites)}"
        self.rewrites[self.nodes[-1].name] = rewrite

    def _draw_rewrite(self, op: str) -> dict[str, Any]:
        if not self.level:
            return {}
        # NNPA rounds integer sums, and noise is tracked for floats alone.
        if op in INTEGER_PRODUCTS and self.level >= 17:
            return {"device": "cpu"}
        rewrite: dict[str, Any] = self.random.choice(
            [{}] * 5 + [{"device": "cpu"}] + [{"device": "nnpa"}] * 2
        )
        may_quantize = op in ("MatMul", "Gemm") and self.may_quantize
        return rewrite | {"quantize": True} if may_quantize and self.chance(0.35) else rewrite

    def _shake(self, array: Array) -> Array:
        rounding = SHORT_ROUNDING if array.dtype == np.float16 else self._rounding
        rounding = max(rounding, F32_ROUNDING * self._terms / max(array.size, 1) / TERMS_PER_ROUNDING)
        size = self.repeats * rounding * largest(array) + self._int8_noise
        if array.dtype == np.float16:
            # A result that is left unrounded keeps what float16 would round to 0.
            size = max(size, float(np.finfo(np.float16).smallest_subnormal))
        shaken = array + self.numbers.choice([-size, size], array.shape)
        underflows = np.abs(shaken) < (SMALLEST_ON_NNPA if self.level else SMALLEST_F32)
        return np.asarray(np.where(underflows, 0, shaken), array.dtype)

    def _is_steady(self, array: Array, shaken: Array) -> bool:
        return largest(shaken.astype(float) - array) <= MOST_NOISE * largest(array)

    def case(self, name: str, flags: Sequence[str]) -> Case:
        model, feeds = self.finish()
        case = case_against_peer(name, model, feeds, 0, 0)
        case.flags = list(flags)
        if self.level:
            heuristic = f"--nnpa-placement-heuristic={self.random.choice(HEURISTICS)}"
            case.flags += ["--maccel=NNPA", f"--march=z{self.level}", heuristic]
            case.config = {"nnpa_ops_config": self._rules()}
        values = {value.name: value for value in self.results}
        outputs = [values[output.name] for output in model.graph.output]
        case.bounds = [[self._bound(value, run) for value in outputs] for run in range(len(feeds))]
        return case

    def _bound(self, value: Value, run: int) -> float:
        wanted = value.runs[run]
        if value.is_exact or wanted.dtype.kind != "f":
            return 0
        rounding = SHORT_ROUNDING if self.level or wanted.dtype == np.float16 else F32_ROUNDING
        noise = largest(value.shaken[run].astype(float) - wanted)
        margin = NOISE_MARGIN * (2 if wanted.size <= FEW_ELEMENTS else 1)
        return margin * noise + ROUNDINGS_ALLOWED * rounding * largest(wanted) + SHORT_ROUNDING**2

    def _rules(self) -> list[dict[str, Any]]:
        return [
            {"pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": rewrite}}
            for name, rewrite in self.rewrites.items()
            if rewrite
        ]
