"""Opens a page in headless Chromium, runs a script in it, and prints what the script says."""

import html
import re
import subprocess
import sys
from pathlib import Path

page, script = Path(sys.argv[1]), Path(sys.argv[2])
helpers = Path(__file__).with_name("browse.js").read_text()
text = page.read_text().replace("<body>", f"<body><script>{helpers}</script>", 1)
probe = page.with_suffix(".probe.html").resolve()
probe.write_text(text + f"<script>{script.read_text()}</script><script>finish()</script>")

command = [
    "chromium",
    "--headless",
    # The sandbox cannot start as root, which CI is.
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    f"--user-data-dir={probe.with_suffix('.profile')}",
    "--dump-dom",
    probe.as_uri(),
]
dom = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=120).stdout
print(html.unescape(re.findall(r"<samp>(.*?)</samp>", dom, re.DOTALL)[-1]))
