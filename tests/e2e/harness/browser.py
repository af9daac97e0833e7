"""The system's Chromium, on a Machine, since it would call its maker from anywhere else."""

import shutil
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.e2e.harness.child import PATIENCE, Child
from tests.e2e.harness.install import require
from tests.e2e.harness.server import ServerLog

ADMIN_PORT = 19134
INSPECTOR = f"http://127.0.0.1:{ADMIN_PORT}/"
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_TOKEN_WANTED = "responded with a status of 401"


class Demo(ServerLog, Child):
    def __init__(self, machine, **popen_options):
        command = [sys.executable, "-m", "wildrock.server", "demo"]
        super().__init__("The demo", command, on=machine, **popen_options)


@contextmanager
def browser_page(machine, width=1440, height=860, scale=1):
    """A script's error, or a breach of the page's policy, fails the test."""
    program, faults = shutil.which("chromium-browser") or require("chromium"), []
    with machine.entered(), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.set_default_timeout(1000 * PATIENCE)
        expect.set_options(timeout=1000 * PATIENCE)  # It has a limit of its own, of 5 s.
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        yield page
        browser.close()
    assert [fault for fault in faults if _TOKEN_WANTED not in fault] == [], faults


def ask(page, expression):
    """Evaluate JavaScript in which `camera` and `crowd` are the page's own."""
    return page.evaluate(f"import('/main.js').then(({{camera, crowd}}) => {expression})")
