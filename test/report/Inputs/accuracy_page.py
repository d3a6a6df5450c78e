import unittest

import numpy as np
from pages import INPUTS, PageTest, rule, sample, write_config, write_model, write_page

write_model("layers.onnx")
SAMPLES = [f"{seed}.npz" for seed in range(5)]
for seed, path in enumerate(SAMPLES):
    np.savez(path, input0=sample(seed))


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

    def tune(self, *words):
        flags = ["--maccel=NNPA", "--save-config-file=tuned.json", *words]
        return write_page("tune.html", "tune", "layers.onnx", *flags)

    def test_trials_have_a_legend_and_a_table_that_the_keyboard_reaches(self):
        found = self.tune("--min-cosine=0.9995", "--input", *SAMPLES)
        self.assert_fits_narrow_window("tune.html")
        self.assert_marks_are_in_their_charts()
        self.assertIn("The bound", self.browser.texts(".legend li"))
        cosines = [f"{trial['cosine']:.6f}" for trial in found["trials"]]
        self.assertEqual(self.browser.column("trials", "Cosine"), cosines)
        self.tab_to("#trials svg a")
        [label] = self.browser.each(":focus", "e.ariaLabel")
        self.browser.press("Enter")
        self.assertIn(
            f"Cosine {self.browser.texts('tr:focus td')[self.browser.texts('#trials th').index('Cosine')]}",
            label,
        )


unittest.main()
