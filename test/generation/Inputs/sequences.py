"""usage: sequences.py FORM [FLAG ...]"""

import copy
import gc
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

import decoder
import numpy as np
import stickler
from numpy.testing import assert_allclose

FORM, *FLAGS = sys.argv[1:]
MODEL = decoder.build(decoder.text(FORM))
SESSION = stickler.InferenceSession(MODEL, flags=["--kv-cache", *FLAGS])
TOLERANCE = 0.1 if "--maccel=NNPA" in FLAGS else 1e-4


class Text:
    """A sequence, and ONNX Runtime's run of the same calls."""

    def __init__(self, batch=1, seed=0):
        self.sequence, self.reference = SESSION.new_sequence(), decoder.Reference(MODEL, batch)
        self.batch, self.random = batch, np.random.default_rng(seed)

    def feed(self, count, **changes):
        tokens = self.random.integers(decoder.VOCABULARY, size=(self.batch, count))
        feed = {"input_ids": tokens, "shift": np.array([0])}
        if FORM == "scatter":
            feed["write_indices"] = np.full(self.batch, self.reference.length)
        return feed | {name: np.array(value) for name, value in changes.items()}

    def append(self, *counts, **changes):
        for count in counts:
            feed = self.feed(count, **changes)
            found, wanted = self.sequence.run(None, feed), self.reference.run(None, feed)
            assert_allclose(found, wanted, atol=TOLERANCE, strict=True)
            assert self.sequence.length == self.reference.length
        return self

    def truncate(self, length):
        self.sequence.truncate(length)
        self.reference.truncate(length)


class Sequences(unittest.TestCase):
    def refuses(self, message, text, feed):
        self.assertRaisesRegex(stickler.RunError, message, text.sequence.run, None, feed)
        self.assertEqual(text.sequence.length, text.reference.length)

    def test_signature(self):
        self.assertEqual([tensor.name for tensor in SESSION.get_inputs() if "past" in tensor.name], [])
        self.assertEqual([tensor.name for tensor in SESSION.get_outputs()], ["logits"])
        self.assertEqual(bool(SESSION.get_compilation_info()["nnpa"]), "--maccel=NNPA" in FLAGS)

    def test_growth(self):
        Text().append(5, *[1] * 40, 100, 1)
        Text(batch=3).append(1, 30, 1, 1, 1, 70, 1)

    def test_truncation(self):
        text = Text().append(20, 1)
        for length in [21, 7, 0]:
            text.truncate(length)
            text.append(1, 3)
        for length in [-1, 5, 2**64]:
            self.assertRaisesRegex(stickler.RunError, "expected 0 to 4", text.sequence.truncate, length)

    def test_sequences_are_apart(self):
        first, second = Text(), Text(batch=2, seed=1)
        for count in [4, 1, 40, 1]:
            first.append(count)
            second.append(count + 1)
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda seed: Text(seed=seed).append(3, *[1] * 35), range(3)))

    def test_a_failed_call_changes_nothing(self):
        text = Text().append(6)
        for count in [1, 50]:
            self.refuses("Gather", text, text.feed(count, shift=[9]))
            text.append(1)

    def test_only_an_empty_sequence_changes_its_batch(self):
        text, wider = Text().append(6), Text(batch=2)
        self.refuses(
            r"the shape \[2, 2, -1, 8\], but the sequence holds \[1, 2, -1, 8\]", text, wider.feed(1)
        )
        text.truncate(0)
        wider.sequence = text.sequence
        wider.append(3, 1)

    @unittest.skipUnless(FORM == "scatter", "only a scatter chooses where to write")
    def test_write_indices(self):
        text = Text(batch=2).append(6).append(2, write_indices=[3, 5])
        self.refuses("Gather", text, text.feed(2, write_indices=[0, 7], shift=[9]))
        self.refuses("a write index .* is 9, expected 0 to 8", text, text.feed(2, write_indices=[0, 9]))
        text.append(1)

    def test_a_sequence_is_needed(self):
        self.assertRaisesRegex(stickler.RunError, "new_sequence", SESSION.run, None, Text().feed(1))

    def test_outputs_outlive_their_sequence(self):
        text = Text()
        feed = text.feed(3)
        self.assertRaises(TypeError, copy.copy, text.sequence)
        found = text.sequence(**feed)
        del text.sequence
        gc.collect()
        assert_allclose(found, text.reference.run(None, feed), atol=TOLERANCE)


unittest.main(argv=sys.argv[:1])
