"""The figures that each step's sentences cite, under the names of their fields in the wording."""

from typing import Any

import pandas as pd

from analytics.luxembourg import OBERMOSEL, TAGEBLATT, WORT
from analytics.luxembourg.tables import Slice, monthly_mentions, pooled_article_share, pooled_months, yearly_articles
from analytics.network.links import MIN_MENTIONS

Figures = dict[str, Any]
_SPRING, _OCCUPIED = ("1940-01", "1940-04"), ("1940-06", "1940-12")


def before(table: pd.DataFrame) -> Figures:
    spans = {
        "german": ("de", 1930, 1938),
        "french": ("fr", 1930, 1938),
        "in_1939": ("fr", 1939, 1939),
        "in_1940": ("fr", 1940, 1940),
    }
    return {name: pooled_article_share(table, *part) for name, part in spans.items()}


def invasion(table: pd.DataFrame) -> Figures:
    return {"before": pooled_months(table, *_SPRING), "after": pooled_months(table, *_OCCUPIED)}


def ban(table: pd.DataFrame) -> Figures:
    french = table[table["language"] == "fr"].set_index("period")["articles"]
    return {
        "april": french["1940-04"],
        "may": french["1940-05"],
        "june": french["1940-06"],
        "later": french["1940-08":].sum(),
    }


def takeover(table: pd.DataFrame) -> Figures:
    return {"summer": pooled_months(table, "1940-06", "1940-09"), "autumn": pooled_months(table, "1940-11", "1940-12")}


def obermosel(table: pd.DataFrame) -> Figures:
    own, whole = (
        pooled_months(rows, "1941-01", "1941-12") for rows in (table, monthly_mentions(Slice("LU", (1941, 1941))))
    )
    return {"own": own, "part": own["total"] / whole["total"]}


def silence(table: pd.DataFrame) -> Figures:
    years = {
        name: pooled_months(table, f"{year}-01", f"{year}-12") for name, year in (("before", 1941), ("after", 1942))
    }
    return {**years, "articles": yearly_articles().query("period == 1942")["articles"].sum()}


def recovery(table: pd.DataFrame) -> Figures:
    spans = {"before": (1930, 1938), "during": (1942, 1944), "after": (1946, 1949)}
    return {name: pooled_article_share(table, "de", *years) for name, years in spans.items()}


def switzerland_1940(table: pd.DataFrame) -> Figures:
    swiss, own = (invasion(table[table["country"] == country]) for country in ("CH", "LU"))
    return own | {f"swiss_{name}": figures for name, figures in swiss.items()}


def _rates(table: pd.DataFrame, years: list[int]) -> dict[int, float]:
    """The rate of all the agencies in a table of trends."""
    return dict(table.groupby("period")["per_million_words"].sum()[years])


def languages(table: pd.DataFrame) -> Figures:
    return {"rates": _rates(table[table["language"] == "de"], [1939, 1941, 1942, 1946])}


def newspapers(table: pd.DataFrame) -> Figures:
    credits = table[table["period"] == 1941].set_index("newspaper")["mentions"]
    rates = _rates(table[table["newspaper"] == WORT], [1940, 1941])
    return {"rates": rates, "total": credits.sum(), "obermosel": credits[OBERMOSEL]}


def switzerland(table: pd.DataFrame) -> Figures:
    dnb = table.query("period == 1941 and agency == 'DNB'").set_index("country")["share"]
    return {"dnb": dict(dnb), **{str(code): _rates(rows, [1939, 1942]) for code, rows in table.groupby("country")}}


def variety(table: pd.DataFrame) -> Figures:
    years = table[table["period"].isin([1939, 1941, 1946])].set_index("period")
    return {
        f"{country}{ending}": dict(rows[column])
        for country, rows in years.groupby("country")
        for ending, column in (("", "effective_agencies"), ("_without", "without_blind_spots"))
    }


def network(links: pd.DataFrame) -> Figures:
    sizes = links.groupby("period")["mentions"].agg(links="size", mentions="sum").to_dict("records")
    return {"least": MIN_MENTIONS, **dict(zip(("before", "during", "after"), sizes, strict=True))}


def cautions(table: pd.DataFrame) -> Figures:
    typical = table.groupby("newspaper")["words_per_issue"].median()
    wort = pooled_months(monthly_mentions(Slice("LU", (1940, 1940), newspaper=WORT)), "1940-01", "1940-12")
    return {"tageblatt": typical[TAGEBLATT], "wort": typical[WORT], "dpa": wort["DPA"] * wort["total"]}
