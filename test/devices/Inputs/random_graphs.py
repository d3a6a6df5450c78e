"""Sends random nodes to two devices, whose handlers answer with ONNX Runtime's values, or decline.

Usage: random_graphs.py FIRST_SEED END_SEED

A handler knows only the names that `explain` gives, so this also checks those names and their order.
"""

import sys
from random import Random

import numpy as np
import stickler
from conformance import large
from conformance.harness import ignore_warnings

DEVICES = ["tpu", "npu"]


def check(seed):
    """Returns how many partitions a handler ran."""
    graph, random = large.grow(seed), Random(seed)
    case = graph.case(f"graph_{seed}", [f"--devices={','.join(DEVICES)}"])
    chosen = [(name, random.choice(DEVICES)) for name in graph.rewrites if random.random() < 0.4]
    rules = [
        {"pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": {"device": device}}}
        for name, device in chosen
    ]
    settings = {
        "flags": case.flags,
        "config": {"nnpa_ops_config": rules + (case.config or {}).get("nnpa_ops_config", [])},
    }
    partitions = stickler.explain(case.model, **settings)["partitions"]
    calls = {
        (of["device"], of["handler"]["partition"]): of["handler"] for of in partitions if "handler" in of
    }
    session = stickler.InferenceSession(case.model, **settings)
    # Values inside subgraphs change from step to step, so those partitions are declined.
    outer = {name for node in case.model.graph.node for name in node.output}
    values, handled = {value.name: value for value in graph.results if value.name in outer}, []

    def handle(device, run, number, inputs):
        call = calls[device, number]
        for given, named in zip(inputs, call["inputs"], strict=True):
            if (value := values.get(named["name"])) is not None:
                assert (given.shape, given.dtype) == (value.runs[run].shape, value.dtype), named
                assert not value.is_exact or np.array_equal(given, value.runs[run]), named
        if any(named["name"] not in values for named in call["results"]) or random.random() < 0.3:
            return None
        handled.append(number)
        return [values[named["name"]].runs[run] for named in call["results"]]

    for run, (inputs, expected) in enumerate(case.runs):
        for device in {device for device, _ in calls}:
            try:
                session.set_handler(device, lambda *call, device=device, run=run: handle(device, run, *call))
            except stickler.SticklerError:
                # Its partitions may all be in a branch that is never taken.
                assert not any(
                    named["name"] in outer
                    for (own, _), call in calls.items()
                    if own == device
                    for named in call["results"]
                )
        for found, wanted, bound in zip(session.run(None, inputs), expected, case.bounds[run], strict=True):
            np.testing.assert_allclose(found, wanted, 0, bound, err_msg=f"seed {seed}", strict=True)
    return len(handled)


large.prepare_process()
with ignore_warnings():
    assert sum(map(check, range(int(sys.argv[1]), int(sys.argv[2])))) > 0
