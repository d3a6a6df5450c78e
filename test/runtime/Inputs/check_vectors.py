"""The ABI, DLFloat16 and stick layouts, against vectors recorded from zDNN and onnx-mlir."""

import sys
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal

import nnpa
from nnpa import VECTORS, Tensor, stick


def check_abi():
    path = Path(sys.argv[1] + ".abi")
    nnpa.library.describe_abi(bytes(path))
    lines = map(str.split, path.read_text().splitlines())
    found = {name: [int(number) for number in numbers] for name, *numbers in lines}
    for name, struct in VECTORS["structs"].items():
        assert found[name] == [struct["size"], struct["align"]], name
        for field, place in struct["fields"].items():
            assert found[f"{name}.{field}"] == place, field
    for enum in ("zdnn_status", "zdnn_data_types"):
        for name, value in VECTORS["enums"][enum].items():
            assert found[name] == [value], name


def check_dlfloat16():
    table = VECTORS["dlfloat16"]
    rows = np.array([[int(cell, 16) for cell in row] for row in table["rows"]], np.uint32)
    column = dict(zip(table["columns"], rows.T.copy(), strict=True))
    values = column["f32"].view(np.float32)
    tensor = Tensor(values.shape, "1D")
    codes = tensor.bytes.view(np.uint16).reshape(-1, 2048)[:, :64]

    tensor.write(values, saturate=True)
    assert_array_equal(codes.ravel()[: len(values)], column["onnx_mlir_constant"])
    tensor.write(values, saturate=False)
    assert_array_equal(codes.ravel()[: len(values)], column["plain"])
    widened, is_nan = tensor.read(), np.isnan(column["widened"].view(np.float32))
    assert_array_equal(np.isnan(widened), is_nan)
    assert_array_equal(widened.view(np.uint32)[~is_nan], column["widened"][~is_nan])


def kind_of(case):
    if case["kind"] != "rnn_concat":
        return {"dlfloat16": 0, "int8": nnpa.INT8, "int8_weights": nnpa.INT8_WEIGHTS}[case["kind"]]
    is_gru, follows_bidirectional = case["concat_info"] >> 24, case["concat_info"] >> 16 & 1
    return nnpa.LSTM_GATES + is_gru + nnpa.AFTER_BIDIR * follows_bidirectional


def check_layouts():
    for case in VECTORS["layouts"]:
        kind = kind_of(case)
        gates = [] if kind < nnpa.LSTM_GATES else [4 - kind % 2]
        is_int8 = case["kind"].startswith("int8")
        rows = case["transformed"]["dims"][2]
        for order in "CF":
            data = np.zeros(gates + case["shape"], np.int8 if is_int8 else np.float32, order)
            for number, (index, _) in enumerate(case["samples"], start=1):
                data[tuple(index)] = number if is_int8 else 1 + number / 512
            tensor = stick(data, case["layout"], kind)

            expected = np.zeros(case["buffer_size"], np.uint8)
            for number, (index, offset) in enumerate(case["samples"], start=1):
                if is_int8:
                    expected[offset] = number
                    if kind == nnpa.INT8_WEIGHTS and index[-2] == rows - 1 and rows % 2:
                        expected[offset + 1] = number  # zDNN pairs an odd last row with itself
                else:
                    expected.view(np.uint16)[offset // 2] = 0x3E00 + number
            assert_array_equal(tensor.bytes, expected, str(case))
            layout, form, element, *dims = tensor.storage.view(np.uint32)[23:30].tolist()
            found = {"layout": layout, "format": form, "type": element, "dims": dims}
            assert found == case["transformed"], case
            if kind == nnpa.DLFLOAT16:
                assert_array_equal(tensor.read(order), data)


def check_zero_strides_broadcast():
    rows = np.broadcast_to(np.arange(70, dtype=np.float32), (2, 35, 70))
    assert_array_equal(stick(rows, "3DS").read(), rows)


def check_unsigned_bytes_shift():
    tensor = stick(np.array([0, 128, 255], np.uint8), "1D", nnpa.INT8)
    assert_array_equal(tensor.bytes.view(np.int8)[:3], [-128, 0, 127])


nnpa.run_checks(globals())
