"""Which agencies did each newspaper credit?"""

import pandas as pd

from analytics.cautions.column import cautioned, stacked
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.inferred_part import tells_inferred
from analytics.corpus.selection import conditions
from analytics.dimensions import DIMENSIONS
from analytics.trends import trends


@tells_inferred
def newspapers(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per newspaper and label that it credits. `share` is of all the newspaper's mentions."""
    selection = corpus.resolve(selection)
    table = corpus.query(
        f"""WITH pairs AS MATERIALIZED (
                SELECT newspaper, agency, {conditions(selection)[2]} AS chosen, sum(mentions)::BIGINT AS mentions,
                       coalesce(sum(mentions) FILTER (has_words), 0) AS with_words
                FROM all_agencies GROUP BY ALL),
            totals AS (SELECT newspaper, sum(mentions)::BIGINT AS all_mentions FROM pairs GROUP BY ALL),
            pages AS (SELECT newspaper, sum(words)::BIGINT AS words FROM digitised GROUP BY ALL)
            SELECT newspaper, agency, mentions, all_mentions, mentions / all_mentions AS share,
                   words, with_words * 1e6 / words AS per_million_words
            FROM pairs JOIN totals USING (newspaper) JOIN pages USING (newspaper)
            WHERE chosen
            ORDER BY all_mentions DESC, newspaper, mentions DESC, agency""",
        selection,
    )
    return cautioned(corpus, selection, corpus.titled(table))


def ranked(corpus: Corpus, selection: Selection, kind: str) -> list[str]:
    """The ids of the selection's newspapers, agencies, countries, languages or groups, the most mentions first."""
    of_pages = selection.groups_of("newspaper") if kind == "group" else DIMENSIONS[kind].of_pages
    column = f'"{kind}"'
    silent = f"UNION ALL SELECT {column}, 0 FROM digitised" if of_pages else ""
    return corpus.query(
        f"""SELECT {column} FROM (SELECT {column}, mentions FROM selected {silent})
            GROUP BY ALL ORDER BY sum(mentions) DESC, {column}""",
        selection,
        pooled=kind != "newspaper",
    )[kind].tolist()


def mixes(corpus: Corpus, selection: Selection, titles: list[str], *, by: str = "year") -> pd.DataFrame:
    """The trends by agency of each of some newspapers, one below the other."""
    tables = [trends(corpus, selection.but(newspapers=title), by=by) for title in titles]
    for title, table in zip(titles, tables, strict=True):
        table.insert(0, "newspaper", corpus.names["newspaper"].code(title))
    return corpus.titled(stacked(tables))
