import numpy as np
import onnx
import stickler

DEPTH = 40
slices = "\n".join(f"x{n + 1} = Slice(x{n}, first, last)" for n in range(DEPTH))
model = onnx.parser.parse_model(f"""
<ir_version: 10, opset_import: ["" : 21]>
chain (int64[N] x0) => (int64[M] x{DEPTH}) <int64[1] first = {{1}}, int64[1] last = {{-1}}> {{ {slices} }}""")
session = stickler.InferenceSession(model)
for length in [0, 5, 2 * DEPTH, 100]:
    np.testing.assert_array_equal(session(np.arange(length))[0], np.arange(length)[DEPTH:-DEPTH])
