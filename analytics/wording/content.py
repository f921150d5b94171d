"""What the charts of the Content page show, in a sentence or two. Tables by agency come with their `label`."""

from collections.abc import Mapping

import pandas as pd

from analytics.accuracy import accuracy
from analytics.content.dispatches import FEW_DISPATCHES, Dates, dates_text
from analytics.content.shares import differ
from analytics.corpus import Corpus, Selection
from analytics.corpus.schema import UNKNOWN
from analytics.periods import TimeScale
from analytics.wording.messages import listed, percent, say, sentences, written_date, written_span

_MOST_NAMED = 3


def _enough(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["dispatches"] >= FEW_DISPATCHES]


def _credited(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["credited"]] if "credited" in table else table


def _language(corpus: Corpus, selection: Selection) -> str:
    """The language whose measured accuracy applies, if only one is known."""
    languages = [code for code in corpus.resolve(selection).languages or corpus.names["language"] if code != UNKNOWN]
    return languages[0] if len(languages) == 1 and languages[0] in ("fr", "de", "en") else "all"


def place_accuracy(corpus: Corpus, selection: Selection, located: str = "dateline") -> str:
    measures = ["datelines", *["text"] * (located == "any")]
    return sentences(*(accuracy_words(corpus, selection, measure) for measure in measures))


def accuracy_words(corpus: Corpus, selection: Selection, measure: str) -> str:
    share, sample = accuracy(measure, _language(corpus, selection))
    return say(f"tested.{measure}", share=share, sample=sample)


def dates_words(dates: Dates) -> str:
    ends = dates_text(dates).split("–")
    return written_span(ends[0], ends[-1])


def period_words(period: int | str, scale: TimeScale) -> str:
    """A period as a map's heading."""
    return say("map.week", monday=period) if scale.by == "week" else written_date(scale.label(period))


def towns_words(sides: Mapping[str, pd.DataFrame]) -> str:
    """The leading towns of one map or of two, by their titles."""
    found = []
    for title, towns in sides.items():
        leading = towns[: _MOST_NAMED + 1 - len(sides)]
        names = [say("content.with_share", name=row.place, share=row.share) for row in leading.itertuples()]
        key = "map.leading" if title == say("map.all") and len(sides) == 1 else "map.leading_of"
        found.append(say(key, side=title, towns=names, count=len(names), total=towns["dispatches"].sum()))
    return sentences(*found)


def gap_words(gap: pd.DataFrame) -> str:
    return sentences(*(say("map.gap", **row) for row in gap.to_dict("records")))


def peak_words(peak: pd.DataFrame, scale: TimeScale) -> str:
    peaks = (say("map.peak", when=scale.label(row["period"]), **row) for row in peak.to_dict("records"))
    return sentences(*peaks) or say("map.no_peak")


def delay_words(table: pd.DataFrame, total: pd.DataFrame) -> str:
    """For a table that has the slowest last."""
    opening, rows = say("delay.total", **total.to_dict("records")[0]), _credited(_enough(table))
    if len(rows) < 2:
        return opening
    if "credited" in rows:
        rows = rows[rows["dispatches"].rank(method="first", ascending=False) <= 2]
    quick, slow = rows.iloc[0], rows.iloc[-1]
    ends = {name: say("delay.one", **row) for name, row in (("quick", quick), ("slow", slow))}
    alike = quick["median_days"] == slow["median_days"] and not differ(quick, slow, "same_day")
    key = "delay.agencies" if "credited" in rows else "delay.range"
    return sentences(opening, say(key, **ends), say("content.chance") if alike else "")


def foreign_words(table: pd.DataFrame) -> str:
    rows = _enough(table)
    agencies, without = _credited(rows)[:_MOST_NAMED], rows[~rows["credited"]]
    if agencies.empty:
        return say("content.too_few")
    shares = [say("foreign.of_agency", **row) for row in agencies.to_dict("records")]
    if without.empty:
        return say("foreign.finding", shares=shares)
    alike = [row["label"] for _, row in agencies.iterrows() if not differ(row, without.iloc[0], "share")]
    finding = say("foreign.against", shares=shares, share=without["share"].iloc[0])
    return sentences(finding, say("foreign.chance", agencies=listed(alike)) if alike else "")


def lift_words(table: pd.DataFrame, kind: str, names: Mapping[str, str]) -> str:
    """For each of the largest agencies, the clear lift that adds most dispatches."""
    rows = _credited(_enough(table))
    above = rows[rows["clear"] & (rows["lift"] > 1)].eval("excess = share - rest_share")
    best = above.sort_values(["dispatches", "excess"], ascending=False).drop_duplicates("label")[:2]
    found = (say("lift.finding", subject=names[row[kind]], **row) for row in best.to_dict("records"))
    return sentences(*found) or say("lift.none" if len(rows) else "content.too_few")


def range_words(table: pd.DataFrame, column: str, what: str, scale: TimeScale) -> str:
    """How far a share or a median moved in the largest line, over the periods with enough dispatches."""
    rows = _enough(table)
    rows = _credited(rows) if len(_credited(rows)) else rows
    if len(rows):
        rows = rows[rows["label"] == rows.groupby("label")["dispatches"].sum().idxmax()]
    if len(rows) < 2:
        return say("content.too_few")
    low, high = rows.loc[rows[column].idxmin()], rows.loc[rows[column].idxmax()]
    is_share = f"{column}_low" in rows
    least, most = (percent(row[column]) if is_share else say("counted.day", count=row[column]) for row in (low, high))
    if least == most:
        return say("content.steady", name=low["label"], what=what, value=least)
    ends = {"least": least, "most": most, "first": scale.label(low["period"]), "second": scale.label(high["period"])}
    chance = is_share and not differ(low, high, column)
    return sentences(say("content.range", name=low["label"], what=what, **ends), say("content.chance") * chance)
