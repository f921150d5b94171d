"""Check that an installed `wireatlas` command draws every page from an empty folder."""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Visitor, launch, serving

command = sys.argv[1]
subprocess.run([command, "--help"], check=True, stdout=subprocess.DEVNULL)
with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder) / "home", (command, "--no-browser", "--port"), folder) as server,
    sync_playwright() as playwright,
):
    visitor = Visitor(launch(playwright), server.url)
    assert visitor.open("").traces()
    # The paper colour shows that the bundled Streamlit settings were found.
    background = visitor.page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).backgroundColor")
    assert background == "rgb(251, 247, 239)", background
    for page in sorted(path.stem for path in (ROOT / "pages").glob("[a-z]*.py") if path.stem != "overview"):
        assert visitor.open(page).notices() == [], page
    assert visitor.errors == []
print("The installed wheel draws every page.")
