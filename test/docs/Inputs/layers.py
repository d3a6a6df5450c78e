"""Checks that each Rust module imports only from the rows below its own in docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
# These sit above the table: they only declare the modules, or call the library from outside.
OUTSIDE = {"lib", "bin"}


def rows():
    section = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name: row for row, cell in enumerate(cells) for name in re.findall(r"`(?:src/)?(\w+)`", cell)}


def imports(path):
    """The first name of each path that starts at `crate`."""
    code = re.sub(r"//.*", "", path.read_text())
    groups = re.findall(r"\bcrate::\{([^;]*)\};", code)
    grouped = [name for group in groups for name in re.findall(r"(?:^|,)\s*(\w+)", group)]
    return {*re.findall(r"\bcrate::(\w+)", code), *grouped}


def faults(row_of):
    for path in sorted([*ROOT.glob("src/**/*.rs"), *ROOT.glob("passes/**/*.rs")]):
        parts = path.relative_to(ROOT).with_suffix("").parts
        module = parts[1] if parts[0] == "src" else parts[0]
        if module in row_of:
            for name in imports(path) & row_of.keys() - {module}:
                if row_of[name] <= row_of[module]:
                    yield f"{path.relative_to(ROOT)} imports {name}, which is not below {module}"
        elif module not in OUTSIDE:
            yield f"{module} is in no row"


sys.exit("\n".join(faults(rows())) or None)
