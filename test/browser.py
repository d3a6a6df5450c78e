"""Drives headless Chromium as a user would, with real clicks and keys, over DevTools' pipe."""

import base64
import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 120
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27}
FLAGS = [
    "--headless",
    # The sandbox cannot start as root, which CI is.
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Browser:
    """One tab. `problems` collects what its pages throw, log or try to load."""

    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        no_buses = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SYSTEM", "SESSION")}
        # Chromium reads commands from descriptor 3, and answers on 4.
        launch = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
        self.process = subprocess.Popen(
            ["sh", "-c", launch, "sh", *FLAGS, f"--user-data-dir={self.profile.name}", "about:blank"],
            env=os.environ | no_buses,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread, self.last_id, self.session, self.problems = b"", 0, {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Chromium exits when its pipe closes."""
        self.process.stdin.close()
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        self.profile.cleanup()

    def send(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        # A page that hangs ends the test.
        signal.alarm(PATIENCE)
        while (reply := self.receive()).get("id") != self.last_id:
            self.note(reply.get("method"), reply.get("params"))
        signal.alarm(0)
        assert "error" not in reply, (method, reply)
        return reply["result"]

    def receive(self):
        while b"\0" not in self.unread:
            chunk = self.process.stdout.read1()
            assert chunk, "Chromium has exited"
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def note(self, event, details):
        is_fetch = event == "Network.requestWillBeSent" and details.get("type") != "Document"
        if is_fetch or event in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.problems.append(details)

    def evaluate(self, script):
        reply = self.send("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, (script, reply)
        return reply["result"].get("value")

    def wait_for(self, url):
        deadline = time.monotonic() + PATIENCE
        while self.evaluate("!window.isStale && document.readyState === 'complete' && location.href") != url:
            assert time.monotonic() < deadline, f"{url} did not load"
            time.sleep(0.02)

    def visit(self, url):
        self.send("Page.navigate", url=url)
        self.wait_for(url)

    def open(self, path, fragment="", width=1280, height=900):
        self.visit("about:blank")
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.visit(Path(path).resolve().as_uri() + fragment)

    def reload(self):
        url = self.evaluate("(window.isStale = true, location.href)")
        self.send("Page.reload")
        self.wait_for(url)

    def back(self):
        history = self.send("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.send("Page.navigateToHistoryEntry", entryId=entry["id"])
        self.wait_for(entry["url"])

    def each(self, selector, expression):
        """The value of a script for each element, which it calls `e`."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        [text] = self.each(selector, "e.innerText")
        return " ".join(text.split())

    def column(self, section, heading):
        position = self.texts(f"#{section} th").index(heading) + 1
        return self.texts(f"#{section} td:nth-child({position})")

    def click(self, selector, text=""):
        """Clicks the first element whose text has `text`, with the mouse, so nothing may cover it."""
        position = [text in found for found in self.texts(selector)].index(True)
        x, y = self.evaluate(f"""{{
            const element = document.querySelectorAll({json.dumps(selector)})[{position}];
            element.scrollIntoView({{block: "nearest", inline: "nearest"}});
            const box = element.getClientRects()[0];
            [box.x + box.width / 2, box.y + box.height / 2];
        }}""")
        for action in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=action, x=x, y=y, button="left", clickCount=1)

    def press(self, key):
        text = {"text": "\r"} if key == "Enter" else {}
        for action in ("keyDown", "keyUp"):
            self.send(
                "Input.dispatchKeyEvent", type=action, key=key, windowsVirtualKeyCode=KEY_CODES[key], **text
            )

    def type(self, selector, text):
        """Replaces the text of a field."""
        self.each(selector, "(e.focus(), e.select())")
        self.send("Input.insertText", text=text)

    def choose(self, selector, label):
        """A menu's list is not part of the page, so this takes no click."""
        option = f"[...e.options].find(option => option.text === {json.dumps(label)})"
        self.each(selector, f"({option}.selected = true, e.dispatchEvent(new Event('input')))")

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
