"""Corpora for the tests. No test touches the user's own folder of corpora."""

import os
import uuid
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from analytics.cli import main
from analytics.corpus import Description, write_corpus
from analytics.sources.example import build_example
from analytics.sources.impresso import build_from_folder

SHARED = Path(os.environ.get("WIREATLAS_SHARED", Path(__file__).parents[2] / "shared"))

settings.register_profile(
    "seeded", derandomize=True, max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIREATLAS_HOME", str(folder))
        yield folder


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    """A folder of corpora for this test alone."""
    monkeypatch.setenv("WIREATLAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """Other people's data files, which are read in place and never committed."""
    if not (SHARED / "impresso").is_dir():
        pytest.skip("needs the third-party data folder ../shared (or WIREATLAS_SHARED)")
    return SHARED


@pytest.fixture(scope="session")
def impresso(home, shared):
    return build_from_folder(shared / "impresso")


@pytest.fixture(scope="session")
def example(home):
    return build_example(replace=True)


@pytest.fixture(scope="session")
def make_corpus(home):
    """Store a small corpus. Tables are frames or lists of dictionaries; counts and coverage may be tuples."""
    columns = {
        "counts": ["newspaper", "year", "agency", "mentions"],
        "coverage": ["newspaper", "year", "issues", "items", "words"],
    }

    def frame(name, rows):
        tuples = isinstance(rows, list) and rows and isinstance(rows[0], tuple)
        return pd.DataFrame(rows, columns=columns[name] if tuples else None)

    def make(name=None, **tables):
        frames = {table: frame(table, rows) for table, rows in tables.items()}
        return write_corpus(name or f"test-{uuid.uuid4().hex[:8]}", Description("Test"), replace=True, **frames)

    return make


@pytest.fixture(scope="session")
def wireatlas():
    """Run the command; the result has `exit_code`, `stdout` and `stderr`."""
    return lambda *words, **how: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **how)
