"""What the commands and the example do with --kv-cache, and the models that it refuses."""

import itertools
import os
import subprocess
import sys
import tempfile
import unittest

import decoder
import numpy as np
import onnx
import onnxruntime
import stickler
from numpy.testing import assert_allclose

sys.path.append(sys.argv.pop())
from generate import greedy_tokens  # noqa: E402

FEED = {"input_ids": np.array([[3, 1, 4]]), "shift": np.array([0])}


def small(body, past="float[1, t, 2]", new="float[1, n, 2]", pairs=("0",)):
    pasts = ", ".join(f'{past} "past_key_values.{name}"' for name in pairs)
    presents = ", ".join(f'float[1, all, 2] "present.{name}"' for name in pairs)
    header = (
        f'<ir_version: 10, opset_import: ["": 24]> g ({new} x, {pasts}) => ({presents}, float[1, m, 2] y)'
    )
    text = f"{header} {{ {body} }}".replace("PAST", '"past_key_values.0"').replace("PRESENT", '"present.0"')
    return onnx.parser.parse_model(text)


APPEND = "[join] PRESENT = Concat <axis = 1> (PAST, x) y = Neg(PRESENT)"


class Commands(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        os.chdir(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.model = decoder.build(decoder.text("concat"))
        onnx.save(cls.model, "model.onnx")

    def test_run_takes_a_new_sequence(self):
        np.savez("feed.npz", **FEED)
        command = "stickler run model.onnx --kv-cache --input feed.npz --profile"
        subprocess.run(command.split(), check=True, stdout=subprocess.DEVNULL)
        assert_allclose([np.load("output_0.npy")], decoder.Reference(self.model).run(None, FEED), atol=1e-4)

    def test_verify_takes_the_past_from_samples(self):
        np.savez("sample.npz", x=np.ones((1, 1, 2), "f4"), **{"past_key_values.0": np.ones((1, 3, 2), "f4")})
        onnx.save(small(APPEND), "small.onnx")
        command = "stickler verify small.onnx --kv-cache --maccel=NNPA --input sample.npz"
        self.assertIn("present.0", subprocess.check_output(command.split(), text=True))

    def test_placement_is_the_same(self):
        plain, cached = (
            stickler.explain(self.model, flags=["--maccel=NNPA", *more]) for more in [[], ["--kv-cache"]]
        )
        self.assertEqual(plain["nodes"], cached["nodes"])

    def test_example(self):
        model = onnx.ModelProto.FromString(self.model.SerializeToString())
        model.graph.initializer.append(
            onnx.numpy_helper.from_array(FEED["shift"], model.graph.input.pop().name)
        )
        reference, wanted = decoder.Reference(model), [3, 1, 4]
        for _ in range(30):
            (logits,) = reference.run(None, {"input_ids": np.array([wanted[reference.length :]])})
            wanted.append(logits[0, -1].argmax())
        tokens = greedy_tokens(stickler.InferenceSession(model, flags=["--kv-cache"]), wanted[:3])
        self.assertEqual(list(itertools.islice(tokens, 30)), wanted[3:])

    def test_the_past_can_be_read_after_it_is_outgrown(self):
        model = small("PRESENT = Concat <axis = 1> (PAST, x) y = Concat <axis = 1> (PRESENT, PAST)")
        sequence, past = (
            stickler.InferenceSession(model, flags=["--kv-cache"]).new_sequence(),
            np.zeros((1, 0, 2)),
        )
        for count in [3, 0, 500, 1]:
            rows = np.random.default_rng(count).random((1, count, 2), np.float32)
            assert_allclose(sequence(rows)[0], np.hstack([past, rows, past]))
            past = np.hstack([past, rows])

    def test_causal_attention_with_shared_heads_in_float16(self):
        pasts = ["past_key_values.k", "past_key_values.v"]
        model = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["": 23]>
        g (float16[1, 4, n, 8] q, float16[1, 2, n, 8] k, float16[1, 2, n, 8] v,
           float16[1, 2, t, 8] "past_key_values.k", float16[1, 2, t, 8] "past_key_values.v")
            => (float16[1, 4, n, 8] y, float16[1, 2, all, 8] "present.k", float16[1, 2, all, 8] "present.v") {
            y, "present.k", "present.v" =
                Attention <is_causal = 1> (q, k, v, , "past_key_values.k", "past_key_values.v")
        }""")
        sequence = stickler.InferenceSession(model, flags=["--kv-cache"]).new_sequence()
        reference, random = onnxruntime.InferenceSession(model.SerializeToString()), np.random.default_rng(0)
        caches = [np.zeros((1, 2, 0, 8), "f2")] * 2
        for count in [3, 1, 40, 1]:
            heads = {"q": 4, "k": 2, "v": 2}
            feed = {name: random.normal(size=(1, heads[name], count, 8)).astype("f2") for name in heads}
            wanted, *caches = reference.run(None, feed | dict(zip(pasts, caches, strict=True)))
            assert_allclose(sequence(**feed)[0], wanted, atol=0.01)

    def test_caches_must_grow_alike(self):
        twice = 'both = Concat <axis = 1> (x, x) "present.1" = Concat <axis = 1> ("past_key_values.1", both)'
        session = stickler.InferenceSession(small(f"{APPEND} {twice}", pairs="01"), flags=["--kv-cache"])
        with self.assertRaisesRegex(stickler.RunError, "must grow alike"):
            session.new_sequence()([[[1, 2]]])

    def test_a_plain_model_has_no_sequence(self):
        with self.assertRaisesRegex(stickler.SticklerError, "compile it with --kv-cache"):
            stickler.InferenceSession(small(APPEND)).new_sequence()

    def test_refusals(self):
        scatter = """pads = Constant <value_ints = [%s]> () padded = Pad(PAST, pads)
            [put] PRESENT = TensorScatter(padded, x) [other] y = Neg(%s)"""
        for model, message in [
            (
                small(APPEND.replace("PAST, x", "x, PAST")),
                "onnx.Concat 'join': it makes the present, which must",
            ),
            (small("[sum] PRESENT = Add(PAST, x) y = Neg(x)"), "'past_key_values.0': onnx.Add 'sum'"),
            (small(APPEND, past="float[1, 4, 2]"), "axis 1 has the fixed size 4, so it cannot grow"),
            (small(scatter % ("0, 0, 0, 0, 1, 0", "PAST")), "onnx.Neg 'other' cannot read the past"),
            (small(scatter % ("0, 1, 0, 0, 0, 0", "x")), "pads a cache by 1 at the front"),
            (
                onnx.parser.parse_model(
                    '<ir_version: 8, opset_import: ["": 17]> g (float x) => (float x) {}'
                ),
                "no input",
            ),
        ]:
            self.assertRaisesRegex(
                stickler.CompileError, message, stickler.compile, model, "no", flags=["--kv-cache"]
            )

    def test_only_the_cpu_extends_a_cache(self):
        rule = {"pattern": {"match": {"node_type": "onnx.Concat"}, "rewrite": {"device": "tpu"}}}
        with self.assertRaisesRegex(stickler.CompileError, "'join': it is on tpu"):
            flags = ["--kv-cache", "--devices=tpu"]
            stickler.compile(small(APPEND), "no", config={"nnpa_ops_config": [rule]}, flags=flags)


unittest.main()
