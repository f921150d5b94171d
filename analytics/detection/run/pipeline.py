"""From files to a corpus and a list of mentions."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace as changed
from functools import partial
from pathlib import Path
from typing import IO

import pandas as pd

from analytics import __version__
from analytics.corpus import Description
from analytics.corpus.destination import Destination, store
from analytics.corpus.store import stored_paths
from analytics.corpus.tables import Progress
from analytics.detection.credits import credit_annotator
from analytics.detection.run.lists import describe_newspapers
from analytics.errors import SourceError, WireAtlasError
from analytics.files.formats import has_columns
from analytics.files.output import check_output, writing
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.sources.articles.listing import READS, list_units
from analytics.sources.choices import Choices
from analytics.sources.runner import ANNOTATING, OUT_COLUMNS, Annotator, Report, Settings, run_annotators

# Run after the credits whenever a corpus is made.
ANNOTATORS: tuple[Annotator, ...] = ()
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
    workers: int | None = None,
    scheduler: str | None = None,
    leave_out: Collection[Path] = (),
    progress: Progress = lambda fraction, step: None,
) -> Report:
    """Find the credits in files and folders; store them as the corpus `name`, list them in `out`, or both.

    A run that was stopped goes on where it was, as long as it has the same destination and options.
    """
    destination = Destination(name, add, replace, overlap) if isinstance(name, str) else name
    if destination:
        destination.check()
    settings = Settings.of(
        choices or Choices(),
        [credit_annotator(agencies), *(annotators if name else ())],
        advertisements=advertisements,
        keep_text=bool(name),
        cluster=bool(scheduler),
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
    run = destination.name if destination else [path.resolve() for path in ([out] if isinstance(out, Path) else paths)]
    with run_annotators(units, settings, run, workers, scheduler, progress) as (results, report):
        titles = describe_newspapers(results.newspapers(), newspapers)
        report = changed(report, newspapers=sorted(titles["title"].fillna(titles["newspaper"])))
        if out is not None:
            _write_list(results.listed(), out)
        if destination is None:
            return report
        if (coverage := results.coverage()).empty:
            raise SourceError(" ".join([*report.problems[:1], *report.unplaced(), _PLACE_THEM]))
        stored = store(
            destination,
            Description("", f"Credits detected by Wire Atlas {__version__}", report.sources),
            mentions=results.annotations("mentions"),
            articles=results.articles(),
            annotations={one.table: results.annotations(one.table) for one in annotators},
            coverage=coverage,
            newspapers=titles,
            agencies=agencies,
            progress=lambda fraction, step: progress(ANNOTATING + (1 - ANNOTATING) * fraction, step),
        )
    return changed(report, corpus=stored.corpus, changes=stored.notes)


def _write_list(tables: Iterable[pd.DataFrame], out: Path | IO[bytes]) -> None:
    with writing(out) if isinstance(out, Path) else nullcontext(out) as file:
        if isinstance(out, Path) and out.suffix.lower() == ".xlsx":
            file.write(to_xlsx(pd.concat(tables)))
            return
        for number, table in enumerate(tables):
            file.write(to_csv(table).partition(b"\n")[2] if number else to_csv(table))
