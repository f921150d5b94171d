"""Wire Atlas with the programs that people use it with. A test skips when its program is missing, but fails in CI."""

import os
import shutil

import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.stories.press import corpus_of, item, prose

# A spreadsheet would run these, and XML must escape them.
TITLES = ("=1+1", "+Écho & <Cie>", '@SUM(2;"3")')


@pytest.fixture(scope="session")
def program():
    def find(name):
        found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
        return found or pytest.skip(f"needs the program {name}")

    return find


@pytest.fixture(scope="session")
def press_home(tmp_path_factory):
    """A folder with the corpus `press`: three titles print the same 30 texts, and credit 30, 20 and 10 of them."""
    folder = tmp_path_factory.mktemp("integration")
    items = [
        item(f"n{place}x{day}", title, day, f"Zeppelin {prose(day, 80)}", "Havas" * (day < 30 - 10 * place))
        for day in range(30)
        for place, title in enumerate(TITLES)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIREATLAS_HOME", str(folder / "home"))
        corpus_of(folder, items, workers=1)
    return folder / "home"


@pytest.fixture
def press(press_home, empty_home):
    """The folder of this test's own copy."""
    return shutil.copytree(press_home, empty_home) / "press"
