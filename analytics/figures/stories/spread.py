"""How far stories and events spread, and the printings of one."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.measures import Measure
from analytics.figures.network.drawing import key_dot
from analytics.figures.rankings import ranking
from analytics.figures.style import ACCENT, OTHER, PAPER, RULE, SOFT_INK, Spec, drawing, plain, row_axis
from analytics.stories.attribution import INFERRED
from analytics.stories.reprints import WINDOW_DAYS
from analytics.wording import say, sentences
from analytics.wording.stories import agencies_in_words, day_in_words, supplier_in_words

MOST_BARS, _MOST_ROWS = 20, 60
_TITLES, _STORIES = Measure("titles_printing"), Measure("stories")


def _named(corpus: Corpus, table: pd.DataFrame, column: str) -> pd.DataFrame:
    words = {codes: agencies_in_words(corpus, codes) for codes in table[column].dropna().unique()}
    return table.assign(**{column: table[column].map(words)})


def spread_chart(corpus: Corpus, table: pd.DataFrame, kind: str) -> Chart:
    shown = table.head(MOST_BARS)
    several_years = table["date"].str[:4].nunique() > 1
    labels = [f"{day_in_words(row.date, year=several_years)} · {row.headline}" for row in shown.itertuples()]
    drawn = ranking(labels, shown, _TITLES, [ACCENT] * len(shown))
    drawn["layout"]["yaxis"] = row_axis(labels, 62)
    drawn["data"][0] |= {
        "customdata": [[name] for name in shown[kind]],
        "hovertext": [
            f"<b>{day_in_words(row.date)}</b><br>{plain(row.sentence[:110])}"
            for row in shown.fillna({"sentence": ""}).itertuples()
        ],
        "hoverinfo": "text",
    }
    rest = say("stories.widest", drawn=len(shown), held=len(table)) if len(shown) < len(table) else ""
    return Chart(
        say(f"stories.{kind}_title"),
        sentences(say(f"stories.{kind}_note", days=WINDOW_DAYS), rest),
        drawn,
        _named(corpus, table, "agencies"),
        ["date", "headline"],
        [_TITLES, Measure("printings"), Measure("agencies"), Measure("place")],
        pools=(),
    )


def disputes_chart(corpus: Corpus, pairs: pd.DataFrame) -> Chart:
    shown = pairs.head(MOST_BARS)
    labels = [agencies_in_words(corpus, f"{row.agency}|{row.other_agency}") for row in shown.itertuples()]
    drawn = ranking(labels, shown, _STORIES, [SOFT_INK] * len(shown))
    title, note = say("stories.disputed_title"), say("stories.disputed_note")
    return Chart(title, note, drawn, pairs, ["agency", "other_agency"], [_STORIES], pools=())


def disputes_list(corpus: Corpus, table: pd.DataFrame) -> Chart:
    values = [_TITLES, Measure("agencies")]
    return Chart(
        say("stories.disputed_list"),
        "",
        None,
        _named(corpus, table, "agencies"),
        ["date", "headline"],
        values,
        pools=(),
    )


def printings_chart(corpus: Corpus, table: pd.DataFrame, title: str, kind: str) -> Chart:
    """A row for each newspaper, the earliest on top. A credited printing is filled, and an inferred one a ring."""
    titles = table.drop_duplicates("newspaper")
    if len(titles) > _MOST_ROWS:
        credited = titles["newspaper"].isin(
            table.loc[table["basis"].notna() & table["basis"].ne(INFERRED), "newspaper"]
        )
        titles = titles.loc[credited.sort_values(ascending=False, kind="stable").index[:_MOST_ROWS].sort_values()]
    rows = pd.Series(range(len(titles)), titles["newspaper"])
    shown = table[table["newspaper"].isin(rows.index)].fillna({"agency": "", "basis": ""})
    # Printings of one title on one day stand side by side.
    same_day = shown.groupby(["newspaper", "date"])["dispatch"]
    shown = shown.assign(x=shown["days_later"] + (same_day.cumcount() + 0.5) / same_day.transform("size") * 0.6 - 0.3)
    traces = [
        _dots(corpus, some, rows, agency, basis)
        for (agency, basis), some in sorted(
            shown.groupby(["agency", "basis"]), key=lambda group: (not group[0][0], group[0])
        )
    ]
    days = pd.date_range(table["date"].min(), table["date"].max())
    ticks = {"tickvals": list(range(len(days))), "ticktext": [day_in_words(day, year=False) for day in days]}
    rest = (
        say("stories.some_titles", drawn=len(titles), held=table["newspaper"].nunique())
        if len(shown) < len(table)
        else ""
    )
    drawn = drawing(
        traces,
        xaxis={**ticks, "range": [-0.5, max(len(days), 3) - 0.5], "side": "top"},
        yaxis=row_axis(titles["title"].tolist(), 44, showgrid=True, gridcolor=RULE),
        height=100 + 19 * len(titles),
        margin={"l": 8, "r": 12, "t": 32, "b": 44},
        showlegend=True,
    )
    listed = table[["newspaper", "date", "days_later", "article_id", "start", "end", "kept"]].assign(
        supplier=[supplier_in_words(corpus, row.agency, row.basis) for row in table.itertuples()]
    )
    values = [Measure("days_later"), Measure("supplier"), Measure("kept", ".0%")][: 2 + (kind == "story")]
    return Chart(
        title, sentences(say("stories.printings_note"), rest), drawn, listed, ["newspaper", "date"], values, pools=()
    )


def _dots(corpus: Corpus, some: pd.DataFrame, rows: pd.Series, agency: str, basis: str) -> Spec:
    colour = corpus.colours.get(agency.partition("|")[0], OTHER)
    name = plain(supplier_in_words(corpus, agency, basis))
    ring = {"color": PAPER, "size": 9, "line": {"width": 2, "color": colour}}
    return key_dot(name, colour) | {
        "x": some["x"].round(3).tolist(),
        "y": rows[some["newspaper"]].tolist(),
        "marker": ring if basis == INFERRED else {"color": colour, "size": 11 if agency else 8},
        "hovertext": [f"<b>{plain(row.title)}</b><br>{day_in_words(row.date)}<br>{name}" for row in some.itertuples()],
        "hoverinfo": "text",
    }
