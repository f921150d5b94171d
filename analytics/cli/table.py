"""`wireatlas table KIND`: any analysis as a table."""

from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import Any

import click

from analytics.analyses import ANALYSES, Analysis
from analytics.cli.output import OUT_FILE, deliver, say
from analytics.cli.selection import MIN_MENTIONS, SELECTION_OPTIONS, take_selection

_OUT = click.Option(["--out"], type=OUT_FILE, help="A .csv or .xlsx file; by default CSV on standard output.")
_OPTIONS = {
    "fixed-panel": click.Option(["--fixed-panel"], is_flag=True, help="Only titles digitised in full throughout."),
    "min-mentions": MIN_MENTIONS,
    "seed": click.Option(["--seed"], type=click.IntRange(min=0), help="By default 1."),
}


def _option(name: str, choices: Sequence[str]) -> click.Option:
    if not choices:
        return _OPTIONS[name]
    return click.Option([f"--{name}"], type=click.Choice(choices, False), default=choices[0], show_default=True)


def _command(kind: str, analysis: Analysis) -> click.Command:
    def run(out: Path | None, **options: Any) -> None:
        from analytics.files.spreadsheets import labelled, to_csv, to_xlsx
        from analytics.panel import fixed_panel

        extension = out.suffix.lower() if out else ""
        if extension not in ("", ".csv", ".txt", ".xlsx"):
            raise click.ClickException(f"A table is written as .csv or .xlsx; not as {extension}.")
        options["keep_implausible"] |= analysis.as_detected
        corpus, selection = take_selection(options)
        if options.pop("fixed_panel", False):
            selection = fixed_panel(corpus, selection)
        options = {name: None if value == "none" else value for name, value in options.items()}
        result = labelled(analysis.load()(corpus, selection, **options), corpus.description.simulated)
        if result.empty:
            say("The table has no rows for this selection.")
        deliver(to_xlsx(result) if extension == ".xlsx" else to_csv(result), out)

    params: list[click.Parameter] = [*starmap(_option, analysis.options.items()), *SELECTION_OPTIONS, _OUT]
    return click.Command(kind, callback=run, params=params, help=analysis.summary)


table = click.Group("table", list(starmap(_command, ANALYSES.items())), help="Write an analysis as CSV or Excel.")
