"""The cache of compiled models: a second start compiles nothing, and none gets a stale library."""

import json
import os
import shutil
import subprocess
import sys
import unittest
import warnings
from pathlib import Path

import numpy as np
import onnx
import stickler
from fixtures import PROGRAM, Case, X, parse, product, require_product, rule, script, weight
from onnx import numpy_helper

NNPA = "--maccel=NNPA"


def save_with_data(model, folder):
    os.makedirs(folder, exist_ok=True)
    Path(folder, "data").unlink(missing_ok=True)
    path = f"{folder}/m.onnx"
    onnx.save(model, path, save_as_external_data=True, location="data", convert_attribute=True)
    return path


def nested_product(seed):
    """Its weight is a Constant in a branch."""
    model = parse("""(float[n, 64] x) => (float[n, 64] y) {
        yes = Constant<value = bool {1}>()
        y = If(yes) <
            then_branch = a () => (t) { w = Constant<value = float {0}>() t = MatMul(x, w) },
            else_branch = b () => (e) { e = Identity(x) }>
    }""")
    model.graph.node[1].attribute[0].g.node[0].attribute[0].t.CopyFrom(numpy_helper.from_array(weight(seed)))
    return model


def entries(folder="cache"):
    return sorted(Path(folder).glob("*.zip"))


class Cache(Case):
    def setUp(self):
        super().setUp()
        self.use_program(f'exec "{PROGRAM}" "$@"')
        os.environ["STICKLER_CACHE"] = "cache"
        # The digests of the compiler's files are kept from test to test, which saves time.
        shutil.copytree(KEPT, "cache")
        self.addCleanup(lambda: [shutil.copy(path, KEPT) for path in Path("cache").glob("*.digest")])

    def use_program(self, command):
        os.environ["STICKLER"] = script(
            "logging", f'case "$*" in *--compile*) echo >> compiles;; esac\n{command}'
        )

    def start(self, compiles, model, **settings):
        Path("compiles").write_text("")
        session = stickler.InferenceSession(model, **settings)
        self.assertEqual(len(Path("compiles").read_text()), compiles)
        return session

    def test_models_are_known_by_their_content(self):
        onnx.save(product(), "m.onnx")
        require_product(self.start(1, "m.onnx")(X))
        for model in ["m.onnx", shutil.copy("m.onnx", "copy.onnx"), product(), product().SerializeToString()]:
            require_product(self.start(0, model, threads=3)(X))
        before = os.stat("m.onnx")
        onnx.save(product(2), "m.onnx")
        os.utime("m.onnx", ns=(before.st_atime_ns, before.st_mtime_ns))
        require_product(self.start(1, "m.onnx")(X), 2)
        self.assertRaises(stickler.CompileError, stickler.InferenceSession, shutil.copy("m.onnx", "m.mlir"))

    def test_external_data(self):
        for make in [product, nested_product]:
            require_product(self.start(1, save_with_data(make(1), "a"))(X))
            require_product(self.start(0, save_with_data(make(1), "b"))(X))
            require_product(self.start(1, save_with_data(make(2), "b"))(X), 2)
            self.assertEqual(Path("a/m.onnx").read_bytes(), Path("b/m.onnx").read_bytes())
            os.remove("b/data")
            self.assertRaisesRegex(
                stickler.CompileError, "'data' is missing", stickler.InferenceSession, "b/m.onnx"
            )

    def test_configs_and_flags(self):
        def level(*arguments, **settings):
            return (self.start(*arguments, **settings).get_compilation_info()["nnpa"] or {}).get("level")

        onnx.save(product(), "m.onnx")
        self.assertEqual(level(1, "m.onnx"), None)
        for name in ["z16", "z17"]:
            config = {"compile_options": [NNPA, f"--march={name}"]}
            Path("omconfig.json").write_text(json.dumps(config))
            self.assertEqual([level(1, "m.onnx"), level(0, "m.onnx")], [name, name])
            self.assertEqual([level(count, product(), config=config) for count in (1, 0)], [name, name])
        os.remove("omconfig.json")
        self.assertEqual(level(0, "m.onnx"), None)
        self.assertEqual(level(1, "m.onnx", flags=[NNPA]), "z17")
        os.environ["ONNX_MLIR_FLAGS"] = "--march=z16"
        self.assertEqual(level(1, "m.onnx", flags=[NNPA]), "z16")

    def test_files_that_a_configs_flags_name(self):
        os.makedirs("samples/first")
        np.save("samples/first/x.npy", X)
        os.environ["STICKLER_PROFILE"] = "p.json"
        self.start(1, product())(X)
        del os.environ["STICKLER_PROFILE"]
        flags = [NNPA, "--nnpa-quant-dynamic", "--nnpa-quant-samples=samples", "--cost-profile=p.json"]
        changes = [
            lambda: None,
            lambda: np.save("samples/first/x.npy", X * np.arange(64, dtype=np.float32)),
            lambda: np.savez("samples/second.npz", x=X * 9),
            lambda: Path("p.json").write_text(
                json.dumps(json.loads(Path("p.json").read_text()) | {"runs": 9})
            ),
        ]
        for change in changes:
            change()
            for compiles in (1, 0):
                self.start(compiles, product(), config={"compile_options": flags})

    def test_another_compiler_or_cpu(self):
        self.start(1, product())
        copy = shutil.copy(PROGRAM, "copy")
        self.use_program(f'exec ./{copy} "$@"')
        self.start(0, product())
        with open(copy, "ab") as file:
            file.write(b"another build of the same version")
        self.start(1, product())
        self.use_program(f'"{PROGRAM}" "$@" | sed \'s/"host":"/&another /\'')
        self.start(1, product())

    def test_the_listing_has_the_cpu_and_llvm(self):
        onnx.save(product(), "m.onnx")
        listing = json.loads(subprocess.check_output([PROGRAM, "sources", "m.onnx"]))
        self.assertIn(self.start(1, "m.onnx").get_compilation_info()["cpu"], listing["host"].split())
        self.assertRegex(" ".join(listing["compiler"]), "libLLVM.*libMLIR|libMLIR.*libLLVM")

    def test_a_model_that_changes_during_the_compile_is_not_kept(self):
        onnx.save(product(1), "m.onnx")
        onnx.save(product(2), "next.onnx")
        self.use_program(f'case "$*" in *--compile*) cp next.onnx m.onnx;; esac; exec "{PROGRAM}" "$@"')
        require_product(self.start(1, "m.onnx")(X), 2)
        require_product(self.start(1, product(1))(X), 1)

    def test_warnings_come_again_and_name_the_right_file(self):
        def warnings_of(compiles, config):
            with warnings.catch_warnings(record=True, action="always") as seen:
                self.start(compiles, product(), config=config, flags=["--disable-simd"])
            return [str(one.message) for one in seen]

        config = rule("absent", NNPA, device="cpu")
        first = warnings_of(1, config)
        self.assertEqual(len(first), 2)
        self.assertEqual(warnings_of(0, config), first)
        for name in ["one.json", "two.json"]:
            Path(name).write_text(json.dumps(config))
            for compiles in (1, 0):
                self.assertIn(name, warnings_of(compiles, name)[1])

    def test_a_config_is_saved_each_time(self):
        flag = "--save-config-file=saved.json"
        for settings in [{"flags": [flag]}, {"config": {"compile_options": [flag]}}] * 2:
            self.start(1, product(), **settings)
            os.remove("saved.json")

    def test_a_config_from_a_pipe(self):
        os.mkfifo("pipe")
        writer = subprocess.Popen(["sh", "-c", """echo '{"compile_options": ["--maccel=NNPA"]}' > pipe"""])
        self.assertTrue(self.start(1, product(), config="pipe").get_compilation_info()["nnpa"])
        writer.wait()

    def test_a_library_is_linked_each_time(self):
        for _ in range(2):
            self.start(1, product(), flags=["-lm"])

    def test_a_damaged_entry_is_replaced_and_harms_no_session(self):
        running = self.start(1, product())
        (entry,) = entries()
        self.start(1, product(2))
        (other,) = set(entries()) - {entry}
        whole, middle = entry.read_bytes(), entry.stat().st_size // 2
        flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
        for content in [b"", whole[:middle], flipped, other.read_bytes()]:
            entry.write_bytes(content)
            require_product(self.start(1, product())(X))
            require_product(running(X))
            running = self.start(0, product())

    def test_a_folder_that_cannot_be_used(self):
        Path("file").touch()
        for folder in ["file", "file/cache", "/proc/self"]:
            os.environ["STICKLER_CACHE"] = folder
            require_product(self.start(1, product())(X))

    def test_where_it_is(self):
        os.environ.update(HOME=os.path.abspath("home"), STICKLER_CACHE="off", XDG_CACHE_HOME="")
        self.start(1, product())
        self.assertFalse(Path("home").exists() or Path("off").exists())
        del os.environ["STICKLER_CACHE"]
        for base, variable in [("home/.cache", ""), ("xdg", os.path.abspath("xdg"))]:
            os.environ["XDG_CACHE_HOME"] = variable
            self.start(1, product())
            self.assertEqual(len(entries(f"{base}/stickler/models")), 1)
            self.assertEqual(Path(base, "stickler/models").stat().st_mode & 0o777, 0o700)

    def test_what_was_used_longest_ago_makes_room(self):
        def large(seed, floats=1_000_000):
            model = parse(f"(float[{floats}] x) => (y) {{ y = Add(x, w) }}")
            values = np.random.default_rng(seed).random(floats, np.float32)
            model.graph.initializer.append(numpy_helper.from_array(values, "w"))
            return model

        os.environ["STICKLER_CACHE_MIB"] = "10"
        Path("cache/notes.zip").write_bytes(bytes(20 << 20))
        for compiles, model in [
            (1, large(1)),
            (1, large(2)),
            (0, large(1)),
            (1, large(3)),
            (1, large(4, 3_000_000)),
        ]:
            self.start(compiles, model)
        for compiles, seed in [(0, 1), (0, 3), (1, 2)]:
            self.start(compiles, large(seed))
        os.remove("cache/notes.zip")
        self.assertLessEqual(sum(path.stat().st_size for path in Path("cache").iterdir()), 10 << 20)
        os.environ["STICKLER_CACHE_MIB"] = "4G"
        with self.assertWarnsRegex(stickler.SticklerWarning, "'4G', expected a whole number"):
            self.start(0, large(2))

    def test_processes_that_start_at_once(self):
        code = (
            "from stickler import *; from fixtures import *; require_product(InferenceSession(product())(X))"
        )
        os.environ["PYTHONPATH"] += os.pathsep + os.path.dirname(__file__)
        processes = [subprocess.Popen([sys.executable, "-B", "-c", code]) for _ in range(4)]
        self.assertEqual([process.wait() for process in processes], [0] * 4)
        self.assertEqual((len(entries()), list(Path("cache").glob("*.part"))), (1, []))
        self.start(0, product())


KEPT = Path("digests").absolute()
KEPT.mkdir()
unittest.main()
