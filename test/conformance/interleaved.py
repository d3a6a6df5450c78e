"""Random graphs that go through the plugin, with random upstream clean-up passes between its stages."""

import platform
from collections.abc import Callable, Iterator
from random import Random

from . import large
from .harness import CONFIG_FILE, Case

CLEAN_UPS = [
    "canonicalize",
    "cse",
    "sccp",
    "inline",
    "linalg-fuse-elementwise-ops",
    "linalg-generalize-named-ops",
]
MOST_IN_A_ROW = 3


def stages(case: Case) -> list[str]:
    level = next((flag.removeprefix("--") for flag in case.flags if flag.startswith("--march=")), None)
    placed = f"device-placement{{load-config-file={CONFIG_FILE} {level} set-quantize}}"
    return [
        "set-onnx-node-name",
        "simplify-onnx",
        *([placed] if level else []),
        "partition-by-device",
        "convert-onnx-to-nnpa" if level else "convert-onnx-to-linalg",
        "fuse-kernels",
        f"schedule-kernels{{triple={platform.machine()}}}",
        "emit-kernels",
        "convert-nnpa-to-llvm",
    ]


def interleave(case: Case, random: Random) -> Case:
    """Stops at one of the last stages, from which the command line has to finish the module."""
    ours, passes = stages(case), []
    for stage in ours[: len(ours) - random.randint(0, 4)]:
        passes += [*random.choices(CLEAN_UPS, k=random.randint(0, MOST_IN_A_ROW)), stage]
    case.passes = [*passes, *random.choices(CLEAN_UPS, k=random.randint(1, MOST_IN_A_ROW))]
    case.flags = []
    return case


def cases(is_selected: Callable[[int, str], bool], seeds: range) -> Iterator[Case]:
    large.prepare_process()
    names = {seed: f"interleaved_{seed}" for seed in seeds}
    chosen = ((seed, name) for seed, name in names.items() if is_selected(seed, name))
    return (interleave(large.draw(name, seed), Random(seed)) for seed, name in chosen)
