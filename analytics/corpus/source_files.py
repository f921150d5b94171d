"""The files that a corpus's rows come from, and what further files do to them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from analytics.corpus.description import Source
from analytics.corpus.reading import Corpus
from analytics.corpus.schema import FILES

_MOST_NAMED = 3


class SourceFile(NamedTuple):
    """A source or, where that is a folder, a file in it."""

    # As its rows give it.
    name: str
    source: str
    # Several where files share a name, and none where they were not recorded.
    checksums: list[str]
    # Whether its name gives its newspaper or date, so that the same bytes under another name are other articles.
    by_name: bool = False
    # False if some of it could not be stored. It is then read again when it is given again.
    whole: bool = True
    # False if its rows were stored without its name, as format 1 did.
    traced: bool = True


def combined(checksums: Collection[str]) -> str:
    """A folder's checksum is the SHA-256 of its files' checksums, sorted."""
    ordered = sorted(checksums)
    return ordered[0] if len(ordered) == 1 else hashlib.sha256("\n".join(ordered).encode()).hexdigest()


def some(names: Iterable[str]) -> str:
    ordered = sorted(set(names))
    more = len(ordered) - _MOST_NAMED
    return ", ".join(ordered[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def files_of(sources: Iterable[Source], named_by_rows: Collection[str | None] = ()) -> list[SourceFile]:
    """What can be told from a list of sources and the names in the rows."""
    checksums = defaultdict(set)
    for source in sources:
        checksums[source.name].add(source.sha256)
    inner = [SourceFile(name, name.partition("/")[0], []) for name in named_by_rows if name and name not in checksums]
    folders = {file.source for file in inner}
    return sorted(inner) + [
        SourceFile(name, name, sorted(sums), traced=name in named_by_rows or None not in named_by_rows)
        for name, sums in checksums.items()
        if name not in folders
    ]


def stored_files(corpus: Corpus) -> list[SourceFile]:
    if FILES in corpus.tables:
        return [SourceFile(**row) for row in corpus.batches(f"FROM {FILES}").read_all().to_pylist()]
    tables = corpus.tables & {"mentions", "articles", "counts_by_source", "coverage_by_source"}
    names = corpus.batches(" UNION ".join(f"SELECT source_file FROM {table}" for table in tables)).read_all()
    return files_of(corpus.description.sources, set(names["source_file"].to_pylist()))


def as_table(files: Iterable[SourceFile]) -> pa.Table:
    kinds = (pa.string(), pa.string(), pa.list_(pa.string()), pa.bool_(), pa.bool_(), pa.bool_())
    return pa.Table.from_pylist([f._asdict() for f in files], pa.schema(zip(SourceFile._fields, kinds, strict=True)))


def is_unchanged(stored: SourceFile | None, checksums: Collection[str]) -> bool:
    return stored is not None and stored.whole and bool(checksums) and set(checksums) <= set(stored.checksums)


@dataclass
class FileChange:
    """Which stored files stay and go, and which new ones are taken and passed over."""

    staying: list[SourceFile] = field(default_factory=list)
    going: list[SourceFile] = field(default_factory=list)
    taken: list[SourceFile] = field(default_factory=list)
    # New files that are in the corpus already, each with the name that it has there.
    copies: dict[str, str] = field(default_factory=dict)

    @classmethod
    def adding(cls, stored: Sequence[SourceFile], new: Sequence[SourceFile], *, again: bool) -> "FileChange":
        """With `again`, an unchanged file takes the place of its earlier reading."""
        by_name = {file.name: file for file in stored}
        copies = {f.name: f.name for f in new if not again and is_unchanged(by_name.get(f.name), f.checksums)}
        names = {file.name for file in new} - copies.keys()
        change = cls([f for f in stored if f.name not in names], [f for f in stored if f.name in names], [], copies)
        held = {checksum: f.name for f in change.staying if f.whole and not f.by_name for checksum in f.checksums}
        for file in (file for file in new if file.name in names):
            if file.checksums and not file.by_name and held.keys() >= set(file.checksums):
                copies[file.name] = held[file.checksums[0]]
            else:
                change.taken.append(file)
                held |= dict.fromkeys(file.checksums, file.name)
        return change

    def keep_both(self, names: Collection[str]) -> None:
        earlier = {file.name: file.checksums for file in self.going if file.name in names}
        self.going = [file for file in self.going if file.name not in earlier]
        self.taken = [f._replace(checksums=sorted({*f.checksums, *earlier.get(f.name, ())})) for f in self.taken]

    @property
    def takes_unnamed_rows(self) -> bool:
        """Rows that name no file belong to the files whose rows were never named, and go with the last of them."""
        return not all(file.traced for file in self.going) and all(file.traced for file in self.staying)

    @property
    def untraceable(self) -> list[str]:
        """Files that should go, but whose rows cannot be told from those of other files."""
        return [] if self.takes_unnamed_rows else [file.name for file in self.going if not file.traced]

    def sources(self, stored: Sequence[Source], new: Sequence[Source]) -> tuple[Source, ...]:
        checksums: dict[str, list[str]] = defaultdict(list)
        for file in (*self.staying, *self.taken):
            checksums[file.source] += file.checksums
        touched = {file.source for file in (*self.going, *self.taken)}
        lasting = {file.source for file in self.staying}
        known = {source.name for source in stored} | (self.copies.keys() - touched)
        renewed = {source.name for source in new if source.name in touched - lasting or source.name not in known}
        sources = [
            Source(source.name, combined(checksums[source.name])) if source.name in touched else source
            for source in stored
            if source.name not in renewed and (source.name not in touched or source.name in checksums)
        ]
        return tuple(dict.fromkeys([*sources, *(source for source in new if source.name in renewed)]))


def copies_in_words(copies: dict[str, str]) -> list[str]:
    same = [name for name, stored in copies.items() if name == stored]
    others = [f"{name} (the same as {stored})" for name, stored in copies.items() if name != stored]
    return [f"In the corpus already, and counted once: {some([*same, *others])}."] if copies else []
