"""Opens a page in headless Chromium, runs a script in it, and prints what the script says."""

import html
import os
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
no_buses = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SYSTEM", "SESSION")}
browser = subprocess.run(command, env=os.environ | no_buses, capture_output=True, text=True, timeout=120)
assert browser.returncode == 0, browser.stderr
print(html.unescape(re.findall(r"<samp>(.*?)</samp>", browser.stdout, re.DOTALL)[-1]))
