"""A small model with one layer that int8 harms, and the commands that find it."""

import json
import subprocess

import numpy as np
import onnx
from nvdla.Inputs.networks import Network

# Wide enough that int8 saves more time than it takes to find the range of the data.
ROWS, WIDTH = 64, 512


def perceptron(name, outlier_layer=None, overflow_layer=None):
    """Writes NAME.onnx, whose input has a dynamic number of rows. Returns the planted nodes' names."""
    network, planted = Network(name), []
    x = network.input("rows", WIDTH)
    for layer in range(4):
        weights = (network.random.standard_normal((WIDTH, WIDTH)) * WIDTH**-0.5).astype("f")
        if layer == outlier_layer:
            weights[0, 0] = 200 * WIDTH**-0.5
        x = network.add("MatMul", x, network.constant(weights))
        planted += [x] * (layer == outlier_layer)
        if layer == overflow_layer:
            large = network.constant(np.float32(1e6))
            planted.append(network.add("Mul", network.add("Mul", x, large), large))
            x = network.add("Div", network.add("Div", planted[-1], large), large)
        x = network.add("Tanh", x)
    network.output(x)
    onnx.save(network.model(), f"{name}.onnx")
    return [value.removesuffix(".out") for value in planted]


def sample(seed):
    return np.random.default_rng(seed).standard_normal((ROWS, WIDTH), "f")


def rule(name, **rewrite):
    return {"pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": rewrite}}


def decisions(arguments):
    nodes = report(f"explain {arguments} --strict-config")["nodes"]
    return {node["name"]: "int8" if node["quantized"] else node["device"] for node in nodes}


def write_config(path, *rules):
    with open(path, "w") as file:
        json.dump({"nnpa_ops_config": rules}, file)


def stickler(command, status=0):
    outcome = subprocess.run(["stickler", *command.split()], capture_output=True, text=True)
    assert outcome.returncode == status, (command, outcome.returncode, outcome.stderr)
    return outcome


def report(command, status=0):
    return json.loads(stickler(f"{command} --json", status).stdout)
