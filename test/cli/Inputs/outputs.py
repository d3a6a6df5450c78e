import os
import pty
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from command import CommandTest


class Outputs(CommandTest):
    def test_same_input_same_bytes(self):
        for folder, jobs in [("a", "1"), ("longer", "4")]:
            os.mkdir(folder)
            self.stickler("m.mlir", "--maccel=NNPA", "-j", jobs, "-o", f"{folder}/")
        self.assertEqual(Path("a/m.so").read_bytes(), Path("longer/m.so").read_bytes())

    def test_odd_paths(self):
        folder = Path("a b'c\"d$(e),é\\@")
        folder.mkdir()
        model = shutil.copy("m.mlir", folder / '-Mo dèl".v1.mlir')
        self.stickler(model, env={"TMPDIR": str(folder.resolve())})
        self.check_library(Path(model).with_suffix(".so"))
        self.assertEqual(len(os.listdir(folder)), 2)

    def test_the_extension_is_not_doubled(self):
        for flag, name in [("--EmitLib", "a.so"), ("--EmitObj", "b.o"), ("--EmitONNXIR", "c.onnx.mlir")]:
            self.stickler("m.mlir", flag, "-o", name, "--preserveLLVMIR")
        self.assertEqual(self.files(), ["a.ll", "a.so", "b.ll", "b.o", "c.onnx.mlir", "c.tmp"])
        self.assertIn("@run_main_graph_a(", Path("a.ll").read_text())

    def test_tags(self):
        for words, tagged in [
            ("-o My+Net", ["_my_net"]),
            ("-o My+Net --tag=v2", ["_v2"]),
            ("-o My+Net --tag=NONE", []),
        ]:
            self.stickler("m.mlir", *words.split())
            symbols = subprocess.check_output(["nm", "-Dj", "--defined-only", "My+Net.so"], text=True).split()
            for name in ["run_main_graph", "omCompilationInfo"]:
                self.assertEqual(
                    [one.removeprefix(name) for one in symbols if one.startswith(name)], ["", *tagged]
                )
            self.assertEqual([one for one in symbols if not one.startswith(("run_", "om", "stickler"))], [])

    def test_full_disk_keeps_the_earlier_file(self):
        os.mkdir("tmp")
        for flag, name in [("--EmitLib", "m.so"), ("--EmitONNXIR", "m.onnx.mlir")]:
            Path(name).write_text("earlier")
            limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))  # noqa: E731
            self.refused(
                1, "cannot write: file too large", "m.mlir", flag, preexec_fn=limit, env={"TMPDIR": "tmp"}
            )
            self.assertEqual(Path(name).read_text(), "earlier")
        self.assertEqual((self.files(), os.listdir("tmp")), (["m.onnx.mlir", "m.so", "tmp"], []))

    def start_slow_link(self, **streams):
        """Starts a compilation whose linker waits for its parent to end."""
        os.mkdir("tmp")
        os.mkdir("bin")
        here = Path.cwd()
        Path("bin/cc").write_text(
            f"#!/bin/sh\n: >'{here}/bin/started'\nwhile kill -0 $PPID; do sleep 0.05; done\n"
        )
        os.chmod("bin/cc", 0o755)
        environment = {"PATH": f"{here}/bin:{os.environ['PATH']}", "TMPDIR": f"{here}/tmp", "TERM": "xterm"}
        hear_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        process = subprocess.Popen(["stickler", "m.mlir"], env=environment, preexec_fn=hear_ctrl_c, **streams)
        while not os.path.exists("bin/started") and process.poll() is None:
            time.sleep(0.01)
        return process

    def test_ctrl_c_keeps_the_earlier_file_and_a_pipe_stays_quiet(self):
        Path("m.so").write_text("earlier")
        process = self.start_slow_link(stderr=subprocess.PIPE)
        time.sleep(0.7)
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.communicate()[1], process.returncode), (b"", -signal.SIGINT))
        self.assertEqual(Path("m.so").read_text(), "earlier")
        self.assertEqual((self.files(), os.listdir("tmp")), (["bin", "m.so", "tmp"], []))

    def test_a_terminal_shows_progress(self):
        reader, terminal = pty.openpty()
        process = self.start_slow_link(stderr=terminal)
        os.close(terminal)
        shown = b""
        while b"linking" not in shown:
            shown += os.read(reader, 1000)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertRegex(shown, rb"\[\d+\.\d s\] linking")

    def test_missing_linker(self):
        os.mkdir("bin")
        os.symlink(shutil.which("stickler"), "bin/stickler")
        self.refused(1, "cannot find cc; install gcc", "m.mlir", env={"PATH": os.path.abspath("bin")})


unittest.main()
