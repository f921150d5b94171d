"""Stories planted in the simulated corpus: some credited articles get a text that other titles print too."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from babel.dates import format_date

from analytics.names import UNNAMED
from analytics.sources.example.sentences import SUBJECTS, invent, report
from analytics.sources.example.titles import CUTTING, LATE, MISDATED, STORY_YEARS

_STORIES = 200
# Real towns in French and German, for the map, each with the days that its news takes.
_TOWNS = (("Paris", "Paris", 1), ("Londres", "London", 1), ("Berlin", "Berlin", 1), ("Rome", "Rom", 1),
          ("Berne", "Bern", 0), ("Madrid", "Madrid", 2), ("Moscou", "Moskau", 2), ("Washington", "Washington", 2),
          ("Tokio", "Tokio", 3), ("Luxembourg", "Luxemburg", 0), ("Stockholm", "Stockholm", 1),
          ("Le Caire", "Kairo", 3))  # fmt: skip
_HOME_TOWNS = {
    "Havas": 0,
    "AFP": 0,
    "Reuters": 1,
    "DNB": 2,
    "Stefani": 3,
    "ATS-SDA": 4,
    "TASS": 6,
    "AP": 7,
    "UP-UPI": 7,
}
_INVENTED = {"fr": "Ce texte est inventé.", "de": "Dieser Text ist erfunden."}
_DAYS = {"fr": "d MMMM", "de": "d. MMMM"}
_LAST_DAY = 24
# One story in so many is credited to a second agency, or has that agency's own version beside it.
_DISPUTED, _RETOLD = 12, 3


class Printing(NamedTuple):
    story: int
    newspaper: str
    language: str
    day: date
    head: str
    body: str
    # The row of the mention that credits it, if any.
    mention: int | None = None


def plant(mentions: pa.Table, seed: int) -> list[Printing]:
    """Only an article with one credit is used, and it stays in its month, so that no count changes."""
    random = np.random.default_rng([seed, 3])
    rows = mentions.append_column("row", pa.array(np.arange(len(mentions))))
    rows = rows.filter(pc.is_in(rows["year"], pa.array(STORY_YEARS))).to_pandas()
    rows = rows[~rows["article_id"].duplicated(keep=False) & ~rows["agency"].isin(UNNAMED)]
    for agency, first, last in MISDATED:
        rows = rows[~((rows["agency"] == agency) & rows["year"].between(first, last))]
    months = [some for _, some in rows.groupby(["language", "year", "month"]) if some["newspaper"].nunique() > 3]
    chosen = sorted(random.permutation(len(months))[:_STORIES])
    return [one for number, month in enumerate(chosen) for one in _in_month(2 * number, months[month], random)]


def _in_month(story: int, month: pd.DataFrame, random: np.random.Generator) -> Iterator[Printing]:
    credits = list(month.sample(frac=1, random_state=random).drop_duplicates("newspaper").itertuples())
    first = next((one for one in credits if one.newspaper not in (*LATE, *CUTTING)), credits[0])
    credits.remove(first)
    same = [one for one in credits if one.agency == first.agency][:1]
    rivals = [one for one in credits if one.agency != first.agency][:1]
    # Every other story comes from its agency's own town, and most are of its favourite subject.
    town = _TOWNS[_HOME_TOWNS.get(first.agency, 4) if random.random() < 0.5 else random.integers(len(_TOWNS))]
    subject = SUBJECTS[len(first.agency) % len(SUBJECTS) if random.random() < 0.4 else random.integers(len(SUBJECTS))]
    language, day = first.language, date(first.year, first.month, min(first.day, _LAST_DAY))
    dateline = f"{town[language == 'de']}, {format_date(day - timedelta(town[2]), _DAYS[language], language)}. — "
    happening = invent(subject, random)

    def printed(number: int, text: tuple[str, list[str]], credit: Any, *, credited: bool) -> Printing:
        title = credit.newspaper
        body = " ".join(text[1][: 4 if title in CUTTING else None])
        head = f"{text[0]}\n{dateline}" + ("" if credited else _INVENTED[language])
        return Printing(
            number, title, language, day + timedelta(3 * (title in LATE)), head, body, credit.row if credited else None
        )

    text, turn = report(happening, language, random), story // 2
    credited = [first, *same, *rivals[: turn % _DISPUTED == 0]]
    yield from (printed(story, text, one, credited=True) for one in credited)
    others = [one for one in credits if one not in (*same, *rivals)]
    copying = int(random.integers(1, 5))
    yield from (printed(story, text, one, credited=False) for one in others[:copying])
    if rivals and others[copying:] and turn % _RETOLD == 1:
        text = report(happening, language, random, retold=True)
        yield printed(story + 1, text, rivals[0], credited=True)
        yield printed(story + 1, text, others[copying], credited=False)


def with_stories(
    mentions: pa.Table, articles: pa.Table, printings: list[Printing]
) -> tuple[pa.Table, pa.Table, pa.Table]:
    """The mentions and the articles with these printings among them; and the printings' articles alone."""
    places = {name: mentions[name].to_numpy().copy() for name in ("day", "start", "end")}
    rows = []
    for number, one in enumerate(printings):
        name, credit = f"simulated-copy-{number + 1}", ""
        if one.mention is not None:
            name, credit = (mentions[column][one.mention].as_py() for column in ("article_id", "context"))
            places["day"][one.mention] = one.day.day
            for end in "start", "end":
                places[end][one.mention] += len(one.head)
        text = f"{one.head}{credit} {one.body}"
        rows.append(
            {"newspaper": one.newspaper, "language": one.language, "year": one.day.year, "month": one.day.month,
             "day": one.day.day, "article_id": name, "article_key": name, "kind": "article", "words": len(text.split()),
             "text": text}
        )  # fmt: skip
    planted = pa.Table.from_pylist(rows, articles.schema)
    others = articles.filter(pc.invert(pc.is_in(articles["article_key"], planted["article_key"])))
    columns = dict(zip(mentions.column_names, mentions.columns, strict=True))
    return pa.table(columns | places), pa.concat_tables([others, planted]), planted
