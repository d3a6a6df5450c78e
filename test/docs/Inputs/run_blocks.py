"""Runs the sh and python blocks of the manual. Each page gets a folder with the demo's files.

A block is left out if it installs or builds, or if it follows a comment `<!-- not run: why -->`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^(<!-- not run: .*?-->\s*)?^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
INSTALLS = re.compile(r"^(\S+=\S+ )*\s*(make|cargo|git|pip|sudo) ", re.MULTILINE)


def run_page(page, folder):
    """Returns how many blocks ran. A page's Python blocks are one program."""
    blocks = [(kind, text) for skip, kind, text in BLOCK.findall(page.read_text()) if not skip]
    shell = [text for kind, text in blocks if kind == "sh" and not INSTALLS.search(text)]
    python = [text for kind, text in blocks if kind == "python"]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for interpreter, texts in [(["bash", "-exo", "pipefail"], shell), ([sys.executable], python)]:
        command = [*interpreter, "-c", "".join(texts)]
        outcome = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if outcome.returncode != 0:
            sys.exit(f"{page}:\n{outcome.stderr}")
    return len(shell) + len(python)


def main(root):
    with tempfile.TemporaryDirectory() as scratch:
        start = Path(scratch, "start")
        subprocess.run([sys.executable, root / "examples/demo/make_model.py", start], check=True)
        shutil.copy(root / "examples/demo/config.json", start)
        for name in ["examples", "runtime"]:
            shutil.copytree(root / name, start / name)
        pages = sorted([*root.glob("README.md"), *root.glob("docs/*.md")])
        counts = [run_page(page, shutil.copytree(start, Path(scratch, page.name))) for page in pages]
    assert sum(counts) > 0
    print(f"ran {sum(counts)} blocks")


main(Path(sys.argv[1]))
