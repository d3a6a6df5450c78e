"""Prints what the page says of further devices."""

import sys

from browser import Browser

with Browser() as browser:
    browser.open(sys.argv[1])
    print("devices:", *browser.column("nodes", "Device"))
    print("crossings:", ", ".join(browser.column("crossings", "Direction")))
    browser.choose("#nodes select", "tpu")
    print("on tpu:", *browser.column("nodes", "Node"))
    print("problems:", browser.problems)
