"""Fails unless two JSON files hold equal values, with their top-level keys in the same order."""

import json
import sys
from pathlib import Path

found, expected = (json.loads(Path(path).read_text()) for path in sys.argv[1:])
assert list(found) == list(expected), (list(found), list(expected))
for key in expected:
    assert found[key] == expected[key], (key, found[key], expected[key])
