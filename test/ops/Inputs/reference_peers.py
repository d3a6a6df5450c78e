"""Seeded cases of ops that have few node tests, against ONNX's reference. The argument names the op."""

import sys

import numpy as np
import stickler
from onnx import helper, parser
from onnx.defs import get_schema
from onnx.reference import ReferenceEvaluator

random = np.random.default_rng(0)
HEADER = '<ir_version: 10, opset_import: ["": 29, "ai.onnx.preview": 1]>'


def compare(model, feeds, flags=(), rtol=0.0, atol=0.0):
    session, reference = stickler.InferenceSession(model, flags=flags), ReferenceEvaluator(model)
    for feed in feeds:
        with np.errstate(all="ignore"):
            expected = reference.run(None, feed)
        for output, found, wanted in zip(model.graph.output, session.run(None, feed), expected, strict=True):
            np.testing.assert_allclose(found, wanted, rtol, atol, err_msg=output.name, strict=True)


def refused(model, message):
    try:
        stickler.InferenceSession(model)
    except stickler.CompileError as error:
        assert message in str(error), error
    else:
        raise AssertionError(message)


def dequantize_packed():
    """Every format, on random bytes. The schema's text has the sizes of their blocks."""
    rows = [
        row.split("|") for row in get_schema("DequantizePacked").doc.splitlines() if row.startswith("| gguf")
    ]
    sizes = {row[1].strip(): (int(row[3]), int(row[4])) for row in rows}

    def model(formats, blocks=512):
        inputs = ", ".join(f'uint8[?] "{name}"' for name in formats)
        outputs = ", ".join(f'"{name}.y"' for name in formats)
        nodes = (
            f'"{name}.y" = DequantizePacked<format = "{name}", shape = [2, {width}]>("{name}")'
            for name in formats
            for width in [blocks // 2 * sizes[name][0]]
        )
        return parser.parse_model(f"{HEADER} m ({inputs}) => ({outputs}) {{ {' '.join(nodes)} }}")

    formats = [name for name in sizes if not name.startswith(("gguf:iq1", "gguf:iq2", "gguf:iq3"))]
    assert len(formats) == 20
    feed = {name: random.integers(0, 256, 512 * sizes[name][1], np.uint8) for name in formats}
    compare(model(formats), [feed])
    refused(model(["gguf:iq2_s"]), "the format gguf:iq2_s is not supported")
    refused(model(["gguf:q4_0"], blocks=-2), "has a negative size")


def vectorizer(name, tokens, words, least, most, skips, mode):
    grams = [random.permutation(len(words) ** n)[:count] for n, count in [(1, 3), (2, 9), (3, 0), (4, 200)]]
    pool = [
        words[digit]
        for n, numbers in enumerate(grams, 1)
        for number in numbers
        for digit in np.unravel_index(number, [len(words)] * n)
    ]
    return helper.make_node(
        "TfIdfVectorizer",
        [tokens],
        [name],
        mode=mode,
        min_gram_length=least,
        max_gram_length=most,
        max_skip_count=skips,
        ngram_counts=[0, 3, 21, 21],
        ngram_indexes=random.permutation(212),
        weights=random.random(212, np.float32),
        **{"pool_strings" if isinstance(words[0], str) else "pool_int64s": pool},
    )


def tf_idf_vectorizer():
    numbers, words = [7, -3, 0, 2**31 - 1, 5], ["to", "be", "", "or", "größe"]
    model = parser.parse_model(f"{HEADER} m (int32[B, ?] rows, string[?] text) => (a, b, c, d) {{}}")
    model.graph.node.extend(
        [
            vectorizer("a", "rows", numbers[:4], 1, 4, 2, "TF"),
            vectorizer("b", "rows", numbers[:4], 2, 3, 100, "IDF"),
            vectorizer("c", "rows", numbers[:4], 3, 3, 0, "TF"),
            vectorizer("d", "text", words[:4], 1, 9, 1, "TFIDF"),
        ]
    )
    feeds = [
        {"rows": random.choice(np.int32(numbers), (3, n)), "text": random.choice(np.array(words, object), n)}
        for n in [0, 1, 2, 4, 61]
    ]
    compare(model, feeds, rtol=1e-6)
    counts = next(
        attribute for attribute in model.graph.node[0].attribute if attribute.name == "ngram_counts"
    )
    counts.ints[1] = 2
    refused(model, "attribute 'ngram_counts' does not give whole 2-grams")


def flex_attention():
    """The subgraphs come in the other order."""
    text = f"""{HEADER} m (float[B, 4, L, 8] q, float[B, 2, S, 8] k, float[B, 2, S, 5] v) => (y, z) {{
        y = ai.onnx.preview.FlexAttention(q, k, v) <
            prob_mod = squared (float[B, 4, L, S] p) => (r) {{ r = Mul(p, p) }},
            score_mod = capped (float[B, 4, L, S] s) => (t) {{ t = Tanh(s) }}>
        z = ai.onnx.preview.FlexAttention<scale = 0.1>(q, k, v)
    }}"""
    shapes = [[(b, 4, n, 8), (b, 2, s, 8), (b, 2, s, 5)] for b, n, s in [(1, 1, 1), (2, 7, 19)]]
    feeds = [
        {name: random.standard_normal(shape, np.float32) for name, shape in zip("qkv", each, strict=True)}
        for each in shapes
    ]
    compare(parser.parse_model(text), feeds, atol=1e-5)
    compare(parser.parse_model(text), feeds, flags=["--maccel=NNPA"], atol=0.02)
    refused(parser.parse_model(text.replace("Tanh(s)", "Cast<to = 11>(s)")), "score_mod turns f32 into f64")


globals()[sys.argv[1]]()
