"""Sessions that go to other processes."""

import copy
import gc
import multiprocessing
import os
import pickle
import platform
import sys
import unittest
from pathlib import Path

import numpy as np
import onnx.reference
import stickler
from fixtures import PROGRAM, Case, X, parse, product, require_product, rule, script, started_workers

RELEASE = Path(sys.argv[-1])
# Its XOP instructions are in no recent CPU.
ABSENT_CPU = "bdver2"
needs_x86 = unittest.skipUnless(
    platform.machine() == "x86_64" and " xop " not in Path("/proc/cpuinfo").read_text(),
    "needs a recent x86-64",
)


def in_worker(function, *arguments, method="spawn"):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(function, arguments).get(300)


def use(session):
    return started_workers(session), session(X)


def use_each(sessions):
    """Gives the outputs of each, or its error."""
    results = []
    for session in sessions:
        try:
            results.append(session(X))
        except stickler.SticklerError as error:
            results.append(str(error))
    return results


def loaded_files():
    gc.collect()
    lines = Path("/proc/self/maps").read_text().splitlines()
    return {line.split(maxsplit=5)[5] for line in lines if "/model.so" in line}


def unpickle_often(content):
    files, descriptors = set(), set()
    for _ in range(100):
        require_product(pickle.loads(content)(X))
        files |= loaded_files()
        descriptors.add(len(os.listdir("/proc/self/fd")))
    return len(files), len(descriptors)


def count_after_each(contents):
    return [(pickle.loads(content)(X), len(loaded_files()))[1] for content in contents]


def double(partition, inputs):
    return [2 * inputs[0]]


def draw_twice(session):
    return session(), session()


class Named(stickler.InferenceSession):
    def __init__(self, name):
        self.name = name
        super().__init__(product())


class Pickling(Case):
    def test_a_worker_needs_no_file_compiler_or_cache(self):
        onnx.save(product(), "m.onnx")
        sources = ["m.onnx", stickler.compile(product(), "m")]
        sessions = [stickler.InferenceSession(source, threads=3) for source in sources]
        for source in sources:
            os.remove(source)
        os.environ["STICKLER"] = "absent"
        for session in sessions:
            # A fork then finds a pool whose threads it does not have.
            self.assertEqual(started_workers(session), 2)
            for method in ["spawn", "fork"]:
                workers, outputs = in_worker(use, session, method=method)
                self.assertEqual(workers, 2)
                require_product(outputs)

    def test_a_session_comes_back_from_a_worker(self):
        require_product(in_worker(stickler.InferenceSession, product(7))(X), 7)

    def test_every_protocol_and_copies(self):
        session = Named("first")
        copies = [pickle.loads(pickle.dumps(session, protocol)) for protocol in range(6)]
        for one in [*copies, copy.copy(session), copy.deepcopy(session)]:
            self.assertEqual((type(one), vars(one)), (Named, {"name": "first"}))
            require_product(one(X))

    def test_the_library_can_travel_out_of_band(self):
        buffers = []
        content = pickle.dumps(stickler.InferenceSession(product(8)), 5, buffer_callback=buffers.append)
        self.assertLess(len(content), 1000)
        # The buffers outlive the session.
        gc.collect()
        require_product(pickle.loads(content, buffers=buffers)(X), 8)

    def test_a_worker_loads_each_library_once_and_keeps_few(self):
        contents = [pickle.dumps(stickler.InferenceSession(product(seed))) for seed in range(1, 7)]
        self.assertEqual(in_worker(unpickle_often, contents[0]), (1, 1))
        self.assertEqual(in_worker(count_after_each, contents), [1, 2, 3, 4, 4, 4])

    def test_a_damaged_library_is_not_loaded(self):
        content = pickle.dumps(stickler.InferenceSession(product(9))).replace(b"run_main", b"ran_main")
        self.assertRaisesRegex(stickler.SticklerError, "library is damaged", pickle.loads(content), X)

    def test_handlers_go_along(self):
        session = stickler.InferenceSession(product(), config=rule("product", "--devices=tpu", device="tpu"))
        plain = copy.copy(session)
        session.set_handler("tpu", double)
        handled, computed = in_worker(use_each, [session, plain])
        np.testing.assert_array_equal(handled, [2 * X])
        require_product(computed)
        session.set_handler("tpu", lambda *_: None)
        self.assertRaisesRegex((pickle.PicklingError, AttributeError), "lambda", pickle.dumps, session)

    def test_a_copy_draws_as_a_new_session_does(self):
        nodes = "a = RandomUniform<shape = [64], seed = 5.0>() b = RandomUniform<shape = [64]>()"
        session = stickler.InferenceSession(parse(f"() => (a, b) {{ {nodes} }}"))
        for here, there in zip(
            draw_twice(session), in_worker(draw_twice, session, method="fork"), strict=True
        ):
            self.assertEqual([np.array_equal(*pair) for pair in zip(here, there, strict=True)], [True, False])

    @needs_x86
    def test_a_worker_with_another_cpu_compiles_if_it_can(self):
        def save_with_data(seed, name):
            Path(f"{name}.data").unlink(missing_ok=True)
            onnx.save(product(seed), f"{name}.onnx", save_as_external_data=True, location=f"{name}.data")
            return f"{name}.onnx"

        os.environ["STICKLER"] = script(
            "elsewhere", f'c=$1; shift; exec "{PROGRAM}" $c --mcpu={ABSENT_CPU} "$@"'
        )
        onnx.save(product(2), "small.onnx")
        Path("omconfig.json").write_text("{}")
        models = [product(1), "small.onnx", save_with_data(3, "shared"), save_with_data(4, "changed")]
        models += [save_with_data(5, "gone"), stickler.compile(product(6), "compiled")]
        sessions = [stickler.InferenceSession(model) for model in models]
        sessions.append(stickler.InferenceSession(product(7), flags=[f"--mcpu={ABSENT_CPU}"]))
        for path in ["small.onnx", "omconfig.json", "gone.onnx"]:
            os.remove(path)
        save_with_data(8, "changed")
        os.mkdir("other")
        os.chdir("other")

        os.environ["STICKLER"] = PROGRAM
        results = in_worker(use_each, sessions)
        for seed, outputs in enumerate(results[:3], 1):
            require_product(outputs, seed)
        causes = ["files have changed", "gone.onnx: cannot read", "does not hold the model", "this CPU lacks"]
        for error, cause in zip(results[3:], causes, strict=True):
            self.assertRegex(error, f"cannot run here: this CPU lacks .*--march.* did not help: .*{cause}")
        os.environ["STICKLER"] = "absent"
        self.assertRaisesRegex(stickler.SticklerError, "cannot find the program", in_worker, use, sessions[0])

    @needs_x86
    def test_a_released_library(self):
        session = stickler.InferenceSession(RELEASE / "cpu.so")
        feed = {"image": np.ones((3, 2, 4, 4), np.float32), "prior": np.ones((1, 5), np.float32)}
        wanted = onnx.reference.ReferenceEvaluator(str(RELEASE / "model.onnx")).run(None, feed)
        np.testing.assert_allclose(in_worker(session.run, None, feed), wanted, atol=1e-6)

    def test_a_decoder_travels_and_its_sequences_do_not(self):
        model = parse("""(float[1, 1, n, 4] new, float[1, 1, past, 4] p)
            => (float[1, 1, 1, 4] y, float[1, 1, all, 4] q) {
            q = Concat<axis = 2>(p, new)
            y = ReduceMax<axes = [2]>(q)
        }""")
        graph = model.graph
        graph.input[1].name = graph.node[0].input[0] = "past_key_values.0.key"
        graph.output[1].name = graph.node[0].output[0] = graph.node[1].input[0] = "present.0.key"
        session = stickler.InferenceSession(model, flags=["--kv-cache"])
        self.assertEqual(in_worker(largest_so_far, session, [1, 3, 2]), [1, 3, 3])
        self.assertRaisesRegex(TypeError, "send its session", pickle.dumps, session.new_sequence())


def largest_so_far(session, numbers):
    sequence = session.new_sequence()
    return [sequence(np.full((1, 1, 1, 4), number, np.float32))[0].max() for number in numbers]


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:-1])
