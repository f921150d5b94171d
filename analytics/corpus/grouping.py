"""Named groups of agencies or of newspapers. A membership may have years."""

import base64
import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analytics.corpus.database import literal, one_of
from analytics.errors import SelectionError
from analytics.names import fold, tidy

NO_GROUP = "No group"
# The column, as SQL must write it.
GROUP = '"group"'
KINDS = ("agency", "newspaper")
EARLIEST, LATEST = 0, 9999
MOST_MEMBERSHIPS, MOST_GROUPS, LONGEST_NAME = 5_000, 200, 80
# Opens a grouping that is written out in an address.
PACKED = "~"
_MOST_UNPACKED, _MOST_OF_ONE = 2_000_000, 400


class Membership(NamedTuple):
    group: str
    member: str
    # Both years are included.
    first: int = EARLIEST
    last: int = LATEST
    # An agency's membership may hold in one newspaper only.
    only_in: str = ""

    @property
    def years(self) -> str:
        if self.first == self.last:
            return str(self.first)
        ends = ("" if year in (EARLIEST, LATEST) else year for year in (self.first, self.last))
        return "{}–{}".format(*ends).removeprefix("–" if (self.first, self.last) == (EARLIEST, LATEST) else "")


@dataclass(frozen=True)
class Grouping:
    """In any one year, a member is in one group at most."""

    name: str
    kind: str
    memberships: tuple[Membership, ...]
    source: str = ""
    # The id of one that ships with Wire Atlas.
    key: str = ""
    # The corpus's agencies or newspapers, once `among` has named them.
    ids: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.memberships:
            raise SelectionError(f"The grouping “{self.name}” has no members.")
        if len(self.memberships) > MOST_MEMBERSHIPS or len(self.groups) > MOST_GROUPS:
            raise SelectionError(f"A grouping holds at most {MOST_GROUPS} groups and {MOST_MEMBERSHIPS:,} memberships.")
        if not self.name:
            raise SelectionError("Give the grouping a name.")
        for name in (self.name, *self.groups):
            if not 0 < len(name) <= LONGEST_NAME or name != tidy(name) or name == NO_GROUP:
                raise SelectionError(f"“{name[:LONGEST_NAME]}” cannot be a name: give 1 to {LONGEST_NAME} letters.")
        by_member = defaultdict(list)
        for one in self.memberships:
            if one.first > one.last:
                raise SelectionError(f"The years of {one.member} in “{one.group}” run backwards: {one.years}.")
            by_member[one.member].append(one)
        for member, held in by_member.items():
            if len(held) > _MOST_OF_ONE:
                raise SelectionError(f"{member} has more than {_MOST_OF_ONE} memberships, which is the limit.")
            for one, other in combinations(held, 2):
                _require_apart(one, other)

    @cached_property
    def groups(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one.group for one in self.memberships))

    @cached_property
    def names_titles(self) -> bool:
        return self.kind == "newspaper" or any(one.only_in for one in self.memberships)

    @cached_property
    def moves(self) -> list[tuple[Membership, Membership]]:
        """Where one of the corpus passes from one group to another, in order of time."""
        latest: dict[str, Membership] = {}
        found = []
        for one in sorted(self.memberships, key=lambda one: one.first):
            before = latest.get(one.member)
            if before and before.group != one.group and before.last < one.first and one.member in self.ids:
                found.append((before, one))
            latest[one.member] = one
        return found

    def edges(self, years: tuple[int, int], lives: Mapping[str, tuple[int, int]]) -> list[tuple[Membership, int]]:
        """Where one of the corpus comes from no group or goes to none, during these years and its own life.

        The year is the first after the change.
        """
        by_member, found = defaultdict(list), []
        for one in self.memberships:
            by_member[one.member].append(one)
        for member in by_member.keys() & self.ids:
            since, until = lives.get(member, years)
            for one in by_member[member]:
                for outside, year in ((one.first - 1, one.first), (one.last + 1, one.last + 1)):
                    within = max(years[0], since) < year <= min(years[1], until)
                    if within and not any(other.first <= outside <= other.last for other in by_member[member]):
                        found.append((one, year))
        return found

    def among(self, ids: Iterable[str]) -> "Grouping":
        """The same grouping, for a corpus with these agencies or newspapers."""
        return self if (known := tuple(ids)) == self.ids else replace(self, ids=known)

    def members(self, groups: Iterable[str]) -> tuple[str, ...]:
        """Those of the corpus that are in one of these groups at some time."""
        wanted, known = set(groups), set(self.ids)
        found = [one.member for one in self.memberships if one.group in wanted and (not known or one.member in known)]
        if NO_GROUP in wanted:
            always = {one.member for one in self.memberships if not (one.years or one.only_in)}
            found += [code for code in self.ids if code not in always]
        return tuple(dict.fromkeys(found))

    @cached_property
    def present(self) -> tuple[str, ...]:
        """The groups with a member in the corpus, and last what belongs to none."""
        return tuple(group for group in (*self.groups, NO_GROUP) if self.members([group]))

    def group(self, typed: str) -> str:
        """The group meant by a name in any case."""
        every = (*self.groups, NO_GROUP)
        meant = typed if typed in every else next((name for name in every if fold(name) == fold(typed)), None)
        if meant is None:
            raise SelectionError(f"“{self.name}” has no group “{typed}”; it has {', '.join(self.groups)}.")
        if meant not in self.present:
            raise SelectionError(f"No {self.kind} of this corpus is in “{meant}”.")
        return meant

    @cached_property
    def spells(self) -> dict[Membership, list[str]]:
        """The members that share a group, years and newspaper, under that membership without its member."""
        spells = defaultdict(list)
        for one in self.memberships:
            spells[one._replace(member="")].append(one.member)
        return spells

    @cached_property
    def sql(self) -> str:
        """The group of a row that has the member's column and `year`, and `newspaper` if it `names_titles`."""
        cases = []
        for (group, _, first, last, only_in), members in self.spells.items():
            tests = [one_of(self.kind, members), f"year BETWEEN {first} AND {last}"]
            tests += [f"newspaper = {literal(only_in)}"] if only_in else []
            cases.append(f"WHEN {' AND '.join(tests)} THEN {literal(group)}")
        return f"(CASE {' '.join(cases)} ELSE {literal(NO_GROUP)} END)"

    def of(self, table: pd.DataFrame) -> np.ndarray:
        """Like `sql`, for a table."""
        groups = np.full(len(table), NO_GROUP, object)
        for (group, _, first, last, only_in), members in self.spells.items():
            held = table[self.kind].isin(members) & table["year"].between(first, last)
            groups[(held & (table["newspaper"] == only_in) if only_in else held).to_numpy(bool)] = group
        return groups

    def as_document(self) -> dict[str, Any]:
        spells = [[one.group, one.first, one.last, one.only_in, members] for one, members in self.spells.items()]
        return {"name": self.name, "kind": self.kind, "source": self.source, "spells": spells}

    @classmethod
    def from_document(cls, document: Any) -> "Grouping":
        try:
            memberships = tuple(
                Membership(str(group), tidy(member), _year(first), _year(last), tidy(only_in))
                for group, first, last, only_in, members in document["spells"]
                for member in members
            )
            return cls(document["name"], KINDS[KINDS.index(document["kind"])], memberships, tidy(document["source"]))
        except (KeyError, TypeError, ValueError) as error:
            raise _unreadable() from error

    @cached_property
    def address(self) -> str:
        """What a link says. One's own grouping is written out, so that the link outlives edits and travels."""
        written = json.dumps(self.as_document(), separators=(",", ":"), ensure_ascii=False).encode()
        # Without padding, which would be escaped.
        return self.key or PACKED + base64.urlsafe_b64encode(zlib.compress(written, 9)).decode().rstrip("=")

    @classmethod
    def from_address(cls, address: str) -> "Grouping":
        try:
            unpacker = zlib.decompressobj()
            written = unpacker.decompress(base64.urlsafe_b64decode(f"{address[1:]}=="), _MOST_UNPACKED)
            return cls.from_document(json.loads(written) if unpacker.eof else None)
        except (ValueError, RecursionError, zlib.error) as error:
            raise _unreadable() from error

    @cached_property
    def checksum(self) -> str:
        """Of who is in which group, and when."""
        return hashlib.sha256(json.dumps([self.kind, sorted(self.memberships)]).encode()).hexdigest()[:8]


def _year(value: Any) -> int:
    if not (isinstance(value, int) and EARLIEST <= value <= LATEST):
        raise ValueError(value)
    return int(value)


def _unreadable() -> SelectionError:
    return SelectionError("The grouping cannot be read: it is damaged, or its link was cut short.")


def _require_apart(one: Membership, other: Membership) -> None:
    first, last = max(one.first, other.first), min(one.last, other.last)
    same_title = one.only_in == other.only_in or not (one.only_in and other.only_in)
    if one.group != other.group and first <= last and same_title:
        years = one._replace(first=first, last=last).years
        raise SelectionError(
            f"The memberships of {one.member} overlap: it is in both “{one.group}” and “{other.group}”"
            f"{years and f' in {years}'}. It would count twice, so give it one group a year; "
            "“from” and “to” are both included."
        )
