"""A seeded random sample of credits and of dispatches, stratified by decade and language."""

from collections.abc import Sequence
from typing import NamedTuple

from analytics.corpus import Corpus, Workspace
from analytics.corpus.database import one_of
from analytics.corpus.decisions import CREDIT, Row, as_list, as_rows
from analytics.corpus.schema import PLAUSIBLE

_DOCUMENT = "sample"
_FEWEST = 2
_STRATUM = "(year // 10 * 10) || ' ' || coalesce(m.language, n.language) AS stratum"
_COUNTED = f"mentions m JOIN newspapers n USING (newspaper) JOIN agencies USING (agency) WHERE {PLAUSIBLE}"
_PLACE = 'newspaper, year, month, day, article_id, article_key, start, "end"'


class Sample(NamedTuple):
    """Each item has an `item` that names it and a `stratum`. A dispatch lists the credits `detected` in it."""

    seed: int
    checksum: str
    credits: list[Row]
    dispatches: list[Row]
    # How many the corpus has in each stratum.
    all_credits: dict[str, int]
    all_dispatches: dict[str, int]


def sample_of(corpus: Corpus) -> Sample | None:
    kept = Workspace(corpus.name).read(_DOCUMENT)
    return Sample(**kept) if kept else None


def draw_sample(corpus: Corpus, credits: int = 100, dispatches: int = 100, seed: int = 1) -> Sample:
    """From the credits as detected, without implausible ones. It replaces the earlier sample; labels are kept."""
    stored = corpus.original
    mentions = f"""SELECT {CREDIT} AS item, {_STRATUM}, {_PLACE}, agency, surface, context FROM {_COUNTED}"""
    drawn, all_credits = _drawn(stored, mentions, credits, seed)
    read, all_dispatches = _drawn(stored, _dispatches(stored), dispatches, seed) if stored.has_text else ([], {})
    inside = detected_in(stored, read)
    for dispatch in read:
        first, last = dispatch["start"], dispatch["end"]
        dispatch["detected"] = [
            [credit["start"], credit["end"], credit["agency"]]
            for credit in inside
            if credit["article_key"] == dispatch["article_key"] and first <= credit["start"] < (last or float("inf"))
        ]
    sample = Sample(seed, stored.checksum, drawn, read, all_credits, all_dispatches)
    Workspace(stored.name).update(_DOCUMENT, lambda _: sample._asdict())
    return sample


def detected_in(stored: Corpus, items: Sequence[Row]) -> list[Row]:
    """The counted credits in the articles of these items."""
    keys = one_of("article_key", {"", *(item["article_key"] or "" for item in items)})
    query = f'SELECT article_key, start, "end", agency FROM {_COUNTED} AND {keys} AND start IS NOT NULL ORDER BY ALL'
    return as_rows(stored.sql(query))


def allocation(sizes: dict[str, int], wanted: int) -> dict[str, int]:
    """In proportion to each stratum's size, but never fewer than two."""
    total = sum(sizes.values())
    return {stratum: min(size, max(_FEWEST, round(wanted * size / total))) for stratum, size in sizes.items()}


def _dispatches(stored: Corpus) -> str:
    """An article that has not been cut is one dispatch, without an end."""
    uncut = 'SELECT NULL::VARCHAR AS article_key, 0 AS start, 0 AS "end"'
    cuts = 'SELECT article_key, start, "end" FROM dispatches' if stored.has_dispatches else uncut
    return f"""SELECT 'D' || left(md5(concat_ws('|', article_key, start, "end")), 15) AS item, {_STRATUM},
                      {_PLACE.replace("start", "coalesce(start, 0) AS start")}
               FROM articles m JOIN newspapers n USING (newspaper) LEFT JOIN ({cuts}) USING (article_key)
               WHERE kind = 'article' AND words > 0"""


def _drawn(stored: Corpus, population: str, wanted: int, seed: int) -> tuple[list[Row], dict[str, int]]:
    """The strata take turns, so that the part labelled so far is a stratified sample too."""
    if not wanted:
        return [], {}
    lot = f"md5('{seed:d}' || item)"
    strata = stored.sql(
        f"""SELECT stratum, count(*) AS size, min_by(item, {lot}, {max(wanted, _FEWEST):d}) AS items
            FROM ({population}) GROUP BY stratum ORDER BY stratum"""
    )
    sizes = dict(zip(strata["stratum"], strata["size"].tolist(), strict=True))
    turns = {
        item: place / taken
        for items, taken in zip(strata["items"], allocation(sizes, wanted).values(), strict=True)
        for place, item in enumerate(items[:taken])
    }
    chosen = f"item IN (SELECT unnest({as_list(turns)}))"
    rows = stored.sql(f"SELECT DISTINCT ON (item) * FROM ({population}) WHERE {chosen} ORDER BY {lot}")
    return sorted(as_rows(rows), key=lambda row: turns[row["item"]]), sizes
