from models import NNPA, Model, floats

# As Optimum merges two decoders. The first call passes caches that nothing reads.
MERGED = """m (float[batch,new,4] x, float[batch,source,4] encoded, float[batch,source] mask,
    float[batch,source,4] cached, float[batch,old,4] past, bool[1] has_cache) => (float y, float present)
    <int64[1] one = {1}> {
    bias = Unsqueeze(mask, one)
    y, present = If(has_cache) <
        then_branch = later () => (float[] a, float[] all) {
            keys = Transpose <perm = [0, 2, 1]> (cached)
            scores = MatMul(x, keys)
            masked = Add(scores, bias)
            a = MatMul(masked, cached)
            all = Concat <axis = 1> (past, a)
        },
        else_branch = first () => (float[] b, float[] just) {
            keys2 = Transpose <perm = [0, 2, 1]> (encoded)
            scores2 = MatMul(x, keys2)
            masked2 = Add(scores2, bias)
            b = MatMul(masked2, encoded)
            just = Identity(b)
        }>
}"""
for model in [Model(MERGED), Model(MERGED, NNPA), Model(MERGED, ["-O0"], through="--EmitONNXIR")]:
    full = {"x": floats(2, 3, 4), "encoded": floats(2, 5, 4), "mask": floats(2, 5)}
    for dummy in [floats(2, 0, 4), floats(1, 0, 4), floats(2, 1, 4)]:
        model.agrees(**full, cached=dummy, past=dummy, has_cache=[False])
    later = full | {"cached": floats(2, 5, 4), "past": floats(2, 3, 4), "has_cache": [True]}
    model.agrees(**later)
    model.agrees(**later | {"encoded": floats(1, 0, 4)})
    model.fails(
        "inputs disagree on the size of the dim 'source': axis 1 of input 2 'mask' has size 5, "
        "and axis 1 of input 3 'cached' has size 4",
        **later | {"cached": floats(2, 4, 4)},
    )
    model.fails("the dim 'batch'", **later | {"mask": floats(3, 5), "has_cache": [False]})

# One name for a cache, the input that extends it and the mask over both. Their sizes also count as numbers.
model = Model("""m (float[n,4] keys, float[n,4] values, float[n,4] x, float[n] mask, float[n] unused)
    => (float y, int64 surplus) {
    all_keys = Concat <axis = 0> (keys, x)
    all_values = Concat <axis = 0> (values, x)
    scores = Gemm <transB = 1> (x, all_keys)
    masked = Add(scores, mask)
    y = MatMul(masked, all_values)
    old = Shape(keys)
    new = Shape(x)
    surplus = Sub(new, old)
}""")
for old, new in [(0, 3), (3, 1), (2, 2)]:
    model.agrees(
        keys=floats(old, 4), values=floats(old, 4), x=floats(new, 4), mask=floats(old + new), unused=floats(9)
    )
model.fails(
    "the dim 'n': axis 0 of input 0 'keys' has size 2, and axis 0 of input 1 'values' has size 3",
    keys=floats(2, 4),
    values=floats(3, 4),
    x=floats(1, 4),
    mask=floats(3),
    unused=floats(1),
)
