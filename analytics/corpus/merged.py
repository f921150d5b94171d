"""A corpus in which each group stands in place of its members, so that networks and grids follow a grouping.

It is made from the yearly and monthly counts, never from single mentions. What is in no group keeps its own name.
"""

import threading
from collections.abc import Collection
from functools import lru_cache
from typing import Any

import pandas as pd

from analytics.corpus.database import connect, literal, one_of
from analytics.corpus.grouping import NO_GROUP, Grouping
from analytics.corpus.reading import Corpus, parquet_rows, stored_name
from analytics.corpus.selection import EVERYTHING, Selection
from analytics.names import UNNAMED

# The country or language of a group whose titles differ in it.
SEVERAL = "several"
# Okabe and Ito's scheme, then Tol's.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#8E9A4C")
_FIXED = {"Axis": "#4D4033", "Central Powers": "#4D4033", "Allies": "#0072B2", "Entente": "#0072B2",
          "Vichy": "#E69F00", "Neutral": "#CC79A7", NO_GROUP: "#B9B2A5"}  # fmt: skip


def group_colours(groups: Collection[str]) -> dict[str, str]:
    """In alphabetical order, so that the same groups have the same colours in every chart."""
    spare = [colour for colour in _COLOURS if colour not in map(_FIXED.get, groups)]
    own = sorted(group for group in groups if group not in _FIXED)
    return _FIXED | {group: spare[place % len(spare)] for place, group in enumerate(own)}


class MergedCorpus(Corpus):
    def __init__(
        self, members: Corpus, grouping: Grouping, keep_implausible: bool, without: tuple[str, ...] = ()
    ) -> None:
        vars(self).update(vars(members))
        self.members, self.grouping, self._keep = members, grouping, keep_implausible
        self._without, self.whole = without, self
        self.credited = members.credited and MergedCorpus(members.credited, grouping, keep_implausible)
        rest = grouping.members([NO_GROUP])
        # A group may be named after one of its members, but not after anything that is left beside it.
        self.codes = {name: f"{name} (group)" if name in rest else name for name in grouping.groups}
        self.has_text = self.has_mentions = self.has_articles = self.has_days = self.has_daily_text = False
        self.has_dispatches, self.annotations = False, ()
        self._derived_tables, self._deriving = set(), threading.Lock()
        self._db = connect(memory_limit="400MB", temp_directory="")
        renamed = " ".join(f"WHEN {literal(name)} THEN {literal(code)}" for name, code in self.codes.items())
        self._code = f"(CASE {grouping.sql} {renamed} ELSE {grouping.kind} END)"
        kept = [name for name in members.tables if name.startswith(("counts_by", "coverage")) and "source" not in name]
        self.tables = frozenset({*kept, "agencies", "newspapers"})
        for name in self.tables:
            self._db.execute(f"CREATE VIEW member_{name} AS FROM {parquet_rows(members.folder, name)}")
        for name in kept:
            self._db.execute(f"CREATE VIEW {stored_name(name)} AS {self._summed(name)}")
        (self._list_agencies if grouping.kind == "agency" else self._list_newspapers)()
        self._index()
        self._describe()

    def query(self, query: str, selection: Selection = EVERYTHING, **how: Any) -> pd.DataFrame:
        """To see whether a finding rests on some agencies, they are taken out of their groups too."""
        grouped = self.grouping.members(self.grouping.groups) if self.grouping.kind == "agency" else ()
        without = tuple(code for code in selection.without_agencies if code in grouped and code not in UNNAMED)
        rest = [code for code in selection.without_agencies if code not in self.codes.values()]
        corpus = _merged(self.members, self.grouping, self._keep, without) if without else self
        return Corpus.query(corpus, query, selection.but(without_agencies=rest), **how)

    def _summed(self, table: str) -> str:
        kind, counts = self.grouping.kind, table.startswith("counts")
        if kind == "agency" and not counts:
            return f"FROM member_{table}"
        amounts = ("mentions",) if counts else ("issues", "items", "words", "withheld")
        changes = [f"{self._code} AS {kind}"]
        if kind == "agency":
            grouped = f"{self.grouping.sql} <> {literal(NO_GROUP)}"
            # Kept mentions join the others, so that a group's year is one row and meets a threshold as a whole.
            changes += [f"named OR {grouped} AS named", f"plausible OR ({self._keep} AND {grouped}) AS plausible"]
        kept = f"NOT {one_of('agency', self._without)}" if self._without else "true"
        sums = ", ".join(f"sum({amount})::BIGINT AS {amount}" for amount in amounts)
        return f"""SELECT * EXCLUDE ({", ".join(amounts)}), {sums}
                   FROM (SELECT * REPLACE ({", ".join(changes)}) FROM member_{table} WHERE {kept}) GROUP BY ALL"""

    def _list_agencies(self) -> None:
        titles = ", newspapers" if self.grouping.names_titles else ""
        lives = f"SELECT DISTINCT {self._code} AS agency, year FROM lives {titles}"
        colours = group_colours(self.grouping.present)
        groups = pd.DataFrame(
            [(self.codes[name], colours[name]) for name in self.grouping.present if name != NO_GROUP],
            columns=["agency", "colour"],
            dtype="str",
        )
        self._db.register("member_lives", self.members.sql(lives).astype({"agency": "str"}))
        self._db.register("groups", groups)
        self._db.execute(
            f"""CREATE TABLE newspapers AS FROM member_newspapers;
                CREATE TABLE agencies AS
                FROM member_agencies WHERE {one_of("agency", self.grouping.members([NO_GROUP]) or [""])}
                UNION ALL BY NAME
                SELECT agency, agency AS name, coalesce(m.colour, groups.colour) AS colour, true AS named,
                       min(year)::INTEGER AS plausible_from, max(year)::INTEGER AS plausible_to
                FROM groups LEFT JOIN member_lives USING (agency) LEFT JOIN member_agencies m USING (agency)
                GROUP BY ALL;
                CREATE TABLE lives AS SELECT agency, year, named FROM member_lives JOIN agencies USING (agency)"""
        )

    def _list_newspapers(self) -> None:
        shared = ", ".join(
            f"if(min(n.{name}) = max(n.{name}), min(n.{name}), '{SEVERAL}') AS {name}"
            for name in ("country", "language")
        )
        self._db.execute(
            f"""CREATE TABLE agencies AS FROM member_agencies;
                CREATE TABLE newspapers AS
                SELECT code AS newspaper, if({one_of("code", self.codes.values())}, code, min(title)) AS title,
                       {shared}, min(listed_from) AS listed_from, max(listed_to) AS listed_to
                FROM (SELECT DISTINCT {self._code} AS code, newspaper FROM member_coverage_by_year)
                JOIN member_newspapers n USING (newspaper) GROUP BY code"""
        )


_merged = lru_cache(maxsize=4)(MergedCorpus)


def merges(selection: Selection) -> bool:
    """Whether groups are shown by default. Whoever picks one group, or some members, wants to see the members."""
    return bool(selection.grouping and len(selection.groups) != 1 and not selection.filters[selection.grouping.kind])


def by_group(corpus: Corpus, selection: Selection) -> tuple[Corpus, Selection]:
    """A corpus and selection whose agencies, or newspapers, are the selection's groups."""
    selection = corpus.resolve(selection)
    if not (grouping := selection.grouping) or isinstance(corpus, MergedCorpus):
        return corpus, selection
    if named := selection.filters[grouping.kind]:
        # The members that are not asked for stay out of their groups.
        memberships = tuple(one for one in grouping.memberships if one.member in named)
        if not memberships:
            return corpus, selection
        grouping = Grouping(grouping.name, grouping.kind, memberships, ids=grouping.ids)
    merged = _merged(corpus, grouping, selection.keep_implausible)
    chosen = selection.groups or (grouping.present if named else ())
    codes = [merged.codes[group] for group in chosen if group in merged.codes]
    codes += [code for code in grouping.members({NO_GROUP} & set(chosen)) if code in (named or [code])]
    codes = [code for code in codes if code in merged.names[grouping.kind]]
    if chosen and not codes:
        return corpus, selection
    return merged, selection.but(groups=(), **{grouping.kind: codes})


def by_member(corpus: Corpus, selection: Selection) -> tuple[Corpus, Selection]:
    """The way back from `by_group`, since cautions are about single agencies and titles."""
    if not isinstance(corpus, MergedCorpus):
        return corpus, selection
    grouping, names = corpus.grouping, {code: name for name, code in corpus.codes.items()}
    codes = selection.filters[grouping.kind]
    groups, rest = [names[code] for code in codes if code in names], [code for code in codes if code not in names]
    members = [*grouping.members(groups), *rest] if rest else []
    chosen = [*groups, NO_GROUP] if rest else groups
    return corpus.members, selection.but(grouping=grouping, groups=chosen, **{grouping.kind: members})
