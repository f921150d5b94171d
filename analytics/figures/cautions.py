"""Mark, quietly and in place, where a chart rests on thin text or on weak detection."""

from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.coverage import flagged_years
from analytics.figures.chart import Chart
from analytics.figures.style import SOFT_INK, Spec, figure, plain, specs_of, translucent
from analytics.published import WEAK_BEFORE, is_the_study
from analytics.wording import counted, titles_of

_FILTERS = {"newspaper": "newspapers", "country": "countries", "language": "languages"}
_THIN = "Year with thin text"
_AMBER = "#9A6700"


def with_cautions(chart: Chart, corpus: Corpus | None, selection: Selection) -> Chart:
    """A chart over time gets marks; any other gets a sentence. Without a corpus, it shows published figures."""
    traces, layout = specs_of(chart.figure)
    of_study = corpus is None or is_the_study(corpus)
    flagged = flagged_years(corpus, selection) if corpus else pd.DataFrame()
    by = (layout.get("meta") or {}).get("by")
    if by is None:
        early = of_study and corpus is not None and (selection.years or corpus.years)[0] < WEAK_BEFORE
        note = f" Detection is weak before {WEAK_BEFORE}." if early else ""
        if corpus and len(flagged):
            titles = titles_of(corpus, flagged["newspaper"].value_counts().index, most=1)
            note += f" Text is thin in {counted(len(flagged), 'newspaper-year')} ({titles})."
        return replace(chart, note=chart.note + note)

    marks: list[Spec] = []
    shapes, labels = [], []
    for (x, y), filters in _panels(traces).items():
        first, last = (int(end[:4]) if by == "month" else end for end in layout[f"xaxis{x[1:]}"]["range"])
        if corpus and len(flagged):
            own = flagged_years(corpus, selection.but(**filters)) if filters else flagged
            own = own[own["year"].between(first, last - (by == "month"))]
            if len(own):
                foot = layout[f"yaxis{y[1:]}"].get("range", [0])[0]
                marks.append(_thin_years(corpus, own, by, foot) | {"xaxis": x, "yaxis": y, "showlegend": not marks})
        if of_study and by != "month" and first < WEAK_BEFORE - 1:
            end = min(WEAK_BEFORE - 0.5, last)
            shapes.append(
                {"type": "rect", "xref": x, "yref": f"{y} domain", "x0": first, "x1": end, "y0": 0, "y1": 1,
                 "fillcolor": translucent(SOFT_INK, 0.04), "line": {"width": 0}, "layer": "below"}
            )  # fmt: skip
            labels.append(
                {"xref": x, "yref": f"{y} domain", "x": end, "y": 1, "xanchor": "right", "yanchor": "top",
                 "text": "<i>weak detection</i>", "font": {"size": 11},
                 "hovertext": f"Many mentions before {WEAK_BEFORE} are errors; see the Sources page."}
            )  # fmt: skip
    if not marks and not shapes:
        return chart
    layout = layout | {
        "shapes": [*layout.get("shapes", ()), *shapes],
        "annotations": [*layout.get("annotations", ()), *labels[:1]],
        "showlegend": layout.get("showlegend", True) or bool(marks),
    }
    return replace(chart, figure=figure([*traces, *marks], **layout))


def _panels(traces: list[Spec]) -> dict[tuple[str, str], Spec]:
    """Each panel's axes, with the filters that all its traces share."""
    panels: dict[tuple[str, str], Spec] = {}
    for trace in traces:
        meta = trace.get("meta")
        filters = meta.get("filters", {}) if isinstance(meta, dict) else {}
        own = {_FILTERS[kind]: tuple(codes) for kind, codes in filters.items() if kind in _FILTERS}
        shared = panels.setdefault((trace.get("xaxis", "x"), trace.get("yaxis", "y")), own)
        for name in [name for name in shared if filters and own.get(name) != shared[name]]:
            del shared[name]
    return panels


def _thin_years(corpus: Corpus, flagged: pd.DataFrame, by: str, foot: float) -> Spec:
    titles: dict[int, list[str]] = {}
    for newspaper, year in zip(flagged["newspaper"].tolist(), flagged["year"].tolist(), strict=True):
        titles.setdefault(year, []).append(newspaper)
    return {
        "type": "scatter",
        "mode": "markers",
        "name": _THIN,
        "legendgroup": _THIN,
        "x": [f"{year}-07-01" if by == "month" else year for year in titles],
        "y": [foot] * len(titles),
        "text": [f"{year}: text is thin in {plain(titles_of(corpus, codes))}" for year, codes in titles.items()],
        "hovertemplate": "%{text}<extra></extra>",
        "marker": {"symbol": "arrow-up", "size": 6, "color": _AMBER},
        "cliponaxis": False,
    }
