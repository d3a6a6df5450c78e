"""Compares compiled models with ONNX's own tests and with ONNX Runtime. See docs/conformance.md."""
