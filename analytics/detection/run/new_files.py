"""Which files a corpus has not read yet."""

from collections import defaultdict
from contextlib import suppress
from pathlib import PurePosixPath

from analytics.corpus import Corpus, Source
from analytics.corpus.source_files import SourceFile, combined, is_unchanged, stored_files
from analytics.errors import SourceError
from analytics.sources.articles.listing import Listed, Unit
from analytics.sources.articles.sorting import Container, Remark


def only_new(units: list[Unit], corpus: Corpus) -> tuple[list[Unit], dict[str, str]]:
    """The units to read; and the files of the others, each with the name that it has in the corpus."""
    stored = {file.name: file for file in stored_files(corpus)}
    readable = {listed.stamp: listed for unit in units if not isinstance(unit.piece, Remark) for listed in unit.files}
    checksums = {stamp: _checksum(listed) for stamp, listed in readable.items()}
    in_given = defaultdict(list)
    for stamp, listed in readable.items():
        in_given[listed.given].append(checksums[stamp])
    # Earlier versions recorded a folder's checksum, and none for its files.
    unrecorded = {file.source for file in stored.values() if file.name == file.source or not file.checksums}
    same_folders = {
        given
        for given, sums in in_given.items()
        if given.is_dir()
        and given.name in unrecorded
        and Source(given.name, combined(sums)) in corpus.description.sources
    }
    changed = {
        f.source_file for s, f in readable.items() if not is_unchanged(stored.get(f.source_file), [checksums[s]])
    }
    held = {checksum: file for file in stored.values() if file.name not in changed for checksum in file.checksums}

    def stored_as(unit: Unit, listed: Listed) -> str | None:
        if listed.source_file not in changed or listed.given in same_folders:
            return listed.source_file
        twin = None if listed.source_file in stored else held.get(checksums[listed.stamp])
        return twin.name if twin and twin.whole and _is_copy(unit, listed, twin) else None

    new: list[Unit] = []
    copies: dict[str, str] = {}
    for unit in units:
        names = {} if isinstance(unit.piece, Remark) else {f.source_file: stored_as(unit, f) for f in unit.files}
        if names and all(names.values()):
            copies |= {name: twin for name, twin in names.items() if twin}
        else:
            new.append(unit)
    return new, copies


def _checksum(listed: Listed) -> str:
    # A file that cannot be read is new, so that the run reports it.
    with suppress(OSError, SourceError):
        return listed.file.sha256()
    return ""


def _is_copy(unit: Unit, listed: Listed, twin: SourceFile) -> bool:
    """The same text under the name of another newspaper or day is a reprint."""
    if isinstance(unit.piece, Container) or getattr(unit.piece, "date", True) is None:
        return True
    return str(PurePosixPath(twin.name).with_suffix("")) in listed.source_file
