"""Who inherited an agency's clients, as a chart and in words."""

from dataclasses import replace

import pandas as pd

from analytics.catalogue import UNNAMED
from analytics.changes.steps import WINDOW
from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.figures.cautions import with_cautions
from analytics.figures.chart import Chart
from analytics.figures.newspapers import grid
from analytics.figures.style import INK, plain
from analytics.wording import counted, listed

_MOST_ROWS, _MOST_HEIRS = 30, 6
_LOSS_AND_GAIN = [[0, "#C9805F"], [0.5, "#F6EEDC"], [1, "#5B9BC4"]]


def heirs_story(corpus: Corpus, agency: str, table: pd.DataFrame) -> str:
    """Who gained most from an `inheritance`. Without former clients, the page stops with a sentence."""
    names = corpus.names["agency"]
    if table.empty:
        raise SelectionError(
            f"In this selection {names[agency]} has no former client: no newspaper gave it a tenth of its credits "
            "for three years and then went on without it."
        )
    clients = table["newspaper"].nunique()
    story = f"This selection follows {counted(clients, 'former client')} of {names[agency]}."
    wins = table[table["heir"]].groupby("agency")["gain"].agg(["size", "sum"])
    heirs = wins.sort_values(["size", "sum"], ascending=False)["size"].head(4)
    if len(heirs):
        gains = table[table["agency"] == heirs.index[0]]
        winners = (f"{names[code]} in {counted(number, 'title')}" for code, number in heirs.items())
        story += (
            f" The agency that gained most was {listed(winners)}. On average {names[heirs.index[0]]} went "
            f"from {gains['before'].sum() / clients:.0%} to {gains['after'].sum() / clients:.0%} of their credits."
        )
    if heirless := clients - int(table["heir"].sum()):
        story += f" In {counted(heirless, 'title')} no named agency gained both share and mentions."
    return story


def heirs_chart(corpus: Corpus, agency: str, table: pd.DataFrame, *, later: bool = False) -> Chart:
    names = corpus.names["agency"]
    clients = table[table["agency"] == agency]
    shown = clients.loc[sorted(clients["before"].nlargest(_MOST_ROWS).index)]
    gains = table.pivot(index="newspaper", columns="agency", values="gain").reindex(shown["newspaper"]).fillna(0)
    others = gains.drop(columns=agency)
    largest = others.sum()[others.max().nlargest(_MOST_HEIRS).index].sort_values(ascending=False).index
    columns = [agency, *sorted(largest, key=lambda code: code in UNNAMED)]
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
        "textfont": {"size": 12, "color": INK},
    }
    rest = f" The {len(shown)} most dependent of {len(clients):,} are drawn." if len(shown) < len(clients) else ""
    after = "the sixth to tenth years" if later else "the first five years"
    chart = Chart(
        f"Who took over the clients of {names[agency]}",
        "Change in each agency’s share of a former client’s mentions, in percentage points, from its last five years "
        f"as a client to {after} from the date shown. Bold is the largest gain by a named agency "
        f"whose mentions rose too.{rest}",
        grid([trace], [f"{client.year}  {client.title}" for client in shown.itertuples()], [names[c] for c in columns]),
        table,
        keys=("newspaper", "agency"),
    )
    # Only the years around the partings matter here, whatever the sidebar spans.
    years = (shown["year"].min() - WINDOW, shown["year"].max() + WINDOW * (1 + later))
    return replace(with_cautions(chart, corpus, Selection(newspapers=shown["newspaper"], years=years)), cautioned=False)


def _points(value: float, largest: bool) -> str:
    text = f"{value:+.0f}".replace("-", "−") if abs(value) > 0.5 else ""
    return f"<b>{text}</b>" if largest else text
