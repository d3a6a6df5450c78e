"""Times placement and partitioning of large graphs, each under its own saved config of one rule a node.

The time is that of a whole run of stock mlir-opt, reading and writing included. It ends with status 1 if
the largest graph takes too long, or if time grows faster than the graph.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import Cost, hardware, run_command

RELEASE = Path(__file__).resolve().parent.parent / "target" / "release"
SMALL, LARGE = 10_000, 100_000
MOST_SECONDS, MOST_GROWTH = 5.0, 12.0
# NNPA has no Sin, so the graph changes device every few nodes.
ARITIES = {"MatMul": 2, "Add": 2, "Mul": 2, "Relu": 1, "Tanh": 1, "Sin": 1}
NODES_PER_LAYER = 50


def model_text(count: int) -> str:
    """A chain with skip connections, named as PyTorch's exporter names nodes."""
    rng = random.Random(0)
    lines = ["!t = tensor<64x64xf32>", "func.func @main_graph(%v0: !t) -> !t {"]
    for index in range(count):
        op = rng.choice(list(ARITIES))
        operands = [f"%v{index}", f"%v{max(0, index - rng.randrange(8))}"][: ARITIES[op]]
        name = f"/model/layers.{index // NODES_PER_LAYER}/{op}_{index % NODES_PER_LAYER}"
        signature = f"({', '.join('!t' for _ in operands)}) -> !t"
        call = f'"onnx.{op}"({", ".join(operands)})'
        lines.append(f'  %v{index + 1} = {call} {{onnx_node_name = "{name}"}} : {signature}')
    return "\n".join([*lines, f"  return %v{count} : !t", "}"])


def prepare(count: int, build: Path, mlir_opt: str, folder: Path) -> list[str]:
    """Writes a model and its saved config, and gives the command to time."""
    model, config = folder / f"{count}.mlir", folder / f"{count}.json"
    model.write_text(model_text(count))
    save = [str(build / "stickler"), "explain", str(model), "--maccel=NNPA", f"--save-config-file={config}"]
    subprocess.run(save, check=True, stdout=subprocess.DEVNULL)
    rules = config.read_text().count('"pattern"')
    if rules != count:
        sys.exit(f"the saved config has {rules} rules, expected {count}")
    plugin = build / "libstickler.so"
    return [
        mlir_opt,
        f"--load-dialect-plugin={plugin}",
        f"--load-pass-plugin={plugin}",
        f"--pass-pipeline=builtin.module(device-placement{{load-config-file={config}}},partition-by-device)",
        str(model),
        f"-o={folder / 'partitioned.mlir'}",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=RELEASE, help="holds stickler and libstickler.so")
    parser.add_argument("--mlir-opt", default="mlir-opt-22")
    parser.add_argument("--rounds", type=int, default=5, help="the fastest round counts")
    arguments = parser.parse_args()

    costs: dict[int, list[Cost]] = {SMALL: [], LARGE: []}
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            count: prepare(count, arguments.build, arguments.mlir_opt, Path(folder)) for count in costs
        }
        for _ in range(arguments.rounds):
            for count, command in commands.items():
                costs[count].append(run_command(command))

    print(hardware())
    best = {count: min(runs, key=lambda cost: cost.seconds) for count, runs in costs.items()}
    for count, cost in best.items():
        print(f"{count:>7,} nodes and rules: {cost.seconds:.2f} s, {cost.peak_bytes / 1e6:.0f} MB")
    growth = best[LARGE].seconds / best[SMALL].seconds
    print(f"{LARGE // SMALL} times the nodes take {growth:.1f} times as long")
    if best[LARGE].seconds >= MOST_SECONDS or growth > MOST_GROWTH:
        print(f"expected under {MOST_SECONDS:g} s, and at most {MOST_GROWTH:g} times", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
