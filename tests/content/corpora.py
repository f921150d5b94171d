"""Corpora whose dispatches are given one by one, so that every answer can be read off."""

import uuid

import pandas as pd

from analytics.corpus import Description, write_corpus

TOWNS = {
    "Paris": ("Paris", "FR", 48.85, 2.35),
    "Bern": ("Bern", "CH", 46.95, 7.45),
    "Versailles": ("Versailles", "FR", 48.8, 2.13),
    "Tokyo": ("Tokyo", "JP", 35.69, 139.69),
    "Paris, Tex.": ("Paris", "US", 33.66, -95.56),
    "Nowhere": (None, None, None, None),
}
_TITLES = [
    {"newspaper": "Daily", "country": "CH", "language": "fr"},
    {"newspaper": "Weekly", "country": "FR", "language": "fr"},
    {"newspaper": "Stateless", "language": "fr"},
]


def dispatch(date, town=None, *, days=None, agencies=(), title="Daily", by="dateline", topics=None):
    return locals()


def corpus_of(dispatches, name=None):
    """Each dispatch is an article of its own."""
    tables = {table: [] for table in ("articles", "mentions", "dispatches", "origins", "labels")}
    for number, one in enumerate(dispatches):
        date = dict(zip(("year", "month", "day"), map(int, one["date"].split("-")), strict=False))
        article = {"newspaper": one["title"], **date, "article_id": f"a{number}", "article_key": f"k{number}"}
        text, span = f"{one['town']}. <b>News</b> number {number}.", {"article_key": f"k{number}", "start": 0}
        tables["articles"].append({**article, "kind": "article", "words": 5, "text": text})
        tables["dispatches"].append({**span, "end": len(text)})
        credit = {**article, "start": 1, "end": 2, "role": "signs"}
        tables["mentions"] += [{**credit, "agency": agency} for agency in one["agencies"]]
        if one["town"]:
            sent = None if one["days"] is None else str(pd.Period(one["date"], "D") - one["days"])
            place = dict(zip(("place", "place_country", "latitude", "longitude"), TOWNS[one["town"]], strict=True))
            tables["origins"].append({**span, "written": one["town"], **place, "located_by": one["by"], "sent": sent})
        for label, probability in (one["topics"] or {}).items():
            tables["labels"].append({**span, "kind": "topic", "label": label, "probability": probability})
    frames = {table: pd.DataFrame(rows) for table, rows in tables.items() if rows}
    if "origins" in frames:
        frames["origins"] = frames["origins"].astype({"sent": "str"}).assign(guessed=False)
    stored = {table: frames.pop(table, None) for table in ("articles", "mentions")}
    stored["coverage"] = stored["articles"].groupby(["newspaper", "year"], as_index=False)["words"].sum()
    name, titles = name or f"test-{uuid.uuid4().hex[:8]}", pd.DataFrame(_TITLES)
    return write_corpus(name, Description("Test"), replace=True, annotations=frames, newspapers=titles, **stored)
