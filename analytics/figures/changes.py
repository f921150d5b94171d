"""Handovers, breaks and heirs: as marks, as charts and in words."""

from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.newspapers import grid, row_axis
from analytics.figures.style import ACCENT, INK, SERIES, Spec, figure, plain
from analytics.figures.timeline import time_axis
from analytics.wording import counted, listed

_MOST_ROWS, _MOST_HOVERED, _MOST_HEIRS = 30, 8, 7
_LOSS_AND_GAIN = [[0, "#C9805F"], [0.5, "#F6EEDC"], [1, "#5B9BC4"]]
_SUSPECT = " Suspect: the text of these years is flagged."


def handover_words(corpus: Corpus, change: Any) -> str:
    former, new = (corpus.names["agency"][code] for code in (change.from_agency, change.to_agency))
    return (
        f"{change.title}, {change.year}: {former} ({change.from_before:.0%} → {change.from_after:.0%}) gives way "
        f"to {new} ({change.to_before:.0%} → {change.to_after:.0%}).{_SUSPECT * change.suspect}"
    )


def break_words(change: Any) -> str:
    before, after = (f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}" for rate in (change.before, change.after))
    company = f", with {counted(change.alongside, 'other title')}" if change.alongside else ""
    return (
        f"{change.title}, {change.year}: {'jumps' if change.after > change.before else 'falls'} from {before} to "
        f"{after} {change.unit}{company}.{_SUSPECT * change.suspect}"
    )


def title_markers(
    corpus: Corpus, titles: list[str], handovers: pd.DataFrame, breaks: pd.DataFrame, by: str
) -> list[Marker]:
    """Each title's changes, on its own panel. Those of one year share a rule."""
    names = corpus.names["agency"]
    marks = [
        (change, f"{names[change.from_agency]} → {names[change.to_agency]}", handover_words(corpus, change))
        for change in handovers.itertuples()
    ]
    marks += [(c, "Jump" if c.after > c.before else "Fall", break_words(c)) for c in breaks.itertuples()]
    rules: dict[tuple[str, int], list[tuple[str, str]]] = {}
    for change, label, words in marks:
        rules.setdefault((change.newspaper, change.year), []).append((label + " (suspect)" * change.suspect, words))
    return [
        Marker(_start(year, by), found[0][0] + " …" * (len(found) > 1), _hover([words for _, words in found]),
               titles.index(title))
        for (title, year), found in rules.items()
    ]  # fmt: skip


def agency_markers(corpus: Corpus, agency: str, handovers: pd.DataFrame) -> list[Marker]:
    """The years in which an agency won or lost most clients by a handover."""
    years = sorted(handovers.groupby("year"), key=lambda year: -len(year[1]))[:_MOST_HOVERED]
    markers = []
    for year, changes in years:
        moves = {"Wins": (changes["to_agency"] == agency), "Loses": (changes["from_agency"] == agency)}
        label = ", ".join(
            f"{verb} {changes['newspaper'][rows].nunique()}" for verb, rows in moves.items() if rows.any()
        )
        words = [handover_words(corpus, change) for change in changes.head(_MOST_HOVERED + 1).itertuples()]
        markers.append(Marker(_start(year, "year"), label.capitalize(), _hover(words)))
    return markers


def _start(year: int, by: str) -> Any:
    return f"{year}-01-01" if by == "month" else year - 0.5


def _hover(sentences: list[str]) -> str:
    return "<br>".join(map(plain, sentences[:_MOST_HOVERED])) + "<br>…" * (len(sentences) > _MOST_HOVERED)


def changes_chart(corpus: Corpus, handovers: pd.DataFrame, breaks: pd.DataFrame) -> Chart:
    """Every change at its title and year, so that those of the whole press line up."""
    rises = breaks["after"] > breaks["before"]
    kinds = {"handover": handovers, "jump": breaks[rises], "fall": breaks[~rises]}
    table = pd.concat(kinds, names=["change", None]).reset_index("change").reset_index(drop=True)
    if table.empty:
        raise SelectionError(
            "No handover or break is found in this selection. Finding one takes three well-credited years on each side."
        )
    titles = table["newspaper"].value_counts().index
    rows = sorted(titles[:_MOST_ROWS], key=lambda code: corpus.names["newspaper"][code].casefold())
    looks = {"handover": ("diamond", INK, 0), "jump": ("triangle-up", SERIES[0], -0.16), "fall": ("triangle-down", ACCENT, 0.16)}  # fmt: skip
    traces: list[Spec] = []
    for kind, changes in kinds.items():
        drawn, (symbol, colour, shift) = changes[changes["newspaper"].isin(rows)], looks[kind]
        words = [handover_words(corpus, c) if kind == "handover" else break_words(c) for c in drawn.itertuples()]
        size = 7 + 14 * drawn["size"] if kind == "handover" else 7 + 1.6 * drawn["size"].clip(upper=30) ** 0.5
        traces.append(
            {"type": "scatter", "mode": "markers", "name": kind.capitalize(), "x": drawn["year"].tolist(),
             "y": [rows.index(code) + shift for code in drawn["newspaper"]], "hovertext": list(map(plain, words)),
             "hoverinfo": "text", "cliponaxis": False,
             "marker": {"color": colour, "size": size.tolist(), "opacity": 0.85, "line": {"width": 1, "color": colour},
                        "symbol": [symbol + "-open" * suspect for suspect in drawn["suspect"]]}}
        )  # fmt: skip
    rest = f" The {len(rows)} of {len(titles):,} titles with most changes are drawn." if len(rows) < len(titles) else ""
    return Chart(
        "When each newspaper changed",
        "A handover is a lasting change of supplier; a jump or fall, a lasting change in the rate of crediting. "
        f"Larger marks are larger changes; hollow ones are suspect, being within a year of flagged text.{rest}",
        figure(
            traces,
            xaxis=time_axis([table["year"].min() - 2, table["year"].max() + 2], "year"),
            yaxis=row_axis([corpus.names["newspaper"][code] for code in rows]),
            height=110 + 30 * len(rows),
            margin={"l": 8, "r": 12, "t": 8, "b": 8},
            showlegend=True,
        ),
        table.sort_values(["year", "newspaper"], ignore_index=True),
    )


def heirs_story(corpus: Corpus, agency: str, table: pd.DataFrame) -> str:
    """Who gained most from an `inheritance`. Without former clients, the page stops with a sentence."""
    names = corpus.names["agency"]
    if table.empty:
        raise SelectionError(
            f"In this selection {names[agency]} has no former client: no newspaper gave it a tenth of its credits "
            "for three years and then went on without it."
        )
    clients = table["newspaper"].nunique()
    story = f"{names[agency]} lost {counted(clients, 'client')} in this selection."
    heirs = table.loc[table["heir"], "agency"].value_counts().head(4)
    if len(heirs):
        gains = table[table["agency"] == heirs.index[0]]
        first, *others = (f"{names[code]} in {number:,}" for code, number in heirs.items())
        story += (
            f" The agency that gained most was {listed([first, *others])}. On average {names[heirs.index[0]]} went "
            f"from {gains['before'].sum() / clients:.0%} to {gains['after'].sum() / clients:.0%} of their credits."
        )
    return story


def heirs_chart(corpus: Corpus, agency: str, table: pd.DataFrame) -> Chart:
    names = corpus.names["agency"]
    clients = table[table["agency"] == agency]
    shown = clients.loc[sorted(clients["before"].nlargest(_MOST_ROWS).index)]
    gains = table.pivot(index="newspaper", columns="agency", values="gain").reindex(shown["newspaper"]).fillna(0)
    others = gains.drop(columns=agency)
    columns = [agency, *others.sum()[others.max().nlargest(_MOST_HEIRS).index].sort_values(ascending=False).index]
    points = (gains[columns].to_numpy() * 100).round(1)
    heir = table[table["heir"]].set_index("newspaper")["agency"]
    trace = {
        "z": points.tolist(),
        "text": [
            [_points(value, heir.get(code) == label) for label, value in zip(columns, row, strict=True)]
            for code, row in zip(gains.index, points, strict=True)
        ],
        "customdata": [
            [f"<b>{plain(client.title)}</b>, from {client.year}<br>{plain(names[label])}" for label in columns]
            for client in shown.itertuples()
        ],
        "hovertemplate": "%{customdata}: %{z:+.1f} points<extra></extra>",
        "colorscale": _LOSS_AND_GAIN,
        "zmid": 0,
    }
    rest = f" The {len(shown)} most dependent of {len(clients):,} are drawn." if len(shown) < len(clients) else ""
    return Chart(
        f"Who took over the clients of {names[agency]}",
        "Change in each agency’s share of a former client’s mentions, in percentage points, from its last five years "
        f"as a client to five years from the date shown. The largest gain by a named agency is in bold.{rest}",
        grid([trace], [f"{client.title}, {client.year}" for client in shown.itertuples()], [names[c] for c in columns]),
        table,
        keys=("newspaper", "agency"),
    )


def _points(value: float, largest: bool) -> str:
    text = f"{value:+.0f}".replace("-", "−") if abs(value) > 0.5 else ""
    return f"<b>{text}</b>" if largest else text
