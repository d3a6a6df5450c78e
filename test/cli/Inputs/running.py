import json
import subprocess
import unittest
from pathlib import Path

import numpy as np
from command import CommandTest, X, Y, write_config

PASS_THROUGH = "func.func @main_graph({arguments}) -> ({types}) {{ return {names} : {types} }}"
POOL = """func.func @main_graph(%x: tensor<1x1x2xf32>) -> tensor<1x1x3xf32> {
  %y = "onnx.AveragePool"(%x) {kernel_shape = [2], pads = [1, 1], count_include_pad = 1 : si64}
    : (tensor<1x1x2xf32>) -> tensor<1x1x3xf32>
  return %y : tensor<1x1x3xf32>
}"""


class Run(CommandTest):
    def test_model_and_library(self):
        self.check_library("m.mlir")
        self.assertEqual(self.files(), ["out"])
        self.assertEqual(self.stickler("compile", "m.mlir", "-O0", "--preserveLLVMIR").stderr, "")
        self.check_library("m.so")
        self.assertIn("@run_main_graph(", Path("m.ll").read_text())

    def test_emulation_is_stated(self):
        self.assertIn("emulator", self.stickler("m.mlir", "--maccel=NNPA").stderr)
        self.assertIn("NNPA is emulated", self.stickler("run", "m.so", "--input", "x.npy").stderr)
        np.testing.assert_array_equal(np.load("output_0.npy"), Y)

    def test_the_model_may_follow_the_inputs(self):
        self.stickler("run", "--input", "x.npy", "m.mlir", "-j", "0")
        np.testing.assert_array_equal(np.load("output_0.npy"), Y)

    def test_the_sidecar_is_written(self):
        self.stickler("run", "m.mlir", "--input=x.npy", "--emit-nvdla-json", "--shapeInformation=0:2x4")
        self.assertIn("dense_0", json.loads(Path("m.nvdla.json").read_text()))

    def test_a_config_for_z_runs_here(self):
        flags = ["--O3", "-march=z17", "--mtriple=s390x-ibm-loz", "--maccel=NNPA", "--enable-parallel"]
        write_config("omconfig.json", flags)
        messages = self.stickler("run", "m.mlir", "--input", "x.npy").stderr
        self.assertRegex(messages, "(?s)code for s390x cannot run here.*NNPA is emulated")
        np.testing.assert_array_equal(np.load("output_0.npy"), Y)

    def test_json_is_alone_on_standard_output(self):
        flags = ["--maccel=NNPA", "--opt-report=NNPAUnsupportedOps"]
        Path("m.mlir").write_text(Path("m.mlir").read_text().replace("onnx.Relu", "onnx.Abs"))
        self.assertIn("NNPA has no Abs", self.stickler("m.mlir", "--EmitONNXIR", *flags).stdout)
        for command in [["explain"], ["verify", "--input=x.npy"]]:
            self.assertIn("nodes", json.loads(self.stickler(*command, "m.mlir", "--json", *flags).stdout))

    def test_every_kind_of_npy(self):
        cube = np.arange(24).reshape(2, 3, 4)
        arrays = {
            "2x3x4xf64": np.asfortranarray(cube.astype(">f8")),
            "2x3x4xui16": cube.astype("<u2"),
            "2x3x4xi1": cube % 3 == 0,
            "2x3x4xf16": cube.astype(np.float16),
            "i64": np.int64(-7),
            "?x2xi8": np.zeros((0, 2), np.int8),
            "3xi32": np.array([1, 2, 3], np.int32),
        }
        names, types = [f"%a{n}" for n in range(len(arrays))], [f"tensor<{ty}>" for ty in arrays]
        arguments = ", ".join(f"{name}: {ty}" for name, ty in zip(names, types, strict=True))
        Path("m.mlir").write_text(
            PASS_THROUGH.format(arguments=arguments, types=", ".join(types), names=", ".join(names))
        )
        for position, array in enumerate(arrays.values()):
            np.save(f"{position}.npy", array)
        self.stickler(
            "run", "m.mlir", "--input", "0.npy", "--input", *(f"{n}.npy" for n in range(1, len(arrays)))
        )
        for position, array in enumerate(arrays.values()):
            expected = np.asarray(array, array.dtype.newbyteorder("="))
            np.testing.assert_array_equal(np.load(f"output_{position}.npy"), expected, strict=True)

    def test_samples_as_verify_takes_them(self):
        self.stickler("m.mlir")
        Path("folder").mkdir()
        np.savez_compressed("named.npz", other=-X, x=X)
        np.savez("folder/first.npz", X)
        for words in ["m.mlir --input named.npz", "m.so --input folder/first.npz", "m.so --input folder"]:
            self.stickler("run", *words.split())
            np.testing.assert_array_equal(np.load("output_0.npy"), Y)
            Path("output_0.npy").unlink()
        self.refused(1, "--input gives 2 samples, expected one", "run", "m.so", "--input", "folder", "x.npy")
        np.savez("wrong.npz", y=X)
        self.refused(1, "wrong.npz: has no array for the input 'x'", "run", "m.so", "--input", "wrong.npz")

    def test_padding_can_be_left_out_of_averages(self):
        Path("m.mlir").write_text(POOL)
        np.save("x.npy", np.array([[[2, 4]]], np.float32))
        for flags, expected in [([], [1, 3, 2]), (["--disable-count-include-pad"], [2, 3, 4])]:
            self.stickler("run", "m.mlir", "--input", "x.npy", *flags)
            np.testing.assert_array_equal(np.load("output_0.npy"), [[expected]])

    def test_bad_inputs_and_libraries(self):
        self.stickler("m.mlir")
        np.save("doubles.npy", X.astype(np.float64))
        np.save("wide.npy", np.zeros((2, 5), np.float32))
        np.save("words.npy", np.array(["a"]))
        np.save("complex.npy", np.array([1j]))
        Path("cut.npy").write_bytes(Path("x.npy").read_bytes()[:-1])
        Path("cut.so").write_bytes(Path("m.so").read_bytes()[:5000])
        Path("text.so").write_text("text")
        subprocess.run(["cc", "-shared", "-xc", "-", "-o", "other.so"], input=b"int x;", check=True)
        for words, message in [
            ("m.so", "m.so: the number of --input files is 0, expected 1 ('x')"),
            ("m.so --input doubles.npy", "input 0 'x' has type f64, expected f32"),
            ("m.so --input wide.npy", "input 0 'x' has shape"),
            ("m.so --input words.npy", "input 0 'x' has type string, expected f32"),
            ("m.so --input complex.npy", 'complex.npy: has the dtype "<c16"'),
            ("m.so --input cut.npy", "cut.npy: has 31 bytes of data"),
            ("m.so --input m.mlir", "m.mlir: is not a .npy file"),
            ("m.so --input none.npy", "none.npy: cannot read"),
            ("cut.so", "cut.so: is cut short"),
            ("text.so", "text.so: is not a shared library"),
            ("other.so", "other.so: has no run_main_graph"),
        ]:
            self.refused(1, message, "run", *words.split())

    def test_bounds(self):
        self.stickler("m.mlir", "--shapeInformationLB=0:2x4", "--shapeInformationUB=-1:3x-1")
        self.check_library("m.so")
        for rows, message in [
            (1, "below its lower bound of 2: it is 1"),
            (3, None),
            (4, "above its upper bound of 3: it is 4"),
        ]:
            np.save("x.npy", np.zeros((rows, 4), np.float32))
            outcome = self.stickler("run", "m.so", "--input", "x.npy", status=1 if message else 0)
            self.assertIn(message or "", outcome.stderr)

    def test_profile_names_the_nodes(self):
        table = self.stickler("run", "m.mlir", "--input", "x.npy", "--profile", "--repeat=3").stdout
        for node in ["hidden", "activation", "output"]:
            self.assertRegex(table, rf"\d\.\d+ +[\d.]+% +1 +kernel_\S+ .*{node}")
        self.assertIn("median of 3 runs", table)


unittest.main()
