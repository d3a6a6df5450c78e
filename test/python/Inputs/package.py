import gc
import os
import subprocess
import sys
import tempfile
import tracemalloc
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import stickler
import stickler.backend
from numpy.testing import assert_array_equal

EXAMPLES = Path(sys.argv.pop())

MODEL = """<ir_version: 8, opset_import: ["": 17]>
g (float[n, 3] a, float[3] b) => (float[n, 3] sum, bool[n, 3] less) {
    sum = Add(a, b)
    less = Less(a, b)
}"""
A, B = np.arange(6, dtype=np.float32).reshape(2, 3), np.array([2, 0, 9], np.float32)


def model(op="Add"):
    return onnx.parser.parse_model(MODEL.replace("Add", op))


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        os.chdir(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.session = stickler.InferenceSession(model())

    def test_inputs_by_name_and_position(self):
        session = self.session
        for outputs in [
            session.run(None, {"b": B, "a": A}),
            session.run([], [A, B]),
            session(A, b=[2, 0, 9]),
        ]:
            assert_array_equal(outputs[0], A + B, strict=True)
            assert_array_equal(outputs[1], A < B, strict=True)
        assert_array_equal(session.run(["less"], [A, B]), [A < B])

    def test_signature(self):
        described = [(one.name, one.shape, one.type) for one in self.session.get_outputs()]
        self.assertEqual(
            described, [("sum", [None, 3], "tensor(float)"), ("less", [None, 3], "tensor(bool)")]
        )

    def test_any_layout(self):
        for a in [np.asfortranarray(A), A[::-1], A.astype(">f4"), A[:0]]:
            assert_array_equal(self.session(a, B)[0], a + B)

    def test_nothing_is_copied(self):
        large = np.ones((100_000, 3), np.float32)
        tracemalloc.start()
        self.session(large, B)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        self.assertLess(peak, large.nbytes / 10)

    def test_outputs_of_every_size_outlast_later_calls(self):
        inputs = [np.arange(3 * rows, dtype=np.float32).reshape(rows, 3) for rows in range(50)]
        for a, (total, less) in zip(inputs, [self.session(a, B) for a in inputs], strict=True):
            assert_array_equal(total, a + B, strict=True)
            assert_array_equal(less, a < B, strict=True)
            self.assertTrue(total.flags.writeable and total.flags.aligned)

    def test_threads(self):
        with ThreadPoolExecutor(4) as pool:
            for step, outputs in enumerate(pool.map(lambda step: self.session(A * step, B), range(200))):
                assert_array_equal(outputs[0], A * step + B)

    def test_bad_calls(self):
        for names, feed, message in [
            (None, {"a": A}, "the input 'b' is missing"),
            (None, {"a": A, "c": B}, "there is no input 'c'"),
            (["total"], [A, B], "there is no output 'total'"),
            (None, [A], "the number of inputs is 1, expected 2"),
            (None, [A.astype(np.float64), B], "'a' has type float64, expected float32"),
            (None, [A.T, B], "input 0 'a' has shape"),
        ]:
            self.assertRaisesRegex(stickler.RunError, message, self.session.run, names, feed)

    def test_lists_lose_nothing(self):
        text = """<ir_version: 8, opset_import: ["": 17]>
        g (int64[n] i, uint8[n] u, bool[n] b, float[n] f)
            => (int64[n] i, uint8[n] u, bool[n] b, float[n] f) {}"""
        session = stickler.InferenceSession(onnx.parser.parse_model(text))
        good = {"i": [2**63 - 1, -5], "u": [255.0, True], "b": [0, 1], "f": [0.1, -np.inf]}
        self.assertEqual(
            [output.tolist() for output in session(**good)],
            [[2**63 - 1, -5], [255, 1], [False, True], [float(np.float32(0.1)), -np.inf]],
        )
        for name, value, message in [
            ("i", [1.7, 2.2], "'i' cannot be converted to int64: 1.7 would become 1"),
            ("i", [np.array(1.5), 2], "1.5 would become 1"),
            ("i", [np.nan, 0], "int64"),
            ("i", [2**63, 0], "int64"),
            ("i", [[1], 2], "int64"),
            ("u", [-1, 0], "uint8"),
            ("u", [np.array(256), np.array(0)], "uint8"),
            ("b", [2, 0], "2 would become True"),
            ("f", [1e39, 0], "would become inf"),
            ("f", [0, None], "it holds None"),
            ("f", [0, "1.5"], "it holds '1.5'"),
            ("f", [0, 1j], "it holds 1j"),
        ]:
            self.assertRaisesRegex(stickler.RunError, message, session.run, None, good | {name: value})

    def test_damaged_libraries(self):
        whole = stickler.compile(model(), "whole").read_bytes()
        for content, message in [
            *((whole[:size], "is cut short") for size in [64, 5000, len(whole) // 2, len(whole) - 1]),
            (whole[:10], "is not a shared library"),
            (whole[:18] + bytes(2) + whole[20:], "is compiled for another kind of machine"),
        ]:
            Path("bad.so").write_bytes(content)
            self.assertRaisesRegex(
                stickler.SticklerError, f"bad.so {message}", stickler.InferenceSession, "bad.so"
            )

    def test_the_returned_path_is_the_library(self):
        os.mkdir("folder")
        for output, path in [("a.so.so", "a.so.so"), ("folder/", "folder/model.so")]:
            self.assertEqual(stickler.compile(model(), output), Path(path))
            self.assertTrue(Path(path).exists())

    def test_recompiling_and_unloading(self):
        adding = stickler.InferenceSession(stickler.compile(model(), "same.so"))
        multiplying = stickler.InferenceSession(stickler.compile(model("Mul"), "same"))
        large = np.tile(A, (50, 1))
        outputs = [adding(large, B)[0], multiplying(large, B)[0]]
        del adding, multiplying
        gc.collect()
        assert_array_equal(outputs, [large + B, large * B])
        del outputs
        self.assertNotIn("same.so", Path("/proc/self/maps").read_text())

    def test_configs_warnings_and_errors(self):
        perceptron, config = EXAMPLES / "perceptron.mlir", EXAMPLES / "perceptron.json"
        nodes = stickler.explain(perceptron, config=config)["nodes"]
        self.assertEqual([node["device"] for node in nodes], ["nnpa", "nnpa", "cpu"])
        with self.assertWarnsRegex(stickler.SticklerWarning, "--disable-simd"):
            session = stickler.InferenceSession(perceptron, config=config, flags=["--disable-simd"])
        self.assertEqual(session.get_compilation_info()["nnpa"], {"level": "z17", "emulated": True})
        with self.assertRaisesRegex(stickler.CompileError, "compile_options"):
            stickler.explain(perceptron, config={"compile_option": []})

    def test_backend(self):
        assert_array_equal(stickler.backend.prepare(model()).run([A, B])["sum"], A + B)
        node = onnx.helper.make_node("Sub", ["x", "y"], ["z"])
        assert_array_equal(stickler.backend.run_node(node, [A, B])[0], A - B)
        self.assertFalse(stickler.backend.supports_device("CUDA"))

    def test_serial_models_start_no_thread(self):
        script = """if True:
            import os, sys, numpy, stickler
            session = stickler.InferenceSession(sys.argv[1])
            count = lambda: len(os.listdir("/proc/self/task"))
            before = count()
            session(numpy.ones((1_000_000, 3), "f4"), numpy.ones(3, "f4"))
            print(count() - before)"""
        for flag, added in [("--parallel", 1), ("--parallel=false", 0)]:
            command = [sys.executable, "-c", script, stickler.compile(model(), "threads", flags=[flag])]
            self.assertEqual(
                int(subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "2"})), added
            )


unittest.main()
