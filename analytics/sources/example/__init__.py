"""The simulated corpus: real agencies, invented newspapers, and stories planted to be found again."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa

from analytics.corpus import Corpus, Description, corpus_names, write_corpus
from analytics.corpus.progress import Progress, unreported
from analytics.corpus.store import EXAMPLE
from analytics.errors import CorpusError, SourceError
from analytics.paths import home
from analytics.sources.annotating import annotate_articles, known_newspapers
from analytics.sources.example.mentions import draw_mentions
from analytics.sources.example.press import Press, simulate_press
from analytics.sources.example.stories import plant, with_stories
from analytics.sources.example.text import with_text
from analytics.sources.example.titles import TITLES

DEFAULT_MENTIONS = 300_000
MOST_MENTIONS = 200_000_000
MOST_NEWSPAPERS = 5_000
MOST_WITH_TEXT = 1_000_000
# 45 million mentions get 2,000 newspapers.
_MENTIONS_PER_TITLE = 22_500


def build_example(
    name: str = EXAMPLE,
    *,
    mentions: int = DEFAULT_MENTIONS,
    newspapers: int | None = None,
    seed: int = 1,
    replace: bool = False,
    progress: Progress = unreported,
) -> Corpus:
    """Simulate and store exactly this many mentions. The same seed gives the same corpus."""
    if not 1 <= mentions <= MOST_MENTIONS:
        raise SourceError(f"A simulated corpus holds from 1 to {MOST_MENTIONS:,} mentions.")
    newspapers = newspapers or min(max(len(TITLES), mentions // _MENTIONS_PER_TITLE), MOST_NEWSPAPERS)
    if not len(TITLES) <= newspapers <= MOST_NEWSPAPERS:
        raise SourceError(f"A simulated corpus holds from {len(TITLES)} to {MOST_NEWSPAPERS:,} newspapers.")
    press = simulate_press(mentions, newspapers, seed)
    drawn = draw_mentions(press, seed)
    with tempfile.TemporaryDirectory(prefix="wireatlas-") as scratch:
        return write_corpus(
            name,
            Description(
                title="Simulated newspapers",
                credit=f"Simulated by Wire Atlas (seed {seed}): invented newspapers and invented numbers",
                simulated=True,
            ),
            **(
                _texts(press, drawn.read_all(), seed, Path(scratch))
                if mentions <= MOST_WITH_TEXT
                else {"mentions": drawn}
            ),
            coverage=press.coverage,
            newspapers=press.newspapers,
            replace=replace,
            progress=progress,
        )


def _texts(press: Press, mentions: pa.Table, seed: int, scratch: Path) -> dict[str, Any]:
    """Only the planted stories are cut into dispatches and annotated: the other text repeats a few sentences."""
    tables = with_text(mentions, seed)
    if not (printings := plant(mentions, seed)):
        return tables
    mentions, articles, planted = with_stories(tables["mentions"], tables["articles"], printings)
    for unknown in "edition", "source_file":
        planted = planted.append_column(unknown, pa.nulls(len(planted), pa.string()))
    annotations = annotate_articles(
        planted.to_batches(), known_newspapers(press.newspapers, None), scratch / "tables", is_large=False
    )
    return {"mentions": mentions, "articles": articles, "annotations": annotations}


def ensure_example() -> None:
    """Build `example` unless it is there."""
    if EXAMPLE not in corpus_names():
        try:
            build_example()
        except CorpusError:
            # Another tab may have got there first.
            if EXAMPLE not in corpus_names():
                raise


def build_example_once() -> None:
    """For the dashboard, in which an example that was removed must stay away."""
    if not (marker := home() / ".example-was-built").exists():
        ensure_example()
        with suppress(OSError):
            marker.touch()
