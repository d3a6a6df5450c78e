"""Sessions of small models in ONNX's text form."""

import onnx.parser
import stickler


def model(signature, body):
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 22]> model {signature} {{ {body} }}')


def session(signature, body, *flags):
    return stickler.InferenceSession(model(signature, body), flags=flags)


def fails(run, message):
    try:
        run()
    except stickler.SticklerError as error:
        assert message in str(error), error
    else:
        raise AssertionError(f"expected the error {message!r}")
