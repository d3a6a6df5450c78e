"""The cases of conversions.test. NumPy gives what is expected, by DLFloat16's definition."""

import numpy as np
import stickler
from cases import Cases
from definitions import every_code, near_every_code, rounded

NNPA = ["--maccel=NNPA", "--march=z17"]


class Moves(Cases):
    """Models in which NNPA only rounds: it takes the Max of each tensor with itself."""

    def __init__(self):
        super().__init__()
        self.on_nnpa = []

    def round(self, value):
        result = self.add("Max", value, value)
        self.on_nnpa.append(self.graph.node[-1].name)
        return result

    def shape(self, *sizes):
        return self.constant(np.int64(sizes))

    def sessions(self, *flags):
        names = [("|".join(self.on_nnpa), "nnpa"), ("Conv.*", ""), (".*", "cpu")]
        rules = [
            {"pattern": {"match": {"node_type": "onnx.*", "onnx_node_name": name}, "rewrite": {"device": to}}}
            for name, to in names
        ]
        for level in ["-O0", "-O3"]:
            options = {"config": {"nnpa_ops_config": rules}, "flags": [*NNPA, level, *flags]}
            yield stickler.InferenceSession(self.model(), **options)


def require_equal(found, expected):
    for number, (got, wanted) in enumerate(zip(found, expected, strict=True)):
        np.testing.assert_array_equal(got, wanted, f"output {number}", strict=True)


def numbers():
    for flags, saturates in [((), True), (["--nnpa-disable-saturation"], False)]:
        c = Moves()
        c.output(c.round(c.data("rows", "columns")))
        for session in c.sessions(*flags):
            for values in [every_code().reshape(-1, 128), near_every_code().reshape(-1, 3)]:
                require_equal(session(values), [rounded(values, saturates)])


def layouts():
    """Each case is a step on the CPU between two that round."""
    c, expected = Moves(), []

    def case(shape, build, compute):
        c.output(c.round(build(c.round(c.data(*shape)))))
        expected.append(compute)

    def heads(width, size):
        def split(x):
            return c.add("Transpose", c.add("Reshape", x, c.shape(0, 0, -1, size)), perm=[0, 2, 1, 3])

        def merged(x):
            return c.add("Reshape", c.add("Transpose", x, perm=[0, 2, 1, 3]), c.shape(0, 0, width))

        case(("n", "t", width), split, lambda x: x.reshape(*x.shape[:2], -1, size).transpose(0, 2, 1, 3))
        case(("n", width // size, "t", size), merged, lambda x: x.swapaxes(1, 2).reshape(len(x), -1, width))

    for width, size in [(192, 64), (96, 32), (256, 128), (240, 80), (130, 26)]:
        heads(width, size)
    for shape in [("n", "t", "w"), (2, 70, 130)]:
        case(shape, lambda x: c.add("Transpose", x, perm=[0, 2, 1]), lambda x: x.swapaxes(1, 2))
    for start, step in [(32, 1), (5, 1), (1, 2), (199, -1)]:
        end = 200 if step > 0 else -201
        bounds = [c.shape(number) for number in (start, end, -1, step)]
        case(("t", 200), lambda x, b=bounds: c.add("Slice", x, *b), lambda x, a=start, s=step: x[:, a::s])
    for width in [64, 72, "w"]:
        case(
            ("t", width), lambda x: c.add("Concat", x, c.add("Neg", x), axis=1), lambda x: np.hstack([x, -x])
        )
    case(("t", 1100), lambda x: c.add("Abs", x), np.abs)
    case((3, "t", 96), lambda x: c.add("Reshape", x, c.shape(-1, 48)), lambda x: x.reshape(-1, 48))
    case(("t", 130), lambda x: c.add("ReduceMax", x, c.shape(1)), lambda x: x.max(1, keepdims=True))
    case(("t", 130), lambda x: c.add("ReduceMax", x, c.shape(0)), lambda x: x.max(0, keepdims=True))
    case(("t", 130), lambda x: c.add("Gather", x, c.shape(129, 0, 64), axis=1), lambda x: x[:, [129, 0, 64]])
    case(
        ("t", 130),
        lambda x: c.add("Sub", x, c.add("ReduceMax", x, c.shape(1))),
        lambda x: rounded(x - x.max(1, keepdims=True)),
    )
    # A convolution that changes nothing puts an image's channels last.
    for channels in [3, 70]:
        identity = c.constant(np.eye(channels, dtype="f")[:, :, None, None])
        case(("n", channels, 5, "w"), lambda x, w=identity: c.add("Abs", c.add("Conv", x, w)), np.abs)

    for session in c.sessions():
        for sizes in [{"n": 2, "t": 35, "w": 67}, {"n": 1, "t": 1, "w": 1}]:
            inputs = c.feed(sizes)
            require_equal(session(*inputs), [f(rounded(x)) for f, x in zip(expected, inputs, strict=True)])


numbers()
layouts()
