"""Writes model.onnx, and expected.h with some tokens and ONNX Runtime's logits after each."""

from pathlib import Path

import decoder
import numpy as np
import onnx

model = decoder.build(decoder.text("concat"))
onnx.save(model, "model.onnx")
tokens = np.random.default_rng(0).integers(decoder.VOCABULARY, size=50)
(logits,) = decoder.Reference(model).run(None, {"input_ids": tokens[None], "shift": np.array([0])})
Path("expected.h").write_text(f"""
enum {{ TOKEN_COUNT = {len(tokens)}, VOCABULARY = {decoder.VOCABULARY} }};
static int64_t TOKENS[] = {{{", ".join(map(str, tokens))}}};
static const float LOGITS[] = {{{", ".join(map(str, logits.flat))}}};
""")
