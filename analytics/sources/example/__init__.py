"""The simulated corpus: real agencies, invented newspapers, and stories planted to be found again."""

from contextlib import suppress

from analytics.corpus import Corpus, Description, corpus_names, write_corpus
from analytics.corpus.store import EXAMPLE
from analytics.corpus.tables import Progress
from analytics.errors import CorpusError, SourceError
from analytics.paths import home
from analytics.sources.example.mentions import draw_mentions
from analytics.sources.example.press import simulate_press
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
    progress: Progress = lambda fraction, step: None,
) -> Corpus:
    """Simulate and store exactly this many mentions. The same seed gives the same corpus."""
    if not 1 <= mentions <= MOST_MENTIONS:
        raise SourceError(f"A simulated corpus holds from 1 to {MOST_MENTIONS:,} mentions.")
    newspapers = newspapers or min(max(len(TITLES), mentions // _MENTIONS_PER_TITLE), MOST_NEWSPAPERS)
    if not len(TITLES) <= newspapers <= MOST_NEWSPAPERS:
        raise SourceError(f"A simulated corpus holds from {len(TITLES)} to {MOST_NEWSPAPERS:,} newspapers.")
    press = simulate_press(mentions, newspapers, seed)
    drawn = draw_mentions(press, seed)
    return write_corpus(
        name,
        Description(
            title="Simulated newspapers",
            credit=f"Simulated by Wire Atlas (seed {seed}): invented newspapers and invented numbers",
            simulated=True,
        ),
        **(with_text(drawn.read_all(), seed) if mentions <= MOST_WITH_TEXT else {"mentions": drawn}),
        coverage=press.coverage,
        newspapers=press.newspapers,
        replace=replace,
        progress=progress,
    )


def ensure_example() -> None:
    """Build `example` unless it is there."""
    if EXAMPLE not in corpus_names():
        try:
            build_example()
        except CorpusError:
            # Another session may have got there first.
            if EXAMPLE not in corpus_names():
                raise


def build_example_once() -> None:
    """For the dashboard, in which an example that was removed must stay away."""
    if not (marker := home() / ".example-was-built").exists():
        ensure_example()
        with suppress(OSError):
            marker.touch()
