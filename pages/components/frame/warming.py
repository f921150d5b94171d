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
    from analytics.corpus import corpus_names, open_corpus
    from analytics.corpus.description import FORMAT_VERSION, read_manifest
    from analytics.corpus.store import corpus_folder
    from analytics.figures.plotly_internals import unvalidated
    from analytics.search.index import DISPATCHES, build_index
    from analytics.stories.tracing import trace
    from pages.components.frame.hosting import is_hosted

    # Plotly loads a kind of trace when it first meets it.
    unvalidated({"data": [{"type": "bar"}, {"type": "scatter"}], "layout": {}}).to_json()
    with suppress(WireAtlasError):
        open_corpus()
    # Migrating, indexing and tracing write, and that is for whoever starts the server to cause, not for a visitor.
    for name in corpus_names():
        with suppress(WireAtlasError):
            if read_manifest(corpus_folder(name)).format_version < FORMAT_VERSION:
                open_corpus(name)
    for name in corpus_names() if is_hosted() else ():
        with suppress(WireAtlasError):
            if "articles" in read_manifest(corpus_folder(name)).table_bytes:
                build_index(corpus := open_corpus(name))
                if corpus.has_dispatches:
                    build_index(corpus, index=DISPATCHES)
                    trace(corpus)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm, daemon=True).start()
    yield


def wait() -> None:
    """Two threads that import a package at once can each see half of it."""
    _imported.wait(timeout=60)
