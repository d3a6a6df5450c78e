"""The cases of products.test."""

from cases import NEVER, Z16, Z17, Cases

c = Cases()
M, K, N = 35, 70, 67

for left, right, level in [
    ((), (), Z16),
    ((3,), (), Z16),
    ((3,), (1,), Z16),
    ((3,), (3,), Z16),
    ((), (3,), Z17),
    ((2, 3), (), Z16),
    ((2, 3), (2, 3), Z16),
    ((2, 1), (2, 3), NEVER),
]:
    c.case("MatMul", c.data(*left, M, K), c.data(*right, K, N), on=level)
    c.case("MatMul", c.data(*left, M, K), c.normal(*right, K, N), on=level)
c.case("MatMul", c.normal(M, K), c.data(K, N))
c.case("MatMul", c.data(K), c.data(K, N), on=NEVER)
square = c.data(M, M)
c.case("MatMul", square, square)

# An Add that is the bias, and one that is not.
for batch, bias in [((), c.normal(N)), ((), c.data(N)), ((3,), c.data(3, 1, N)), ((3,), c.normal(N))]:
    c.case("Add", bias, c.node("MatMul", c.data(3, M, K), c.normal(*batch, K, N)))
for addend in [c.normal(M, 1), c.data(3, M, N)]:
    c.case("Add", c.node("MatMul", c.data(3, M, K), c.normal(K, N)), addend)
shared = c.node("MatMul", c.data(M, K), c.normal(K, N))
c.result(shared)
c.case("Add", shared, c.normal(N))

for a, b in [(0, 0), (0, 1), (1, 0), (1, 1)]:
    left, right = (K, M) if a else (M, K), (N, K) if b else (K, N)
    c.case("Gemm", c.data(*left), c.normal(*right), c.normal(N), transA=a, transB=b)
    c.case("Gemm", c.node("Relu", c.data(*left)), c.node("Tanh", c.data(*right)), transA=a, transB=b)
for addend in [(), (1, N), (M, 1), (M, N)]:
    c.case("Gemm", c.data(M, K), c.normal(K, N), c.data(*addend))
c.case("Gemm", c.data(3, 5), c.normal(5, 7), alpha=2.0, on=NEVER)
c.case("Gemm", c.data(3, 5), c.normal(5, 7), c.normal(7), beta=2.0, on=NEVER)

c.case("MatMul", c.data(2, 3, M, K), c.node("Transpose", c.data(2, 3, N, K), perm=[0, 1, 3, 2], on=Z17))
c.case("MatMul", c.node("Transpose", c.data(K, M), on=Z17), c.normal(K, N))
c.case("MatMul", c.node("Transpose", c.data(M, 2, K), perm=[1, 0, 2], on=NEVER), c.normal(K, N))
c.case("Relu", c.node("Transpose", c.data(K, M), on=NEVER))

c.check(Z16, Z17)
