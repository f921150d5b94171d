"""Where dispatches came from and which places a text names, with the historian's corrections."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection, Workspace
from analytics.corpus.database import literal
from analytics.corpus.lacking import lacking
from analytics.corpus.schema import UNKNOWN
from analytics.names import fold
from analytics.names.gazetteer import Place, home_of, place_cells
from analytics.wording import say

_CORRECTIONS = "places"
_CORRECTED = {"place": "VARCHAR", "place_country": "VARCHAR", "latitude": "DOUBLE", "longitude": "DOUBLE"}
# SQL for a written name without case, accents or punctuation.
_KEY = r"regexp_replace(lower(strip_accents({})), '[^\pL\pN]', '', 'g')"
# A country is taken for a newspaper's own if so many of the places that it names lie there, and such a share.
_FEWEST_AT_HOME, _LEAST_SHARE_AT_HOME = 5, 0.25


def has_places(corpus: Corpus) -> bool:
    return {"origins", "places"} <= corpus.tables


def corrections(corpus: Corpus) -> dict[str, dict[str, Any]]:
    """Each corrected name as written, with the columns of its place; they are None if it is to stay unplaced."""
    return dict(Workspace(corpus.name).read(_CORRECTIONS, {}))


def correct(corpus: Corpus, written: str, place: Place | None) -> None:
    """From now on this name, in any case and with any punctuation, means this place, or none."""
    entry = {written: dict(zip(_CORRECTED, place_cells(place), strict=True))}
    Workspace(corpus.name).update(_CORRECTIONS, lambda kept: _without(kept, written) | entry, {})


def withdraw_correction(corpus: Corpus, written: str) -> None:
    Workspace(corpus.name).update(_CORRECTIONS, lambda kept: _without(kept, written), {})


def _without(kept: Mapping[str, Any], written: str) -> dict[str, Any]:
    return {name: place for name, place in kept.items() if fold(name) != fold(written)}


def _corrected_sql(corpus: Corpus, table: str) -> str:
    if table not in corpus.tables:
        raise lacking(corpus, "places")
    kept = "article_key, " + ('"start", "end"' if table == "places" else '"start", located_by, sent, guessed')
    if not (given := corrections(corpus)):
        return f"(SELECT {kept}, written, {', '.join(_CORRECTED)}, false AS corrected FROM {table})"
    rows = ", ".join(
        f"({turn}, {literal(written)}, "
        + ", ".join(
            f"{'NULL' if place.get(c) is None else literal(place[c])}::{kind}" for c, kind in _CORRECTED.items()
        )
        + ")"
        for turn, (written, place) in enumerate(given.items())
    )
    columns = ", ".join(f"if(turn IS NULL, t.{column}, c.{column}) AS {column}" for column in _CORRECTED)
    return f"""(
        SELECT {kept}, written, {columns}, turn IS NOT NULL AS corrected FROM {table} t LEFT JOIN (
            SELECT DISTINCT ON (name_key) {_KEY.format("name")} AS name_key, *
            FROM (VALUES {rows}) v(turn, name, {", ".join(_CORRECTED)}) ORDER BY turn DESC
        ) c ON name_key = {_KEY.format("written")})"""


def origins_sql(corpus: Corpus) -> str:
    """A subquery in brackets, to join to `selected_dispatches` on `article_key` and `start`. It also has `written`,
    `place`, `place_country`, `latitude`, `longitude`, `located_by`, `sent`, `guessed` and `corrected`."""
    return _corrected_sql(corpus, "origins")


def named_places(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Every place named in the text; with agencies selected, in the dispatches that credit them.
    A place that the gazetteer lacks keeps the name as written, and has no coordinates."""
    credited = """SEMI JOIN (FROM selected_dispatches SEMI JOIN dispatch_credits USING (dispatch)) d
                  ON d.article_key = p.article_key AND p."start" >= d."start" AND p."start" < d."end" """
    table = corpus.query(
        f"""SELECT article_id, p."start", p."end", coalesce(place, written) AS place, latitude, longitude,
                   written, place_country, newspaper, date
            FROM {_corrected_sql(corpus, "places")} p JOIN selected_articles USING (article_key)
            {credited if selection.agencies else ""} ORDER BY number, p."start" """,
        selection,
        also="selected_articles" + (" selected_dispatches dispatch_credits" if selection.agencies else ""),
    )
    return with_cautions(table, [(table["latitude"].isna().to_numpy(), say("places.not_located"))])


def places_in_article(corpus: Corpus, article_key: str) -> list[tuple[int, int, str]]:
    """The start, end and name of each place, for marking the text; the name is empty if it is unplaced."""
    if not has_places(corpus):
        return []
    rows = corpus.sql(
        f"""SELECT "start", "end", coalesce(place, '') FROM {_corrected_sql(corpus, "places")}
            WHERE article_key = {literal(article_key)} ORDER BY "start" """
    )
    return [(int(start), int(end), place) for start, end, place in rows.to_numpy()]


def names_in_datelines(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Each name as `written` with its `place` or "", the commonest first: the number of `dispatches`, whether it is
    `doubtful` (unplaced or guessed, and not corrected), and an `example` of its dateline with the `newspaper`."""
    credited = "SEMI JOIN dispatch_credits USING (dispatch)" if selection.agencies else ""
    return corpus.query(
        f"""SELECT arg_min(written, dispatch) AS written, coalesce(place, '') AS place, count(*) AS dispatches,
                   NOT corrected AND (place IS NULL OR guessed) AS doubtful,
                   arg_min(dateline, dispatch) AS example, arg_min(newspaper, dispatch) AS newspaper
            FROM selected_dispatches {credited} JOIN {origins_sql(corpus)} USING (article_key, "start")
                 JOIN (SELECT article_key, "start", dateline FROM dispatches) USING (article_key, "start")
            WHERE located_by = 'dateline'
            GROUP BY {_KEY.format("written")}, 2, doubtful ORDER BY dispatches DESC, 1, 2""",
        selection,
        also="selected_dispatches" + " dispatch_credits" * bool(credited),
    )


def dateline_counts(names: pd.DataFrame) -> dict[str, int]:
    """Of `names_in_datelines`: the `count` of datelines, and how many are `unplaced` or `guessed`."""
    dispatches, unplaced = names["dispatches"], names["place"] == ""
    counts = dispatches.sum(), dispatches[unplaced].sum(), dispatches[names["doubtful"] & ~unplaced].sum()
    return dict(zip(("count", "unplaced", "guessed"), map(int, counts), strict=True))


def home_countries(corpus: Corpus) -> pd.DataFrame:
    """Each `newspaper` with its `home_country`, or None, and the `home_basis` for it: `given` with the corpus,
    read from its `title` or id, or inferred from the `places` that it names most."""
    named = corpus.sql(
        f"""SELECT newspaper, arg_max(place_country, (times, place_country)) AS country
            FROM (SELECT newspaper, place_country, count(*) AS times FROM places WHERE place_country IS NOT NULL
                  GROUP BY ALL)
            GROUP BY newspaper HAVING max(times) >= greatest({_FEWEST_AT_HOME}, {_LEAST_SHARE_AT_HOME} * sum(times))"""
        if has_places(corpus) and (corpus.newspapers["country"] == UNKNOWN).any()
        else "SELECT '' AS newspaper, '' AS country WHERE false"
    ).set_index("newspaper")["country"]
    rows: list[tuple[str, str | None, str | None]] = []
    for newspaper, title, country in corpus.newspapers[["title", "country"]].itertuples():
        if country != UNKNOWN:
            rows.append((newspaper, country, "given"))
        elif country := home_of(newspaper, title).country:
            rows.append((newspaper, country, "title"))
        else:
            rows.append((newspaper, named.get(newspaper), "places" if newspaper in named else None))
    return pd.DataFrame(rows, columns=["newspaper", "home_country", "home_basis"], dtype="str")
