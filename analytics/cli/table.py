"""`wireatlas table KIND`: any analysis as a table."""

from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import Any

import click

from analytics.analyses import ANALYSES, Analysis
from analytics.cli.output import OUT_TABLE, deliver_table
from analytics.cli.selection import AS_GROUPS, INFERRED, MIN_MENTIONS, SELECTION_OPTIONS, take_selection
from analytics.dimensions import SPLITS

_OPTIONS = {
    "fixed-panel": click.Option(["--fixed-panel"], is_flag=True, help="Only titles digitised in full throughout."),
    "inferred": INFERRED,
    "min-mentions": MIN_MENTIONS,
    "seed": click.Option(["--seed"], type=click.IntRange(min=0), help="By default 1."),
}
# The tables in which a group can stand in place of its members. Those with a split have `--split group`.
_MERGED = ("newspapers", "density", "communities")


def _option(name: str, choices: Sequence[str]) -> click.Option:
    if not choices:
        return _OPTIONS[name]
    if name == "split" and set(SPLITS) <= set(choices):
        choices = (*choices, "group")
    return click.Option([f"--{name}"], type=click.Choice(choices, False), default=choices[0], show_default=True)


def _command(kind: str, analysis: Analysis) -> click.Command:
    def run(out: Path | None, **options: Any) -> None:
        from analytics.groups.members import with_groups
        from analytics.panel import fixed_panel

        options["keep_implausible"] |= analysis.as_detected
        corpus, selection = take_selection(options)
        if options.pop("fixed_panel", False):
            selection = fixed_panel(corpus, selection)
        options = {name: None if value == "none" else value for name, value in options.items()}
        table = with_groups(corpus, selection, analysis.load()(corpus, selection, **options))
        deliver_table(table, out, simulated=corpus.description.simulated)

    params: list[click.Parameter] = [*starmap(_option, analysis.options.items()), *SELECTION_OPTIONS]
    params += [AS_GROUPS, OUT_TABLE] if kind in _MERGED else [OUT_TABLE]
    return click.Command(kind, callback=run, params=params, help=analysis.summary)


table = click.Group("table", list(starmap(_command, ANALYSES.items())), help="Write an analysis as CSV or Excel.")
