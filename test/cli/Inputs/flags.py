import ctypes
import json
import os
import re
import unittest
from pathlib import Path

from command import CommandTest, rule, write_config


class Flags(CommandTest):
    def placed(self, *words, **options):
        """The devices of the three nodes."""
        self.stderr = self.stickler("m.mlir", "--EmitONNXIR", *words, **options).stderr
        nodes = [line for line in Path("m.onnx.mlir").read_text().splitlines() if "onnx_node_name" in line]
        return ["nnpa" if 'device = "nnpa"' in line else "cpu" for line in nodes]

    def test_spellings(self):
        for words in [
            "--maccel=NNPA --march=z16",
            "-maccel NNPA -march arch15 -O3 -j2",
            "--maccel NNPA --O0 --j=1",
        ]:
            self.assertEqual(self.placed(*words.split()), ["nnpa"] * 3)
            self.assertEqual(self.stderr, "")

    def test_config_then_environment_then_command_line(self):
        write_config("c.json", ["--maccel=NNPA", "-j 8"])
        off = {"ONNX_MLIR_FLAGS": "--maccel=NONE"}
        self.assertEqual(self.placed("--config-file=c.json"), ["nnpa"] * 3)
        self.assertEqual(self.placed("--maccel=NONE", "--config-file=c.json"), ["cpu"] * 3)
        self.assertEqual(self.placed("--config-file=c.json", env=off), ["cpu"] * 3)
        self.assertEqual(self.placed("--config-file=c.json", "--maccel=NNPA", env=off), ["nnpa"] * 3)

    def test_config_beside_the_model(self):
        write_config("omconfig.json", ["--maccel=NNPA"], [rule("output", device="cpu")])
        self.assertEqual(self.placed("-v"), ["nnpa", "nnpa", "cpu"])
        self.assertIn("using the config omconfig.json", self.stderr)
        write_config("other.json")
        self.assertEqual(self.placed("--config-file", "other.json"), ["cpu"] * 3)

    def test_config_beside_the_model_is_not_trusted(self):
        for option in ["-o elsewhere", "--o=elsewhere", "--save-config-file=elsewhere", "-L.", "-lm", "-l m"]:
            write_config("omconfig.json", ["-O3", option])
            self.refused(1, "omconfig.json:4:5: compile_options[1]: a config that is loaded auto", "m.mlir")
            self.assertEqual(self.files(), ["omconfig.json"])
        write_config("omconfig.json", ["-o named", "--EmitONNXBasic"])
        self.stickler("m.mlir", "--config-file=omconfig.json")
        self.assertIn("named.onnx.mlir", self.files())

    def test_mistakes_in_compile_options(self):
        for option, message in [
            ("--config-file=c.json", "one config cannot load another"),
            ("--macel=NNPA", "unknown flag '--macel'; did you mean '--maccel'?"),
            ("other.onnx", 'found "other.onnx", expected a flag'),
            ("-j", "-j needs a value"),
        ]:
            write_config("c.json", [option])
            self.refused(1, f"c.json:3:5: compile_options[0]: {message}", "m.mlir", "--config-file=c.json")

    def test_bad_usage(self):
        for words, message in [
            ("m.mlir --confg-file=c", "unknown flag '--confg-file'; did you mean '--config-file'?"),
            ("run m.mlir --inptu x.npy", "did you mean '--input'?"),
            ("complie m.mlir", "'complie' is neither a command nor a file; did you mean 'compile'?"),
            ("compile", "<MODEL>"),
            ("m.mlir m.mlir", "unexpected argument"),
            ("m.mlir -o", "-o needs a value"),
            ("m.mlir -o=", "-o: the value is empty"),
            ("m.mlir -O4", '-O: found "4", expected one of 0, 1, 2, 3'),
            ("m.mlir -j-1", "expected a whole number"),
            ("m.mlir --maccel=GPU", "expected one of NNPA, NONE, NVDLA"),
            ("m.mlir --parallel=maybe", "expected one of true, false"),
            ("m.mlir --nnpa-placement-heuristic=Best", "expected one of QualifyingOps"),
            ("m.mlir --nnpa-quant-dynamic=sym", "expected one of symWeight"),
            ("m.mlir --tag=Upper", "expected NONE, or lower-case letters"),
            ("m.mlir --EmitZHighIR", "there is no ZHigh dialect"),
            ("m.mlir --append-decoding-strategy", "--append-decoding-strategy is not supported"),
            ("m.mlir --replace-op-with-its-operand 0:hidden", "take the node out of the model"),
            ("m.mlir -EmitZLowIR", "there is no ZLow dialect"),
        ]:
            self.refused(2, message, *words.split())

    def test_bad_input(self):
        os.mkdir("folder.mlir")
        Path("deep.mlir").write_text("module attributes {a.b = " + "[" * 3_000_000)
        Path("cut.mlir").write_text("func.func @main_graph(")
        for words, message in [
            ("none.onnx", "none.onnx: cannot read"),
            ("none.mlir", "none.mlir: cannot read: no such file"),
            ("folder.mlir", "folder.mlir: is a folder"),
            ("deep.mlir", "deep.mlir: brackets nest more than 1000 deep"),
            ("cut.mlir", "cut.mlir:1:"),
            ("m.onnxtext", "m.onnxtext: cannot read"),
            ("m.mlir --config-file=none.json", "none.json"),
            ("m.mlir -o none/m", "none/m.so: cannot write: no such file"),
            ("m.mlir --mtriple=riscv64-linux-gnu", "the target 'riscv64-linux-gnu' is not supported"),
            ("m.mlir --mtriple=x86_64-linux-gnu --mcpu=skylak", "did you mean 'skylake'?"),
            ("m.mlir --mtriple=x86_64-linux-gnu --mcpu=i386", "'i386' is a 32-bit CPU"),
            ("m.mlir --shapeInformationUB=0:4", "m.mlir: --shapeInformationUB: input 0 is given 1 dims"),
            ("m.mlir --shapeInformationLB=0:1x5", "dim 1 of input 0 is below its lower bound of 5"),
            ("m.mlir -lnothing", "cannot find -lnothing"),
        ]:
            self.refused(1, message, *words.split())
        self.refused(1, "ONNX_MLIR_FLAGS: unknown flag", "m.mlir", env={"ONNX_MLIR_FLAGS": "--what"})

    def test_tuning_flags_get_a_warning(self):
        self.placed("--enable-fast-math", "--onnx-op-stats", "TXT", "--store-constants-to-file=false")
        warned = re.findall(r"warning: --(\S+) .* no effect here", self.stderr)
        self.assertEqual(warned, ["enable-fast-math", "onnx-op-stats", "store-constants-to-file"])

    def test_no_flag_is_ignored_in_silence(self):
        for words in [
            "--disable-fused-op",
            "--disable-eliminate-write-only-alloc",
            "--use-linalg-path",
            "--linalg-ops ALL",
            "--test-compiler-opt",
            "--EmitZNONE",
            "--mlir-elide-elementsattrs-if-larger 8",
            "--opt-report=Simd",
            "--append-decoding-strategy=false",
        ]:
            self.placed(*words.split())
            self.assertRegex(self.stderr, r"\Awarning: --\S+ .* no effect here\n\Z")
        for flag in [
            "--disable-quantization-zero-point",
            "--nnpa-epsilon=1e-5",
            "--onnx-const-prop-round-fp-to-int",
        ]:
            self.placed(flag)
            self.assertIn("results may differ from onnx-mlir's", self.stderr)

    def test_the_op_types_to_quantize_may_be_left_out(self):
        for words, count in [
            ("m.mlir --nnpa-quant-op-types", 2),
            ("--nnpa-quant-op-types m.mlir", 2),
            ("--nnpa-quant-op-types -O3 m.mlir", 2),
            ("--nnpa-quant-op-types Conv m.mlir", 0),
        ]:
            self.stickler("--EmitONNXIR", "--maccel=NNPA", "--nnpa-quant-dynamic", *words.split())
            self.assertEqual(Path("m.onnx.mlir").read_text().count("quantize = true"), count)

    def test_omitting_the_compile_info(self):
        for accelerator, info in [("NONE", {}), ("NNPA", {"nnpa": {"level": "z17", "emulated": True}})]:
            self.stickler("m.mlir", "--omit-compile-info", "--maccel", accelerator, "-o", accelerator)
            function = ctypes.CDLL(f"./{accelerator}.so").omCompilationInfo
            function.restype = ctypes.c_char_p
            self.assertEqual(json.loads(function()), info)

    def test_printing_the_imported_ir_on_the_way(self):
        printed = self.stickler("m.mlir", "--printONNXBasicIR=3", "--maccel=NNPA").stdout
        self.assertRegex(printed, r'(?s)elided.*"onnx.Gemm"')
        self.assertNotIn("nnpa", printed)
        self.assertEqual(self.files(), ["m.so"])
        self.assertEqual(self.stickler("m.mlir", "--EmitONNXIR", "--printONNXBasicIR", "-1").stdout, "")

    def test_strict_config(self):
        write_config("c.json", ["--maccel=NNPA"], [rule("outptu", device="cpu")])
        self.refused(
            1, "--strict-config makes this an error", "m.mlir", "--config-file=c.json", "--strict-config"
        )
        self.assertEqual(self.files(), ["c.json"])
        self.placed("--config-file=c.json", "--strict-config", "--strict-config=false")
        self.assertIn("warning: c.json:", self.stderr)

    def test_machine_without_nnpa(self):
        self.assertEqual(self.placed("--maccel=NNPA", "--march=z15"), ["cpu"] * 3)
        self.assertIn("z15 has no NNPA", self.stderr)

    def test_quantizing(self):
        for flag, count in [("", 2), ("=symActivation,asymWeight,symWeight", 2), ("=asymWeight", 0)]:
            self.placed("--maccel=NNPA", f"--nnpa-quant-dynamic{flag}")
            self.assertEqual(Path("m.onnx.mlir").read_text().count("quantize = true"), count)
        self.assertIn("asymWeight turns --nnpa-quant-dynamic off", self.stderr)

    def test_report_of_unsupported_ops(self):
        Path("m.mlir").write_text(Path("m.mlir").read_text().replace("onnx.Relu", "onnx.Sin"))
        report = self.stickler("m.mlir", "--EmitONNXIR", "--maccel=NNPA", "--opt-report=NNPAUnsupportedOps")
        self.assertRegex(report.stdout, r"\Aonnx.Sin 'activation': .*NNPA.*\n\Z")

    def test_stops(self):
        for flag, present, absent in [
            ("--EmitONNXBasic", "onnx.Gemm", "nnpa"),
            ("--EmitONNXIR", 'device = "nnpa"', '"stickler.'),
            ("--EmitMLIR", '"stickler.', '"onnx.Gemm"'),
            ("--EmitLLVMIR", "llvm.func @run_main_graph", "arith."),
        ]:
            self.stickler("m.mlir", flag, "--maccel=NNPA")
            self.assertIn(present, Path("m.onnx.mlir").read_text())
            self.assertNotIn(absent, Path("m.onnx.mlir").read_text())
        self.assertEqual(self.files(), ["m.onnx.mlir", "m.tmp"])

    def test_printing_the_ir(self):
        self.assertIn('"onnx.Gemm"', self.stickler("--EmitONNXIR", "--printIR", "m.mlir").stdout)
        self.assertEqual(self.files(), [])

    def test_help(self):
        self.assertIn("--nnpa-quant-dynamic", self.stickler("run", "-help").stdout)
        completions = self.stickler("completions", "bash").stdout
        self.assertIn("--maccel", completions)
        self.assertNotIn("--enable-fast-math", completions)

    def test_a_value_may_look_like_a_flag(self):
        self.stickler("m.mlir", "--EmitONNXBasic", "-o", "-march")
        self.assertIn("-march.onnx.mlir", self.files())
        self.refused(2, "--html needs a value", "explain", "m.mlir", "--html", "--json")

    def test_the_last_of_several_flags_for_one_thing_wins(self):
        self.stickler("m.mlir", "--EmitObj", "--EmitONNXIR", "--EmitObj")
        self.assertEqual(self.files(), ["m.o"])


unittest.main()
