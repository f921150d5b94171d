"""Data flows one way: file, source, corpus, analysis, figure, and then page or command."""

import ast
import re

import pytest

from analytics.paths import ROOT

INTERFACES = ("streamlit", "pages", "click", "analytics.cli")
SOURCES = ("analytics.sources", "analytics.detection", "analytics.reading")
COMMANDS = ("analytics.cli", "analytics.detection.training.__main__", "analytics.reading.training.__main__")
FIGURES = ("analytics.figures", "analytics.exports", "analytics.views", "plotly")
FOUNDATIONS = (
    "analytics.corpus",
    "analytics.names",
    "analytics.files",
    "analytics.errors",
    "analytics.paths",
    "analytics.dimensions",
)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_allowed(module, imported):
    if module.startswith(("pages", "app")):
        return not imported.startswith(("duckdb", "numpy", "scipy", "analytics.cli", "analytics.corpus.database"))
    if module.startswith(COMMANDS):
        return not imported.startswith(("pages", "streamlit")) or module == "analytics.cli.serve"
    if imported.startswith(INTERFACES):
        return False
    if module.startswith(FOUNDATIONS):
        return not imported.startswith("analytics") or imported.startswith(FOUNDATIONS)
    if module.startswith(SOURCES):
        return not imported.startswith(FIGURES)
    if module.startswith(FIGURES):
        return not imported.startswith(SOURCES)
    return not imported.startswith(SOURCES + FIGURES)


@pytest.mark.parametrize("pattern", ["analytics/**/*.py", "pages/**/*.py", "app.py"])
def test_imports_point_one_way(pattern):
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob(pattern)}
    assert modules
    assert [
        (name, other) for name, path in modules.items() for other in imports(path) if not is_allowed(name, other)
    ] == []


def test_pages_and_figures_hold_no_sql():
    scripts = [
        *ROOT.glob("pages/**/*.py"),
        *ROOT.glob("analytics/figures/**/*.py"),
        *ROOT.glob("analytics/views/**/*.py"),
    ]
    assert [
        path.name for path in scripts if re.search(r"\bSELECT\b|corpus\.(sql|query)\(", path.read_text("utf-8"))
    ] == []
