"""A model of layers, and a test case that opens the pages written for it."""

import json
import subprocess
import unittest
from pathlib import Path

import numpy as np
import onnx
from browser import Browser
from nvdla.Inputs.networks import Network

INPUTS = Path(__file__).parent
LAYERS, ROWS, WIDTH = 6, 64, 256


def write_model(path):
    network = Network("layers")

    def add(scope, op, *inputs):
        value = network.add(op, *inputs)
        network.graph.node[-1].name = f"{scope}/{op}"
        return value

    x = add("/model/embed", "Cos", network.input("rows", WIDTH))
    for layer in range(LAYERS):
        scope = f"/model/layers.{layer}"
        y = add(f"{scope}/up", "MatMul", x, network.weight(WIDTH, WIDTH))
        y = add(scope, "Reshape", add(scope, "Sin", y), add(scope, "Shape", x))
        y = add(f"{scope}/down", "MatMul", y, network.weight(WIDTH, WIDTH))
        x = add(scope, "Tanh", add(scope, "Add", x, y))
    tied = add("/head", "Transpose", network.weight(WIDTH, WIDTH))
    network.output(add("/head", "MatMul", x, tied))
    network.graph.node[-1].output[0] = network.graph.output[0].name = "logits"
    onnx.save(network.model(), path)


def sample(seed):
    return np.random.default_rng(seed).standard_normal((ROWS, WIDTH), "f")


def rule(op, name=".*", comment=None, **rewrite):
    pattern = {"match": {"node_type": f"onnx.{op}", "onnx_node_name": name}, "rewrite": rewrite}
    return {"pattern": pattern} | ({"_comment": comment} if comment else {})


def write_config(path, *rules):
    config = {"compile_options": ["--maccel=NNPA"], "nnpa_ops_config": rules}
    Path(path).write_text(json.dumps(config, indent=1))


def write_page(path, *words):
    """Returns the JSON of the same run."""
    outcome = subprocess.run(["stickler", *words, "--html", path, "--json"], capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr
    return json.loads(outcome.stdout)


class PageTest(unittest.TestCase):
    """A test also fails if its page throws, logs or loads anything."""

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def tearDown(self):
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])

    def subject(self):
        """The heading of the details."""
        return self.browser.text("aside h3")

    def facts(self):
        """The details, by term."""
        facts = self.browser.each("aside dt", "[e.innerText, e.nextSibling.innerText]")
        return {term: " ".join(text.split()) for term, text in facts}

    def names(self):
        return self.browser.column("nodes", "Node")

    def colour(self, selector):
        [colour] = set(self.browser.each(selector, "getComputedStyle(e).backgroundColor"))
        return colour

    def assert_in_view(self, selector):
        """The first such element is what a click on its middle would reach."""
        middle = "(({x, y, width, height}) => [x + width / 2, y + height / 2])(e.getBoundingClientRect())"
        self.assertTrue(self.browser.each(selector, f"e.contains(document.elementFromPoint(...{middle}))")[0])

    def tab_to(self, selector):
        for _ in range(300):
            self.browser.press("Tab")
            if self.browser.texts(f"{selector}:focus"):
                return
        self.fail(f"Tab does not reach {selector}")

    def assert_fits_narrow_window(self, path):
        self.browser.open(path, width=640)
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 640)
        heights = self.browser.each(".box, svg text:not([transform])", "e.getBoundingClientRect().height")
        self.assertGreaterEqual(min(heights), 12)
