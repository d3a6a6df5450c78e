from models import NNPA, Model, floats, refused

CONSTANTS = """<int64[1] zero = {0}, int64[1] one = {1}, int64[1] two = {2}, int64[2] rows = {-1, 4},
    float[4,2] w = {1, 2, 3, 4, 5, 6, 7, 8}, float[1,2,1] filter = {2, 3}>"""


def squeeze(name: str, x: str, axis: str) -> str:
    """What PyTorch writes for `squeeze(axis)` of a dynamic dim."""
    return f"""
    {name}_shape = Shape({x})
    {name}_size = Gather({name}_shape, {axis})
    {name}_is_one = Equal({name}_size, one)
    [{name}] {name} = If({name}_is_one) <
        then_branch = a () => (float[] {name}_a) {{ {name}_a = Squeeze({x}, {axis}) }},
        else_branch = b () => (float[] {name}_b) {{ {name}_b = Identity({x}) }}>"""


# The users allow only the lower rank.
LOWER = f"""m (float[B,T,4] x) => (float y) {CONSTANTS} {{
    {squeeze("s", "x", "one")}
    y = Einsum <equation = "ij,jk"> (s, w) }}"""
for model in [Model(LOWER), Model(LOWER, NNPA), Model(LOWER, through="--EmitONNXIR")]:
    model.agrees(x=floats(3, 1, 4))
    model.fails("onnx.If 's': the condition chose else_branch, which cannot run: it gives", x=floats(3, 2, 4))

# They allow only the higher one, and only if both branches are changed together.
model = Model(f"""m (float[B,1,T] p, float[B,1,T] q) => (float y) {CONSTANTS} {{
    {squeeze("s", "p", "zero")} {squeeze("t", "q", "zero")}
    both = Concat <axis = -2> (s, t)
    y = Conv(both, filter) }}""")
model.agrees(p=floats(3, 1, 5), q=floats(3, 1, 5))
model.fails("the condition chose then_branch", p=floats(1, 1, 5), q=floats(1, 1, 5))

# They allow either, so the output's declared rank decides.
for declared, good, bad in [("[B,4]", 1, 2), ("[B,T,4]", 2, 1)]:
    model = Model(
        f"m (float[B,T,4] x) => (float{declared} y) {CONSTANTS} {{ {squeeze('s', 'x', 'one')} y = Relu(s) }}"
    )
    model.agrees(x=floats(3, good, 4))
    model.fails("cannot run", x=floats(3, bad, 4))

# They cannot tell the ranks apart, so all sizes work.
EITHER = f"""m (float[B,1,T,4] x, float[B,T,4] other)
    => (float added, float flat, float total, float branched)
    {CONSTANTS} {{
    s = Squeeze(x)
    added = Add(s, other)
    t = Squeeze(other)
    soft = Softmax(t)
    flat = Reshape(soft, rows)
    product = MatMul(t, w)
    total = ReduceMax <keepdims = 0> (product)
    {squeeze("u", "other", "one")}
    positive = Relu(u)
    branched = Mul(x, positive) }}"""
for model in [Model(EITHER), Model(EITHER, ["-O0"]), Model(EITHER, NNPA, through="--EmitONNXIR")]:
    for batch, time in [(2, 3), (1, 3), (2, 1), (1, 1)]:
        model.agrees(x=floats(batch, 1, time, 4), other=floats(batch, time, 4))

# Two squeezed tensors do not restore each other's rank.
model = Model("m (float[B,4] x) => (float y) { s = Squeeze(x) t = Squeeze(x) y = Add(s, t) }")
model.agrees(x=floats(2, 4))
model.fails("must squeeze to rank 2", x=floats(1, 4))

# A Squeeze takes the rank that its users need.
model = Model(
    f"m (float[B,T,4] x) => (float y) {CONSTANTS} {{ s = Squeeze(x) y = Transpose <perm = [1, 0]> (s) }}"
)
model.agrees(x=floats(1, 3, 4))
model.agrees(x=floats(3, 1, 4))

# The check stays where all that is used of a result is constant at the compiled rank.
FOLDED = f"""m (float[B,3,4] x) => (int64 y) {CONSTANTS} {{
    CHOICE
    shape = Shape(s)
    y = Gather(shape, one) }}"""
for choice, good, bad in [("s = Squeeze(x)", 2, 1), (squeeze("s", "x", "zero"), 1, 2)]:
    text = FOLDED.replace("CHOICE", choice)
    for model in [Model(text), Model(text, NNPA, through="--EmitONNXIR")]:
        model.agrees(x=floats(good, 3, 4))
        model.fails("rank", x=floats(bad, 3, 4))

# An uneven If inside one that is constant, as in ONNX's function for AffineGrid.
model = Model("""m (float[N] x, float[1] step, bool flat) => (float y) <float still = {0}, bool yes = {1}> {
    outer = If(yes) <
        then_branch = a () => (float[] inner) {
            inner = If(flat) <
                then_branch = c () => (float[] p) { p = Identity(still) },
                else_branch = d () => (float[] q) { q = Neg(step) }>
        },
        else_branch = b () => (float[] r) { r = Identity(step) }>
    same = CastLike(x, outer)
    y = Mul(same, outer) }""")
for flat in [True, False]:
    model.agrees(x=floats(5), step=floats(1), flat=flat)

# A shape error matters only if its branch is taken, in a loop too.
INVALID = f"""m (float[B,4] x, bool flag, int64 count) => (float y) {CONSTANTS} {{
    y = Loop(count, "", x) <body = step (int64 i, bool on, float[] v) => (bool on2, float[] next) {{
        on2 = Identity(on)
        [outer] next = If(flag) <
            then_branch = a () => (float[] p) {{ p = Tanh(v) }},
            else_branch = b () => (float[] q) {{ narrow = MatMul(v, w) [wrong] q = Add(narrow, v) }}>
    }}> }}"""
for model in [Model(INVALID), Model(INVALID, NNPA)]:
    model.agrees(x=floats(3, 4), flag=True, count=2)
    model.fails(
        "'outer': the condition chose else_branch, which cannot run: onnx.Add 'wrong': shapes [?, 2] and",
        x=floats(3, 4),
        flag=False,
        count=2,
    )
refused(INVALID.replace("Tanh(v)", "Add(v, w)").replace("[B,4]", "[3,4]"), "do not broadcast")
