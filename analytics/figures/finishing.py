"""Tie a chart to its corpus and selection, and say where it may show the data's faults rather than the press."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from analytics.cautions.blind_spots import UNDERCOUNTED, blind_spots_in, mislabelled, of_selected_agencies
from analytics.cautions.cut_offs import cut_offs
from analytics.cautions.lost_text import Loss, lost_text
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.figures.chart import Chart, Pool
from analytics.figures.style import AMBER, SOFT_INK, Spec, plain, translucent
from analytics.periods import TimeScale
from analytics.published import WEAK_BEFORE, is_the_study
from analytics.wording import describe, say, sentences, titles_of
from analytics.wording.cautions import blind_words, cut_off_words, loss_words
from analytics.wording.groups import grouping_cautions


def finished(chart: Chart, corpus: Corpus | None, selection: Selection = EVERYTHING, **changes: object) -> Chart:
    """Without a corpus, the chart shows the study's published figures. `changes` are to any of its fields."""
    chart = replace(chart, corpus=corpus, selection=corpus.resolve(selection) if corpus else selection, **changes)  # type: ignore[arg-type]
    scope = chart.scope or (describe(corpus, selection) if corpus else "")
    drawn = _marked(chart, chart.drawing, chart.scale) if chart.drawing and chart.scale else chart.drawing
    title = say("stories.title_with_inferred", title=chart.title) if corpus and corpus.credited else chart.title
    return replace(chart, title=title, scope=scope, drawing=drawn, cautions=sentences(*_cautions(chart)))


def cautions_of(corpus: Corpus, selection: Selection) -> str:
    """For a file that holds a whole selection, and has no chart."""
    return sentences(*_cautions(Chart("", "", None, pd.DataFrame(), compares=True, corpus=corpus, selection=selection)))


def _cautions(chart: Chart) -> Iterator[str]:
    corpus, selection = chart.corpus, chart.selection
    of_study = corpus is None or is_the_study(corpus)
    if of_study and (UNDERCOUNTED in selection.agencies or UNDERCOUNTED in chart.finding):
        yield say("caution.undercounted", agency=UNDERCOUNTED, mentions=mislabelled())
    if corpus is None or not chart.pools:
        return
    yield grouping_cautions(corpus, selection)
    parts = [selection.but(**pool.changes) for pool in chart.pools]
    if chart.compares:
        yield blind_words(corpus, blind_spots_in(corpus, *parts))
    else:
        yield blind_words(corpus, of_selected_agencies(corpus, selection))
    # A total over all years has no edge, and a search of all articles counts no mentions.
    if (chart.scale or selection.years) and (
        selection.agencies or "agency" in chart.table or "found" not in chart.table
    ):
        yield cut_off_words(corpus, cut_offs(corpus, selection))
    if chart.scale:
        return
    if of_study and min((part.years or corpus.years)[0] for part in parts) < WEAK_BEFORE:
        yield say("caution.weak", year=WEAK_BEFORE)
    losses = [loss for pool in chart.pools for loss in _losses(chart, pool).values()]
    if len(losses) == 1 and chart.pools == (Pool(),):
        yield loss_words(corpus, losses[0])
    elif losses:
        largest = sorted(losses, key=lambda loss: -loss.part)
        titles = dict.fromkeys(title for loss in largest for named in loss.titles.values() for title in named)
        yield say("caution.lost_titles", titles=titles_of(corpus, titles))


def _losses(chart: Chart, pool: Pool) -> dict[tuple[int, str], Loss]:
    return lost_text(chart.corpus, chart.selection.but(**pool.changes), chart.scale, pool.split) if chart.corpus else {}


def _marked(chart: Chart, drawn: Spec, scale: TimeScale) -> Spec:
    """Triangles under the periods that lost text could move, and a shade over the years of weak detection."""
    layout = drawn["layout"]
    marks: list[Spec] = []
    shades, labels = [], []
    for pool in chart.pools:
        y = f"y{pool.panel + 1 if pool.panel else ''}"
        x = layout[f"yaxis{y[1:]}"].get("anchor", "x")
        first, last = ends = layout[f"xaxis{x[1:]}"]["range"]
        words: defaultdict[float | str, list[str]] = defaultdict(list)
        for (period, _), loss in sorted(_losses(chart, pool).items()):
            middle = scale.middle(period) if scale.by == "decade" else period
            at = f"{period}-07-01" if scale.days else middle
            if chart.corpus and ends[0] <= at <= ends[1]:
                words[at].append(plain(f"{scale.label(period)}. {loss_words(chart.corpus, loss)}"))
        if words:
            foot = layout[f"yaxis{y[1:]}"].get("range", [0])[0]
            marks.append(
                {"type": "scatter", "mode": "markers", "name": say("chart.lost_text"), "legendgroup": "lost",
                 "x": list(words), "y": [foot] * len(words), "text": ["<br>".join(some) for some in words.values()],
                 "hovertemplate": "%{text}<extra></extra>", "cliponaxis": False, "xaxis": x, "yaxis": y,
                 "marker": {"symbol": "arrow-up", "size": 7, "color": AMBER}, "showlegend": not marks}
            )  # fmt: skip
        if (chart.corpus is None or is_the_study(chart.corpus)) and not scale.days and first < WEAK_BEFORE - 1:
            end = min(WEAK_BEFORE - 0.5, last)
            shades.append(
                {"type": "rect", "xref": x, "yref": f"{y} domain", "x0": first, "x1": end, "y0": 0, "y1": 1,
                 "fillcolor": translucent(SOFT_INK, 0.04), "line": {"width": 0}, "layer": "below"}
            )  # fmt: skip
            labels.append(
                {"xref": x, "yref": f"{y} domain", "x": end, "y": 1, "xanchor": "right", "yanchor": "top",
                 "text": f"<i>{say('chart.weak')}</i>", "font": {"size": 11},
                 "hovertext": say("hover.weak", year=WEAK_BEFORE)}
            )  # fmt: skip
    layout = layout | {
        "shapes": [*layout.get("shapes", ()), *shades],
        "annotations": [*layout.get("annotations", ()), *labels[:1]],
        "showlegend": layout.get("showlegend", True) or bool(marks),
    }
    return {"data": [*drawn["data"], *marks], "layout": layout}
