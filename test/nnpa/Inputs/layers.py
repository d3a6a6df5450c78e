"""Transformer layers, node by node as PyTorch exports them."""

import numpy as np
from cases import Cases


class Layers(Cases):
    """Its inputs are the hidden states and an additive mask."""

    def __init__(self, width, heads, dtype=np.float32):
        super().__init__()
        self.width, self.heads, self.dtype = width, heads, dtype
        self.x = self.fed(self.random.standard_normal, "batch", "length", width, dtype=dtype)

        def masked(sizes):
            return np.where(np.arange(sizes[-1]) % 5 == 4, np.finfo(dtype).min, 0) * np.ones(sizes)

        self.mask = self.fed(masked, "batch", 1, 1, "length", dtype=dtype)

    def number(self, value):
        return self.constant(np.asarray(value, self.dtype))

    def sizes(self, *values):
        return self.constant(np.int64(values))

    def linear(self, x, rows, columns):
        product = self.add("MatMul", x, self.number(self.random.standard_normal((rows, columns)) / rows**0.5))
        return self.add("Add", self.number(self.random.standard_normal(columns) / 4), product)

    def norm(self, x, centers):
        if centers:
            x = self.add("Sub", x, self.add("ReduceMean", x, self.sizes(-1)))
        variance = self.add("ReduceMean", self.add("Pow", x, self.number(2)), self.sizes(-1))
        root = self.add("Sqrt", self.add("Add", variance, self.number(1e-5)))
        x = self.add("Div", x, root) if centers else self.add("Mul", x, self.add("Div", self.number(1), root))
        return self.add("Mul", self.number(self.random.uniform(0.5, 2, self.width)), x)

    def rotated(self, x):
        size = self.width // self.heads
        first, second = (
            self.add("Slice", x, self.sizes(start), self.sizes(start + size // 2), self.sizes(-1))
            for start in (0, size // 2)
        )
        turned, angles = self.add("Concat", self.add("Neg", second), first, axis=-1), np.arange(size) / size
        parts = [(x, np.cos(angles)), (turned, np.sin(angles))]
        return self.add("Add", *(self.add("Mul", part, self.number(table)) for part, table in parts))

    def attention(self, x, rotates):
        split = self.sizes(0, 0, self.heads, self.width // self.heads)
        query, key, value = (
            self.add(
                "Transpose",
                self.add("Reshape", self.linear(x, self.width, self.width), split),
                perm=[0, 2, 1, 3],
            )
            for _ in range(3)
        )
        if rotates:
            query, key = self.rotated(query), self.rotated(key)
        scores = self.add("MatMul", query, self.add("Transpose", key, perm=[0, 1, 3, 2]))
        scores = self.add(
            "Add", self.add("Div", scores, self.number((self.width / self.heads) ** 0.5)), self.mask
        )
        weights = self.add(
            "Cast", self.add("Softmax", scores), to=self.graph.input[0].type.tensor_type.elem_type
        )
        mixed = self.add("Transpose", self.add("MatMul", weights, value), perm=[0, 2, 1, 3])
        return self.linear(self.add("Reshape", mixed, self.sizes(0, 0, self.width)), self.width, self.width)

    def gelu(self, x):
        curve = self.add("Add", self.add("Erf", self.add("Div", x, self.number(2**0.5))), self.number(1))
        return self.add("Mul", self.add("Mul", x, curve), self.number(0.5))

    def encoder(self, x):
        """As in BERT."""
        x = self.norm(self.add("Add", self.attention(x, rotates=False), x), centers=True)
        hidden = self.gelu(self.linear(x, self.width, 2 * self.width))
        return self.norm(self.add("Add", self.linear(hidden, 2 * self.width, self.width), x), centers=True)

    def decoder(self, x):
        """As in Llama."""
        x = self.add("Add", x, self.attention(self.norm(x, centers=False), rotates=True))
        normed = self.norm(x, centers=False)
        gate, up = (self.linear(normed, self.width, 2 * self.width) for _ in range(2))
        hidden = self.add("Mul", self.add("Mul", gate, self.add("Sigmoid", gate)), up)
        return self.add("Add", x, self.linear(hidden, 2 * self.width, self.width))
