"""The flags that look inside the compiler, and the pipeline run one pass at a time."""

import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from command import EXAMPLES, CommandTest

HEADER = re.compile(r"^// -----// IR Dump After (\S+) .*\n", re.MULTILINE)
# The kernel passes get the same target from `stickler opt`'s defaults as the driver does from this.
PLAIN_X86 = ["--mtriple=x86_64-linux-gnu", "--march=x86-64"]
UPSTREAM = [
    "lower-affine",
    "convert-scf-to-cf",
    "convert-vector-to-llvm",
    "convert-math-to-llvm",
    "convert-math-to-libm",
    "convert-vector-to-llvm",
    "convert-arith-to-llvm",
    "convert-cf-to-llvm",
    "convert-func-to-llvm",
    "convert-ub-to-llvm",
    "reconcile-unrealized-casts",
]
KERNELS = ["fuse-kernels", "schedule-kernels", "emit-kernels"]


class Passes(CommandTest):
    def dumps(self, *words: str) -> list[tuple[str, str]]:
        """Each pass that printed, with its IR."""
        _, *parts = HEADER.split(self.stickler(*words).stderr)
        return [
            (name, re.sub(r"(?m)^note: .*", "", ir)) for name, ir in zip(parts[::2], parts[1::2], strict=True)
        ]

    def output_of(self, library: str) -> bytes:
        self.stickler("run", library, "--input", "input.npy", "--output-dir", "out")
        return Path("out/output_0.npy").read_bytes()

    def test_one_pass_at_a_time_through_text(self) -> None:
        subprocess.run([sys.executable, EXAMPLES / "demo/make_model.py", "."], check=True)
        nnpa = [
            "device-placement{set-quantize quantize-by-default}",
            "partition-by-device",
            "convert-onnx-to-nnpa",
        ]
        for flags, middle in [
            ([], ["device-placement{cpu-only}", "convert-onnx-to-linalg"]),
            (["--maccel=NNPA", "--nnpa-quant-dynamic"], nnpa),
        ]:
            flags = [*flags, *PLAIN_X86]
            self.stickler("model.onnx", *flags, "-o", "whole")
            self.stickler("model.onnx", "--EmitONNXBasic", "-o", "step")
            shutil.move("step.onnx.mlir", "step.mlir")
            for step in [
                "set-onnx-node-name",
                "simplify-onnx",
                *middle,
                *KERNELS,
                "convert-nnpa-to-llvm",
                *UPSTREAM,
            ]:
                self.stickler(
                    "opt", f"--pass-pipeline=builtin.module({step})", "step.mlir", "-o", "next.mlir"
                )
                shutil.move("next.mlir", "step.mlir")
            self.stickler("step.mlir", *flags, f"--start-after={UPSTREAM[-1]}", "-o", "stepped")
            self.assertEqual(self.output_of("./stepped.so"), self.output_of("./whole.so"))
            self.assertGreater(np.ptp(np.load("out/output_0.npy")), 0)

    def test_compiling_carries_on_from_any_dump(self) -> None:
        dumps = self.dumps("m.mlir", "--maccel=NNPA", "--mlir-print-ir-after-all")
        names = [name for name, _ in dumps]
        self.assertEqual(
            names[:5],
            [
                "set-onnx-node-name",
                "simplify-onnx",
                "device-placement",
                "partition-by-device",
                "convert-onnx-to-nnpa",
            ],
        )
        self.assertEqual(names[-len(UPSTREAM) - 2 :], ["convert-nnpa-to-llvm", "strip-to-model", *UPSTREAM])
        for name, ir in dumps[: -len(UPSTREAM) + 2]:
            with self.subTest(name):
                Path("dump.mlir").write_text(ir)
                self.stickler("dump.mlir", "--maccel=NNPA", f"--start-after={name}", "-o", "m")
                self.check_library("./m.so")

    def test_printing_after_chosen_passes(self) -> None:
        words = ["--mlir-print-ir-after=convert-linalg-to-kernels,simplify-onnx", "-mlir-print-ir-after"]
        simplified, lowered, kernels = (
            ir for _, ir in self.dumps("m.mlir", *words, "convert-onnx-to-linalg")
        )
        self.assertIn('"onnx.Gemm"', simplified)
        self.assertIn("linalg.generic", lowered)
        self.assertIn("@run_main_graph", kernels)
        self.check_library("./m.so")

    def test_printing_without_constants(self) -> None:
        words = ["m.mlir", "--EmitONNXIR", "--mlir-print-ir-after=simplify-onnx"]
        self.assertNotIn("elided", self.dumps(*words)[0][1])
        self.assertIn("elided", self.dumps(*words, "--mlir-elide-elementsattrs-if-larger=3")[0][1])

    def test_source_locations_survive(self) -> None:
        lines = Path("m.mlir").read_text().splitlines()
        products = [number for number, line in enumerate(lines, 1) if re.search("onnx.(Gemm|MatMul)", line)]
        self.assertEqual(len(products), 2)
        for accelerator in ["--maccel=NONE", "--maccel=NNPA"]:
            for name, ir in self.dumps(
                "m.mlir", accelerator, "--mlir-print-ir-after-all", "--mlir-print-debuginfo"
            ):
                if name in UPSTREAM:
                    continue
                with self.subTest(f"{accelerator} {name}"):
                    self.assertEqual([line for line in products if f'"m.mlir":{line}:' in ir], products)

    def test_fusion_remarks(self) -> None:
        self.assertNotIn("remark", self.stickler("m.mlir").stderr)
        remarks = self.stickler("m.mlir", "--fusion-remarks").stderr
        self.assertRegex(remarks, r"remark: .*'activation'.* is not fused .*\[operand-of-contraction\]")

    def test_timing(self) -> None:
        report = self.stickler("m.mlir", "--EmitMLIR", "--mlir-timing").stderr
        self.assertRegex(
            report, r"(?s)Execution time report.*simplify-onnx.*device-placement.*onnx-to-linalg"
        )
        self.assertEqual(report.count("Execution time report"), 1)

    def test_passes_that_do_not_run(self) -> None:
        warning = self.stickler("m.mlir", "--EmitONNXIR", "--mlir-print-ir-after=partition-by-device").stderr
        self.assertIn("with these flags, partition-by-device does not run; these do: set-onnx", warning)
        self.refused(1, "simplify does not run; these do: set-onnx", "m.mlir", "--start-after=simplify")
        self.refused(
            1, "--start-after is only for compiling", "explain", "m.mlir", "--start-after=simplify-onnx"
        )
        words = ["m.mlir", "--EmitONNXIR", "--start-after=device-placement", "--save-config-file=c.json"]
        self.assertIn("no config or NVDLA sidecar is written", self.stickler(*words).stderr)

    def test_starting_too_late(self) -> None:
        stderr = self.stickler("m.mlir", f"--start-after={UPSTREAM[-1]}", status=1).stderr
        self.assertRegex(stderr, r"m.mlir:\d+.* cannot be compiled")
        self.assertNotIn("bug in Stickler", stderr)


unittest.main()
