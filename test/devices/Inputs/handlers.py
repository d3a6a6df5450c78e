"""Handlers in Python: what they get, and what happens when they answer well or badly."""

import gc
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import stickler
from networks import Network

X = np.float32([[1, -2, 0], [0, 5, -6]])


def sending(op):
    rule = {"pattern": {"match": {"node_type": op}, "rewrite": {"device": "tpu"}}}
    return {"compile_options": ["--devices=tpu"], "nnpa_ops_config": [rule]}


class Handlers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        net = Network("abs")
        net.output(net.add("Neg", net.add("Abs", net.input("rows", 3))))
        cls.library = stickler.compile(net.model(), "abs", config=sending("onnx.Abs"))

    def run_with(self, handler):
        session = stickler.InferenceSession(self.library)
        session.set_handler("TPU", handler)
        return session(X)[0]

    def test_the_result_is_the_handlers(self):
        np.testing.assert_equal(self.run_with(lambda number, inputs: [inputs[0] + 10 + number]), -X - 10)
        np.testing.assert_equal(self.run_with(lambda _, inputs: [inputs[0].astype(">f4")[::-1]]), -X[::-1])

    def test_the_cpu_stands_in(self):
        for handler in [None, lambda number, inputs: None]:
            np.testing.assert_equal(self.run_with(handler), -abs(X))

    def test_wrong_results_fail_the_call(self):
        for results, complaint in [
            ([], "gave 0 results, expected 1"),
            ([X[:1]], r"the shape \[1, 3\], expected \[2, 3\]"),
            ([X[0]], r"the shape \[3\], expected rank 2"),
            ([X.astype(float)], "the type f64, expected f32"),
        ]:
            with self.assertRaisesRegex(stickler.RunError, f"handler for tpu, on partition 0, .*{complaint}"):
                self.run_with(lambda number, inputs, results=results: results)

    def test_exceptions_reach_the_caller(self):
        with self.assertRaises(ZeroDivisionError):
            self.run_with(lambda number, inputs: 1 / number)
        with self.assertRaisesRegex(TypeError, "returned ndarray, expected a list"):
            self.run_with(lambda number, inputs: inputs[0])

    def test_a_misspelt_device(self):
        with self.assertRaisesRegex(stickler.SticklerError, "no partition for the device 'tup'"):
            stickler.InferenceSession(self.library).set_handler("tup", print)

    def test_sessions_on_one_file_keep_their_own_handlers(self):
        plain, *others = (stickler.InferenceSession(self.library) for _ in range(3))
        others[0].set_handler("tpu", lambda _, inputs: [inputs[0] * 2])
        others[1].set_handler("tpu", lambda _, inputs: [plain(inputs[0])[0] * 3])
        with ThreadPoolExecutor(3) as pool:
            found = list(pool.map(lambda session: session(X)[0], [plain, *others] * 20))
        np.testing.assert_equal(found, [-abs(X), -2 * X, 3 * abs(X)] * 20)
        del others
        gc.collect()
        np.testing.assert_equal(plain(X)[0], -abs(X))

    def test_sizes_that_depend_on_data(self):
        net = Network("nonzero")
        net.output(net.add("Neg", net.add("NonZero", net.input(2, 3, element=onnx.TensorProto.UINT8))))
        session, seen = stickler.InferenceSession(net.model(), config=sending("onnx.NonZero")), []
        x = abs(X).astype(np.uint8)
        np.testing.assert_equal(session(x)[0], -np.array(x.nonzero()))
        for count in [0, 7]:
            session.set_handler(
                "tpu", lambda _, inputs, n=count: seen.extend(inputs) or [np.ones((2, n), int)]
            )
            np.testing.assert_equal(session(x)[0], np.full((2, count), -1))
        np.testing.assert_array_equal(seen[0], x, strict=True)


unittest.main()
