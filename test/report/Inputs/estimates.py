"""The cases of estimates.test."""

import json
from pathlib import Path

import numpy as np
import onnx
from accuracy.Inputs.accuracy import decisions, report, stickler
from nvdla.Inputs.networks import Network

network = Network("model")
network.output(
    network.add("Tanh", network.add("MatMul", network.input("rows", 256), network.weight(256, 256)))
)
onnx.save(network.model(), "model.onnx")
MODEL = "model.onnx --maccel=NNPA --march=z17"
MIN_CUT = f"{MODEL} --nnpa-placement-heuristic=MinCut"

for rows in [10, 100, 1000]:
    np.save(f"{rows}.npy", np.ones((rows, 256), "f"))
SAMPLES = "--input 1000.npy 10.npy 100.npy"
print(stickler(f"explain {MODEL}").stdout, stickler(f"explain {MODEL} {SAMPLES}").stdout)
by_samples = report(f"explain {MODEL} {SAMPLES}")
assert by_samples["totals"]["to_nnpa"]["bytes"] == 100 * 256 * 4
assert by_samples["nodes"][0]["operations"] == 2 * 100 * 256 * 256
for flag in ["--shapeInformation", "--shapeInformationUB"]:
    by_flag = report(f"explain {MODEL} {flag} 0:100x256")
    assert (by_flag["estimates"], by_flag["totals"]) == (by_samples["estimates"], by_samples["totals"])
estimates = by_samples["estimates"]
assert np.isclose(
    sum(node["estimated_seconds"]["nnpa"] for node in by_samples["nodes"]) + estimates["conversion_seconds"],
    estimates["seconds"],
    atol=0,
)


def profile(device, seconds, nnpa=None, names=("MatMul0", "Tanh1")):
    steps = [{"nodes": [name], "device": device, "calls": 1, "seconds": seconds} for name in names]
    fields = {"stickler_profile": 1, "cpu": "Test CPU", "nnpa": nnpa, "inputs": [[32, 256]], "steps": steps}
    Path("profile.json").write_text(json.dumps(fields))
    return f"{MIN_CUT} --cost-profile profile.json"


def devices(arguments):
    return set(decisions(arguments).values())


assert devices(MIN_CUT) == {"nnpa"}
assert devices(profile("nnpa", 1.0, "hardware")) == {"cpu"}
fast_cpu = profile("CPU", 1e-6)
assert devices(fast_cpu) == {"cpu"}
times = report(f"explain {fast_cpu}")["nodes"][0]["estimated_seconds"]
assert np.isclose(times["cpu"], 1e-6, atol=0) and times["measured"] == ["cpu"], times
print(stickler(f"explain {fast_cpu}").stdout)
tuning = report(f"tune {fast_cpu} --input 10.npy --min-cosine 0.9 --save-config-file tuned.json")
assert tuning["cpu"] == tuning["profile"]["cpu_nodes"] == 2, tuning

emulated = profile("nnpa", 1.0, "emulated")
assert devices(emulated) == {"nnpa"}
print(stickler(f"explain {emulated}").stdout)
print(stickler(f"explain {profile('cpu', 1.0, names=['other'])}", status=1).stderr)
print(stickler(f"explain {profile('cpu', -1)}", status=1).stderr)
print(stickler(f"explain {profile('cpu?', 1)}", status=1).stderr)
