"""Where did the news come from?"""

from functools import lru_cache

import numpy as np
import pandas as pd

from analytics.cautions.column import cautioned
from analytics.content.dispatches import (
    FEW_DISPATCHES,
    all_dispatches,
    by_agency,
    by_period,
    crediting,
    on_pages,
    plain_columns,
    require_table,
)
from analytics.content.misread_days import without_misread_days
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.names import Names
from analytics.errors import SelectionError
from analytics.places import home_countries, origins_sql

LOCATED = ("dateline", "any")
_TOWN = "printf('%s@%.2f,%.2f', place, latitude, longitude)"
homes = lru_cache(maxsize=3)(home_countries)


@lru_cache(maxsize=3)
def _read(corpus: Corpus, sql: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Of a whole corpus, since dispatches keep their numbers under a filter. The query holds the corrections."""
    towns = corpus.sql(
        f"""SELECT {_TOWN} AS town, COLUMNS('^(place|place_country|latitude|longitude)$')
            FROM (SELECT place, latitude, longitude, min(place_country) AS place_country, count(*) AS size
                  FROM {sql} WHERE place IS NOT NULL AND latitude IS NOT NULL AND longitude IS NOT NULL GROUP BY ALL)
            ORDER BY size DESC, town"""
    )
    # Coordinates that differ by a few streets are one town.
    codes, ids = pd.factorize(towns["town"])
    rows = corpus.query(
        f"""SELECT dispatch, coalesce(code, -1) AS town, located_by = 'text' AS from_text,
                   try(make_date(year, month, day)) - try_cast(sent AS DATE) AS days,
                   (place_country <> home_country)::INTEGER AS abroad
            FROM selected_dispatches JOIN {sql} USING (article_key, "start")
            LEFT JOIN towns USING (place, latitude, longitude) LEFT JOIN homes USING (newspaper)""",
        also="selected_dispatches",
        given={"towns": towns[["place", "latitude", "longitude"]].assign(code=codes), "homes": homes(corpus)},
    )
    rows = rows.drop_duplicates("dispatch").set_index("dispatch").reindex(all_dispatches(corpus).index)
    rows = all_dispatches(corpus).assign(
        town=pd.Categorical.from_codes(rows["town"].fillna(-1).to_numpy(int), ids),
        from_text=rows["from_text"].fillna(False).astype(bool),
        **{name: rows[name].to_numpy(float, na_value=np.nan) for name in ("days", "abroad")},
    )
    return rows.assign(days=without_misread_days(rows)), towns.drop_duplicates("town").set_index("town")


def towns_of(corpus: Corpus) -> pd.DataFrame:
    """`place`, `place_country`, `latitude` and `longitude` by each town's id, the most frequent first."""
    require_table(corpus, "origins")
    return _read(corpus.original, origins_sql(corpus))[1]


def town_names(corpus: Corpus) -> Names:
    return _town_names(corpus.original, origins_sql(corpus))


@lru_cache(maxsize=3)
def _town_names(corpus: Corpus, sql: str) -> Names:
    """Of towns with one name, all but the most frequent are told apart by where they lie."""
    towns = _read(corpus, sql)[1]
    longer = [f"{row.place} ({row.latitude:.1f}°, {row.longitude:.1f}°)" for row in towns.itertuples()]
    return Names("town", towns["place"].mask(towns["place"].duplicated(), longer).to_dict())


def with_origins(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """The dispatches of the selected pages with `town`, `from_text`, `days` to print and `abroad`, as far as known."""
    require_table(corpus, "origins")
    rows, selected = _read(corpus.original, origins_sql(corpus))[0], on_pages(corpus, selection)
    return rows if len(selected) == len(rows) else rows[rows.index.isin(selected.index)]


def placed(rows: pd.DataFrame, located: str = "dateline") -> pd.DataFrame:
    """Those with a town from their dateline; with `any`, from their text too."""
    if located not in LOCATED:
        raise SelectionError(f"Dispatches are located by {' or '.join(LOCATED)}; not by “{located}”.")
    return rows[rows["town"].notna() & (~rows["from_text"] | (located == "any"))]


def count_towns(corpus: Corpus, rows: pd.DataFrame, *keys: str) -> pd.DataFrame:
    """For `placed` dispatches: each town's number, how many of those are `from_text`, and its share of them all."""
    table = plain_columns(rows.groupby([*keys, "town"])["from_text"].agg(dispatches="size", from_text="sum"))
    whole = table.groupby(list(keys))["dispatches"].transform("sum") if keys else table["dispatches"].sum()
    table = table.assign(share=table["dispatches"] / whole).join(towns_of(corpus), on="town")
    order = [*keys, "dispatches", "town"]
    return table.sort_values(order, ascending=[name != "dispatches" for name in order], ignore_index=True)


def origins(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    *,
    by: str | None = None,
    split: str | None = None,
    located: str = "dateline",
) -> pd.DataFrame:
    """Dispatches by town, and by period, agency or group. Each printing counts; an empty agency is no credit found."""
    rows = placed(with_origins(corpus, selection), located)
    rows = by_agency(corpus, selection, rows, split) if split else crediting(corpus, selection, rows)
    table = count_towns(corpus, by_period(corpus, selection, rows, by), *["period"] * bool(by), *filter(None, [split]))
    return cautioned(corpus, selection, table, by)


def sharpest_peak(table: pd.DataFrame) -> pd.DataFrame:
    """Of towns by period, the row that most exceeds its town's `usual_share`, that of all periods together."""
    usual = table.groupby("town")["dispatches"].transform("sum") / table["dispatches"].sum()
    expected = usual * table.groupby("period")["dispatches"].transform("sum")
    excess = (table["dispatches"] - expected)[table["dispatches"] >= np.maximum(2 * expected, FEW_DISPATCHES)]
    return table.assign(usual_share=usual).loc[excess.nlargest(1).index]


def widest_gap(one: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """Of two tables of towns, the `place` whose `share` and `second_share` lie furthest apart, if both are large."""
    both = one.merge(other.rename(columns={"share": "second_share"}), "outer", on=["town", "place"])
    both = both[["place", "share", "second_share"]].fillna(0)
    gaps = (both["share"] - both["second_share"]).abs()
    enough = min(one["dispatches"].sum(), other["dispatches"].sum()) >= FEW_DISPATCHES
    return both.loc[gaps[gaps >= 0.01].nlargest(int(enough)).index]


def town_dispatches(corpus: Corpus, rows: pd.DataFrame) -> pd.DataFrame:
    """Where to find some dispatches, and what placed them, in order of date."""
    return corpus.query(
        f"""WITH wanted AS MATERIALIZED (FROM selected_dispatches SEMI JOIN numbers USING (dispatch))
            SELECT number, article_key, article_id, newspaper, date, "start", wanted."end", written, place,
                   located_by, sent
            FROM wanted JOIN {origins_sql(corpus)} USING (article_key, "start") ORDER BY dispatch""",
        also="selected_dispatches",
        given={"numbers": pd.DataFrame({"dispatch": rows.index})},
    )
