"""The `stickler` command of the wheel. It is outside the package, so that it need not wait for NumPy."""

import os
import signal
import sys

PROGRAM = os.path.join(os.path.dirname(__file__), "stickler", "_bundle", "bin", "stickler")


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(PROGRAM, ["stickler", *sys.argv[1:]])
