"""Code that was written for ONNX Runtime, and the threads of a session."""

import gc
import os
import platform
import sys
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx.reference
import onnxruntime
import stickler
from fixtures import Case, X, product, require_product, started_workers, thread_ids, weight

RELEASE = Path(sys.argv.pop())
CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def program(ort):
    options = ort.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = 2, 1
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.execution_mode = ort.ExecutionMode.ORT_SEQUENTIAL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    run_options = ort.RunOptions()
    run_options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
    content = product().SerializeToString()
    Path("m.onnx").write_bytes(content)
    sessions = [
        ort.InferenceSession("m.onnx", options, [CPU], [{}]),
        ort.InferenceSession(path_or_bytes=content, sess_options=options, providers=[(CPU, {"a": 1})]),
    ]
    for session in sessions:
        name = session.get_inputs()[0].name
        require_product(session.run(["y"], {name: X}, run_options))
        require_product(session.run(output_names=None, input_feed={name: X}, run_options=None))
    session.set_providers([CPU])
    threads = session.get_session_options().intra_op_num_threads
    is_available = CPU in ort.get_available_providers()
    return session.get_providers(), session.get_provider_options(), threads, ort.get_device(), is_available


class Options(Case):
    @classmethod
    def setUpClass(cls):
        cls.library = stickler.compile(product(), "product").absolute()

    def test_one_program_runs_on_both(self):
        self.assertEqual(program(stickler), program(onnxruntime))

    def test_defaults_and_enums_are_onnx_runtimes(self):
        for kind in ["SessionOptions", "RunOptions"]:
            ours, theirs = getattr(stickler, kind)(), getattr(onnxruntime, kind)()
            for name in dir(theirs):
                if not name.startswith("_") and not callable(value := getattr(theirs, name)):
                    self.assertEqual(getattr(ours, name), getattr(value, "value", value), name)
        for kind in ["GraphOptimizationLevel", "ExecutionMode", "ExecutionOrder"]:
            theirs = {name: int(value) for name, value in getattr(onnxruntime, kind).__members__.items()}
            self.assertEqual(dict(getattr(stickler, kind).__members__), theirs)
        self.assertRaises(AttributeError, setattr, stickler.SessionOptions(), "intra_op_threads", 1)

    def test_the_cpu_stands_in_for_other_providers(self):
        for arguments in [[[CUDA, CPU]], [[(CUDA, {"device_id": 0})]], [(CUDA, CUDA), [{}, {}]]]:
            with warnings.catch_warnings(record=True, action="always") as seen:
                session = stickler.InferenceSession(self.library, None, *arguments)
            self.assertEqual([(CUDA in str(one.message), one.filename) for one in seen], [(True, __file__)])
            self.assertEqual(session.get_providers(), [CPU])

    def test_bad_arguments(self):
        for arguments, kind, message in [
            ({"providers": CPU}, ValueError, "expected a list"),
            ({"providers": [3]}, ValueError, "a provider is 3"),
            ({"providers": [(CPU, 3)]}, ValueError, "with a dict of options"),
            ({"providers": [CPU], "provider_options": []}, ValueError, "a dict for each provider"),
            ({"providers": [(CPU, {})], "provider_options": [{}]}, ValueError, "a provider is"),
            ({"sess_options": [CPU]}, TypeError, "sess_options is list"),
            ({"threads": -1}, ValueError, "threads is -1, expected 0 to 1024"),
            ({"threads": 2**64 + 1}, ValueError, "expected 0 to 1024"),
            ({"threads": 1.5}, TypeError, "integer"),
            ({"path_or_bytes": b""}, TypeError, "needs one model"),
        ]:
            self.assertRaisesRegex(kind, message, stickler.InferenceSession, self.library, **arguments)
        self.assertRaisesRegex(TypeError, "needs one model", stickler.InferenceSession)
        self.assertRaisesRegex(TypeError, "the model is int", stickler.InferenceSession, 3)
        self.assertRaisesRegex(
            TypeError, "run_options is int", stickler.InferenceSession(self.library).run, None, [X], 7
        )

    def test_what_is_not_honoured_is_said(self):
        for ort in [stickler, onnxruntime]:
            for name, value in [("enable_profiling", True), ("optimized_model_filepath", "o.onnx")]:
                setattr(options := ort.SessionOptions(), name, value)
                with self.assertWarnsRegex(stickler.SticklerWarning, f"{name} has no effect"):
                    stickler.InferenceSession(self.library, options)
            (options := ort.SessionOptions()).add_session_config_entry("session.set_denormal_as_zero", "1")
            with self.assertWarnsRegex(stickler.SticklerWarning, "results may differ"):
                session = stickler.InferenceSession(self.library, options)
            (stopping := ort.RunOptions()).terminate = True
            self.assertRaisesRegex(stickler.RunError, "terminate is set", session.run, None, [X], stopping)
        options = stickler.SessionOptions()
        self.assertRaisesRegex(stickler.SticklerError, "weights", options.add_initializer, "w", weight())
        self.assertRaisesRegex(
            stickler.SticklerError, "custom ops", options.register_custom_ops_library, "o.so"
        )

    def test_sessions_of_one_library_have_their_own_threads(self):
        os.environ["OMP_NUM_THREADS"] = "2"
        (theirs := onnxruntime.SessionOptions()).intra_op_num_threads = 4
        ours = stickler.SessionOptions(intra_op_num_threads=3)
        settings = [{"sess_options": theirs}, {"threads": 1}, {"sess_options": ours}, {}, {"threads": 3}]
        settings.append({"sess_options": ours, "threads": 5})
        library = stickler.compile(product(), "fresh")
        sessions = [stickler.InferenceSession(library, **setting) for setting in settings]
        self.assertEqual(list(map(started_workers, sessions)), [3, 0, 2, 1, 2, 4])
        self.assertEqual(list(map(started_workers, sessions)), [0] * 6)
        with ThreadPoolExecutor(4) as pool:
            for (y,) in pool.map(lambda session: session(np.tile(X, (256, 1))), sessions * 20):
                require_product([y[-4:]])

    def test_threads_end_with_their_session_and_not_with_its_outputs(self):
        before = thread_ids()
        (y,) = stickler.InferenceSession(self.library, threads=8)(np.tile(X, (256, 1)))
        gc.collect()
        # A thread is still listed for a moment after it is joined.
        for _ in range(6000):
            if thread_ids() <= before:
                break
            time.sleep(0.01)
        self.assertLessEqual(thread_ids(), before)
        require_product([y[:4]])

    def test_a_serial_model_stays_so(self):
        self.assertEqual(
            started_workers(stickler.InferenceSession(product(), flags=["--parallel=false"], threads=3)), 0
        )

    def test_a_profile_has_the_sessions_count(self):
        os.environ.update(STICKLER_PROFILE="p.json", OMP_NUM_THREADS="2")
        session = stickler.InferenceSession(product(), threads=5)
        for _ in range(3):
            session(X)
        del session
        profile = stickler.read_profile("p.json")
        self.assertEqual((profile.threads, profile.runs), (5, 2))

    @unittest.skipUnless(platform.machine() == "x86_64", "the release's library is for x86-64")
    def test_a_released_library_says_that_it_takes_no_count(self):
        with self.assertWarnsRegex(stickler.SticklerWarning, "only from OMP_NUM_THREADS"):
            session = stickler.InferenceSession(RELEASE / "cpu.so", threads=3)
        feed = {"image": np.ones((3, 2, 4, 4), np.float32), "prior": np.ones((1, 5), np.float32)}
        wanted = onnx.reference.ReferenceEvaluator(str(RELEASE / "model.onnx")).run(None, feed)
        np.testing.assert_allclose(session.run(None, feed), wanted, atol=1e-6)


unittest.main()
