"""What counts as a link between a newspaper and an agency."""

from analytics.corpus import Corpus
from analytics.corpus.pairs import once_each
from analytics.errors import SelectionError

# Twice a month on average: the study's threshold.
MIN_MENTIONS = 24


def yearly_pairs(corpus: Corpus, min_mentions: int, *, named_only: bool = True) -> str:
    """SQL for each newspaper, agency and year of a selection, with its `mentions` and whether it is `linked`."""
    if min_mentions < 1:
        raise SelectionError("A link needs at least 1 mention.")
    counts = once_each(corpus, "(FROM selected WHERE named)" if named_only else "selected")
    return f"SELECT newspaper, agency, year, mentions, mentions >= {int(min_mentions)} AS linked FROM {counts}"


def no_links(min_mentions: int) -> SelectionError:
    times = "once" if min_mentions == 1 else f"{min_mentions:,} times"
    return SelectionError(
        f"There is no network here: no newspaper credits a named agency {times} in one year. "
        f"{'Widen' if min_mentions == 1 else 'Lower the threshold or widen'} the selection."
    )
