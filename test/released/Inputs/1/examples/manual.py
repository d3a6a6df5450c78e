import numpy as np
import stickler

session = stickler.InferenceSession("model.onnx", config="config.json")
image = np.load("input.npy")
(by_name,) = session.run(None, {"image": image})
(by_position,) = session(image)
print([(tensor.name, tensor.shape, tensor.type) for tensor in session.get_inputs()])

library = stickler.compile("model.onnx", "lenet.so", flags=["--maccel=NNPA", "--march=z16"])
for node in stickler.explain("model.onnx", config="config.json")["nodes"]:
    print(node["name"], node["device"], node["reason"])

import onnx
import stickler.backend

outputs = stickler.backend.prepare(onnx.load("model.onnx"), flags=["--maccel=NNPA"]).run([image])
