"""One JupyterLab, started by `hgtools lab`, and one Chromium for all these tests."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

PATIENCE_SECONDS = 90
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    # Otherwise cells that are out of sight aren't in the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


@dataclass
class Lab:
    folder: Path
    address: str
    token: str
    browser: Browser

    def run(self, path="/"):
        """Open a notebook in a window of its own, and choose Run All Cells."""
        page = self.browser.new_page(viewport={"width": 1400, "height": 1100})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"{self.address}{path}?token={self.token}")
        expect(page.get_by_role("button", name="| Idle")).to_be_visible()
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu-itemLabel", has_text=re.compile("^Run All Cells$")).click()
        return page

    def run_notebook(self, name):
        return self.run(f"/lab/workspaces/{secrets.token_hex(4)}/tree/{name}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(server, port, log):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.2)
        else:
            return
    pytest.fail(f"JupyterLab didn't start:\n{log.read_text()}")


# Not for the whole session: Playwright's event loop would be in the way of the tests that follow.
@pytest.fixture(scope="module")
def lab(browser_path, tmp_path_factory):
    home, port, token = tmp_path_factory.mktemp("jupyter"), free_port(), secrets.token_hex(16)
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    environment = {name: str(home / name) for name in (*folders, "JUPYTERLAB_SETTINGS_DIR", "IPYTHONDIR")}
    for name, settings in SETTINGS.items():
        file = Path(environment["JUPYTERLAB_SETTINGS_DIR"], f"{name.replace(':', '/')}.jupyterlab-settings")
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"]
    options += ["--LabApp.extension_manager=readonly"]  # The usual one asks PyPI for a list of extensions.
    with (home / "log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "hgtools", "lab", home / "notebooks", "--", *options],
            env=os.environ | environment | {"JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=browser_path)
            wait_for(process, port, home / "log")
            yield Lab(home / "notebooks", f"http://127.0.0.1:{port}", token, browser)
    finally:
        process.terminate()
        process.wait(PATIENCE_SECONDS)
