import numpy as np
import onnx
import stickler

STEPS = 301

steps = "\n".join(f"x{step + 1} = MatMul(x{step}, turn)" for step in range(STEPS))
model = onnx.parser.parse_model(f"""<ir_version: 8, opset_import: ["": 17]>
g (float[n, 3] x0, float[3, 3] turn) => (float[n, 3] y) {{ {steps} y = Add(x{STEPS}, x1) }}""")
x, turn = np.float32([[1, 2, 3], [4, 5, 6]]), np.roll(np.eye(3, dtype=np.float32), 1, 0)
expected = x @ np.linalg.matrix_power(turn, STEPS) + x @ turn
np.testing.assert_array_equal(stickler.InferenceSession(model)(x, turn)[0], expected)
