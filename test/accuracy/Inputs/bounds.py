"""The cases of bounds.test."""

import numpy as np
import onnx
from nvdla.Inputs.networks import Network

from accuracy import WIDTH, report, sample, stickler


def write_model(name, outputs):
    network = Network(name)
    hidden = network.add(
        "Tanh", network.add("MatMul", network.input("rows", WIDTH), network.weight(WIDTH, WIDTH))
    )
    for output, value in outputs(network, hidden).items():
        network.graph.node.append(onnx.helper.make_node("Identity", [value], [output]))
        network.output(output)
    onnx.save(network.model(), f"{name}.onnx")


def decoder(network, hidden):
    logits = network.add("MatMul", hidden, network.weight(WIDTH, 300))
    cache = {
        f"present.{layer}.key": network.add("Mul", hidden, network.weight(1, WIDTH)) for layer in range(10)
    }
    return {
        "logits": logits,
        "probabilities": network.add("Softmax", logits),
        "last_hidden_state": hidden,
    } | cache


def log_softmax(logits):
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


def logits_of(flags):
    rows = []
    for name in SAMPLES:
        stickler(f"run decoder.onnx --input {name} --output-dir out {flags}")
        rows.append(np.load("out/output_0.npy").astype(float))
    return np.concatenate(rows)


SAMPLES, INT8 = ["long.npy", "short.npy"], "--maccel=NNPA --nnpa-quant-dynamic"
np.save("long.npy", np.concatenate([sample(0), sample(1)]))
np.save("short.npy", sample(2)[:20] * 3)
write_model("decoder", decoder)
MODEL = f"decoder.onnx --input {' '.join(SAMPLES)}"

exact, rounded = log_softmax(logits_of("")), log_softmax(logits_of(INT8))
top1 = np.mean(exact.argmax(-1) == rounded.argmax(-1))
kl = np.mean(np.sum(np.exp(exact) * (exact - rounded), axis=-1))
assert top1 < 1
found = report(f"verify {MODEL} {INT8}")
logits, probabilities, *others = found["outputs"]
assert logits["top1"] == top1 and np.isclose(logits["kl"], kl, rtol=1e-6, atol=0), (logits, top1, kl)
assert np.isclose(probabilities["kl"], kl, rtol=0.1, atol=0), (probabilities, kl)
assert all(output["top1"] is None and output["kl"] is None for output in others)

print(stickler(f"verify {MODEL} {INT8}").stdout)
stickler(f"verify {MODEL} {INT8} --outputs logits --min-top1 {top1} --max-kl {kl * 1.001}")
print(stickler(f"verify {MODEL} {INT8} --min-top1 0.999", status=1).stderr)
print(stickler(f"verify {MODEL} {INT8} --max-kl 1e-6", status=1).stderr)
print(stickler(f"verify {MODEL} {INT8} --outputs present", status=1).stderr)
named = report(f"verify {MODEL} {INT8} --outputs last_hidden_state --min-top1 0")["outputs"]
assert [(output["name"], output["top1"] is None) for output in named] == [("last_hidden_state", False)]

TUNE = f"tune {MODEL} --outputs logits --save-config-file tuned.json"
loose, tight = report(f"{TUNE} --max-kl {kl * 4}"), report(f"{TUNE} --max-kl {kl / 20}")
assert loose["int8"] > tight["int8"] and tight["kl"] <= kl / 20, (loose, tight)
assert report(f"{TUNE} --min-top1 1")["top1"] == 1
assert (logits_of("--config-file tuned.json").argmax(-1) == exact.argmax(-1)).all()

write_model("encoder", lambda net, x: {"embedding": x, "score": net.add("MatMul", x, net.weight(WIDTH, 1))})
print(
    stickler("tune encoder.onnx --input long.npy --min-top1 0.9 --save-config-file c.json", status=1).stderr
)
print(stickler("verify encoder.onnx --input long.npy --max-kl 1 --outputs score", status=1).stderr)
stickler(f"verify {MODEL} --min-top1 95", status=2)
