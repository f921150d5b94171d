"""`wireatlas table KIND`: any analysis as a table."""

from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import Any

import click

from analytics.analyses import ANALYSES, Analysis
from analytics.cli.output import OUT_TABLE, deliver_table
from analytics.cli.selection import MIN_MENTIONS, SELECTION_OPTIONS, take_selection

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
        from analytics.panel import fixed_panel

        options["keep_implausible"] |= analysis.as_detected
        corpus, selection = take_selection(options)
        if options.pop("fixed_panel", False):
            selection = fixed_panel(corpus, selection)
        options = {name: None if value == "none" else value for name, value in options.items()}
        deliver_table(analysis.load()(corpus, selection, **options), out, simulated=corpus.description.simulated)

    params: list[click.Parameter] = [*starmap(_option, analysis.options.items()), *SELECTION_OPTIONS, OUT_TABLE]
    return click.Command(kind, callback=run, params=params, help=analysis.summary)


table = click.Group("table", list(starmap(_command, ANALYSES.items())), help="Write an analysis as CSV or Excel.")
