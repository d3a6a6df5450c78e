"""`--maccel=NVDLA`: whole models run, with a handler that knows only the JSON, or on the CPU in fp16."""

import json
import subprocess
import unittest
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import stickler
from evaluate import evaluate
from networks import Network, every_attribute, residual


def rule(name, device):
    return {
        "pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": {"device": device}}
    }


class Built:
    def __init__(self, net, accelerators="NVDLA", rules=()):
        self.settings = {"flags": [f"--maccel={accelerators}"], "config": {"nnpa_ops_config": list(rules)}}
        self.model = net.model()
        self.session = stickler.InferenceSession(stickler.compile(self.model, net.name, **self.settings))
        self.index = json.loads(Path(f"{net.name}.nvdla.index.json").read_text())
        self.feeds = {
            given.name: net.random.standard_normal(given.shape).astype(np.float32)
            for given in self.session.get_inputs()
        }

    def chains(self):
        return [" ".join(chain["nodes"]) for chain in self.index["chains"]]

    def reasons(self):
        return {node["name"]: node["reason"] for node in self.index["left_out"]}

    def reference(self):
        return onnxruntime.InferenceSession(self.model.SerializeToString()).run(None, self.feeds)

    def run_from_json(self, **options):
        called = []

        def handler(number, inputs):
            called.append(number)
            (x,), chain = inputs, self.index["chains"][number]
            assert list(x.shape) == chain["input"]["shape"]
            return [evaluate(json.loads(Path(chain["file"]).read_text()), x, **options).astype(np.float32)]

        self.session.set_handler("nvdla", handler)
        results = self.session.run(None, self.feeds)
        self.session.set_handler("nvdla", None)
        assert sorted(called) == list(range(len(self.index["chains"])))
        return results


def fp16(x):
    return np.clip(x, -65504, 65504).astype(np.float16).astype(float)


def assert_close(found, wanted, tolerance):
    for one, other in zip(found, wanted, strict=True):
        np.testing.assert_allclose(one, other, 0, tolerance * abs(other).max(), strict=True)


def padded(name, pads, *fill, **attributes):
    net = Network(name)
    x = net.add("Conv", net.input(1, 2, 9, 9), net.weight(3, 2, 1, 1))
    x = net.add(
        "Pad", x, net.constant(np.int64(pads)), *(net.constant(np.float32(n)) for n in fill), **attributes
    )
    net.output(net.add("Conv", x, net.weight(2, 3, 3, 3), pads=[1, 0, 0, 0], strides=[2, 1]))
    return net


class Device(unittest.TestCase):
    def test_a_residual_network_from_its_json(self):
        built = Built(residual())
        self.assertEqual(len(built.chains()), 5)
        self.assertIn("round trip", built.reasons()["Relu10"])
        assert_close(built.run_from_json(), built.reference(), 1e-5)

    def test_beside_nnpa(self):
        built = Built(residual(), "NNPA,NVDLA", [rule("Conv4|Add9", "nnpa"), rule("Relu10", "nvdla")])
        devices = {
            node["name"]: node["device"] for node in stickler.explain(built.model, **built.settings)["nodes"]
        }
        self.assertEqual(
            [devices[name] for name in ["Conv0", "Conv4", "Add9", "Relu10"]],
            ["nvdla", "nnpa", "nnpa", "nvdla"],
        )
        self.assertIn("Relu10", built.chains())
        assert_close(built.run_from_json(), built.reference(), 3e-2)

    def test_the_cpu_rounds_each_layer_to_fp16(self):
        for net in [residual(), every_attribute()]:
            built = Built(net)
            found, wanted = built.session.run(None, built.feeds), built.run_from_json(stored=fp16)
            # A sum in another order may round the other way.
            assert_close(found, wanted, 2e-3)
            self.assertGreater(np.mean(found[0] == wanted[0]), 0.3)
            self.assertLess(np.mean(found[0] == built.reference()[0]), 0.1)

    def test_fp16_saturates(self):
        net = Network("large")
        net.output(net.add("MatMul", net.input(3, 1), net.constant(np.float32([[2, 0.5]]))))
        found = Built(net).session(np.float32([[40000], [-1e9], [2049]]))[0]
        np.testing.assert_equal(found, [[65504, 20000], [-65504, -32752], [4096, 1024]])

    def test_pads_fold_into_their_conv(self):
        net = padded("zeros", [0, 0, 1, 2, 0, 0, 0, 1])
        self.assertEqual(len(net.sidecar("compilable")["chains"]), 2)
        built = Built(net)
        self.assertEqual(built.chains(), ["Conv0 Pad1 Conv2"])
        assert_close(built.run_from_json(), built.reference(), 1e-5)
        assert_close(built.session.run(None, built.feeds), built.reference(), 2e-3)

    def test_pads_that_do_not_fold(self):
        ones = [0, 0, 1, 1, 0, 0, 1, 1]
        for net, reason in [
            (padded("ones", ones, 1), "only with zeros"),
            (padded("edge", ones, mode="edge"), "only with zeros"),
            (padded("batch", [1, 0, 0, 0, 0, 0, 0, 0]), "only rows and columns"),
            (padded("crop", [0, 0, -1, 0, 0, 0, 0, 0]), "cannot crop"),
            (padded("wide", [0, 0, 4, 0, 0, 0, 0, 0]), "folded into its Conv"),
        ]:
            built = Built(net)
            self.assertEqual(built.chains(), ["Conv0", "Conv2"])
            self.assertIn(reason, built.reasons()["Pad1"])
            assert_close(built.run_from_json(), built.reference(), 1e-5)

    def stickler(self, *words):
        return subprocess.run(["stickler", *words], check=True, capture_output=True, text=True)

    def test_verify_shows_the_error(self):
        built = Built(residual())
        onnx.save(built.model, "m.onnx")
        np.savez("x.npz", **built.feeds)
        outcome = self.stickler("verify", "m.onnx", "--maccel=NVDLA", "--input", "x.npz", "--json")
        error = abs(built.run_from_json(stored=fp16)[0] - built.reference()[0]).max()
        self.assertAlmostEqual(json.loads(outcome.stdout)["max_error"] / error, 1, delta=0.7)
        self.assertNotIn("warning", outcome.stderr)

    def test_saved_and_tuned_configs_keep_the_chains(self):
        built = Built(residual(), "NNPA,NVDLA")
        onnx.save(built.model, "m.onnx")
        np.savez("x.npz", **built.feeds)
        for command, flags in [
            (["explain"], ["--maccel=NNPA,NVDLA"]),
            (["tune", "--min-cosine=0.9", "--input=x.npz"], []),
        ]:
            self.stickler(*command, "--maccel=NNPA,NVDLA", "--save-config-file=c.json", "--", "m.onnx")
            self.stickler("m.onnx", "--config-file=c.json", "--EmitONNXIR", *flags)
            chains = json.loads(Path("m.nvdla.index.json").read_text())["chains"]
            self.assertEqual([" ".join(chain["nodes"]) for chain in chains], built.chains())

    def test_requests_that_cannot_be_met(self):
        onnx.save(residual().model(), "m.onnx")
        Path("c.json").write_text(json.dumps({"nnpa_ops_config": [rule("Add9", "nvdla")]}))
        words = ["m.onnx", "--config-file=c.json", "--EmitONNXIR"]
        self.assertRegex(
            self.stickler(*words, "--maccel=NVDLA").stderr, "'Add9' will run on the CPU: neither input"
        )
        self.assertIn("needs NVDLA, which is off", self.stickler(*words, "--maccel=NNPA").stderr)

    def test_the_passes_number_chains_as_their_sidecar_does(self):
        built = Built(residual())
        onnx.save(built.model, "m.onnx")
        self.stickler("m.onnx", "--EmitONNXBasic")
        passes = (
            "device-placement{nvdla},emit-nvdla-json{output=p.json form=compilable},partition-by-device,cse"
        )
        self.stickler("opt", "m.onnx.mlir", f"--pass-pipeline=builtin.module({passes})", "-o", "p.mlir")
        built.session, built.index = (
            stickler.InferenceSession("p.mlir"),
            json.loads(Path("p.index.json").read_text()),
        )
        assert_close(built.run_from_json(), built.reference(), 1e-5)
        self.assertIn("no NVDLA sidecar", self.stickler("p.mlir", "--maccel=NVDLA", "--EmitONNXIR").stderr)


unittest.main()
