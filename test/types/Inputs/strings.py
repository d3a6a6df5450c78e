"""Strings and ZipMap, against ONNX Runtime."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
import stickler

WORDS = ["", "red", "green", "blue", "Red", "redder", "größe", "日本語", "a b", "\U0001f600"]

random = np.random.default_rng(0)


def parse(graph: str) -> onnx.ModelProto:
    return onnx.parser.parse_model('<ir_version: 9, opset_import: ["": 20, "ai.onnx.ml": 3]> model ' + graph)


def words(*shape: int) -> Any:
    return random.choice(np.array(WORDS, object), shape)


def check(graph: str, *feeds: dict[str, Any], flags: Sequence[str] = ()) -> stickler.InferenceSession:
    model = parse(graph)
    ours = stickler.InferenceSession(model, flags=flags)
    theirs = onnxruntime.InferenceSession(model.SerializeToString())
    assert [info.type for info in ours.get_inputs()] == [info.type for info in theirs.get_inputs()]
    assert [info.type for info in ours.get_outputs()] == [info.type for info in theirs.get_outputs()]
    for feed in feeds:
        for found, wanted in zip(ours.run(None, feed), theirs.run(None, feed), strict=True):
            if isinstance(wanted, list):
                assert found == wanted, f"{found} is not {wanted}"
            else:
                np.testing.assert_array_equal(found, wanted, strict=True)
    return ours


def fails(message: str, function: Any, *arguments: Any) -> None:
    try:
        function(*arguments)
    except stickler.SticklerError as error:
        assert message in str(error), error
    else:
        raise AssertionError(f"nothing failed with {message!r}")


def moves() -> None:
    graph = """(string[N, 3] x, string[N, 3] y)
        => (bool[N, 3] same, string[N, 3] chosen, string[N, 2] picked, string[3, M] joined, string[2] fixed) {
      colours = Constant<value_strings = ["red", "green", "größe"]>()
      other = Constant<value_string = "other">()
      same = Equal(x, y)
      is_colour = Equal(x, colours)
      chosen = Where(is_colour, y, other)
      columns = Constant<value_ints = [2, 0]>()
      picked = Gather<axis = 1>(x, columns)
      both = Concat<axis = 0>(x, y)
      joined = Transpose(both)
      fixed = Gather(colours, columns)
    }"""
    feeds = [{"x": words(rows, 3), "y": words(rows, 3)} for rows in [0, 1, 50]]
    many = random.integers(3000, size=(2, 5000, 3)).astype(str).astype(object)
    for flags in [[], ["-O0"]]:
        check(graph, *feeds, {"x": many[0], "y": many[1]}, flags=flags)


def control() -> None:
    graph = """(string[2] x, int64 count, bool flag) => (string[2] last, string[N, 2] all, string[2] branch)
      <string[2] pair = {"left", "right"}> {
      last, all = Loop(count, "", x) <body = step (int64 n, bool go, string[2] now)
          => (bool more, string[2] next, string[2] seen) {
        more = Identity(go)
        order = Constant<value_ints = [1, 2]>()
        longer = Concat<axis = 0>(now, pair)
        next = Gather(longer, order)
        seen = Identity(now)
      }>
      branch = If(flag) <then_branch = yes () => (string[2] a) { a = Identity(pair) },
                         else_branch = no () => (string[2] b) { b = Identity(x) }>
    }"""
    check(graph, *({"x": words(2), "count": np.array(n), "flag": np.array(n == 1)} for n in [1, 3]))


def inputs() -> None:
    session = check("(string[N] x) => (string[N] y) { y = Identity(x) }", {"x": words(4)})
    encoded = [word.encode() for word in WORDS]
    for given in [WORDS, encoded, np.array(WORDS), np.array(encoded), np.array(WORDS, object).repeat(2)[::2]]:
        assert session(given)[0].tolist() == WORDS
    fails("'x' has type int64, expected strings", session, np.arange(2))
    fails("'x' cannot be converted to strings: it holds nan", session, ["a", float("nan")])
    fails("'x' has a string with a NUL character", session, ["a\0b"])
    fails("'x' has shape [], expected [-1]", session, "a")
    check("(string x) => (string y) { y = Identity(x) }", {"x": np.array("one", object)})


def zip_maps() -> None:
    graph = """(float[N, 3] x, float[3] row)
        => (seq(map(string, float)) named, seq(map(int64, float)) numbered, float[N, 3] plain) {
      plain = Relu(x)
      named = ai.onnx.ml.ZipMap<classlabels_strings = ["no", "größe", "7"]>(plain)
      zipped = ai.onnx.ml.ZipMap<classlabels_int64s = [5, -1, 0]>(row)
      numbered = Identity(zipped)
    }"""
    # ONNX Runtime has no Identity of maps.
    direct = graph.replace("zipped =", "numbered =").replace("numbered = Identity(zipped)", "")
    feed = {"x": np.array([[1, 2, -3], [4, -5, 6]], np.float32), "row": np.array([1, 2, 3], np.float32)}
    session = check(direct, feed, feed | {"x": feed["x"][:0]})
    assert session.run(["numbered"], feed) == [[{5: 1, -1: 2, 0: 3}]]
    placed = stickler.InferenceSession(parse(graph), flags=["--maccel=NNPA", "--march=z16"])
    assert placed.run(None, feed)[:2] == session.run(None, feed)[:2]
    check(
        "() => (seq(map(int64, float)) y) <float[1, 2] x = {1, 2}> "
        "{ y = ai.onnx.ml.ZipMap<classlabels_int64s = [3, 4]>(x) }",
        {},
    )

    any_width = (
        "(float[N, M] x) => (seq(map(int64, float)) y) { y = ai.onnx.ml.ZipMap<classlabels_int64s = [3]>(x) }"
    )
    fails("there are 3 scores for 1 labels", stickler.InferenceSession(parse(any_width)), feed["x"])
    read = any_width.replace("}", "n = SequenceLength(y) }")
    fails("not just an output of the model is not supported", stickler.InferenceSession, parse(read))


def text_ops() -> None:
    graph = """(string[N, 1] x, string[M] y) => (string[N, M] joined, bool[N, M] known) {
      joined = StringConcat(x, y)
      word = Constant<value_string = "redgreen">()
      known = Equal(joined, word)
    }"""
    check(
        graph,
        {"x": np.array([WORDS], object).T, "y": np.array(WORDS, object)},
        {"x": words(0, 1), "y": words(2)},
    )

    lines = ["a,b,,c", "", ",", "  two  words ", " ", "größe, , x y z ", "one"]
    for attributes in [
        "",
        "<maxsplit = 1>",
        "<maxsplit = 0>",
        '<delimiter = ",">',
        '<delimiter = ", ", maxsplit = 1>',
    ]:
        graph = f"(string[N] x) => (string[N, M] y, int64[N] z) {{ y, z = StringSplit{attributes}(x) }}"
        check(graph, *({"x": np.array(some, object)} for some in [lines, lines[1:2], []]))

    for attributes in [
        'stopwords = ["red", "größe"], is_case_sensitive = 1, case_change_action = "UPPER"',
        'stopwords = ["RED", "GRÖßE"]',
        'case_change_action = "LOWER"',
    ]:
        node = f'StringNormalizer<{attributes}, locale = "C.UTF-8">'
        graph = f"(string[1, N] x) => (string[1, M] y) {{ y = {node}(x) }}"
        check(graph, *({"x": np.array([some], object)} for some in [[*WORDS, "ÄÖ Σ"], ["red"]]))


def casts() -> None:
    graph = """(int64[N] a, uint64[2] b, float[M] c, int8[2] d)
        => (string[N] e, string[2] f, string[M] g, string[2] h) {
      e = Cast<to = 8>(a)
      f = Cast<to = 8>(b)
      g = Cast<to = 8>(c)
      h = Cast<to = 8>(d)
    }"""
    floats = np.array([0.1, -0.0, 1e-20, 314.15926, 1e30, np.nan, np.inf, -np.inf], np.float32)
    wholes = np.array([0, -(2**63), 2**63 - 1])
    check(
        graph,
        {
            "a": wholes,
            "b": np.array([1, 2**64 - 1], np.uint64),
            "c": floats,
            "d": np.array([-3, 65], np.int8),
        },
    )

    graph = (
        "(string[N] a, string[M] b) => (int64[N] c, float[M] d) { c = Cast<to = 7>(a) d = Cast<to = 1>(b) }"
    )
    texts = {
        "a": ["7", " -12", "100.5", str(2**63 - 1)],
        "b": ["3.14", "1E8", "-1e-5", "+INF", "-inf", "NaN"],
    }
    session = check(graph, {name: np.array(listed, object) for name, listed in texts.items()})
    fails("""onnx.Cast 'Cast_0': the string "1e3" is not an integer""", session, ["1e3"], [])
    fails("is past the range of 64 bits", session, [str(2**63)], [])
    fails('the string "" is not a number', session, [], [""])
    check(
        "(int32[2] x) => (float[2] y) { s = Cast<to = 8>(x) y = Cast<to = 1>(s) }",
        {"x": np.array([3, -4], np.int32)},
    )


def refusals() -> None:
    for node, message in [
        ("Add(x, x)", "input 0 has element type string, which is not supported"),
        ("ReduceMax(x)", "arithmetic on elements of type string is not supported"),
        ("Unique(x)", "ordering elements of type string is not supported"),
        ("NonZero(x)", "converting string to i1 is not supported"),
    ]:
        fails(message, stickler.InferenceSession, parse(f"(string[3] x) => (y) {{ y = {node} }}"))


if __name__ == "__main__":
    for part in sys.argv[1:]:
        globals()[part]()
