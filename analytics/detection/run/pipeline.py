"""From files to a corpus and a list of mentions."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace as changed
from functools import partial
from pathlib import Path
from typing import IO

import pandas as pd

from analytics import __version__
from analytics.corpus import Description, open_stored
from analytics.corpus.description import DETECTED_CREDIT
from analytics.corpus.destination import Destination, store
from analytics.corpus.namings import as_table
from analytics.corpus.progress import Progress, portion, unreported
from analytics.corpus.source_files import copies_in_words
from analytics.corpus.store import stored_paths
from analytics.detection.credits import credit_annotator
from analytics.detection.run.lists import describe_newspapers, titles, with_stored_agencies
from analytics.detection.run.new_files import only_new
from analytics.errors import SourceError, WireAtlasError
from analytics.files.formats import has_columns
from analytics.files.output import check_output, writing
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.sources.annotating import (
    ANNOTATORS,
    BEFORE_STORIES,
    complete_annotations,
    known_newspapers,
    missing_annotations,
    trace_stories,
)
from analytics.sources.articles.listing import READS, list_units
from analytics.sources.articles.placing import Unplaced
from analytics.sources.choices import Choices
from analytics.sources.runner import ANNOTATING, OUT_COLUMNS, Annotator, NoText, Report, Settings, run_annotators

_ANNOTATED = "The earlier articles lacked datelines, places or topics, which were read from their text first."
_PLACE_THEM = "Add a column for it, name text files like “Le Temps 1938-05-22.txt”, or give --newspaper or --date."


def detect_files(
    paths: Sequence[Path],
    name: str | Destination | None = None,
    *,
    out: Path | IO[bytes] | None = None,
    add: bool = False,
    replace: bool = False,
    overlap: str | None = None,
    choices: Choices | None = None,
    agencies: pd.DataFrame | None = None,
    newspapers: pd.DataFrame | None = None,
    annotators: Sequence[Annotator] = ANNOTATORS,
    advertisements: bool = False,
    ask_to_place: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    leave_out: Collection[Path] = (),
    progress: Progress = unreported,
) -> Report:
    """Find the credits in files and folders; store them as the corpus `name`, list them in `out`, or both.

    With `add`, only files that the corpus has not read are read, unless `overlap` is `new`.
    A run that was stopped goes on where it was, as long as it has the same destination and options.
    """
    destination = Destination(name, add, replace, overlap) if isinstance(name, str) else name
    if destination:
        destination.check()
        destination.check_kind(simulated=False)
    stored = open_stored(destination.name) if destination and destination.add else None
    settings = Settings.of(
        choices or Choices(),
        [
            credit_annotator(with_stored_agencies(agencies, stored) if stored else agencies, with_roles=bool(name)),
            *(annotators if name else ()),
        ],
        advertisements=advertisements,
        keep_text=bool(name),
        cluster=bool(scheduler),
        newspapers=known_newspapers(newspapers, stored) if name else {},
    )
    if isinstance(out, Path):
        if out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
            raise WireAtlasError(f"Mentions are written as .csv or .xlsx; not as {out.suffix}.")
        check_output(out, [*paths, *leave_out, *stored_paths()], partial(has_columns, OUT_COLUMNS))
        leave_out = [*leave_out, out]
    progress(0.0, "Listing files")
    units = list(list_units(paths, settings.choices, leave_out))
    if not units:
        raise SourceError(f"There are no files to read. {READS}")
    copies: dict[str, str] = {}
    if stored and destination and destination.overlap != "new":
        units, copies = only_new(units, stored)
    unchanged = Report(corpus=stored, changes=copies_in_words(copies), added=bool(stored))
    if not units:
        return _with_nothing_new(unchanged, destination, out)
    run = destination.name if destination else [path.resolve() for path in ([out] if isinstance(out, Path) else paths)]
    begun = 0.0
    if stored and missing_annotations(stored, annotators):
        begun = 0.4
        stored = complete_annotations(stored.name, annotators, workers, scheduler, portion(progress, 0, begun))
        unchanged = changed(unchanged, corpus=stored, changes=[*unchanged.changes, _ANNOTATED])
    reading = portion(progress, begun, BEFORE_STORIES if destination else 1)
    try:
        with run_annotators(units, settings, run, workers, scheduler, reading) as (results, report):
            if destination and ask_to_place and report.unplaced_files:
                raise Unplaced(report.unplaced_files)
            namings = describe_newspapers(results.namings(placed_only=bool(destination)), newspapers)
            report = changed(report, newspapers=titles(namings), added=bool(stored))
            if out is not None:
                _write_list(results.listed(), out)
            if destination is None:
                return report
            if not report.files and copies:
                return changed(report, corpus=stored, changes=unchanged.changes)
            if not report.files:
                raise SourceError(" ".join([*report.problems[:1], *report.unplaced(), _PLACE_THEM]))
            corpus, notes = store(
                destination,
                Description("", f"{DETECTED_CREDIT} {__version__}", report.sources),
                # A file that also describes unchanged ones stays as it is.
                files=[file for file in report.files if file.name not in copies],
                spellings=as_table(namings),
                mentions=results.annotations("mentions"),
                articles=results.articles(),
                annotations={one.table: results.annotations(one.table) for one in annotators},
                agencies=agencies,
                progress=portion(reading, ANNOTATING, 1),
            )
    except NoText as nothing:
        if not copies:
            raise
        return _with_nothing_new(changed(unchanged, problems=nothing.problems), destination, out)
    trace_stories(corpus, workers, scheduler, portion(progress, BEFORE_STORIES, 1))
    return changed(report, corpus=corpus, changes=[*unchanged.changes, *notes])


def _with_nothing_new(report: Report, destination: Destination | None, out: Path | IO[bytes] | None) -> Report:
    if out is not None:
        _write_list([pd.DataFrame(columns=list(OUT_COLUMNS))], out)
    if destination and (destination.title or destination.credit):
        return changed(report, corpus=store(destination, Description("")).corpus)
    return report


def _write_list(tables: Iterable[pd.DataFrame], out: Path | IO[bytes]) -> None:
    with writing(out) if isinstance(out, Path) else nullcontext(out) as file:
        if isinstance(out, Path) and out.suffix.lower() == ".xlsx":
            file.write(to_xlsx(pd.concat(tables)))
            return
        for number, table in enumerate(tables):
            file.write(to_csv(table).partition(b"\n")[2] if number else to_csv(table))
