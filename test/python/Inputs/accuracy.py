"""`stickler.verify` and `stickler.tune`, whose figures are checked against NumPy's."""

import pickle
import unittest

import numpy as np
import stickler
from fixtures import Case, X, parse, product, rule, weight
from onnx import numpy_helper

NNPA = ["--maccel=NNPA", "--march=z17"]
# Its inputs have the names of `np.savez`'s own arguments.
DIFFERENCE = parse("(float[n, 64] file, float[n, 64] allow_pickle) => (y) { y = Sub(file, allow_pickle) }")


def cosine(a, b):
    a, b = a.ravel().astype(float), b.ravel().astype(float)
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


class Accuracy(Case):
    def test_the_figures_are_those_of_a_session(self):
        flags = [*NNPA, "--nnpa-quant-dynamic"]
        (found,), wanted = stickler.InferenceSession(product(), flags=flags)(X), X @ weight()
        for sample in [X, [X], {"x": X}, [[X]], np.asfortranarray(X)]:
            report = stickler.verify(product(), sample, flags=flags, min_cosine=0.99, outputs="y")
            self.assertEqual((report["samples"], report["nodes"][0]["precision"]), (1, "int8"))
            self.assertAlmostEqual(report["cosine"], cosine(found, wanted), 6)
            self.assertAlmostEqual(report["max_error"], abs(found - wanted).max(), 4)

    def test_many_samples_in_each_form(self):
        # DLFloat16 loses most of the difference of close numbers.
        pairs = [(X + 100, X + 100.01) if number == 10 else (X, -X[::-1]) for number in range(12)]
        for samples, worst in [
            (pairs, 10),
            (({"allow_pickle": b, "file": a} for a, b in pairs), 10),
            ([array for pair in pairs for array in pair], 20),
        ]:
            report = stickler.verify(DIFFERENCE, samples, flags=NNPA)
            self.assertEqual(
                (report["samples"], report["outputs"][0]["worst_sample"]), (12, f"samples[{worst}]")
            )

    def test_strings_and_no_inputs(self):
        words = parse("(string[n] s) => (y) { y = Cast<to = 1>(s) }")
        constant = parse("() => (y) { y = Constant<value = float[2] {1, 7}>() }")
        for model, samples in [(words, np.array(["1.5", "7"], object)), (constant, [])]:
            with self.assertWarnsRegex(stickler.SticklerWarning, "no node runs on NNPA"):
                self.assertEqual(stickler.verify(model, samples)["outputs"][0]["largest"], 7)

    def test_a_missed_bound_has_the_report(self):
        for bound, value in [("min_cosine", 1), ("max_error", 0), ("max_kl", 0), ("min_top1", 1)]:
            with self.assertRaisesRegex(
                stickler.AccuracyError, f"^output 'y'.*{bound.replace('_', '-')}"
            ) as caught:
                stickler.verify(
                    product(),
                    np.random.default_rng(0).random((999, 64), np.float32),
                    flags=[*NNPA, "--nnpa-quant-dynamic"],
                    **{bound: value},
                )
            self.assertNotIsInstance(caught.exception, stickler.CompileError)
            self.assertLess(pickle.loads(pickle.dumps(caught.exception)).report["cosine"], 1)

    def test_bad_input(self):
        for samples, settings, kind, message in [
            (
                [{"x": X}, {"z": X}],
                {},
                stickler.CompileError,
                r"error: samples\[1\]: has no array for the input 'x'",
            ),
            ([X, X.astype(float)], {}, stickler.CompileError, r"samples\[1\].*expected"),
            ([], {}, stickler.CompileError, "the model takes 'x'"),
            (X, {"min_cosine": 2}, stickler.CompileError, "expected a number from -1 to 1"),
            (X, {"config": {"compile_option": []}}, stickler.CompileError, "compile_options"),
            ("x.npy", {}, TypeError, "the samples are str"),
            ({"x": X.tolist()}, {}, TypeError, "has list for an input"),
            (np.array([None]), {}, TypeError, "not all strings"),
            ([X, {"x": X}], {}, TypeError, "mix"),
        ]:
            self.assertRaisesRegex(kind, message, stickler.verify, product(), samples, flags=NNPA, **settings)
        self.assertRaisesRegex(TypeError, "needs a bound", stickler.tune, product(), X)
        with self.assertRaisesRegex(TypeError, "no --save-config-file"):
            stickler.tune(product(), X, min_cosine=0.9, flags=["--save-config-file=c.json"])

    def test_a_tuned_config_keeps_its_bound(self):
        w = np.random.default_rng(0).standard_normal((1024, 1024), np.float32)
        model = parse("(float[n, 1024] x) => (y) { [product] y = MatMul(x, w) }")
        model.graph.initializer.append(numpy_helper.from_array(w, "w"))
        x = w[:256]
        for least, int8 in [(0.99, 1), (0.99999, 0)]:
            report = stickler.tune(model, [x, -x], min_cosine=least)
            self.assertEqual((report["meets_bound"], report["int8"], report["cpu"]), (True, int8, 0))
            (node,) = stickler.explain(model, config=report["config"])["nodes"]
            self.assertEqual((node["device"], node["quantized"]), ("nnpa", bool(int8)))
            self.assertGreater(
                cosine(stickler.InferenceSession(model, config=report["config"])(x)[0], x @ w), least
            )

    def test_rules_that_leave_a_bound_out_of_reach(self):
        config = rule("product", *NNPA, device="nnpa", quantize=True)
        with self.assertRaisesRegex(
            stickler.AccuracyError, r"report\['config'\] is the most exact"
        ) as caught:
            stickler.tune(product(), X, config=config, min_cosine=0.999999)
        report = caught.exception.report
        self.assertFalse(report["meets_bound"])
        self.assertTrue(stickler.explain(product(), config=report["config"])["nodes"][0]["quantized"])


unittest.main()
