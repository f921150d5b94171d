"""Charts of the Groups page."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.grouping import NO_GROUP
from analytics.corpus.merged import group_colours
from analytics.errors import SelectionError
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.markers import Marker
from analytics.figures.measures import COUNT, Measure
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, GRID, SOFT_INK, drawing, plain, row_axis, translucent, whiskers
from analytics.figures.timeline import Panel, lines, time_chart
from analytics.periods import TimeScale
from analytics.wording import name_of, number, say, sentences

BALANCE = Measure("share", ".1%", name="balance")
_MOST_GROUPS, _MOST_HOVERED = 25, 8


def balance_chart(
    corpus: Corpus,
    table: pd.DataFrame,
    scale: TimeScale,
    split: str | None = None,
    markers: Sequence[Marker] = (),
) -> Chart:
    """A line above the middle favours the first group."""
    weighed = table.loc[table["share"].notna(), "period"]
    if weighed.empty:
        raise SelectionError(say("balance.none"))
    names = {side: name_of(corpus, "group", table[side].iat[0]) for side in ("one", "other")}
    drawn, rest = table[table["period"].between(weighed.min(), weighed.max())], ""
    series = choose_series(drawn, split, corpus) if split else [Series("", (), names["one"], ACCENT)]
    if split and len(series[-1].codes) > 1:
        others = series.pop()
        rest = partly_drawn(len(series), len(series) + len(others.codes), split)
    traces, periods = lines(drawn, series, BALANCE, scale), scale.every(drawn["period"])
    for trace, one in zip(traces, series, strict=True):
        rows = (drawn[drawn[split].isin(one.codes)] if split else drawn).set_index("period").reindex(periods)
        trace["error_y"] = whiskers(rows, "share", translucent(one.colour, 0.55))
    tips = drawn[drawn["tipped"]] if not split else drawn[:0]
    tipped = [
        Marker(scale.middle(row.period), say("balance.marker", group=name_of(corpus, "group", row.lead)))
        for row in tips.itertuples()
    ]
    title = say("balance.title", **names)
    even = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 0.5, "y1": 0.5,
            "line": {"color": SOFT_INK, "width": 1}}  # fmt: skip
    chart = time_chart(
        say("trends.split", title=title, split=say(f"singular.{split}")) if split else title,
        "",
        table,
        ("period", split) if split else ("period",),
        [Panel(traces, BALANCE, apart=series)],
        scale,
        periods=drawn["period"].unique(),
        markers=[*markers, *tipped],
        shapes=[even],
        showlegend=bool(split),
    )
    assert chart.drawing
    layout = chart.drawing["layout"]
    layout["yaxis"] |= {"range": [0, 1], "dtick": 0.25, "title": {"text": plain(say("balance.axis", **names))}}
    layout["annotations"] += [
        {"text": plain(f"{arrow} {say('balance.more', group=names[side])}"), "xref": "paper", "x": 0, "xanchor": "left",
         "y": 0.5, "yanchor": anchor}
        for side, anchor, arrow in (("one", "bottom", "↑"), ("other", "top", "↓"))
    ]  # fmt: skip
    note = say("balance.note_rates" if "one_words" in table else "balance.note", **names)
    outside = table["all_mentions"].sum() - table["mentions"].sum()
    ungrouped = 0 if NO_GROUP in (table["one"].iat[0], table["other"].iat[0]) else table["ungrouped_mentions"].sum()
    key = "balance.outside" if outside > ungrouped else "balance.outside_ungrouped"
    aside = say(key, others=outside - ungrouped, ungrouped=ungrouped) if outside else ""
    return replace(chart, note=sentences(note, aside, BALANCE.note, rest))


def members_chart(corpus: Corpus, table: pd.DataFrame, kind: str) -> Chart:
    """A bar for each group, and one for what is in none."""
    groups = table.drop_duplicates("group")
    drawn = groups.head(_MOST_GROUPS)
    colours = group_colours(drawn["group"].tolist())
    hover = [
        "<br>".join(
            plain(f"{name_of(corpus, kind, row[kind])}: {number(row['mentions'])}")
            for row in table[table["group"] == group].head(_MOST_HOVERED).to_dict("records")
        )
        for group in drawn["group"]
    ]
    bars = {"type": "bar", "orientation": "h", "x": drawn["group_mentions"].tolist(), "y": list(range(len(drawn))),
            "marker": {"color": [colours[group] for group in drawn["group"]]}, "hovertext": hover, "hoverinfo": "text",
            "text": [number(total) for total in drawn["group_mentions"]], "textposition": "outside",
            "cliponaxis": False, "name": COUNT.label}  # fmt: skip
    return Chart(
        say("groups.members_title"),
        sentences(say("groups.members_note"), partly_drawn(len(drawn), len(groups), "group")),
        drawing(
            [bars],
            xaxis={"side": "top", "range": [0, drawn["group_mentions"].max() * 1.15], "tickformat": ",~r",
                   "showline": False, "ticks": "", "showgrid": True, "gridcolor": GRID},
            yaxis=row_axis([name_of(corpus, "group", group) for group in drawn["group"]], tickfont={"size": 13}),
            height=60 + 34 * len(drawn),
            showlegend=False,
        ),
        table,
        ("group", kind),
        [COUNT, Measure("group_mentions")],
    )  # fmt: skip
