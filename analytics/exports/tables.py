"""A chart's table as a reader wants it: names for ids, plain headings, and the drawn value first, in its own unit."""

from collections.abc import Sequence

import pandas as pd

from analytics.figures.chart import Chart
from analytics.figures.measures import Measure
from analytics.files.spreadsheets import labelled
from analytics.wording import name_of, say
from analytics.wording.messages import section

_KINDS = {"newspaper": "newspaper", "country": "country", "language": "language",
          **dict.fromkeys(("agency", "other_agency", "from_agency", "to_agency"), "agency")}  # fmt: skip
_SHARES = {"share", "own_share", "named_share", "difference", "overlap", "part", "precision", "relative_change",
           "from_before", "from_after", "to_before", "to_after", "share_error", "other_share",
           "closest_share"}  # fmt: skip
# Under a grouping, these hold groups.
_GROUPS = {"group": "heading.of_grouping", "one": "heading.one", "other": "heading.other_group",
           "lead": "heading.lead"}  # fmt: skip
# A published value never goes without saying whether it is exact, nor a count without its inferred part.
_BASIS = ("inferred_mentions", "basis", "error", "share_basis", "share_error")
# These repeat what a name already says.
_REPEATS = ("title", "node", "cause", "other", "newspaper_label", "agency_label")


def plain_table(chart: Chart, *, everything: bool = False, wide: bool = False) -> pd.DataFrame:
    """The keys, the drawn values and the caution; with `everything`, the other columns and the ids too.

    A zero that the detector could not have exceeded is left empty, and its caution says "not detectable".
    """
    table = chart.table if "caution" in chart.table else chart.table.assign(caution=chart.cautions)
    drawn = [measure.column for measure in chart.values]
    if "detectable" in table and "detectable" not in drawn:
        table = table.assign(
            **{name: table[name].mask(~table["detectable"] & (table[name] == 0)) for name in drawn[:1]}
        )
    repeats = set(_REPEATS) - ({"other"} if "tipped" in table else set())
    others = [name for name in table if name not in repeats and name != "caution"] if everything else []
    wanted = dict.fromkeys([*chart.keys, *drawn, *(name for name in _BASIS if name in table), *others, "caution"])
    plain = in_plain_words(chart, table[list(wanted)])
    if wide:
        plain = widened(plain, plain.columns[: len(chart.keys)])
    elif everything:
        plain = plain.assign(
            **{say("heading.id", heading=say(f"heading.{key}")): table[key] for key in chart.keys if key in _KINDS}
        )
    return labelled(plain, chart.simulated)


def can_be_wide(chart: Chart) -> bool:
    return bool(chart.drawing) and len(chart.keys) > 1 and not chart.table.duplicated(list(chart.keys)).any()


def in_plain_words(chart: Chart, table: pd.DataFrame) -> pd.DataFrame:
    """Any of a chart's tables under plain headings, with names for ids and per cent for shares."""
    measures, columns = {measure.column: measure for measure in chart.values}, {}
    for name, values in table.items():
        stem, _, end = name.rpartition("_") if name.endswith(("_low", "_high")) else (name, "", "")
        measure = measures.get(stem) or Measure(stem, ".1%" if stem in _SHARES else ",")
        heading = _heading(chart, measure)
        if name in _GROUPS and chart.selection.grouping and (name == "group" or "tipped" in chart.table):
            heading = say(_GROUPS[name])
            values = values.map({code: name_of(None, "group", code) for code in values.dropna().unique()})
        elif name in _KINDS:
            values = values.map({code: name_of(chart.corpus, _KINDS[name], code) for code in values.dropna().unique()})
        elif name == "period" and chart.scale and chart.scale.by == "decade":
            values = values.map(chart.scale.label)
        elif measure.number_format.endswith("%"):
            heading, values = say("heading.percent", heading=heading), values * 100
        heading = say(f"heading.{end}", heading=heading) if end else heading
        columns[heading] = values.round(3).convert_dtypes() if values.dtype.kind == "f" else values
    return pd.DataFrame(columns)


def _heading(chart: Chart, measure: Measure) -> str:
    if measure.column == "period" and chart.scale:
        return say(f"heading.{chart.scale.by}")
    known = (measure.name or measure.column) in section("heading")
    return measure.label if known else measure.column.replace("_", " ").capitalize()


def widened(table: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Spread the last key across columns. A shared denominator stays one column."""
    rows = list(keys[:-1])
    values = [name for name in table if name not in keys]
    grouped = table.groupby(rows, sort=False, dropna=False)
    shared = [name for name in values if grouped[name].nunique(dropna=False).max() <= 1 < grouped.size().max()]
    indexed = table.set_index(list(keys)).convert_dtypes()
    blocks = [indexed[name].unstack().add_suffix(f": {name}") for name in values if name not in shared]
    return pd.concat([grouped[shared].first(), *blocks], axis="columns").reset_index()
