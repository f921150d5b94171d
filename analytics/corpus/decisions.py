"""The historian's decisions on credits, and the mentions of a stored corpus to which they apply.

A decision on one credit is that mention's row with a `verdict`: an agency, or `REJECTED`. One on a spelling has
`surface`, `agency`, `newspapers`, `years` and `role` instead, and yields to decisions on single credits.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from analytics.corpus.database import literal, one_of
from analytics.corpus.reading import Corpus
from analytics.corpus.workspace import Workspace

DOCUMENT = "decisions"
REJECTED = ""
# SQL for what names a mention. Rows that nothing tells apart share it, and are decided together.
CREDIT = """'C' || left(md5(concat_ws('|', coalesce(article_key, concat_ws('|', newspaper, year, month, day,
                                       article_id, context)), start, "end", agency, surface)), 15)"""
_OF_ARTICLE = ("newspaper", "language", "year", "month", "day", "article_id", "source_file")

Row = dict[str, Any]


class Verdicts(NamedTuple):
    # By `CREDIT`.
    of_mentions: dict[str, str]
    # Mentions that the historian vouches for and the corpus lacks.
    added: list[Row]
    # SQL for the verdict on a mention's spelling, or NULL.
    of_spelling: str
    # How many rows of `of_mentions` have no verdict on their spelling.
    unspelled: int

    @property
    def decided_singly(self) -> str:
        return f"{CREDIT} IN (SELECT unnest({as_list(self.of_mentions)}))"

    def count(self, stored: Corpus) -> int:
        """How many credits are decided."""
        spelled = f"SELECT count(*) FROM mentions WHERE {self.of_spelling} IS NOT NULL"
        return self.unspelled + len(self.added) + int(stored.sql(spelled).iat[0, 0])


def decisions_of(corpus: str) -> list[Row]:
    """The earliest first."""
    return list(Workspace(corpus).read(DOCUMENT, []))


def as_rows(table: pd.DataFrame) -> list[Row]:
    """With plain numbers, and None for what is missing."""
    return list(json.loads(table.to_json(orient="records")))


def as_list(values: Iterable[str]) -> str:
    return f"[{', '.join(map(literal, values))}]::VARCHAR[]"


def overlap(one: Row, other: Row) -> bool:
    ends = one["start"], one["end"], other["start"], other["end"]
    return None not in ends and one["start"] < other["end"] and other["start"] < one["end"]


def verdicts(stored: Corpus, decisions: Sequence[Row]) -> Verdicts:
    """A new detection may move a credit's ends, relabel it or lose it, so a decision also holds for its place."""
    rules = "".join(_rule(one) for one in reversed(decisions) if "credit" not in one)
    of_spelling = f"CASE {rules} END" if rules else "NULL::VARCHAR"
    latest = {one["credit"]: one for one in decisions if "credit" in one}
    nearby: dict[str | None, list[Row]] = defaultdict(list)
    for mention in (near := _mentions_near(stored, list(latest.values()), of_spelling)):
        nearby[mention["article_key"]].append(mention)
    found = {one["credit"]: latest[one["credit"]]["verdict"] for one in near if one["credit"] in latest}
    settled, added = [latest[credit] for credit in found], []
    for decision in reversed([one for credit, one in latest.items() if credit not in found and one["article_key"]]):
        key = decision["article_key"]
        beneath = [mention for mention in nearby[key] if overlap(mention, decision)]
        if undecided := [mention["credit"] for mention in beneath if mention["credit"] not in found]:
            found |= dict.fromkeys(undecided, REJECTED) | {undecided[0]: decision["verdict"]}
        elif decision["verdict"] and not any(_repeats(decision, other) for other in settled):
            added.append(decision)
        settled.append(decision)
    unspelled = sum(mention["credit"] in found and mention["spelled"] is None for mention in near)
    return Verdicts(found, _as_mentions(stored, added), of_spelling, unspelled)


def _repeats(one: Row, other: Row) -> bool:
    return all(one[field] == other[field] for field in ("article_key", "verdict")) and overlap(one, other)


def _rule(rule: Row) -> str:
    years = "year BETWEEN {:d} AND {:d}".format(*rule["years"]) if rule["years"] else "true"
    spelled = f"surface = {literal(rule['surface'])} AND agency = {literal(rule['agency'])}"
    spelled += f" AND role = {literal(rule['role'])}" if rule["role"] else ""
    return f" WHEN {spelled} AND {years} AND {one_of('newspaper', rule['newspapers'])} THEN {literal(rule['verdict'])}"


def _mentions_near(stored: Corpus, decisions: list[Row], of_spelling: str) -> list[Row]:
    keys = as_list({one["article_key"] for one in decisions if one["article_key"]})
    near = f"article_key IN (SELECT unnest({keys}))"
    if unplaced := [one["credit"] for one in decisions if not one["article_key"]]:
        near += f" OR {CREDIT} IN (SELECT unnest({as_list(unplaced)}))"
    columns = f'{CREDIT} AS credit, {of_spelling} AS spelled, article_key, start, "end"'
    return as_rows(stored.sql(f"SELECT {columns} FROM mentions WHERE {near} ORDER BY start, credit"))


def _as_mentions(stored: Corpus, decisions: list[Row]) -> list[Row]:
    """A credit whose article has left the corpus does not count."""
    if not (decisions and stored.has_text):
        return []
    keys = one_of("article_key", {one["article_key"] for one in decisions})
    rows = as_rows(stored.sql(f"SELECT article_key, {', '.join(_OF_ARTICLE)} FROM articles WHERE {keys}"))
    articles = {row["article_key"]: row for row in rows}
    kept = (one for one in decisions if one["article_key"] in articles)
    return [one | articles[one["article_key"]] | {"agency": one["verdict"], "confidence": 1.0} for one in kept]
