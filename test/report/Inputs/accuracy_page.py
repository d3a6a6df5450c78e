import json
import unittest
from pathlib import Path

import numpy as np
from accuracy.Inputs import accuracy
from pages import INPUTS, PageTest, rule, sample, write_config, write_model, write_page

write_model("layers.onnx")
SAMPLES = [f"{seed}.npz" for seed in range(3)]
for seed, path in enumerate(SAMPLES):
    np.savez(path, input0=sample(seed))

accuracy.perceptron("perceptron")
usual, outlier = accuracy.sample(0), accuracy.sample(1)
# So large a row that int8 loses the others. The last sample is the one held back.
outlier[0] *= 300
np.savez("usual.npz", input0=usual)
np.savez("with-outlier.npz", input0=outlier)
UNEVEN = ["perceptron.onnx", "--min-cosine=0.999", "--input", "usual.npz", "with-outlier.npz"]


def tune(*words):
    return write_page("tune.html", "tune", "--maccel=NNPA", "--save-config-file=tuned.json", *words)


class Accuracy(PageTest):
    def assert_marks_are_in_their_charts(self):
        edges = "[e, e.ownerSVGElement].map(element => element.getBoundingClientRect().toJSON())"
        for mark, chart in self.browser.each(".mark", edges):
            self.assertTrue(chart["top"] <= mark["top"] < mark["bottom"] <= chart["bottom"], mark)
            self.assertTrue(chart["left"] <= mark["left"] < mark["right"] <= chart["right"], mark)

    def test_a_bar_or_a_row_leads_to_the_node_and_its_rule(self):
        name = "/model/layers.3/down/MatMul"
        write_config("one.json", rule("Sin", device="cpu"), rule("MatMul", name, "On trial", quantize=True))
        found = write_page(
            "verify.html", "verify", "layers.onnx", "--config-file=one.json", "--input", *SAMPLES
        )
        self.assert_fits_narrow_window("verify.html")
        self.assert_marks_are_in_their_charts()
        self.assertEqual(self.browser.column("errors", "Node"), [node["name"] for node in found["nodes"]])
        self.assertEqual(self.browser.column("outputs", "Cosine"), [f"{found['outputs'][0]['cosine']:.6f}"])
        for target in ["#errors .mark.int8", "#errors td:nth-child(2)"]:
            self.browser.open("verify.html")
            self.browser.click(target)
            self.assertEqual(self.subject(), f"onnx.MatMul {name}")
            self.assertRegex(self.facts()["Rule"], "^rule 1, .* On trial$")
            self.assertAlmostEqual(float(self.facts()["Error that it adds"]), found["nodes"][0]["error"], 3)
            self.assert_in_view("aside h3")
            self.assert_in_view(".box.marked")

    def test_an_overflow_stands_out(self):
        # An input of 1e9 overflows DLFloat16 when it is squared.
        np.save("huge.npy", np.linspace(1, 1e9, 8, dtype="f"))
        write_page("nan.html", "verify", INPUTS / "square.mlir", "--maccel=NNPA", "--input", "huge.npy")
        self.browser.open("nan.html")
        self.assertEqual(self.browser.column("errors", "Node"), ["square", "half"])
        self.assertEqual(self.browser.column("errors", "Error")[0], "NaN")
        self.assertEqual(self.browser.each("#errors .mark", "e.classList[1]"), ["nnpa", "broken"])
        self.assert_marks_are_in_their_charts()

    def test_trials_have_a_legend_reasons_and_a_table_that_the_keyboard_reaches(self):
        found = tune(
            "layers.onnx", "--min-cosine=0.99", "--min-top1=0.8", "--max-kl=0.1", "--input", *SAMPLES
        )
        trials = found["trials"]
        self.assert_fits_narrow_window("tune.html")
        self.assert_marks_are_in_their_charts()
        self.assertEqual(len(self.browser.texts("#trials svg")), 3)
        self.assertLessEqual({"Meets the bounds", "The saved config"}, set(self.browser.texts(".legend li")))
        self.assertEqual(
            self.browser.column("trials", "What it tried"), [trial["reason"] for trial in trials]
        )
        self.assertEqual(self.browser.column("trials", "Cosine"), [f"{t['cosine']:.6f}" for t in trials])
        self.assertEqual(
            self.browser.texts("#trials mark"), [f"saved: {[t['chosen'] for t in trials].index(True) + 1}"]
        )
        self.assertAlmostEqual(float(self.browser.column("outputs", "KL")[0]) / found["kl"], 1, 1)
        self.assertAlmostEqual(float(self.browser.column("outputs", "Top-1")[0][:-1]), 100 * found["top1"], 0)
        self.assertEqual(self.browser.texts("#trials .warning"), [])
        rules = json.loads(Path("tuned.json").read_text())["nnpa_ops_config"]
        self.assertEqual(self.browser.column("rules", "Comment"), [rule["_comment"] for rule in rules])

        self.tab_to("#trials svg a")
        [label] = self.browser.each(":focus", "e.ariaLabel")
        self.browser.press("Enter")
        self.assertIn(f"trial {self.browser.texts('tr:focus td')[0]}:", label)

    def test_a_trial_that_misses_on_the_held_back_samples(self):
        found = tune(*UNEVEN)
        self.browser.open("tune.html")
        words = [{True: "meets", False: "misses", None: ""}[trial["holds_back"]] for trial in found["trials"]]
        self.assertEqual(self.browser.column("trials", "Held back"), words)
        self.assertIn("Misses the bounds only on the held-back samples", self.browser.texts(".legend li"))
        self.assertIn("the search used them too", self.browser.text("#trials .warning"))
        self.browser.click(".mark.overfit")
        self.assertEqual(self.browser.texts("tr:focus td")[-2:], ["meets", "misses"])

    def test_a_saved_config_that_misses_on_the_held_back_samples(self):
        write_config("int8.json", rule("MatMul", device="nnpa", quantize=True))
        found = tune("--config-file=int8.json", *UNEVEN)
        self.browser.open("tune.html")
        cosine = f"{found['held_back']['cosine']:.6f}"
        self.assertEqual(
            self.browser.text(".verdict.warning"),
            f"The saved config misses the bounds on the 1 sample held back: Cosine {cosine}.",
        )
        self.assertEqual(self.browser.texts("#outputs .alarm"), [cosine])
        [saved], [bound], [held] = (
            self.browser.each(f"svg .{mark}", "(e.cy ?? e.y1).baseVal.value")
            for mark in ["saved", "bound", "held"]
        )
        self.assertTrue(held < bound < saved, (held, bound, saved))

        # The build names the trial that it checks, which is as fast.
        self.browser.click("#trials tr:has(mark) a", "trial")
        time = "td:nth-child(4)"
        self.assertEqual(
            self.browser.texts(f"tr:focus:not(:has(mark)) {time}"), self.browser.texts(f"tr:has(mark) {time}")
        )


unittest.main()
