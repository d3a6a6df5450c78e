import numpy as np
from models import NNPA, Model, floats, refused

CONSTANTS = """<int64 first = {0}, int64 second = {1}, int64 last = {-1}, int64 two = {2},
    int64[1] zero = {0}, int64[1] one = {1}, int64[2] halves = {1, 3}, bool yes = {1}, float limit = {40},
    float[4,4] w = {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0.5, 0, 0, 0}>"""

FIXED = f"""m (float[N,4] x, float[M,4] y, int64 i)
    => (float a, float b, float c, int64 n, float d, float e, float f)
    {CONSTANTS} {{
    columns = SplitToSequence <axis = 1, keepdims = 0> (x)
    a = SequenceAt(columns, last)
    shorter = SequenceErase(columns, second)
    b = ConcatFromSequence <axis = -1, new_axis = 1> (shorter)
    pair = SequenceConstruct(x, y)
    same = Identity(pair)
    three = SequenceInsert(same, w, first)
    c = ConcatFromSequence <axis = 0> (three)
    n = SequenceLength(three)
    [pick] d = SequenceAt(three, i)
    mixed = SequenceInsert(three, a)
    e = SequenceAt(mixed, last)
    uneven = SplitToSequence <axis = -1> (x, halves)
    f = SequenceAt(uneven, second)
}}"""
model = Model(FIXED)
for i in range(-3, 3):
    model.agrees(x=floats(2, 4), y=floats(3, 4), i=i)
for i in [-4, 3, 2**63 - 1, -(2**63)]:
    message = f"onnx.SequenceAt 'pick': position {i} is out of range for a sequence of length 3"
    model.fails(message, x=floats(2, 4), y=floats(3, 4), i=i)

DYNAMIC = f"""m (float[3,N] x, int64 size, int64[K] sizes, int64 i, int64 j, float[3,M] y)
    => (int64 n, float a, float b, float c, float d, float e, float f, float g) {CONSTANTS} {{
    chunks = SplitToSequence <axis = 1> (x, size)
    n = SequenceLength(chunks)
    a = SequenceAt(chunks, last)
    unbound = SplitToSequence <axis = 1, keepdims = 0> (x, second)
    b = SequenceAt(unbound, i)
    fewer = SequenceErase(unbound, i)
    c = ConcatFromSequence <axis = 0> (fewer)
    listed = SplitToSequence <axis = 1> (x, sizes)
    d = SequenceAt(listed, j)
    more = SequenceInsert(listed, y, j)
    e = SequenceAt(more, last)
    f = ConcatFromSequence <axis = 1> (more)
    mapped = SequenceMap(more, size) <body = each (float[] item, int64 scale) => (float[] out) {{
        factor = Cast <to = 1> (scale)
        turned = Transpose(item)
        out = Mul(turned, factor)
    }}>
    g = ConcatFromSequence <axis = 0> (mapped)
}}"""
for model in [Model(DYNAMIC), Model(DYNAMIC, ["-O0"])]:
    for size, sizes, i, j in [
        (2, [3, 0, 4], 0, 1),
        (7, [7], -1, -1),
        (9, [1, 6], 3, 0),
        (1, [2, 2, 3], -7, 2),
    ]:
        feed = {"x": floats(3, 7), "size": size, "sizes": sizes, "i": i, "j": j, "y": floats(3, 2)}
        model.agrees(**feed)
    model.fails("split is 0, expected at least 1", **feed | {"size": 0})
    model.fails("the sizes in split add up to 6, expected 7", **feed | {"sizes": [1, 2, 3]})
    model.fails("a size in split is out of range", **feed | {"sizes": [8, -1, 0]})
    model.fails("position 7 is out of range for a sequence of length 7", **feed | {"i": 7})

LOOPS = f"""m (float[T,B,4] x, int64 count, bool flag)
    => (float stacked, float seen, float ragged, int64 evens, float kept, float swapped, float nested,
        float left, float chosen, float doubled) {CONSTANTS} {{
    steps = SplitToSequence <keepdims = 0> (x)
    length = SequenceLength(steps)
    start = SequenceAt(steps, first)
    none = SequenceEmpty()
    begun = SequenceConstruct(start)
    states, seen = Loop(length, yes, begun) <
        body = recurrent (int64 i, bool on, seq(float[]) s) => (bool on2, seq(float[]) s2, float[] h) {{
        on2 = Identity(on)
        previous = SequenceAt(s, last)
        step = SequenceAt(steps, i)
        product = MatMul(previous, w)
        sum = Add(product, step)
        h = Tanh(sum)
        s2 = SequenceInsert(s, h)
    }}>
    stacked = ConcatFromSequence <axis = 1, new_axis = 1> (states)

    prefixes, some = Loop(count, yes, begun, none)
        <body = uneven (int64 i, bool on, seq(float[]) p, seq(float[]) q)
        => (bool on2, seq(float[]) p2, seq(float[]) q2) {{
        on2 = Identity(on)
        end = Unsqueeze(i, zero)
        prefix = Slice(start, zero, end)
        p2 = SequenceInsert(p, prefix)
        odd = Mod(i, two)
        is_even = Equal(odd, first)
        q2 = If(is_even) <
            then_branch = a () => (seq(float[]) longer) {{ longer = SequenceInsert(q, prefix) }},
            else_branch = b () => (seq(float[]) same) {{ same = Identity(q) }}>
    }}>
    ragged = ConcatFromSequence <axis = 0> (prefixes)
    evens = SequenceLength(some)
    closed = SequenceInsert(some, w)
    kept = ConcatFromSequence <axis = 0> (closed)

    pair = SequenceConstruct(start, w)
    turned = Loop(count, yes, pair) <body = swap (int64 i, bool on, seq(float[]) s)
        => (bool on2, seq(float[]) s2) {{
        on2 = Identity(on)
        head = SequenceAt(s, first)
        tail = SequenceErase(s, first)
        negated = Neg(head)
        s2 = SequenceInsert(tail, negated)
    }}>
    swapped = SequenceAt(turned, first)

    grid = Loop(count, yes, begun) <body = outer (int64 i, bool on, seq(float[]) s)
        => (bool on2, seq(float[]) s2) {{
        on2 = Identity(on)
        s2 = Loop(i, yes, s) <body = inner (int64 j, bool go, seq(float[]) t)
            => (bool go2, seq(float[]) t2) {{
            go2 = Identity(go)
            earlier = SequenceAt(t, j)
            moved = MatMul(earlier, w)
            t2 = SequenceInsert(t, moved)
        }}>
    }}>
    nested = ConcatFromSequence <axis = 0> (grid)

    popped = Loop(two, yes, states) <body = pop (int64 i, bool on, seq(float[]) s)
        => (bool on2, seq(float[]) s2) {{
        on2 = Identity(on)
        s2 = SequenceErase(s)
    }}>
    left = ConcatFromSequence <axis = 1> (popped)

    either = If(flag) <
        then_branch = a () => (seq(float[]) these) {{ these = Identity(steps) }},
        else_branch = b ()
            => (seq(float[]) those) {{ negative = Neg(w) those = SequenceConstruct(start, negative) }}>
    chosen = SequenceAt(either, last)

    unit = Constant <value = float {{1}}> ()
    powers, unused = Loop("", yes, none, unit) <body = until (int64 i, bool on, seq(float[]) s, float v)
        => (bool on2, seq(float[]) s2, float v2) {{
        s2 = SequenceInsert(s, v)
        v2 = Add(v, unit)
        on2 = Less(v2, limit)
    }}>
    doubled = ConcatFromSequence <axis = 0, new_axis = 1> (powers)
}}"""
for model in [Model(LOOPS), Model(LOOPS, ["-O0"], through="--EmitONNXIR"), Model(LOOPS, NNPA)]:
    for time, batch, count, flag in [(2, 1, 0, True), (3, 2, 1, False), (70, 5, 37, True)]:
        model.agrees(x=floats(time, batch, 4), count=count, flag=flag)
    model.fails("the sequence is empty", x=floats(1, 2, 4), count=1, flag=True)

OPTIONALS = f"""m (float[N] x, bool flag, bool insists, int64 count)
    => (bool has, float y, float z, bool never)
    {CONSTANTS} {{
    nothing = Optional <type = float[]> ()
    never = OptionalHasElement(nothing)
    maybe = If(flag) <
        then_branch = a ()
            => (optional(float[]) some) {{ twice = Concat <axis = 0> (x, x) some = Optional(twice) }},
        else_branch = b () => (optional(float[]) none) {{ none = Identity(nothing) }}>
    has = OptionalHasElement(maybe)
    reads = Or(has, insists)
    y = If(reads) <
        then_branch = c () => (float[] found) {{ found = OptionalGetElement(maybe) }},
        else_branch = d () => (float[] default) {{ default = Neg(x) }}>
    sum = Loop(count, yes, nothing) <
        body = e (int64 i, bool on, optional(float[]) so_far) => (bool on2, optional(float[]) next) {{
        on2 = Identity(on)
        is_begun = OptionalHasElement(so_far)
        value = If(is_begun) <
            then_branch = f () => (float[] more) {{ old = OptionalGetElement(so_far) more = Add(old, x) }},
            else_branch = g () => (float[] just) {{ just = Identity(x) }}>
        next = Optional(value)
    }}>
    z = OptionalGetElement(sum)
}}"""
model = Model(OPTIONALS)
for flag, count in [(True, 1), (False, 3)]:
    model.agrees(x=floats(3), flag=flag, insists=False, count=count)
model.fails("the optional has no element", x=floats(3), flag=False, insists=True, count=1)
model.fails("the optional has no element", x=floats(3), flag=True, insists=True, count=0)

model = Model("""m (int32[N] x, int64 size) => (int32 y) {
    chunks = SplitToSequence(x, size)
    y = ConcatFromSequence <axis = 1, new_axis = 1> (chunks) }""")
model.agrees(x=np.arange(6, dtype=np.int32), size=2)
model.fails(
    "the first item has shape [4], and another differs on axis 0", x=np.arange(6, dtype=np.int32), size=4
)

# PyTorch's `repeat_interleave`, and a Slice whose lists have a dynamic length, as in its `embedding_bag`.
model = Model(f"""m (float[N,4] x, int64[K] repeats) => (float y, float z) {CONSTANTS} {{
    count = Shape(repeats)
    ones = ConstantOfShape <value = int64[1] {{1}}> (count)
    counts = SplitToSequence(repeats, ones)
    rows = SplitToSequence(x, ones)
    none = SequenceEmpty()
    all = Loop(count, yes, none) <body = b (int64 i, bool on, seq(float[]) s)
        => (bool on2, seq(float[]) s2) {{
        on2 = Identity(on)
        times = SequenceAt(counts, i)
        row = SequenceAt(rows, i)
        shape = Concat <axis = 0> (times, one)
        repeated = Expand(row, shape)
        s2 = SequenceInsert(s, repeated)
    }}>
    y = ConcatFromSequence <axis = 0> (all)
    starts = Slice(repeats, zero, one)
    ends = Add(starts, two)
    z = Slice(y, starts, ends)
}}""")
model.agrees(x=floats(3, 4), repeats=[2, 0, 3])
model.fails("the sizes in split add up to 2, expected 3", x=floats(3, 4), repeats=[2, 1])

for element, x in [("float16", floats(5).astype(np.float16)), ("bool", floats(5) > 0)]:
    Model(f"""m ({element}[N] x, int64 i) => ({element} y) {{
        items = SplitToSequence(x)
        fewer = SequenceErase(items, i)
        y = ConcatFromSequence <axis = 0> (fewer) }}""").agrees(x=x, i=1)

refused("m (seq(float[2]) s) => (int64 n) { n = SequenceLength(s) }", "input 0 ('s') is a sequence")
refused("m (float[2] x) => (seq(float[2]) s) { s = SequenceConstruct(x) }", "output 0 ('s') is a sequence")
refused("m (float[2] x) => (float y) { s = SequenceConstruct(x) y = Relu(s) }", "input 0 is a sequence")
refused(
    "m (float[2] x, float[2,2] y, int64 i) => (float z) { s = SequenceConstruct(x, y) z = SequenceAt(s, i) }",
    "a sequence holds tensors of ranks 1 and 2",
)
