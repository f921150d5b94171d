"""Load the library and the default corpus while the browser is still loading the page."""

import importlib
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from analytics.errors import WireAtlasError

_imported = threading.Event()


def _warm() -> None:
    try:
        for name in ("frame.sidebar", "blocks.page"):
            importlib.import_module(f"pages.components.{name}")
    finally:
        _imported.set()
    from analytics.corpus import open_corpus
    from analytics.figures.plotly_internals import unvalidated

    # Plotly loads a kind of trace when it first meets it.
    unvalidated({"data": [{"type": "bar"}, {"type": "scatter"}], "layout": {}}).to_json()
    with suppress(WireAtlasError):
        open_corpus()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm, daemon=True).start()
    yield


def wait() -> None:
    """Two threads that import a package at once can each see half of it."""
    _imported.wait(timeout=60)
