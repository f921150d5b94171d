"""Change a corpus by its files: add some, remove one, or undo the last change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from analytics.corpus import namings, source_files
from analytics.corpus.corrections import Corrections, remember
from analytics.corpus.description import MANIFEST, Description, read_manifest
from analytics.corpus.merging import merging
from analytics.corpus.namings import TABLES, Naming, SettledNames
from analytics.corpus.overlaps import Overlaps, about_namesakes, about_unrelated
from analytics.corpus.progress import Progress, unreported
from analytics.corpus.reading import Corpus
from analytics.corpus.repeats import has_copies
from analytics.corpus.schema import FILES, NAMINGS
from analytics.corpus.source_files import FileChange, SourceFile, copies_in_words, files_of, some, stored_files
from analytics.corpus.store import REPLACEMENT, corpus_folder, existing_folder, locked, open_stored
from analytics.corpus.tables import Table
from analytics.corpus.writing import Change, last_change, write_version
from analytics.errors import CorpusError
from analytics.files.output import writing


@dataclass(frozen=True)
class Addition:
    """What `destination.store` was given. The corpus will have this description, but for the sources."""

    description: Description
    tables: Mapping[str, Table] = field(default_factory=dict)
    listed: Sequence[Naming] = ()
    spellings: Sequence[Naming] | None = None
    files: Sequence[SourceFile] | None = None
    # The corrections that the stored rows and the new rows have yet to follow.
    of_old: Corrections = field(default_factory=Corrections)
    of_new: Corrections = field(default_factory=Corrections)
    earlier_corrections: dict[str, Any] | None = None


def write_new(name: str, new: Addition, progress: Progress) -> list[str]:
    """Most imports need no merging, and are written in one pass. The caller holds the lock."""
    change = FileChange.adding([], files_of(new.description.sources), again=True)
    names = SettledNames([], [*(new.spellings or ()), *new.listed], new.of_old, new.of_new)
    renames = new.of_new or (new.spellings is not None and any(map(names.renamed, TABLES)))
    if new.files is not None or change.copies or renames or has_copies(new.tables):
        return _merge(name, None, new, None, progress)
    tables = {**new.tables, **_described(names)}
    if new.spellings is None:
        # They are worked out from the rows if the corpus ever grows.
        del tables[NAMINGS]
    write_version(corpus_folder(name), new.description, tables, progress, Change(REPLACEMENT, new.earlier_corrections))
    return []


def grow(corpus: Corpus, new: Addition, overlap: str | None, progress: Progress) -> list[str]:
    """The caller holds the lock."""
    return _merge(corpus.name, corpus, new, overlap, progress)


def _described(names: SettledNames) -> dict[str, Table]:
    return {table: names.table(kind) for kind, table in TABLES.items()} | {NAMINGS: namings.as_table(names.namings)}


def _merge(
    name: str,
    stored: Corpus | None,
    new: Addition,
    overlap: str | None,
    progress: Progress,
    removal: tuple[str, FileChange] | None = None,
) -> list[str]:
    with merging(name, new.tables, with_stored=bool(stored)) as merge:
        files = files_of(new.description.sources, merge.names_in_rows("new")) if new.files is None else new.files
        # Whoever lists the files has left out the unchanged ones.
        again = overlap == "new" or new.files is not None
        change = (
            removal[1] if removal else FileChange.adding(stored_files(stored) if stored else [], files, again=again)
        )
        if not removal and overlap != "new" and (alike := merge.namesakes([f.name for f in change.going if f.by_name])):
            if overlap != "both":
                raise about_namesakes(alike)
            change.keep_both(alike)
        if overlap != "new" and (unrelated := merge.unrelated([f.name for f in change.going if not f.by_name])):
            raise about_unrelated(unrelated)
        notes, going = copies_in_words(change.copies), [file.name for file in change.going]
        changes_rows = bool(change.taken or going or new.of_old or (new.tables and not files))
        gone, told = set(going), [n for n in new.listed if n.source_file not in change.copies]
        said = merge.namings_in_rows("new") if new.spellings is None else new.spellings
        told += [naming for naming in said if naming.source_file not in change.copies]
        names = SettledNames(
            [n for n in merge.stored_namings() if n.source_file not in gone], told, new.of_old, new.of_new
        )
        about = new.description
        about = replace(about, sources=change.sources(stored.description.sources if stored else (), about.sources))
        if stored and not changes_rows and about == stored.description and (change.copies or not told):
            return [*notes, "Nothing was added."]
        merge.combine(change, names)
        overlaps = Overlaps(merge.db, change.untraceable) if stored and not removal else None
        if stored and overlaps and overlap not in overlaps.answers():
            raise overlaps.question(stored.names["newspaper"])
        if unsure := [] if overlaps and overlap == "new" else change.untraceable:
            change.taken = [file._replace(traced=file.name not in unsure) for file in change.taken]
            notes.append(f"The earlier rows of {some(unsure)} cannot be told from other files’ rows, and were kept.")
        if replaced := [file.name for file in change.going if file.traced and not removal]:
            before, now = (merge.mentions_of(side, replaced) for side in ("old", "new"))
            notes.append(f"Replaced the rows of {some(replaced)}. Mentions before: {before:,}; now: {now:,}.")
        tables = merge.tables(overlaps, overlap) | _described(names)
        tables[FILES] = source_files.as_table([*change.staying, *change.taken])
        what = removal[0] if removal else _in_words(change) if stored else REPLACEMENT
        about = about.altered() if stored and changes_rows else about
        write_version(corpus_folder(name), about, tables, progress, Change(what, new.earlier_corrections))
    return notes


def _in_words(change: FileChange) -> str:
    replaced = {file.name for file in change.going}
    added = {file.name for file in change.taken} - replaced
    parts = [f"the {act} of {some(names)}" for act, names in (("addition", added), ("replacement", replaced)) if names]
    return " and ".join(parts) or "the change of names, title or credit"


def removal_of(corpus: Corpus, source: str) -> FileChange:
    """What removing a source, or one file of a folder, would do. Raises if it cannot be done."""
    files, listed = stored_files(corpus), [one.name for one in corpus.description.sources]
    change = FileChange()
    for file in files:
        (change.going if source in (file.name, file.source) else change.staying).append(file)
    if not change.going and source not in listed:
        others = f" It has {some(listed)}." if listed else ""
        raise CorpusError(f"The corpus “{corpus.name}” has no source “{source}”.{others}")
    if change.untraceable:
        raise CorpusError(
            f"“{corpus.name}” was saved before rows recorded their file, so those of {source} cannot be told from the "
            "rest. Add the file again and let the new rows count (--overlap new); it can then be removed."
        )
    change.going = change.going or [SourceFile(source, source, [])]
    return change


def remove_source(name: str, source: str, progress: Progress = unreported) -> Corpus:
    open_stored(name)
    with locked(name):
        corpus = open_stored(name)
        nothing = Addition(replace(corpus.description, sources=()))
        _merge(name, corpus, nothing, None, progress, (f"the removal of {source}", removal_of(corpus, source)))
        return open_stored(name)


def undoable(name: str) -> str | None:
    """The last change in words, if it can be undone."""
    change = last_change(existing_folder(name))
    return change.what if change else None


def undo(name: str) -> str:
    """Go back to the version before, and say what was undone."""
    with locked(name):
        folder = existing_folder(name)
        if (change := last_change(folder)) is None:
            raise CorpusError(f"The corpus “{name}” has no change that can be undone.")
        try:
            Corpus(folder, read_manifest(folder, change.manifest))
        except CorpusError as error:
            raise CorpusError(f"The earlier version of “{name}” is damaged, so nothing changed.") from error
        with writing(folder / MANIFEST) as file:
            file.write(change.manifest.encode())
        if change.corrections is not None:
            remember(name, Corrections(**change.corrections))
    return change.what
