"""Which grouping a name, a link or a file means."""

import os
from collections.abc import Callable
from pathlib import Path

from analytics.corpus import Corpus
from analytics.corpus.grouping import PACKED, Grouping
from analytics.errors import SelectionError, SourceError
from analytics.groups.own import own_groupings
from analytics.groups.shipped import shipped_groupings
from analytics.names import fold

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def groupings_of(corpus: Corpus) -> list[Grouping]:
    """The historian's own, and then the shipped ones that apply."""
    return [*own_groupings(corpus), *shipped_groupings(corpus)]


def find_grouping(corpus: Corpus, typed: str) -> Grouping:
    """By its id, its name or what a link says. It never opens a file, since visitors write addresses."""
    if typed.startswith(PACKED):
        grouping = Grouping.from_address(typed)
        return grouping.among(corpus.names[grouping.kind])
    offered = groupings_of(corpus)
    exact = [one for one in offered if typed == one.key] + [one for one in offered if typed == one.name]
    for grouping in exact or [one for one in offered if fold(typed) and fold(typed) in (fold(one.key), fold(one.name))]:
        return grouping
    known = ", ".join(one.key or f"“{one.name}”" for one in offered) or "none"
    raise SelectionError(f"There is no grouping “{typed[:200]}”. This corpus has: {known}.")


def grouping_from_option(corpus: Corpus, typed: str, tell: Callable[[str], None]) -> Grouping:
    """For the command, which also takes a file."""
    if not os.path.isfile(typed):  # noqa: PTH113 - what a link says is too long a name for Path.is_file
        if Path(typed).suffix.lower() in _SUFFIXES:
            raise SourceError(f"There is no file “{typed}”.")
        return find_grouping(corpus, typed)
    # The readers of tables load slowly.
    from analytics.files.archives import InputFile
    from analytics.groups.tables import read_grouping

    return read_grouping(corpus, InputFile.at(Path(typed)), tell)
