"""What counts as a link between a newspaper and an agency."""

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.inferred_part import with_inferred_part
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


def linked_pairs(corpus: Corpus, selection: Selection, min_mentions: int, calendar: str = "") -> pd.DataFrame:
    """The pairs linked in any year, with all their mentions; for each `period` of a `calendar` of years, if given.

    A link's rates are out of its own newspaper's words and years, so that they do not fall when other titles join
    the corpus.
    """
    title, dated = ("period, newspaper", f"JOIN {calendar} USING (year)") if calendar else ("newspaper", "")
    with_words, uncovered = "mentions", ""
    if corpus.has_words and len(corpus.sql("SELECT year FROM counts_by_year WHERE NOT has_words LIMIT 1")):
        with_words = "(mentions - coalesce(without_words, 0))"
        uncovered = f"""LEFT JOIN (SELECT {title}, agency, sum(mentions) AS without_words FROM selected {dated}
                                   WHERE NOT has_words GROUP BY ALL) USING ({title}, agency)"""
    links = corpus.query(
        f"""WITH pages AS (SELECT {title}, sum(words)::BIGINT AS words, count(DISTINCT year) AS years
                           FROM digitised {dated} GROUP BY ALL),
            pairs AS (SELECT {title}, agency, sum(mentions)::BIGINT AS mentions,
                             sum(linked::INTEGER)::INTEGER AS years_linked
                      FROM ({yearly_pairs(corpus, min_mentions)}) {dated} GROUP BY ALL HAVING years_linked > 0)
            SELECT {title}, agency, mentions, years_linked, round({with_words} * 1e6 / words, 3) AS per_million_words,
                   round(mentions / years, 3) AS per_year
            FROM pairs JOIN pages USING ({title}) {uncovered} ORDER BY {title}, agency""",
        selection,
    )
    if corpus.credited:
        links = with_inferred_part(links, linked_pairs(corpus.credited, selection, 1, calendar))
    return corpus.titled(links)


def no_links(min_mentions: int) -> SelectionError:
    times = "once" if min_mentions == 1 else f"{min_mentions:,} times"
    return SelectionError(
        f"There is no network here: no newspaper credits a named agency {times} in one year. "
        f"{'Widen' if min_mentions == 1 else 'Lower the threshold or widen'} the selection."
    )
