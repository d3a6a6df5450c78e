"""Layers on both sides of the buffers' limits. Each outcome is what NVDLA's compiler does with the layer."""

import numpy as np
from networks import Network

FULL, LARGE, SMALL = "nv_full", "nv_large", "nv_small"
TOO_FEW_ROWS, WRONG_SIZE, TOO_WIDE = "rows under one kernel", "a wrong size", "the output's width"
nets = {hardware: Network(hardware) for hardware in [FULL, LARGE, SMALL]}
expected = {hardware: {} for hardware in nets}


def expect(reason, hardware, value):
    """A reason of None means that the node is in a chain."""
    nets[hardware].output(value)
    expected[hardware][value.removesuffix(".out")] = reason


def conv(reason, hardware, image, filters, kernel, stride=1, dilation=1, pad=0):
    net, (height, width) = nets[hardware], np.broadcast_to(kernel, 2)
    weight = net.ones(filters, image[0], height, width)
    sweep = {"strides": [stride] * 2, "dilations": [dilation] * 2, "pads": np.resize(pad, 4).tolist()}
    expect(reason, hardware, net.add("Conv", net.input(1, *image), weight, **sweep))


def dense(reason, hardware, units):
    net = nets[hardware]
    flat = net.add("Flatten", net.input(1, 512, 7, 7))
    expect(reason, hardware, net.add("MatMul", flat, net.ones(512 * 7 * 7, units)))


def pool(reason, hardware, width, kernel, strides=(1, 1)):
    net = nets[hardware]
    expect(
        reason, hardware, net.add("MaxPool", net.input(1, 1, 9, width), kernel_shape=kernel, strides=strides)
    )


# In a split, all kernels stay in the buffer if they can, which leaves fewer rows than one group would.
conv(TOO_FEW_ROWS, FULL, (64, 75, 300), 64, 5, stride=2, dilation=2)
conv(None, FULL, (64, 75, 256), 64, 5, stride=2, dilation=2)
conv(None, FULL, (64, 75, 300), 16, 5, stride=2, dilation=2)
conv(TOO_FEW_ROWS, SMALL, (128, 7, 300), 16, 3, pad=1)
conv(None, SMALL, (128, 7, 288), 16, 3, pad=1)
conv("too large for a split", FULL, (1024, 20, 20), 16, 3, pad=1)
conv(None, FULL, (1024, 20, 20), 2, 3, pad=1)

# Channels are padded, differently in each configuration.
for hardware, channels, widest in [(FULL, 3, 5120), (FULL, 48, 1280), (LARGE, 96, 1706), (SMALL, 3, 5290)]:
    conv(None, hardware, (channels, 8, widest), 1, 3)
    conv(TOO_FEW_ROWS, hardware, (channels, 8, widest + 1), 1, 3)

# Where the bands fall.
conv(WRONG_SIZE, FULL, (128, 56, 56), 32, 3, stride=2, dilation=2)
conv(None, FULL, (128, 55, 56), 32, 3, stride=2, dilation=2)
conv(None, FULL, (128, 57, 56), 32, 3, stride=2, dilation=2)
conv(None, LARGE, (128, 56, 56), 32, 3, stride=2, dilation=2)
conv("top padding", FULL, (64, 40, 256), 1, 1, pad=1)
conv(None, FULL, (64, 40, 256), 1, 1)
conv("below the input", FULL, (64, 16, 256), 1, 1, stride=2)
conv(None, FULL, (64, 32, 256), 1, 1, stride=2)
conv("to be adjacent", FULL, (64, 25, 514), 2, (3, 1), stride=8, dilation=2, pad=[3, 0])

# Fewer kernels than a group take less room.
for hardware, most_units in [(FULL, 9), (LARGE, 19), (SMALL, 4)]:
    dense(None, hardware, most_units)
    dense("banks of the convolution buffer", hardware, most_units + 1)

for hardware, widest, kernel in [(FULL, 2050, (3, 3)), (LARGE, 1024, (5, 1)), (SMALL, 4096, (5, 1))]:
    pool(None, hardware, widest, kernel)
    pool(TOO_WIDE, hardware, widest + 1, kernel)
pool(None, FULL, 8192, (2, 1), strides=(2, 1))

for hardware, reasons in expected.items():
    index = nets[hardware].sidecar("described", f"--nvdla-config={hardware}")
    found = {node["name"]: node["reason"] for node in index["left_out"]}
    for name, reason in reasons.items():
        assert reason in found.get(name, "") if reason else name not in found, (
            hardware,
            name,
            found.get(name),
        )
