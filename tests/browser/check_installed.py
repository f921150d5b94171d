"""Check that an installed `wireatlas` command has all its files, and draws every page from an empty folder."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.driver import PAGES, ROOT, Visitor, serving, shared_browser

command = sys.argv[1]
subprocess.run([command, "--help"], check=True, stdout=subprocess.DEVNULL)

(libraries,) = Path(command).parents[1].glob("lib/python*/site-packages")
listing = ["git", "ls-files", "-z", "analytics", "app.py", "pages", "data", "docs", ".streamlit"]
tracked = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]
installed = [libraries / ("" if name.startswith("analytics/") else "analytics/bundled") / name for name in tracked]
missing = [path for path in installed if not path.is_file()]
assert tracked and not missing, missing
assert not (libraries / "torch").exists()

with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder) / "home", (command, "--no-browser", "--port"), folder) as server,
):
    visitor = Visitor(shared_browser(), server.url)
    assert visitor.open("").traces()
    # The paper colour shows that the bundled Streamlit settings were found.
    background = visitor.page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).backgroundColor")
    assert background == "rgb(251, 247, 239)", background
    for page in (page for page in PAGES if page != "overview"):
        address = f"{page}?date=1930" if page == "turning_point" else page
        assert visitor.open(address).notices() == [] and "went wrong" not in visitor.text(), page
    assert visitor.open("trends").open_drawer().download("PDF")[1].startswith(b"%PDF")
    assert visitor.errors == []
print("The installed wheel has all its files, and draws every page.")
