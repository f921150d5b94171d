"""Commands that bring tables in and take a corpus out."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from analytics.cli import destination, reading
from analytics.cli.output import OUT_FILE, deliver, inputs, progress_bar, say

if TYPE_CHECKING:
    from analytics.sources.tables.draft import Draft
    from analytics.sources.tables.finding import FoundTables

_LAYOUTS_SHOWN = 5


def _pairs(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if wrong := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"write {option.metavar}, not “{wrong[0]}”.")
    split = str.rpartition if option.name in ("roles", "kinds", "totals") else str.partition
    pairs = {name.strip(): meant.strip() for name, _, meant in (split(value, "=") for value in values)}
    if option.name == "totals" and set(pairs.values()) - {"yes", "no"}:
        raise click.BadParameter(f"write {option.metavar}.")
    return pairs


def _pair_option(flag: str, name: str, metavar: str, help: str) -> Any:
    return click.option(flag, name, multiple=True, metavar=metavar, callback=_pairs, help=help)


@click.command("import")
@click.argument("files", nargs=-1, type=reading.IN_FILE)
@destination.options
@click.option(
    "--coverage", type=reading.IN_FILE, multiple=True, help="Issues and words per year, or an impresso manifest."
)
@reading.newspapers
@click.option("--agencies", type=reading.IN_FILE, multiple=True, help="Names, dates and spellings of agencies.")
@click.option("--title", default="", help="A longer name, for citations.")
@click.option("--credit", default="", help="Whom to credit for the data.")
@_pair_option("--column", "columns", "FIELD=COLUMN", "Which column holds a field, as in agency=Source.")
@_pair_option("--role", "roles", "COLUMN=ROLE", "What a column holds: a field, counts or unused.")
@_pair_option("--kind", "kinds", "TABLE=KIND", "What a table holds, as in notes.xlsx:Mots=words; or skip.")
@_pair_option("--total", "totals", "NAME=yes|no", "Whether a newspaper’s or agency’s name stands for a total.")
@_pair_option("--agency-name", "agency_names", "WRITTEN=MEANT", "Read one agency's name as another.")
@_pair_option("--newspaper-name", "newspaper_names", "WRITTEN=MEANT", "Read one newspaper's name as another.")
@click.option("--newspaper", default="", help="The newspaper of rows that name none.")
@click.option("--sheet", "sheets", multiple=True, help="Read mentions from these sheets only.")
@reading.date_order
@reading.century
@click.option("--spans", type=click.Choice(["first", "months"]), help="For 1900-04: its first year, or April.")
@click.option("--early-dates", type=click.Choice(["years", "days"]), help="For years shown as days of 1905.")
@click.option("--year-from", type=click.Choice(["date", "column"]), help="Where a date and a year column differ.")
@click.option("--namesakes", type=click.Choice(["apart", "together"]), help="For one title with two countries.")
@click.option("--after-comma", type=click.Choice(["agency", "remark"]), help="For the X of “Havas, X”.")
@click.option("--encoding", help="Only if accents come out wrong, as in windows-1250.")
@click.option("--report", type=OUT_FILE, help="Write the rows that are left out to this CSV file.")
@click.option("--dry-run", is_flag=True, help="Print the first rows as understood, and save nothing.")
def import_(
    files: tuple[Path, ...],
    name: str | None,
    title: str,
    credit: str,
    report: Path | None,
    dry_run: bool,
    add: bool,
    replace: bool,
    overlap: str | None,
    **options: Any,
) -> None:
    """Make a corpus, or add to one, from tables of mentions, counts or coverage, or from an exported ZIP."""
    from analytics.files.formats import has_columns
    from analytics.files.output import check_output, writing
    from analytics.files.spreadsheets import labelled, to_csv
    from analytics.sources.choices import Choices
    from analytics.sources.tables.account import LEFT_OUT_COLUMNS
    from analytics.sources.tables.draft import Draft, understand
    from analytics.sources.tables.finding import find_tables

    if not (name or dry_run):
        raise click.UsageError("Give the corpus a name with --name, or look first with --dry-run.")
    lists = {kind: options.pop(kind) for kind in ("coverage", "newspapers", "agencies")}
    if not (files or any(lists.values())):
        raise click.UsageError("Name the files to import.")
    looks_only = dry_run and not (add or replace)
    where = None if looks_only else destination.chosen(name, add, replace, overlap, title=title, credit=credit)
    if report:
        check_output(report, inputs(), partial(has_columns, LEFT_OUT_COLUMNS))
    found = find_tables(
        files, Choices(**options), **lists, remembered=where.remembered().corrections if where else None
    )
    with progress_bar() as progress:
        understood = understand(found, progress, where)
    if isinstance(understood, Draft):
        click.get_current_context().call_on_close(understood.close)
        _tell(found, understood)
        simulated = understood.description.simulated
        if report:
            with writing(report) as file:
                file.write(to_csv(labelled(understood.report.rows_left_out(), simulated)))
            say(f"Wrote {report}")
        if dry_run:
            deliver(to_csv(labelled(understood.preview(), simulated)), None)
    say(" ".join([f"Found {understood.summary()}.", *(understood.totals() if isinstance(understood, Draft) else [])]))
    if dry_run or not where:
        say("Nothing was saved.")
        return
    with progress_bar() as progress:
        stored = understood.store(where, understood.description, progress=progress)
    destination.tell(where, stored, "Imported")


def _tell(found: FoundTables, draft: Draft) -> None:
    for layout in found.layouts[:_LAYOUTS_SHOWN]:
        say(layout.in_words())
    for line in (draft.report.balance(), *(f"  {cause}" for cause in draft.report.by_cause()), *draft.report.notes):
        say(line)


@click.command()
@click.argument("name")
@click.option("--out", type=OUT_FILE, help="By default NAME.zip, unless that exists.")
def export(name: str, out: Path | None) -> None:
    """Write a corpus as a ZIP of CSV files, which imports back unchanged."""
    from analytics.corpus import open_corpus
    from analytics.files.output import writing
    from analytics.sources.exported import export_corpus

    corpus = open_corpus(name)
    if out is None:
        out = Path(f"{name}.zip")
        if out.exists():
            raise click.ClickException(f"{out} already exists. To overwrite it, name it with --out.")
    with writing(out, inputs()) as file, progress_bar() as progress:
        export_corpus(corpus, file, progress)
    say(f"Wrote {out}")
