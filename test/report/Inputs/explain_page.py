import json
import unittest
from pathlib import Path

import numpy as np
from pages import INPUTS, LAYERS, PageTest, rule, sample, write_config, write_model, write_page

COMMENT = "<b>Outliers</b> &amp; such"
PRODUCTS = rule("MatMul", "/model/.*", quantize=True)
EXPLAIN = ["explain", "layers.onnx", "--config-file", "ours.json"]
UP = [f"/model/layers.{layer}/up/MatMul" for layer in range(LAYERS)]

write_model("layers.onnx")
np.save("x.npy", sample(0))
write_config(
    "ours.json",
    rule("MatMul", r"/model/layers\.2/.*", COMMENT, quantize=False),
    PRODUCTS,
    rule("Tanh", device="cpu"),
    rule("MatMul", "head", device="cpu"),
)
write_config("theirs.json", rule("Tanh", device="cpu"), PRODUCTS)
FOUND = write_page("layers.html", *EXPLAIN, "--input", "x.npy")
write_page("small.html", "explain", INPUTS / "block.mlir", "--config-file", INPUTS / "block.json")


class Explain(PageTest):
    def cards(self):
        return self.browser.texts(".block b")

    def search(self, text):
        self.browser.type("#nodes input[type=search]", text)
        return self.names()

    def test_a_small_model_is_drawn_whole_with_its_crossings(self):
        self.browser.open("small.html")
        self.assertEqual(self.cards(), [])
        self.assertEqual(
            self.browser.texts(".box")[1:6],
            [
                "CPU → NNPA 512 B %arg0",
                "fc1 MatMul",
                "NNPA → CPU 512 B fc1:0",
                "wave Sin",
                "CPU → NNPA 512 B wave:0",
            ],
        )
        self.assertEqual(self.browser.texts(".box.cpu"), ["wave Sin", "skip Add"])
        self.assertEqual(len({self.colour(f".box.{place}") for place in ["cpu", "nnpa", "int8"]}), 3)
        # A chain of 13 boxes, and the way around two nodes.
        self.assertEqual(len(self.browser.texts(".edge[marker-end]")), 13)

    def test_layers_are_folded_and_the_one_that_differs_stands_apart(self):
        self.browser.open("layers.html")
        self.assertEqual(self.cards(), ["embed", "layers 0, 1, 3 to 5", "layer 2", "head"])
        self.assertEqual(self.browser.texts(".box.int8"), ["up/MatMul", "down/MatMul"])
        self.browser.choose("#model select", "layer 4")
        self.browser.click(".box", "up/MatMul")
        self.assertEqual(self.subject(), f"onnx.MatMul {UP[4]}")
        self.browser.click(".block", "layer 2")
        self.assertEqual(
            self.browser.texts(".box:has(.tag)"), ["up/MatMul≠ NNPA int8", "down/MatMul≠ NNPA int8"]
        )

    def test_boxes_do_not_overlap_and_hold_their_labels(self):
        self.browser.open("layers.html")
        self.assertNotIn("Shape", self.browser.texts(".box"))
        self.browser.click("#model label", "for sizes")
        self.assertIn("Shape", self.browser.texts(".box"))
        boxes = self.browser.each(".box", "e.getBoundingClientRect().toJSON()")
        for position, one in enumerate(boxes):
            for other in boxes[:position]:
                is_beside = one["left"] >= other["right"] or other["left"] >= one["right"]
                self.assertTrue(is_beside or one["top"] >= other["bottom"], (one, other))
        self.assertFalse(any(self.browser.each(".box", "e.scrollWidth > e.clientWidth")))

    def test_crossings_add_up_to_the_totals_at_the_sizes_shown(self):
        self.browser.open("layers.html")
        self.assertIn("input0 [64, 256], as in the median sample", self.browser.text("header"))
        columns = [
            self.browser.column("crossings", heading) for heading in ["Direction", "Bytes", "Converted"]
        ]
        rows = list(zip(*columns, strict=True))
        for direction, key in [("CPU → NNPA", "to_nnpa"), ("NNPA → CPU", "from_nnpa")]:
            count = rows.count((direction, "65.5 kB", "yes"))
            self.assertEqual({"tensors": count, "bytes": count * 65536}, FOUND["totals"][key])

    def test_mentions_lead_to_nodes_rules_partitions_and_tensors(self):
        self.browser.open("small.html")
        self.browser.click("#nodes td.prose a", "rule 1")
        self.assertIn("Rule 1, line 3", self.subject())
        self.assertEqual(self.browser.texts(".box.marked"), ["wave Sin"])
        self.browser.click("aside a", "wave")
        # One edge in and one out, and none of those that pass by.
        self.assertEqual(len(self.browser.texts(".edge.marked")), 2)
        self.assertEqual(self.facts()["Why"], "rule 1 asks for NNPA, but NNPA has no Sin")
        self.browser.click("aside a", "partition 1")
        self.assertEqual(self.facts()["1 node"], "CPU wave")
        self.browser.click("aside a", "fc1:0")
        self.assertEqual(self.facts()["Read by"], "CPU wave CPU skip")
        self.browser.back()
        self.assertIn("Partition 1", self.subject())

    def test_an_address_opens_its_node(self):
        position = [node["name"] for node in FOUND["nodes"]].index(UP[5])
        self.browser.open("layers.html", f"#node={position}")
        self.assertEqual(self.subject(), f"onnx.MatMul {UP[5]}")
        self.assert_in_view(".box.marked")

    def test_the_keyboard_reaches_types_and_partitions(self):
        self.browser.open("small.html")
        self.tab_to(".box.node")
        self.browser.press("Enter")
        self.assertIn("tensor<8x16xf32>", self.facts()["Inputs"])
        self.assertIn("constant tensor<16x16xf32>", self.facts()["Inputs"])
        self.browser.press("Escape")
        self.assertEqual(self.browser.texts(":focus"), ["fc1 MatMul"])
        self.tab_to("#partitions td a")
        self.browser.press("Enter")
        self.assertIn("Partition 0", self.subject())
        self.assert_in_view("aside:focus h3")

    def test_a_long_warning_is_wrapped_and_linked_from_its_rule(self):
        self.assert_fits_narrow_window("layers.html")
        self.browser.click("#rules a", "warning 1")
        self.assertEqual(self.browser.text(".warning:focus div"), FOUND["warnings"][0].splitlines()[0])
        self.assertEqual(self.browser.each(".warning div", "e.scrollWidth > e.clientWidth"), [False])
        self.assert_in_view(".warning div")
        self.browser.click(".warning a", "nnpa_ops_config[3]")
        self.assertEqual(self.facts()["Takes 0 nodes"], "none")
        self.browser.click("aside a", "/head/MatMul")
        self.assertEqual(self.subject(), "onnx.MatMul /head/MatMul")

    def test_a_comment_is_shown_with_its_rule_as_text(self):
        self.browser.open("layers.html")
        self.assertEqual(self.browser.column("rules", "Comment"), [COMMENT, "", "", ""])
        self.browser.click("#nodes a", UP[2])
        self.assertIn(COMMENT, self.facts()["Rule"])

    def test_search(self):
        self.browser.open("layers.html")
        self.assertEqual(self.search("rule 2"), [f"/model/layers.{layer}/Tanh" for layer in range(LAYERS)])
        self.assertEqual(self.search("UP/ rule 0"), [UP[2]])
        self.assertEqual(
            self.search("partition 2"), [n["name"] for n in FOUND["nodes"] if n["partition"] == 2]
        )
        self.assertEqual(self.search(UP[4]), [UP[4]])
        self.browser.click("#nodes td", "onnx.MatMul")
        self.assertEqual(self.facts()["Layer"], "layer 4, drawn as one of layers 0, 1, 3 to 5")
        self.assertEqual(self.search("transpose"), ["/head/Transpose"])
        self.assertEqual(self.browser.column("nodes", "Device"), ["folded away"])
        self.browser.click("#nodes td a")
        self.assertEqual(self.subject(), "Folded away /head/Transpose")

    def test_sorting(self):
        self.browser.open("small.html")
        for heading, order in [
            ("Node", "fc1 fc2 root skip wave weights"),
            ("Node", "weights wave skip root fc2 fc1"),
            ("Rule", "skip wave fc1 fc2 root weights"),
        ]:
            self.browser.click("#nodes th", heading)
            self.assertEqual(self.names(), order.split())

    def test_controls_and_table_agree_after_back(self):
        self.browser.open("layers.html")
        self.browser.choose("#nodes select", "NNPA int8")
        self.search("up/")
        for leave in [self.browser.reload, lambda: (self.browser.visit("about:blank"), self.browser.back())]:
            leave()
            self.assertEqual(self.browser.each("#nodes :is(input, select)", "e.value"), ["up/", "nnpa int8"])
            self.assertEqual(self.names(), UP[:2] + UP[3:])

    def test_measured_times_are_told_from_estimates(self):
        step = {"nodes": ["wave"], "device": "cpu", "calls": 1, "seconds": 0.002}
        profile = {"stickler_profile": 1, "cpu": "Z1", "nnpa": None, "inputs": [[8, 16]], "steps": [step]}
        Path("times.json").write_text(json.dumps(profile))
        write_page(
            "times.html", "explain", INPUTS / "block.mlir", "--maccel=NNPA", "--cost-profile=times.json"
        )
        self.browser.open("times.html")
        self.assertIn("measured for 1 node on the CPU (Z1) and 0 on NNPA", self.browser.text("header"))
        product, wave, *_ = self.browser.column("nodes", "Time")
        self.assertEqual((product.split()[-1], wave), ("est.", "2 ms measured"))

    def test_against(self):
        found = write_page("against.html", *EXPLAIN, "--against", "theirs.json")
        self.browser.open("against.html")
        self.assertEqual(self.browser.column("comparison", "Config"), ["ours.json", "theirs.json"])
        self.assertEqual(self.browser.column("comparison", "In int8"), ["10", "12"])
        self.assertEqual(self.browser.texts("#comparison mark")[0], "10")
        self.assertEqual(self.names(), [node["name"] for node in found["nodes"]])
        self.assertEqual(self.browser.column("nodes", "Under theirs.json"), ["≠ NNPA int8"] * 2)
        self.browser.click(".box:has(.tag)")
        self.assertEqual(self.subject(), f"onnx.MatMul {UP[2]}")
        self.browser.click("aside a", "rule 1")
        self.assertIn("theirs.json Rule 1", self.subject())
        self.browser.click("#partitions td a")
        self.assertIn("CPU /model/embed/Cos", "".join(self.facts().values()))
        self.browser.click("#nodes label", "Only changed")
        self.assertEqual(len(self.names()), len(FOUND["nodes"] + FOUND["removed"]))

    def test_node_keeps_the_whole_model_and_its_colours(self):
        write_page("node.html", *EXPLAIN, "--node", r".*\.4/Sin")
        self.browser.open("node.html")
        self.assertEqual(self.names(), ["/model/layers.4/Sin"])
        self.assertEqual(self.browser.texts(".box.marked"), ["Sin"])
        self.assertEqual(self.browser.texts("#model option:checked"), ["layer 4"])
        self.assertEqual(self.browser.texts(".box.int8"), ["up/MatMul", "down/MatMul"])

        write_page("both.html", *EXPLAIN, "--node", ".*up.*", "--against", "theirs.json")
        self.browser.open("both.html")
        self.assertEqual(self.names(), [UP[2]])
        self.browser.click(".block", "layers 0")
        self.assertEqual(self.browser.texts(".box.int8"), ["up/MatMul", "down/MatMul"])

    def test_a_model_with_no_node_left(self):
        Path("empty.mlir").write_text("""!t = tensor<f32>
            func.func @main_graph() -> !t {
              %c = onnx.Constant dense<1.0> : !t
              %0 = "onnx.Neg"(%c) {onnx_node_name = "minus"} : (!t) -> !t
              return %0 : !t
            }""")
        write_page("empty.html", "explain", "empty.mlir")
        self.browser.open("empty.html")
        self.browser.click("#nodes a")
        self.assertEqual(self.subject(), "Folded away minus")


unittest.main()
