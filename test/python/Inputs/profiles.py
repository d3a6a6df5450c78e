"""STICKLER_PROFILE from end to end: models write a profile, and Python and `explain` read it."""

import gc
import json
import os
import platform
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
import onnx
import stickler
from nvdla.Inputs.networks import Network

X = np.ones((4, 64), np.float32)
NNPA = ["--maccel=NNPA", "--march=z17"]


def layers(*names):
    """A product for each name, with a Relu that is named after it."""
    net = Network("layers")
    x = net.input("rows", 64)
    for name in names:
        x = net.add("Relu", net.add("MatMul", x, net.weight(64, 64)))
        net.graph.node[-2].name, net.graph.node[-1].name = name, f"after {name}"
    net.output(x)
    return net.model()


def rules(*flags, **rewrites):
    def rule(name):
        match = {"node_type": "onnx.*", "onnx_node_name": f"(after )?{name}"}
        return {"pattern": {"match": match, "rewrite": rewrites[name]}}

    return {"compile_options": list(flags), "nnpa_ops_config": list(map(rule, rewrites))}


def nodes_of(steps):
    return {node for step in steps for node in step.nodes}


def command(*words):
    return subprocess.run(["stickler", *words], capture_output=True, text=True, check=True)


class Profiles(unittest.TestCase):
    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, STICKLER_PROFILE="p.json", OMP_NUM_THREADS="3"))
        np.save("x.npy", X)

    def test_run_writes_what_explain_reads(self):
        onnx.save(layers("a", "b", "c"), "m.onnx")
        config = rules(*NNPA, a={"device": "cpu"}, b={"device": "nnpa"}, c={"quantize": True})
        config["nnpa_ops_config"][2]["pattern"]["match"]["node_type"] = "onnx.MatMul"
        stickler.compile("m.onnx", "m.so", config=config)
        command("run", "m.so", "--input=x.npy", "--profile", "--repeat=2")

        profile = stickler.read_profile("p.json")
        self.assertEqual((profile.architecture, profile.nnpa), (platform.machine(), "emulated"))
        self.assertEqual((profile.threads, profile.runs, profile.inputs), (3, 2, [[4, 64]]))
        if profile.architecture == "x86_64":
            self.assertIn(f": {profile.cpu}", Path("/proc/cpuinfo").read_text())
        on_nnpa = [step for step in profile.steps if step.device == "nnpa"]
        self.assertEqual(nodes_of(on_nnpa), {"b", "after b", "c", "after c"})
        self.assertEqual(nodes_of(step for step in on_nnpa if step.int8), {"c"})
        self.assertEqual({step.calls for step in profile.steps}, {1})
        self.assertIn("after c", nodes_of(step for step in profile.steps if step.conversion))

        report = stickler.explain("m.onnx", config=config, flags=["--cost-profile=p.json"])
        measured = [node["estimated_seconds"].get("measured") for node in report["nodes"]]
        self.assertEqual(measured, [["cpu"], ["cpu"], None, None, None, None])
        self.assertEqual((report["profile"]["cpu"], report["profile"]["nnpa_emulated"]), (profile.cpu, True))

    def test_any_name_comes_back(self):
        names = ['"q" \\', "new\nline\x01", "größe 😀", "a, b", "end,", ",, ,x,,y ,", ", "]
        for flags in [[], NNPA]:
            stickler.InferenceSession(layers(*names), flags=flags)(X)
            found = nodes_of(stickler.read_profile("p.json").steps)
            self.assertEqual(found, {*names, *(f"after {name}" for name in names)})

    def test_threads_share_a_profile_of_many_steps(self):
        names = [f"layer{number}" for number in range(150)]
        session = stickler.InferenceSession(layers(*names))
        session(X[:1])
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(session, [X[:2], X[:3]] * 25))
        del session
        gc.collect()
        profile = stickler.read_profile("p.json")
        self.assertEqual((profile.runs, profile.inputs, profile.nnpa), (50, [[2.5, 64]], None))
        calls = [sum(step.calls for step in profile.steps if name in step.nodes) for name in names]
        self.assertEqual(calls, [1] * len(names))
        self.assertEqual(sorted(os.listdir()), ["p.json", "x.npy"])

    def test_a_handler_has_its_device_and_the_nodes_that_it_ran(self):
        library = stickler.compile(
            layers("a", "b"), "m.so", config=rules("--devices=tpu", a={"device": "tpu"})
        )
        for handler, handled in [(lambda _, inputs: inputs, {"a", "after a"}), (lambda *_: None, set())]:
            session = stickler.InferenceSession(library)
            session.set_handler("tpu", handler)
            session(X)
            first, *others = stickler.read_profile("p.json").steps
            self.assertEqual((first.device, first.name, set(first.nodes)), ("tpu", "handler", handled))
            self.assertEqual(nodes_of(others), {"a", "after a", "b", "after b"} - handled)

    def test_a_file_that_cannot_be_written_is_a_warning(self):
        os.environ["STICKLER_PROFILE"] = "missing/p.json"
        session = stickler.InferenceSession(layers("a"))
        with self.assertWarnsRegex(stickler.SticklerWarning, "cannot write .*missing/p.json: No such file"):
            self.assertEqual(session(X)[0].shape, X.shape)

    def test_the_compilers_own_runs_write_none(self):
        onnx.save(layers("a"), "m.onnx")
        command("verify", "m.onnx", *NNPA, "--input=x.npy")
        command("tune", "m.onnx", *NNPA, "--input=x.npy", "--min-cosine=0.9", "--save-config-file=tuned.json")
        command("m.onnx", *NNPA, "--nnpa-quant-dynamic", "--nnpa-quant-samples=x.npy", "--EmitONNXIR")
        self.assertFalse(Path("p.json").exists())
        command("run", "m.onnx", "--mtriple=s390x-linux-gnu", "--input=x.npy")
        self.assertEqual(stickler.read_profile("p.json").runs, 1)

    def test_onnx_mlirs_flag_points_to_the_variable(self):
        onnx.save(layers("a"), "m.onnx")
        for flag, points in [("--profile-ir=Onnx", True), ("--profile-ir=None", False)]:
            self.assertEqual("set STICKLER_PROFILE" in command("m.onnx", "--EmitONNXIR", flag).stderr, points)

    def test_what_is_no_profile(self):
        stickler.InferenceSession(layers("a"))(X)
        good = json.loads(Path("p.json").read_text())
        for text, complaint in [
            ("{", "is not a profile"),
            ("[" * 100_000, "is not a profile"),
            ("[]", "missing field 'stickler_profile'"),
            ('{"stickler_profile": 2}', "version 2, and this release reads 1"),
            (json.dumps(good | {"inputs": [3]}), "'inputs' holds int, expected list"),
            (json.dumps(good | {"seconds": -1}), "'seconds' holds -1.0, expected 0 or more"),
            (json.dumps(good | {"steps": [{}]}), "missing field 'nodes'"),
        ]:
            Path("bad.json").write_text(text)
            with self.assertRaisesRegex(stickler.SticklerError, f"bad.json: .*{complaint}"):
                stickler.read_profile("bad.json")
        with self.assertRaisesRegex(stickler.SticklerError, "cannot read none.json: No such file"):
            stickler.read_profile("none.json")


unittest.main()
