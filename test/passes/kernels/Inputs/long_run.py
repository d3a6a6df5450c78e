"""Prints a function that applies as many Tanh as its argument says."""

import sys

count, tensor = int(sys.argv[1]), "tensor<8xf32>"
print(f"func.func @main_graph(%x0: {tensor}) -> {tensor} {{")
for n in range(count):
    print(f'  %x{n + 1} = "onnx.Tanh"(%x{n}) : ({tensor}) -> {tensor}')
print(f"  return %x{count} : {tensor}\n}}")
