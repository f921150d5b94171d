"""Start a dashboard on loopback, and drive it in Chromium."""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
PAGES = sorted(path.stem for path in (ROOT / "pages").glob("[a-z]*.py"))
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
SERVE = (sys.executable, "-m", "analytics.cli", "serve", "--no-browser", "--port")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_SETTLED = """() => document.querySelector('[data-testid=stApp][data-test-script-state=notRunning] .atlas')
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')].every(c => c.querySelector('.main-svg'))"""


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser(), args=_QUIET)


@cache
def shared_browser():
    """A process can run Playwright only once at a time."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return launch(playwright)


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def wait_for_dashboard(process, url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while True:
        try:
            return direct.open(f"{url}/_stcore/health", timeout=2).close()
        except OSError:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The dashboard did not start.") from None
            time.sleep(0.05)


@contextmanager
def serving(home, command=SERVE, folder=ROOT):
    """A dashboard's process, with its `url`. The port is appended to the command."""
    port = free_port()
    environment = {**os.environ, "STREAMLIT_LOGGER_LEVEL": "warning", "WIREATLAS_HOME": str(home)}
    server = subprocess.Popen([*command, str(port)], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    server.url = f"http://127.0.0.1:{port}"
    try:
        wait_for_dashboard(server, server.url)
        yield server
    finally:
        server.kill()
        server.wait()


class Visitor:
    """One browser tab, which keeps its requests and console errors."""

    def __init__(self, browser, url, width=1440):
        self.url = url
        self.page = browser.new_page(viewport={"width": width, "height": 1000})
        self.page.set_default_timeout(45_000)
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda connection: self.requests.append(connection.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def _logged(self, message):
        # On a deep link Streamlit looks for its server under the page's path first.
        if message.type == "error" and "/_stcore/" not in message.location.get("url", ""):
            self.errors.append(message.text)

    def open(self, address):
        self.page.goto(f"{self.url}/{address}")
        return self.settle()

    def settle(self):
        """Wait until the script has ended and every chart is drawn."""
        for _ in range(2):
            self.page.wait_for_timeout(200)
            self.page.wait_for_function(_SETTLED)
        return self

    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    def notices(self):
        return self.page.locator(".notice").all_inner_texts()

    def traces(self, key="chart"):
        """The data of a chart, as Plotly holds it."""
        return self.page.locator(f".st-key-{key} .js-plotly-plot").evaluate("chart => chart.data")

    def choose(self, label, option):
        """Pick an option of a menu or a multiple choice."""
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        # Escape would close the list too, but it also empties a menu.
        box.blur()
        return self.settle()

    def open_drawer(self, key="chart"):
        self.page.locator(f".st-key-{key}-drawer summary").click()
        return self.settle()

    def download(self, button):
        """The name and content of the file behind a button."""
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=button).first.click()
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()
