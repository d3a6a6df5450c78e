import sys
import unittest

from pages import PageTest


class Large(PageTest):
    def test_a_long_model_whose_names_look_like_markup(self):
        self.browser.open(sys.argv[1])
        marked_up = ["</script><img src=x onerror=alert(1)>", "<!--<script>{data}&amp;"]
        self.assertEqual(self.names()[:2], marked_up)
        self.assertEqual(self.browser.text("#model .controls b"), "repeats 1 to 1700")
        self.browser.click(".box.node")
        self.assertEqual(self.subject(), f"onnx.Tanh {marked_up[0]}")
        self.assertEqual(self.browser.texts("img"), [])
        self.assertEqual(len(self.names()), 200)
        self.browser.each(
            "#nodes .scroll", "(e.scrollTop = e.scrollHeight, e.dispatchEvent(new Event('scroll')))"
        )
        self.assertEqual(len(self.names()), 400)
        self.browser.type("#nodes input", "layer.3399")
        self.assertEqual(self.names(), ["layer.3399"])
        self.assertEqual(self.browser.text("#nodes [role=status]"), "1 of 3,400 nodes")


unittest.main(argv=sys.argv[:1])
